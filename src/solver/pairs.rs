//! The rule for two overlapping clues.
//!
//! If one clue needs as many more mines than the other as it has cells of its own, those cells are
//! all mines, and the other clue's own cells are all safe.

use super::Impossible;
use super::grid::Spot;
use super::knowledge::{Cause, Fact, Knowledge};

/// Tries each of `clues` with every later clue that it overlaps, and says whether anything was learned.
pub(super) fn compare_pairs(known: &mut Knowledge, clues: &[Spot]) -> Result<bool, Impossible> {
    let mut learned = false;
    for &clue in clues {
        for (other, down, right) in known.clues_near(clue, 0) {
            if other > clue && compare(known, clue, other, down, right) {
                known.propagate()?;
                learned = true;
            }
        }
    }
    Ok(learned)
}

#[inline]
fn compare(known: &mut Knowledge, clue: Spot, other: Spot, down: i32, right: i32) -> bool {
    let cells = known.unknown_around(clue).seen_from(0, 0);
    let other_cells = known.unknown_around(other).seen_from(down, right);
    let (own, other_own) = (cells.without(other_cells), other_cells.without(cells));
    if own == cells || cells == other_cells {
        return false;
    }
    let (need, other_need) = (known.need(clue), known.need(other));
    let (mines, safe) = if need == other_need + own.len() {
        (own, other_own)
    } else if other_need == need + other_own.len() {
        (other_own, own)
    } else {
        return false;
    };
    for (window, fact) in [(mines, Fact::Mine), (safe, Fact::Safe)] {
        for spot in known.grid().within(clue, window) {
            known.settle(spot, fact, Cause::Pair(clue, other));
        }
    }
    true
}
