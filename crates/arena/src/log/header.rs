use std::fmt::{self, Display};
use std::str::FromStr;

use demine_core::text::{board_name, printable};
use demine_core::{Preset, Rules, Seed, Settings, Size};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::Value;

use crate::{MAX_GAMES, Sprt, check_bot_count};

/// The line that says what the records after it were played under.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Header {
    pub format: String,
    pub version: u32,
    /// The release that wrote the log.
    pub demine: String,
    /// `None` where the boards come from a file.
    pub seed: Option<Text<Seed>>,
    pub settings: Conditions,
    /// The whole match is games 1 to this, whichever part of it the log holds.
    pub games: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub shard: Option<String>,
    /// The one game that was asked for, in place of a match.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub only_game: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sprt: Option<Sprt>,
    /// Whether that test takes the luck out of the results.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub sprt_adjusted: bool,
    pub bots: Vec<Entrant>,
}

/// The boards of a match, but for their seed, and the limits under which they are played.
///
/// A limit is `None` only where several logs are summed up and differ in it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Conditions {
    pub rows: Option<u32>,
    pub cols: Option<u32>,
    pub mines: Option<u32>,
    pub rules: Text<Rules>,
    pub start: Option<[u32; 2]>,
    pub board_file: Option<BoardFile>,
    /// Whether that file has problems, which makes the match an exam.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub problems: bool,
    pub movetime_ms: Option<u64>,
    #[serde(default = "no_retries", skip_serializing_if = "is_no_retries")]
    pub retries: Option<u32>,
}

fn no_retries() -> Option<u32> {
    Some(0)
}

fn is_no_retries(retries: &Option<u32>) -> bool {
    *retries == no_retries()
}

/// What identifies a file's boards, whatever its name and format.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct BoardFile {
    pub boards: u64,
    pub fingerprint: String,
}

/// A bot as a header lists it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Entrant {
    pub name: String,
    pub command: String,
}

impl Header {
    pub const FORMAT: &str = "demine-arena";
    pub const VERSION: u32 = 1;

    /// Reads a line that has a `format`.
    pub(super) fn from_json(line: Value) -> Result<Self, String> {
        if line["format"] != Self::FORMAT {
            return Err(format!(
                "the format is {}, not \"{}\"",
                line["format"],
                Self::FORMAT
            ));
        }
        if line["version"] != Self::VERSION {
            let (found, known) = (&line["version"], Self::VERSION);
            return Err(format!(
                "the log has version {found}, and this demine reads version {known}"
            ));
        }
        let mut header = Self::deserialize(line).map_err(|error| format!("bad header: {error}"))?;
        if header.settings.movetime_ms.is_none() || header.settings.retries.is_none() {
            return Err("bad header: its movetime_ms or its retries is no number".to_owned());
        }
        check_bot_count(header.bots.len())?;
        if header.games > MAX_GAMES {
            return Err(format!(
                "a match has at most {MAX_GAMES} games, not {}",
                header.games
            ));
        }
        for bot in &mut header.bots {
            (bot.name, bot.command) = (printable(&bot.name), printable(&bot.command));
        }
        header.shard = header.shard.map(printable);
        if let Some(file) = &mut header.settings.board_file {
            file.fingerprint = printable(&file.fingerprint);
        }
        Ok(header)
    }

    /// Refuses `other` unless its games are played on the same boards, under whatever limits.
    pub fn check_same_match(&self, other: &Self) -> Result<(), String> {
        let same = self.check_same_boards(other);
        same.map_err(|differences| {
            format!("this is another match than the one before: {differences}")
        })
    }

    pub fn check_same_boards(&self, other: &Self) -> Result<(), String> {
        compare([self, other].map(|header| {
            let mut facts = serde_json::json!(Conditions {
                movetime_ms: None,
                retries: None,
                ..header.settings.clone()
            });
            facts["problems"] = header.settings.problems.into();
            facts["seed"] = serde_json::json!(header.seed);
            // A seed gives the same no-guess board only within a release, except on a preset.
            let is_preset = |settings| {
                Preset::ALL
                    .iter()
                    .any(|preset| preset.settings(Rules::NoGuess) == Ok(settings))
            };
            if header.settings.rules.0 == Rules::NoGuess
                && header.seed.is_some()
                && !header.settings.dealt().is_some_and(is_preset)
            {
                facts["the release that deals the noguess boards"] = header.demine.clone().into();
            }
            facts
        }))
    }

