//! Local proofs: the constraints of each small square of the board are counted alone.
//!
//! The work is in proportion to the board, so only a deadline limits it.

use crate::solver::budget::Meter;
use crate::solver::count::{CountError, Counter};
use crate::solver::deduce::compare_pairs;
use crate::solver::grid::Spot;
use crate::solver::knowledge::{Impossible, Knowledge};

/// The side of a patch. Even one that is full of clues has few enough half done at once.
const PATCH: u32 = 8;
/// This keeps the 2,000 patches of the largest board under half a second.
const WORK_PER_PATCH: u64 = 200_000;

/// Settles what patches prove. A second tiling, half a patch along, covers the seams of the first.
pub fn settle_by_patches(known: &mut Knowledge, meter: &Meter) -> Result<(), Impossible> {
    let mut counter = Counter::default();
    for shift in [0, PATCH / 2] {
        while !meter.is_late() && compare_pairs(known)? {}
        settle_tiling(known, &mut counter, shift, meter)?;
    }
    Ok(())
}

fn settle_tiling(
    known: &mut Knowledge,
    counter: &mut Counter,
    shift: u32,
    meter: &Meter,
) -> Result<(), Impossible> {
    let grid = *known.grid();
    let patch_of = |&clue: &Spot| {
        let cell = grid.cell(clue);
        ((cell.row() + shift) / PATCH, (cell.col() + shift) / PATCH)
    };
    let (mut all, mut left) = (Vec::new(), Vec::new());
    known.list_constraints(&mut all);
    all.sort_by_cached_key(patch_of);
    for patch in all.chunk_by(|one, other| patch_of(one) == patch_of(other)) {
        if meter.is_late() {
            break;
        }
        left.clear();
        left.extend(
            patch
                .iter()
                .filter(|&&clue| !known.unknown_around(clue).is_empty()),
        );
        let settled = counter.settle(known, &left, &mut Meter::new(WORK_PER_PATCH));
        if let Err(CountError::Impossible(why)) = settled {
            return Err(why);
        }
    }
    Ok(())
}
