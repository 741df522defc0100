//! The values of a request, refused with their name where they mean nothing.

use std::fmt::Display;
use std::str::FromStr;

use demine_core::{Cell, Difficulty, ErrorKind, Preset, Rules, Settings, Size};
use serde_json::Value;

use crate::exchange::Failure;

pub struct Arguments<'a> {
    pub values: Value,
    /// A file, or the text of a position.
    pub bytes: &'a [u8],
}

pub fn wrong(message: impl Display) -> Failure {
    Failure::new(ErrorKind::BadArgument, message)
}

pub fn malformed(error: impl Display) -> Failure {
    Failure::new(ErrorKind::BadBoard, error)
}

pub fn needed<T>(name: &str, value: Option<T>) -> Result<T, Failure> {
    value.ok_or_else(|| wrong(format_args!("{name} is missing")))
}

/// Those of all calls, in order. Any other is a misspelt option.
const NAMES: [&str; 35] = [
    "automaticFlags",
    "best",
    "budget",
    "call",
    "candidates",
    "cell",
    "cols",
    "count",
    "cut",
    "density",
    "difficulty",
    "format",
    "from",
    "kind",
    "knownMines",
    "legend",
    "lengths",
    "level",
    "mines",
    "minesLeft",
    "moves",
    "number",
    "order",
    "preset",
    "questionMarks",
    "review",
    "rows",
    "rules",
    "seed",
    "slot",
    "solved",
    "start",
    "timeLimit",
    "trustFlags",
    "words",
];

impl<'b> Arguments<'b> {
    pub fn new(values: Value, bytes: &'b [u8]) -> Result<Self, Failure> {
        let mut names = values
            .as_object()
            .into_iter()
            .flat_map(|values| values.keys());
        match names.find(|name| NAMES.binary_search(&name.as_str()).is_err()) {
            Some(name) => Err(wrong(format_args!("there is no option {name:.40}"))),
            None => Ok(Self { values, bytes }),
        }
    }

    /// The value of `name`, which must be `what` it says if it is there at all.
    pub fn get<'a, T>(
        &'a self,
        name: &str,
        what: &str,
        read: fn(&'a Value) -> Option<T>,
    ) -> Result<Option<T>, Failure> {
        match &self.values[name] {
            Value::Null => Ok(None),
            value => read(value).map(Some).ok_or_else(|| {
                wrong(format_args!(
                    "{name} is {what}, not {:.40}",
                    value.to_string()
                ))
            }),
        }
    }

    pub fn text(&self, name: &str) -> Result<&str, Failure> {
        needed(name, self.get(name, "a string", Value::as_str)?)
    }

    pub fn count(&self, name: &str) -> Result<Option<u32>, Failure> {
        self.get(name, "a whole number from 0", whole)
    }

    pub fn number(&self, name: &str) -> Result<Option<f64>, Failure> {
        self.get(name, "a number", Value::as_f64)
    }

    pub fn is_on(&self, name: &str) -> Result<Option<bool>, Failure> {
        self.get(name, "true or false", Value::as_bool)
    }

    /// The rule set, seed, level or the like that a string names.
    pub fn named<T: FromStr<Err: Display>>(&self, name: &str) -> Result<Option<T>, Failure> {
        let parse = |text: &str| {
            text.parse()
                .map_err(|why| wrong(format_args!("{name} cannot be {text:.40}: {why}")))
        };
        self.get(name, "a string", Value::as_str)?
            .map(parse)
            .transpose()
    }

    pub fn cell(&self, name: &str, size: Size) -> Result<Option<Cell>, Failure> {
        let cell = self.get(name, "a row and a column, counted from 1", cell)?;
        Ok(cell.map(|cell| size.check(cell)).transpose()?)
    }

    /// A preset's rules are modern, a difficulty's are its own, and all others classic, unless some are named.
    pub fn settings(&self) -> Result<Settings, Failure> {
        let (preset, difficulty): (Option<Preset>, Option<Difficulty>) =
            (self.named("preset")?, self.named("difficulty")?);
        let usual = difficulty
            .map(Difficulty::rules)
            .or(preset.map(|_| Preset::DEFAULT_RULES));
        let rules = self.named("rules")?.or(usual).unwrap_or(Rules::Classic);
        let plain = match (
            preset,
            self.count("rows")?,
            self.count("cols")?,
            self.count("mines")?,
        ) {
            (Some(preset), None, None, None) => preset.settings(rules)?,
            (None, Some(rows), Some(cols), mines) => {
                Settings::new(rules.size(rows, cols)?, mines, rules)?
            }
            _ => return Err(wrong("give either rows, cols and mines, or a preset")),
        };
        Ok(plain.with_difficulty(difficulty)?)
    }

    pub fn bytes_as_text(&self) -> Result<&str, Failure> {
        str::from_utf8(self.bytes).map_err(malformed)
    }
}

fn whole(value: &Value) -> Option<u32> {
    value.as_u64()?.try_into().ok()
}

pub fn cell(value: &Value) -> Option<Cell> {
    match &value.as_array()?[..] {
        [row, col] => Some(Cell::new(whole(row)?, whole(col)?)),
        _ => None,
    }
}
