//! Numbers and names from Python, refused with their cause where they mean nothing.

use std::str::FromStr;

use demine_core::solver::Budget;
use demine_core::{Cell, Difficulty, ErrorKind, Preset, Rules, Seed, Settings, Size, UnknownName};
use pyo3::exceptions::{PyOverflowError, PyTypeError, PyValueError};
use pyo3::prelude::*;

use crate::callbacks::callback;
use crate::errors::{OrRaise, exception};

/// A cell in Python: its row and its column, counted from 1.
pub type Pair = (u32, u32);

pub fn pair(cell: Cell) -> Pair {
    (cell.row(), cell.col())
}

pub fn pairs(cells: &[Cell]) -> Vec<Pair> {
    cells.iter().copied().map(pair).collect()
}

/// The cell of a board of `size`.
pub fn cell(size: Size, (row, col): (i64, i64)) -> PyResult<Cell> {
    let line = |kind, found: i64, last| {
        u32::try_from(found).map_err(|_| {
            let message = format!("{kind} {found} is not between 1 and {last}");
            exception(ErrorKind::OutOfRange, message)
        })
    };
    let (row, col) = (
        line("row", row, size.rows())?,
        line("column", col, size.cols())?,
    );
    size.check(Cell::new(row, col)).or_raise()
}

/// The argument `name`, which counts something.
pub fn count(name: &str, value: i64) -> PyResult<u32> {
    u32::try_from(value).map_err(|_| PyValueError::new_err(format!("{name} cannot be {value}")))
}

/// The same for one of a board's settings.
pub fn setting(name: &str, value: i64) -> PyResult<u32> {
    u32::try_from(value)
        .map_err(|_| exception(ErrorKind::BadSize, format_args!("{name} cannot be {value}")))
}

pub fn budget(factor: i64) -> PyResult<Budget> {
    count("budget", factor).map(Budget::times)
}

/// The rule set, level, format or the like that `word` names.
pub fn named<T: FromStr<Err = UnknownName>>(word: &str) -> PyResult<T> {
    let unknown = |known| PyValueError::new_err(format!("{word:?} is not known; {known}"));
    word.parse().map_err(unknown)
}

pub fn settings(rows: i64, cols: i64, mines: Option<i64>, rules: Rules) -> PyResult<Settings> {
    let size = rules.size(setting("rows", rows)?, setting("cols", cols)?);
    let mines = mines.map(|mines| setting("mines", mines)).transpose()?;
    Settings::new(size.or_raise()?, mines, rules).or_raise()
}

/// The arguments that say which games are dealt.
#[derive(FromPyObject)]
pub struct Dealing(
    pub Option<i64>,
    pub Option<i64>,
    pub Option<i64>,
    pub Option<String>,
    pub Option<String>,
    pub Option<String>,
);

impl Dealing {
    /// Those of its rows, columns, mines, rules, preset and difficulty.
    pub fn settings(&self) -> PyResult<Settings> {
        let Self(rows, cols, mines, rules, preset, difficulty) = self;
        let preset: Option<Preset> = preset.as_deref().map(named).transpose()?;
        let difficulty: Option<Difficulty> = difficulty.as_deref().map(named).transpose()?;
        let usual = difficulty
            .map(Difficulty::rules)
            .or(preset.map(|_| Preset::DEFAULT_RULES))
            .unwrap_or(Rules::Classic);
        let rules = rules.as_deref().map_or(Ok(usual), named)?;
        let plain = match (preset, *rows, *cols, *mines) {
            (Some(preset), None, None, None) => preset.settings(rules).or_raise()?,
            (None, Some(rows), Some(cols), mines) => settings(rows, cols, mines, rules)?,
            _ => {
                return Err(PyTypeError::new_err(
                    "give either rows, cols and mines, or a preset",
                ));
            }
        };
        plain.with_difficulty(difficulty).or_raise()
    }
}

pub fn seed(seed: &Bound<'_, PyAny>) -> PyResult<Seed> {
    seed.extract().map(Seed::new).map_err(|error| {
        if error.is_instance_of::<PyOverflowError>(seed.py()) {
            return PyValueError::new_err(format!("a seed is 0 to 2**64 - 1, not {seed}"));
        }
        error
    })
}

/// The `given` seed, or else one from the system.
pub fn seed_or_random(py: Python<'_>, given: Option<&Bound<'_, PyAny>>) -> PyResult<Seed> {
    match given {
        Some(given) => seed(given),
        None => seed(&callback(py, || {
            py.import("secrets")?.call_method1("randbits", (u64::BITS,))
        })?),
    }
}
