//! The rule for two overlapping constraints, which covers subsets and patterns such as 1-1 and 1-2.
//!
//! If one needs as many more mines than the other as it has cells of its own, those cells are all
//! mines, and the other's own cells are all safe.

use crate::solver::grid::{Spot, Window};
use crate::solver::knowledge::{Cause, Fact, Impossible, Knowledge};

/// Applies the rules for one constraint, and then for two, until a cell is safe or they give no more.
pub fn apply_local_rules(known: &mut Knowledge) -> Result<(), Impossible> {
    known.propagate()?;
    while !known.has_safe_cell() && compare_pairs(known)? {}
    Ok(())
}

/// Tries each constraint with every later one that it overlaps, and says whether anything was learned.
pub fn compare_pairs(known: &mut Knowledge) -> Result<bool, Impossible> {
    let (mut learned, mut clue) = (false, Spot::default());
    while let Some(next) = known.clue_after(clue) {
        clue = next;
        if known.unknown_around(clue).is_empty() {
            continue;
        }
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
    let Some(PairRule { mines, safe, .. }) = pair_rule(known, clue, other, down, right) else {
        return false;
    };
    for (window, fact) in [(mines, Fact::Mine), (safe, Fact::Safe)] {
        for spot in known.grid().within(clue, window) {
            known.settle(spot, fact, Cause::Pair(clue, other));
        }
    }
    true
}

/// What two constraints decide.
pub struct PairRule {
    /// The constraint whose own cells are `mines`.
    pub heavy: Spot,
    /// The one whose own cells are `safe`.
    pub light: Spot,
    pub mines: Window,
    pub safe: Window,
}

/// What `clue` decides with `other`, which lies `down` and `right` of it. The cells are as seen from `clue`.
#[inline(always)]
pub fn pair_rule(
    known: &Knowledge,
    clue: Spot,
    other: Spot,
    down: i32,
    right: i32,
) -> Option<PairRule> {
    let cells = known.unknown_around(clue).seen_from(0, 0);
    let other_cells = known.unknown_around(other).seen_from(down, right);
    let (own, other_own) = (cells.without(other_cells), other_cells.without(cells));
    if own == cells || cells == other_cells {
        return None;
    }
    let (need, other_need) = (known.mines_needed(clue), known.mines_needed(other));
    let ((heavy, mines), (light, safe)) = if need == other_need + own.len() {
        ((clue, own), (other, other_own))
    } else if other_need == need + other_own.len() {
        ((other, other_own), (clue, own))
    } else {
        return None;
    };
    Some(PairRule {
        heavy,
        light,
        mines,
        safe,
    })
}
