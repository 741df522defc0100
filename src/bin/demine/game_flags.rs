//! The flags that say which game to play, the same wherever one is needed.

use std::path::PathBuf;
use std::str::FromStr;

use anyhow::{Context, bail};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use demine::formats::Format;
use demine::solver::Level;
use demine::{Board, Cell, Difficulty, Preset, Rules, Seed, Settings, UnknownName};
use demine_protocol::Notation;

use crate::boards::LegendFlag;

const HEADING: &str = "Game";
const START_IS_OFF_THE_BOARD: &str = "--start is off the board";

/// The flags that mean nothing beside a file of boards.
const DEALING_FLAGS: [&str; 4] = ["preset", "rows", "cols", "mines"];

/// The rows and the columns when neither a preset nor a size is given.
const DEFAULT_SIDE: u32 = 10;

#[derive(Clone, Debug, Default, PartialEq, clap::Args)]
pub struct GameFlags {
    /// A size and mine count by name: 9x9 with 10, 16x16 with 40, or 16x30 with 99
    #[arg(long, help_heading = HEADING, value_name = "P", ignore_case = true, value_parser = one_of(Preset::ALL, Preset::name))]
    pub preset: Option<Preset>,

    /// The number of rows
    #[arg(long, help_heading = HEADING, value_name = "N")]
    pub rows: Option<u32>,

    /// The number of columns
    #[arg(long, help_heading = HEADING, value_name = "N")]
    pub cols: Option<u32>,

    /// The number of mines; kata rules draw one if it is not given
    #[arg(long, help_heading = HEADING, value_name = "N")]
    pub mines: Option<u32>,

    /// The rule set
    #[arg(long, help_heading = HEADING, value_name = "R", ignore_case = true, value_parser = one_of(Rules::ALL, Rules::name))]
    pub rules: Option<Rules>,

    /// The seed that fixes the deal, from 0 to 2^64 - 1 [default: random]
    #[arg(long, help_heading = HEADING, value_name = "N")]
    pub seed: Option<Seed>,

    /// Take the layout from a file instead of dealing it; - is standard input
    #[arg(long, help_heading = HEADING, value_name = "FILE", conflicts_with_all = DEALING_FLAGS)]
    pub board: Option<PathBuf>,

    /// The format of the --board file [default: told from its content]
    #[arg(long, help_heading = HEADING, value_name = "FORMAT", requires = "board", conflicts_with_all = DEALING_FLAGS, ignore_case = true, value_parser = format_parser(Format::is_readable))]
    pub from: Option<Format>,

    #[command(flatten, next_help_heading = HEADING)]
    pub legend: LegendFlag,
    /// The first step: row and column, from 1
    #[arg(long, help_heading = HEADING, value_name = "R,C", value_parser = parse_cell)]
    pub start: Option<Cell>,
}

impl GameFlags {
    /// The rules that were named, or else a preset's, or else the kata's.
    pub fn rules(&self) -> Rules {
        let implied = self.preset.map(|_| Preset::DEFAULT_RULES);
        self.rules.or(implied).unwrap_or_default()
    }

    /// The settings to deal from. `--rows`, `--cols` and `--mines` override a preset.
    pub fn settings(&self) -> anyhow::Result<Settings> {
        let rules = self.rules();
        let (rows, cols, usual_mines) = match (self.preset, self.rows, self.cols) {
            (Some(preset), rows, cols) => (
                rows.unwrap_or(preset.size().rows()),
                cols.unwrap_or(preset.size().cols()),
                Some(preset.mines()),
            ),
            (None, Some(rows), Some(cols)) => (rows, cols, None),
            (None, None, None) => (
                DEFAULT_SIDE,
                DEFAULT_SIDE,
                rules.usual_mines(rules.size(DEFAULT_SIDE, DEFAULT_SIDE)?),
            ),
            (None, Some(_), None) => bail!("--rows needs --cols"),
            (None, None, Some(_)) => bail!("--cols needs --rows"),
        };
        let settings = Settings::new(rules.size(rows, cols)?, self.mines.or(usual_mines), rules)?;
        if let Some(start) = self.start {
            settings
                .size()
                .check(start)
                .context(START_IS_OFF_THE_BOARD)?;
        }
        Ok(settings)
    }

    /// A board of `--board`, with `--start` in place of its own start cell.
    pub fn start_on(&self, board: Board) -> anyhow::Result<Board> {
        match self.start {
            Some(start) => board.with_start(start).context(START_IS_OFF_THE_BOARD),
            None => Ok(board),
        }
    }

    /// The seed that was given, or else a random one: a new one at each call.
    pub fn seed(&self) -> anyhow::Result<Seed> {
        self.seed.map_or_else(random_seed, Ok)
    }
}

pub fn random_seed() -> anyhow::Result<Seed> {
    let seed = getrandom::u64().map(Seed::new);
    seed.context("the system gave no random number; give --seed")
}

#[derive(Clone, Copy, Debug, clap::Args)]
pub struct DifficultyFlag {
    /// Boards that take exactly this: one clue at a time, two together, more, the mine total, or a guess
    #[arg(long, help_heading = HEADING, value_name = "D", ignore_case = true, value_parser = one_of(Difficulty::ALL, Difficulty::name))]
    pub difficulty: Option<Difficulty>,
}

impl DifficultyFlag {
    /// `flags`, with the difficulty's rules unless they name others.
    pub fn applied_to(self, flags: &GameFlags) -> GameFlags {
        let rules = flags.rules.or(self.difficulty.map(Difficulty::rules));
        GameFlags {
            rules,
            ..flags.clone()
        }
    }
}

#[derive(Clone, Copy, Debug, clap::Args)]
pub struct LevelFlag {
    /// How hard the solver thinks about a guess
    #[arg(long, value_name = "L", default_value_t, ignore_case = true, value_parser = one_of(Level::ALL, Level::name))]
    pub level: Level,
}

#[derive(Clone, Copy, Debug, clap::Args)]
pub struct NotationFlag {
    /// How a hidden cell is written: as . or as -
    #[arg(long, default_value = "dot", ignore_case = true, value_parser = one_of(Notation::ALL, Notation::name))]
    pub notation: Notation,
}

/// A parser for a value with a fixed list of names, which help and completions then show.
pub fn one_of<T: Copy + Send + Sync + FromStr<Err = UnknownName> + 'static>(
    all: impl IntoIterator<Item = &'static T>,
    name: fn(T) -> &'static str,
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(all.into_iter().copied().map(name)).try_map(|word| word.parse::<T>())
}

/// The same for `choices` that only the command line names.
pub fn choice_of<T: Copy + Send + Sync>(
    choices: &'static [(&str, T)],
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(choices.iter().map(|choice| choice.0)).try_map(|word| {
        let chosen = choices
            .iter()
            .find(|choice| choice.0.eq_ignore_ascii_case(&word));
        chosen
            .map(|choice| choice.1)
            .ok_or("it is none of the choices")
    })
}

/// A parser for the names of the formats for which `is_offered` holds.
pub fn format_parser(is_offered: fn(Format) -> bool) -> impl TypedValueParser<Value = Format> {
    one_of(
        Format::ALL
            .iter()
            .filter(move |&&format| is_offered(format)),
        Format::name,
    )
}

fn parse_cell(text: &str) -> Result<Cell, &'static str> {
    let cell = text.trim().split_once([',', ' ']).and_then(|(row, col)| {
        Some(Cell::new(
            row.trim().parse().ok()?,
            col.trim().parse().ok()?,
        ))
    });
    cell.ok_or("a cell is a row and a column, as in 4,7")
}
