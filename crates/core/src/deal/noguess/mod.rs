//! Layouts that logic alone clears from their first step, and those of a given difficulty.
//!
//! Where such layouts are common, random ones are drawn until one is found, so each is equally
//! likely. Where they are rare, one random layout is repaired. Either way, a layout is handed out
//! only after the prover has played it, as it stands, from the first step.
//!
//! On a preset it is always the first such layout that the seed draws. That is stored data, so no limit of work
//! and nothing about the prover may decide it.

mod draft;
mod draw;
mod fifty_fifty;
mod repair;
mod search;

pub(super) use search::Wanted;
use search::{LayoutSearch, budget};

use crate::{Cell, Difficulty, Error, Layout, Preset, Seed, Size};

/// The draws after which layouts prove not to be common after all, as on a long and narrow board.
const MOST_DRAWS: u32 = 2_000;

/// The same for one difficulty. At the density of the presets, the rarest takes some hundreds.
const MOST_DRAWS_FOR_A_PUZZLE: u32 = 20_000;

/// Lays `mines` mines as `wanted` from `first_step`, and gives the steps that the search took.
pub(super) fn lay(
    layout: &mut Layout,
    wanted: Wanted,
    mines: u32,
    seed: Seed,
    first_step: Cell,
) -> (Result<(), Error>, u64) {
    let size = layout.size();
    let mut search = LayoutSearch::new(wanted, size, mines, seed, first_step);
    let budget = budget(size);
    let (most_draws, gave_up) = match wanted {
        Wanted::NoGuess => (MOST_DRAWS, Error::GaveUp),
        Wanted::Puzzle(difficulty) => (MOST_DRAWS_FOR_A_PUZZLE, Error::NoPuzzle(difficulty)),
    };
    let can_be_repaired = wanted != Wanted::Puzzle(Difficulty::Guess);
    let is_found = match Preset::of(size, mines) {
        Some(_) => search.draw(layout, u32::MAX, u64::MAX),
        None => {
            (are_common(size, mines) && search.draw(layout, most_draws, budget / 2))
        || (can_be_repaired && search.repair(layout, budget / 6 * 5))
        // A tiny or narrow board may need the mine total, which no repair aims at.
        || search.draw(layout, u32::MAX, budget)
        }
    };
    match is_found {
        true => (Ok(()), search.work()),
        false => (Err(gave_up), budget),
    }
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
