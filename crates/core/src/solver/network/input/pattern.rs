//! Patterns: what lies around a cell or a clue, as an index into a table of learned rows.

use crate::solver::grid::{DIRECTIONS, Spot};
use crate::solver::knowledge::{Fact, Knowledge};

/// A neighbour is unknown; blind, as a mine or the wall; or has a number to show.
const KINDS: usize = 3;
const RINGS: usize = KINDS.pow(DIRECTIONS.len() as u32);

/// The rings of eight neighbours that differ however they are turned or mirrored.
pub const CELL_PATTERNS: usize = 954;
/// A clue has one to eight unknown cells, of which fewer are mines.
pub const CLUE_PATTERNS: usize = 36;

/// The pattern of each ring, which is written in base [`KINDS`].
static PATTERN_OF_RING: [u16; RINGS] = {
    // The neighbours in reading order, after a quarter turn and in a mirror.
    const TURNED: [usize; 8] = [5, 3, 0, 6, 1, 7, 4, 2];
    const MIRRORED: [usize; 8] = [2, 1, 0, 4, 3, 7, 6, 5];
    let (mut patterns, mut found, mut ring) = ([u16::MAX; RINGS], 0, 0);
    while ring < RINGS {
        if patterns[ring] == u16::MAX {
            let (mut image, mut turns) = (ring, 0);
            while turns < 4 {
                patterns[image] = found;
                patterns[permuted(image, MIRRORED)] = found;
                (image, turns) = (permuted(image, TURNED), turns + 1);
            }
            found += 1;
        }
        ring += 1;
    }
    assert!(found as usize == CELL_PATTERNS);
    patterns
};

const fn permuted(ring: usize, places: [usize; 8]) -> usize {
    let (mut image, mut direction) = (0, 0);
    while direction < places.len() {
        let kind = ring / KINDS.pow(direction as u32) % KINDS;
        image += kind * KINDS.pow(places[direction] as u32);
        direction += 1;
    }
    image
}

#[inline(always)]
pub fn of_cell(known: &Knowledge, spot: Spot) -> u16 {
    let kind = |direction| match known.fact(known.grid().neighbour(spot, direction)) {
        Fact::Wall | Fact::Mine => 0,
        Fact::Unknown => 1,
        Fact::Safe | Fact::Open => 2,
    };
    let directions = (0..DIRECTIONS.len()).rev();
    PATTERN_OF_RING[directions.fold(0, |ring, direction| ring * KINDS + kind(direction))]
}

/// That of a clue with an unknown cell that it does not decide.
#[inline(always)]
pub fn of_clue(known: &Knowledge, clue: Spot) -> u16 {
    let cells = known.unknown_around(clue).len();
    (cells * (cells - 1) / 2 + known.mines_needed(clue).min(cells - 1)) as u16
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::solver::knowledge::Cause;
    use crate::{Cell, Size};

    /// The pattern of the middle of a 3×3 board on which these cells are mines.
    fn pattern_with(mines: &[(u32, u32)]) -> u16 {
        let mut known = Knowledge::new(Size::new(3, 3).unwrap());
        for &(row, col) in mines {
            let spot = known.grid().spot(Cell::new(row, col));
            known.settle(spot, Fact::Mine, Cause::Seen);
        }
        of_cell(&known, known.grid().spot(Cell::new(2, 2)))
    }

    #[test]
    fn a_ring_keeps_its_pattern_when_it_is_turned_or_mirrored_and_only_then() {
        let side_by_side = pattern_with(&[(1, 1), (1, 2)]);
        assert_eq!(side_by_side, pattern_with(&[(1, 3), (2, 3)]));
        assert_eq!(side_by_side, pattern_with(&[(1, 3), (1, 2)]));
        assert_ne!(side_by_side, pattern_with(&[(1, 1), (2, 3)]));
    }
}
