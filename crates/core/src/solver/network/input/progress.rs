//! The chance of progress: that a cell's number will prove another cell safe. It is estimated without
//! a count, from the rule for two constraints and with cells taken as independent.

use crate::solver::grid::{Map, Spot, Window};
use crate::solver::knowledge::Knowledge;
use crate::solver::network::math::{larger, smaller};

/// What the clues around a cell make of the number that it will show.
pub struct ProgressChance {
    /// The cell's neighbours whose mines no clue already counts.
    pub unaccounted: Window,
    /// Rough chances that the number proves a cell safe: by the likeliest clue, and by all of them.
    pub best: f32,
    pub total: f32,
    /// The clues that have this cell for their last safe one, if it is safe.
    pub completed: f32,
    /// The fewest unknown cells of any of its clues; infinite if it has none.
    pub smallest_constraint: f32,
}

/// The product of some chances, and of their complements.
#[derive(Clone, Copy)]
struct Extremes {
    all_mines: f32,
    all_safe: f32,
}

impl ProgressChance {
    /// That of `spot`. The chances themselves are worked out only for a likely guess.
    #[inline(always)]
    pub fn of(known: &Knowledge, chances: &Map<f32>, spot: Spot, is_likely_guess: bool) -> Self {
        let own = known.unknown_around(spot).seen_from(0, 0);
        let mut progress = Self {
            unaccounted: own,
            best: 0.0,
            total: 0.0,
            completed: 0.0,
            smallest_constraint: f32::INFINITY,
        };
        for (clue, down, right) in known.clues_near(spot, -2) {
            let whole = known.unknown_around(clue).seen_from(down, right);
            let (theirs, need) = (whole.without(Window::CENTRE), known.mines_needed(clue));
            if theirs != whole {
                progress.completed += f32::from(theirs.len() == need);
                progress.smallest_constraint =
                    smaller(progress.smallest_constraint, whole.len() as f32);
            }
            let (only_own, only_theirs) = (own.without(theirs), theirs.without(own));
            if only_own == own {
                continue;
            }
            if theirs.without(progress.unaccounted).is_empty() {
                progress.unaccounted = progress.unaccounted.without(theirs);
            }
            if !is_likely_guess {
                continue;
            }
            // The rule for two clues applies when one's own cells are all mines and the other's all safe.
            let (ours, others) = (
                Extremes::of(known, chances, spot, only_own),
                Extremes::of(known, chances, spot, only_theirs),
            );
            let clears_ours = !only_own.is_empty() && only_theirs.len() <= need;
            let clears_theirs = !only_theirs.is_empty() && theirs.len() - only_theirs.len() >= need;
            let by_this_clue = f32::from(clears_ours) * ours.all_safe * others.all_mines
                + f32::from(clears_theirs) * ours.all_mines * others.all_safe;
            progress.best = larger(progress.best, by_this_clue);
            progress.total += by_this_clue;
        }
        if is_likely_guess && !progress.unaccounted.is_empty() {
            progress.best = larger(
                progress.best,
                Extremes::of(known, chances, spot, progress.unaccounted).all_safe,
            );
        }
        progress
    }
}

impl Extremes {
    #[inline(always)]
    fn of(known: &Knowledge, chances: &Map<f32>, centre: Spot, cells: Window) -> Self {
        let mut extremes = Self {
            all_mines: 1.0,
            all_safe: 1.0,
        };
        for cell in known.grid().within(centre, cells) {
            extremes.all_mines *= chances[cell];
            extremes.all_safe *= 1.0 - chances[cell];
        }
        extremes
    }
}