    /// Refuses `other` unless it is the same run, of whatever length.
    pub fn check_same_run(&self, other: &Self) -> Result<(), String> {
        self.check_same_boards(other)?;
        compare([self, other].map(|header| {
            let Self {
                settings,
                shard,
                only_game,
                sprt,
                bots,
                ..
            } = header;
            serde_json::json!({
                "movetime_ms": settings.movetime_ms, "retries": settings.retries,
                "shard": shard, "game": only_game, "sprt": sprt, "bots": bots,
                "review for the sprt": header.sprt_adjusted,
            })
        }))
    }
}

/// Names each key under which the second object differs from the first.
fn compare([expected, found]: [Value; 2]) -> Result<(), String> {
    let show = |value: &Value| match &value["fingerprint"] {
        _ if value.is_null() => "not set".to_owned(),
        Value::Null => value.to_string(),
        fingerprint => format!("the one with the fingerprint {fingerprint}"),
    };
    let differences: Vec<_> = (expected.as_object().into_iter().flatten())
        .filter(|&(key, value)| found[key] != *value)
        .map(|(key, value)| format!("{key} was {}, and is {}", show(value), show(&found[key])))
        .collect();
    if differences.is_empty() {
        Ok(())
    } else {
        Err(differences.join("; "))
    }
}

impl Conditions {
    /// Whether all the layouts that fit a position are equally likely.
    pub fn deals_evenly(&self) -> bool {
        self.board_file.is_none() && self.rules.0 != Rules::NoGuess
    }

    /// The settings that the boards are dealt with, unless they come from a file.
    pub fn dealt(&self) -> Option<Settings> {
        Settings::new(
            Size::new(self.rows?, self.cols?).ok()?,
            self.mines,
            self.rules.0,
        )
        .ok()
    }

    /// In a few words, such as `expert, classic`.
    pub fn name(&self) -> String {
        let board = match (
            &self.board_file,
            self.dealt().map(Settings::size),
            self.mines,
        ) {
            (Some(file), ..) if self.problems => {
                return format!("problems {:.8}", file.fingerprint);
            }
            (Some(file), ..) => format!("boards {:.8}", file.fingerprint),
            (_, Some(size), Some(mines)) => board_name(size, mines),
            (_, size, _) => size.map(|size| size.to_string()).unwrap_or_default(),
        };
        let start = self.start.map(|[row, col]| format!(", start {row},{col}"));
        format!("{board}, {}{}", self.rules.0, start.unwrap_or_default())
    }

    fn write_boards(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(file) = self.board_file.as_ref().filter(|_| self.problems) {
            return write!(f, "problems with the fingerprint {}", file.fingerprint);
        }
        if let (Some(rows), Some(cols)) = (self.rows, self.cols) {
            write!(f, "{rows} by {cols}, ")?;
        }
        match (&self.board_file, self.mines) {
            (Some(_), _) => write!(f, "boards from a file")?,
            (None, Some(1)) => write!(f, "1 mine")?,
            (None, Some(mines)) => write!(f, "{mines} mines")?,
            (None, None) => write!(f, "mines drawn for each game")?,
        }
        write!(f, ", {} rules", self.rules.0)?;
        if let Some([row, col]) = self.start {
            write!(f, ", start {row},{col}")?;
        }
        Ok(())
    }
}

impl Display for Conditions {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write_boards(f)?;
        match self.movetime_ms {
            Some(movetime) => write!(f, ", movetime {movetime} ms")?,
            None => write!(f, ", movetimes differ")?,
        }
        match self.retries {
            Some(0) => Ok(()),
            Some(retries) => write!(f, ", retries {retries}"),
            None => write!(f, ", retries differ"),
        }
    }
}

/// A value that JSON holds as a string.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Text<T>(pub T);

impl<T: Display> Serialize for Text<T> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.collect_str(&self.0)
    }
}

impl<'de, T: FromStr<Err: Display>> Deserialize<'de> for Text<T> {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        String::deserialize(from)?
            .parse()
            .map(Self)
            .map_err(serde::de::Error::custom)
    }
}
