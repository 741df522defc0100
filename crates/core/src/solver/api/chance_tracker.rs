//! The chances alone, for one position after another.

use super::analysis::chances_in_reading_order;
use crate::solver::budget::Budget;
use crate::solver::count::Counter;
use crate::solver::estimate::{Precision, assess};
use crate::solver::knowledge::{Impossible, Tracker, View};

/// Finds the chances that [`analyze`](crate::solver::analyze) does. It keeps its memory, and what it
/// knew of the last position, so the next one of the same game costs less.
#[derive(Clone, Debug, Default)]
pub struct ChanceTracker {
    tracker: Tracker,
    counter: Counter,
}

impl ChanceTracker {
    /// Appends each cell's chance of a mine in reading order, with `open` for an open cell, and tells
    /// whether they are exact.
    pub fn push_chances(
        &mut self,
        view: View,
        open: f32,
        out: &mut Vec<f32>,
    ) -> Result<bool, Impossible> {
        view.check_whole()?;
        let known = self.tracker.follow(view.position())?;
        known.tidy();
        known.suppose(|known| {
            known.learn_mines(view.known_mines())?;
            let meter = &mut Budget::DEFAULT.meter();
            let assessment = assess(known, &mut self.counter, view.mines(), meter)?;
            let chances = chances_in_reading_order(assessment.marginals()).0;
            out.extend(chances.into_iter().map(|chance| narrow(chance, open)));
            Ok(assessment.precision() == Precision::Exact)
        })
    }
}

/// A chance in single precision, which rounding never makes a certainty; `open` stands for NaN.
#[inline]
fn narrow(chance: f64, open: f32) -> f32 {
    let least = if chance > 0.0 { f32::MIN_POSITIVE } else { 0.0 };
    let most = if chance < 1.0 { 1f32.next_down() } else { 1.0 };
    let narrowed = (chance as f32).max(least).min(most);
    if chance.is_nan() { open } else { narrowed }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_certainty_narrows_to_one() {
        let narrowed = [0.0, 1e-300, 1.0 - 1e-12, 1.0, f64::NAN].map(|chance| narrow(chance, 7.0));
        assert_eq!(
            narrowed,
            [0.0, f32::MIN_POSITIVE, 1f32.next_down(), 1.0, 7.0]
        );
    }
}
