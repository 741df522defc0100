//! A range of 3BV.

use std::fmt;
use std::str::FromStr;

use crate::Settings;

/// The values of 3BV that boards are wanted with, both ends included.
#[derive(Clone, Copy, Debug)]
pub struct BbbvRange {
    min: u32,
    max: u32,
}

impl BbbvRange {
    /// The least range that holds `bbbv`, and `range` if there is one.
    pub(super) fn spanning(range: Option<Self>, bbbv: u32) -> Self {
        Self {
            min: range.map_or(bbbv, |range| range.min.min(bbbv)),
            max: range.map_or(bbbv, |range| range.max.max(bbbv)),
        }
    }

    /// Whether `bbbv` is one of them.
    pub fn contains(self, bbbv: u32) -> bool {
        (self.min..=self.max).contains(&bbbv)
    }

    /// Refuses a range that no board can be in: a board takes from one step to one a safe cell.
    pub fn check_reachable(self, settings: Settings) -> Result<(), String> {
        let size = settings.size();
        let fewest_mines = *settings.rules().mine_counts(size).start();
        let most = size.area() - settings.mines().unwrap_or(fewest_mines);
        if self.max >= 1 && self.min <= most {
            return Ok(());
        }
        Err(format!(
            "no board has a 3BV in {self}: with {most} safe cells, it is from 1 to {most} at most"
        ))
    }
}

impl FromStr for BbbvRange {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        const FORM: &str = "a range is written 100..130, 100.., ..130, or 100 for just that";
        let end = |text: &str, missing| match text.trim() {
            "" => Ok(missing),
            number => number.parse().map_err(|_| FORM),
        };
        let (min, max) = text.split_once("..").unwrap_or((text, text));
        let (min, max) = (end(min, 0)?, end(max.trim_start_matches('='), u32::MAX)?);
        match text.trim() {
            "" => Err(FORM),
            _ if min > max => Err("the range is empty; the smaller number comes first"),
            _ => Ok(Self { min, max }),
        }
    }
}

impl fmt::Display for BbbvRange {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.min, self.max) {
            (min, u32::MAX) => write!(f, "{min}.."),
            (min, max) => write!(f, "{min}..{max}"),
        }
    }
}
