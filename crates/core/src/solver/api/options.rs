//! The settings of an analysis.

use std::time::Duration;

use super::density::Density;
use crate::Rules;
use crate::solver::budget::Budget;
use crate::solver::endgame::{MOST_LAYOUTS, USUAL_LAYOUTS};
use crate::solver::guess::Level;

/// How [`analyze`](crate::solver::analyze) reads a position, and how hard it works.
///
/// ```
/// use demine::solver::{Level, Options};
///
/// let options = Options::default().level(Level::Max).trust_flags(true);
/// # let _ = options;
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct Options {
    pub(super) level: Level,
    pub(super) rules: Rules,
    pub(super) trust_flags: bool,
    pub(super) budget: Budget,
    pub(super) time_limit: Option<Duration>,
    pub(super) endgame_layouts: u32,
    pub(super) best_step: bool,
    pub(super) candidates: u32,
    pub(super) density: Option<Density>,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            level: Level::default(),
            rules: Rules::Kata,
            trust_flags: false,
            budget: Budget::DEFAULT,
            time_limit: None,
            endgame_layouts: Self::DEFAULT_ENDGAME_LAYOUTS,
            best_step: true,
            candidates: 0,
            density: None,
        }
    }
}

impl Options {
    /// The most layouts for which the endgame is searched unless [`Options::endgame_layouts`] says otherwise.
    pub const DEFAULT_ENDGAME_LAYOUTS: u32 = USUAL_LAYOUTS;

    /// The highest value that [`Options::endgame_layouts`] can take; a higher one counts as this.
    pub const MAX_ENDGAME_LAYOUTS: u32 = MOST_LAYOUTS;

    /// The level that picks the best step where the endgame cannot be searched.
    pub fn level(self, level: Level) -> Self {
        Self { level, ..self }
    }

    /// The rules that protect the best step while nothing is open. By default nothing does.
    ///
    /// Under `noguess` rules a position with a safe cell is sure to be won. Rules that protect it must be able to deal the board, or no layout fits.
    pub fn rules(self, rules: Rules) -> Self {
        Self { rules, ..self }
    }

    /// Whether flags are taken for mines. By default they count as hidden cells.
    pub fn trust_flags(self, trust_flags: bool) -> Self {
        Self {
            trust_flags,
            ..self
        }
    }

    /// What takes the place of a mine total, even of one that is given. It gives the chances and the safest step,
    /// but no chance of winning.
    pub fn density(self, density: Option<Density>) -> Self {
        Self { density, ..self }
    }

    /// The work and memory allowed.
    pub fn budget(self, budget: Budget) -> Self {
        Self { budget, ..self }
    }

    /// Cuts the counting and the search short after `limit`, as if the budget had run out. There is none by
    /// default, and with one the answer may depend on the machine.
    pub fn time_limit(self, limit: Option<Duration>) -> Self {
        Self {
            time_limit: limit,
            ..self
        }
    }

    /// The most layouts for which a part of the position is searched to the end, as far as the budget allows.
    ///
    /// The work grows with the guesses that are still to come, so a wide open position may run out of
    /// budget with far fewer layouts.
    pub fn endgame_layouts(self, layouts: u32) -> Self {
        Self {
            endgame_layouts: layouts.min(Self::MAX_ENDGAME_LAYOUTS),
            ..self
        }
    }

    /// Whether to look for the best step and the chance of winning, as by default. The chances alone are far quicker.
    pub fn best_step(self, best_step: bool) -> Self {
        Self { best_step, ..self }
    }

    /// How many of the best steps to list, if the best step is looked for. None by default.
    pub fn candidates(self, candidates: u32) -> Self {
        Self { candidates, ..self }
    }
}
