//! Layouts that logic alone clears from their first step.
//!
//! Where such layouts are common, random ones are drawn until one is found, so each is equally
//! likely. Where they are rare, one random layout is repaired. Either way, a layout is handed out
//! only after the prover has cleared it, as it stands, from the first step.

mod draft;
mod draw;
mod fifty_fifty;
mod repair;
mod search;

use crate::{Cell, Error, Layout, Seed, Size};
use search::LayoutSearch;

/// The work after which the search gives up, in units of about a nanosecond.
const BUDGET: u64 = 2_000_000_000;

/// A small board has few layouts to try, and gets no more than this for each of its cells.
const BUDGET_PER_CELL: u64 = 4_000_000;

/// The draws after which layouts prove not to be common after all, as on a long and narrow board.
const MOST_DRAWS: u32 = 2_000;

/// Lays `mines` mines so that no guess is needed after `first_step`, and gives the steps that took.
pub(crate) fn lay(
    layout: &mut Layout,
    mines: u32,
    seed: Seed,
    first_step: Cell,
) -> Result<u64, Error> {
    let size = layout.size();
    let mut search = LayoutSearch::new(size, mines, seed, first_step);
    let budget = budget(size);
    let is_found = (are_common(size, mines) && search.draw(layout, MOST_DRAWS, budget / 2))
        || search.repair(layout, budget / 6 * 5)
        // A tiny or narrow board may need the mine total, which a repair does not use.
        || search.draw(layout, u32::MAX, budget);
    is_found.then(|| search.work()).ok_or(Error::GaveUp)
}

/// The steps that a search has spent when it gives up.
pub(super) fn budget(size: Size) -> u64 {
    BUDGET.min(BUDGET_PER_CELL * u64::from(size.area()))
}

/// Whether enough random layouts need no guess for drawing them to be quick.
///
/// Up to half of area^(7/8) mines, measured on boards from 9 by 9 to 255 by 255, it takes some
/// dozens of draws at most.
fn are_common(size: Size, mines: u32) -> bool {
    let limit = u128::from(size.area()).pow(7);
    u128::from(2 * mines)
        .checked_pow(8)
        .is_some_and(|power| power <= limit)
}
