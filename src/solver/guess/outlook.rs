//! Guessing, without a count, how much a cell's number will prove.

use super::network::rows::larger;
use crate::solver::grid::{Map, Spot, Window};
use crate::solver::knowledge::Knowledge;

/// What the clues around a cell make of the number that it will show.
pub(super) struct Outlook {
    /// The cell's neighbours whose mines no clue already counts.
    pub unaccounted: Window,
    /// Rough chances that the number proves a cell safe: by the likeliest clue, and by all of them.
    pub best_progress: f32,
    pub total_progress: f32,
    /// The clues that have this cell for their last safe one, if it is safe.
    pub completed: f32,
    /// The fewest unknown cells of any of its clues.
    pub smallest_clue: u32,
}

/// The product of some chances, and of their complements.
#[derive(Clone, Copy)]
struct Extremes {
    all_mines: f32,
    all_safe: f32,
}

impl Outlook {
    /// The outlook of `spot`. Its progress is worked out only if it `may_be_next` to be stepped on.
    #[inline(always)]
    pub fn of(known: &Knowledge, chances: &Map<f32>, spot: Spot, may_be_next: bool) -> Self {
        let own = known.unknown_around(spot).seen_from(0, 0);
        let mut outlook = Self {
            unaccounted: own,
            best_progress: 0.0,
            total_progress: 0.0,
            completed: 0.0,
            smallest_clue: u32::MAX,
        };
        for (clue, down, right) in known.clues_near(spot, -2) {
            let whole = known.unknown_around(clue).seen_from(down, right);
            let (theirs, need) = (whole.without(Window::CENTRE), known.need(clue));
            if theirs != whole {
                outlook.completed += f32::from(theirs.len() == need);
                outlook.smallest_clue = outlook.smallest_clue.min(whole.len());
            }
            let (only_own, only_theirs) = (own.without(theirs), theirs.without(own));
            if only_own == own {
                continue;
            }
            if theirs.without(outlook.unaccounted).is_empty() {
                outlook.unaccounted = outlook.unaccounted.without(theirs);
            }
            if !may_be_next {
                continue;
            }
            // The rule for two clues applies when one's own cells are all mines and the other's all safe.
            let (ours, others) = (
                Extremes::of(known, chances, spot, only_own),
                Extremes::of(known, chances, spot, only_theirs),
            );
            let clears_ours = !only_own.is_empty() && only_theirs.len() <= need;
            let clears_theirs = !only_theirs.is_empty() && theirs.len() - only_theirs.len() >= need;
            let progress = f32::from(clears_ours) * ours.all_safe * others.all_mines
                + f32::from(clears_theirs) * ours.all_mines * others.all_safe;
            outlook.best_progress = larger(outlook.best_progress, progress);
            outlook.total_progress += progress;
        }
        if may_be_next && !outlook.unaccounted.is_empty() {
            outlook.best_progress = larger(
                outlook.best_progress,
                Extremes::of(known, chances, spot, outlook.unaccounted).all_safe,
            );
        }
        outlook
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
