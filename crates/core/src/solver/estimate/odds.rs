//! Joining independent parts through the mine total.
//!
//! On a large board the total acts on each part as if a mine had the same odds in every cell. The
//! secant method finds the odds at which the expected mines of all parts add up to it.

use crate::solver::budget::Meter;

/// The density stays this far from 0 and 1, so that a cluster's weights fit in a float.
pub const LEAST_DENSITY: f64 = 1e-4;
/// The tries after which the odds are near enough, or the parts too restless to do better.
const MOST_TRIES: usize = 8;
/// The total is met once the expected mines miss it by less than this for each cell.
const NEAR_ENOUGH: f64 = 1e-4;
/// The expected mines of a cell under constraints rise by about this share of a floating cell's.
const USUAL_RESPONSE: f64 = 0.25;
/// They are taken to rise by this at least, which keeps a step of the search within reason.
const LEAST_RESPONSE: f64 = 0.02;

/// The unknown cells, and the mines in them.
#[derive(Clone, Copy, Debug)]
pub struct Remainder {
    pub frontier_cells: u32,
    pub floating_cells: u32,
    pub mines: u32,
}

impl Remainder {
    /// The chance of a mine in a cell of which nothing is known.
    pub fn density(self) -> f64 {
        let cells = self.frontier_cells + self.floating_cells;
        (f64::from(self.mines) / f64::from(cells.max(1))).clamp(LEAST_DENSITY, 1.0 - LEAST_DENSITY)
    }

    /// The chance in a floating cell, given the `frontier_mines` that are expected at any odds. Those
    /// are last called with the odds of that chance.
    pub fn fit_density(self, mut frontier_mines: impl FnMut(f64) -> f64, meter: &Meter) -> f64 {
        let [frontier, floating, mines] =
            [self.frontier_cells, self.floating_cells, self.mines].map(f64::from);
        let mut excess_at =
            |density: f64| frontier_mines(density / (1.0 - density)) + floating * density - mines;
        let (mut density, mut slope) = (self.density(), floating + USUAL_RESPONSE * frontier);
        let mut excess = excess_at(density);
        for _ in 1..MOST_TRIES {
            if excess.abs() <= NEAR_ENOUGH * (frontier + floating) || meter.is_late() {
                break;
            }
            let next = (density - excess / slope)
                .clamp(density / 4.0, 1.0 - (1.0 - density) / 4.0)
                .clamp(LEAST_DENSITY, 1.0 - LEAST_DENSITY);
            if next == density {
                break;
            }
            let next_excess = excess_at(next);
            slope = ((next_excess - excess) / (next - density))
                .max(floating + LEAST_RESPONSE * frontier);
            (density, excess) = (next, next_excess);
        }
        density
    }
}
