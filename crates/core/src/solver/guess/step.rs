//! A guess, and those that need no search: the first step, and the safest cell.

use super::opening;
use crate::Rules;
use crate::solver::count::Marginals;
use crate::solver::estimate::Estimate;
use crate::solver::grid::Spot;
use crate::solver::knowledge::Knowledge;

/// Far less than the share of one layout in any endgame that can be searched.
const ROUNDING: f64 = 1e-12;

/// A step that may hit a mine.
#[derive(Clone, Copy, Debug)]
pub struct Guess {
    pub spot: Spot,
    pub safety: f64,
    /// The chance of winning, where the whole position was searched.
    pub win_chance: Option<f64>,
}

/// Whether nothing is known yet.
pub fn is_untouched(known: &Knowledge) -> bool {
    known.unknown_cells() == known.grid().size().area()
}

impl Guess {
    pub fn at(marginals: Marginals, spot: Spot) -> Self {
        Self {
            spot,
            safety: marginals.safety(spot),
            win_chance: None,
        }
    }

    /// The first safe cell in reading order, which is no guess but stands in for one.
    pub fn safe(known: &Knowledge) -> Option<Self> {
        Some(Self {
            spot: known.safe_cells().min()?,
            safety: 1.0,
            win_chance: None,
        })
    }

    /// The guess for a position that is too hard to count, and so to search.
    pub fn by_estimate(estimate: &Estimate, rules: Rules) -> Self {
        Self::unsearched(estimate.marginals(), rules)
    }

    /// The opening, or else the safest cell.
    pub fn unsearched(marginals: Marginals, rules: Rules) -> Self {
        Self::first_step(marginals, rules).unwrap_or_else(|| Self::safest(marginals))
    }

    pub(super) fn safest(marginals: Marginals) -> Self {
        Self::at(marginals, marginals.safest().unwrap_or_default())
    }

    /// The opening, if nothing is known yet.
    pub fn first_step(marginals: Marginals, rules: Rules) -> Option<Self> {
        let (known, grid) = (marginals.known(), marginals.known().grid());
        is_untouched(known).then(|| {
            let spot = grid.spot(opening::first_step(grid.size(), rules));
            Self::at(marginals, spot).protected_by(known, rules)
        })
    }

    /// The same step, knowing that `rules` may protect it as the first of the game.
    pub fn protected_by(self, known: &Knowledge, rules: Rules) -> Self {
        if !(is_untouched(known) && rules.protects_first_step()) {
            return self;
        }
        let given_safe = |chance: f64| match chance / self.safety {
            chance if chance > 1.0 - ROUNDING => 1.0,
            chance => chance,
        };
        Self {
            spot: self.spot,
            safety: 1.0,
            win_chance: self.win_chance.map(given_safe),
        }
    }
}
