//! A step's luck, as a control variate: the estimated chance of winning after what the cell showed, less
//! the mean of that over all that it could have shown.
//!
//! The chances of the outcomes are exact, and their estimates are fixed before the outcome is seen. So
//! the luck has a mean of zero for any player, however good or bad the estimates are.

use crate::solver::budget::Meter;
use crate::solver::count::Counted;
use crate::solver::grid::Spot;
use crate::solver::judge::Rater;

/// The highest numbers, once they are this rare together, are taken to be as good as the last one rated.
const NEGLIGIBLE_CHANCE: f64 = 0.03;

/// What a step may lead to.
#[derive(Clone, Copy, Debug)]
pub struct StepOdds {
    mean: f64,
    by_number: [f64; 9],
}

impl StepOdds {
    /// That of a step on a cell that is unknown or safe. If it `is_protected`, it cannot be a mine.
    pub fn of(
        spot: Spot,
        is_protected: bool,
        position: &mut Counted,
        rater: &mut Rater,
        meter: &mut Meter,
    ) -> Option<Self> {
        let (mut by_number, mut mean) = ([0.0; 9], 0.0);
        let add = |number, chance: f64, estimate| {
            by_number[usize::from(number)..].fill(estimate);
            mean += chance * estimate;
        };
        let unseen = rater.for_each_estimate(position, spot, NEGLIGIBLE_CHANCE, meter, add);
        let [.., highest] = by_number;
        mean += unseen.ok()? * highest;
        let safety = position.safety(spot);
        Some(Self {
            mean: if is_protected { mean / safety } else { mean },
            by_number,
        })
    }

    /// The luck of a step that showed a number, or else hit a mine.
    pub fn luck(&self, shown: Option<u8>) -> f64 {
        shown.map_or(0.0, |number| self.by_number[usize::from(number)]) - self.mean
    }
}
