//! The constraints of a whole board at once, in loops that become vector instructions.

use super::constraint::PackedConstraint;
use super::state::Fact;
use crate::solver::grid::{CHUNK, DIRECTIONS, Grid, chunk_mask};

/// Gives each spot its constraint, from its unknown neighbours and what `constraints` has for its number.
#[multiversion::multiversion(targets("x86_64+avx2"))]
pub fn constrain(grid: &Grid, facts: &[Fact], constraints: &mut [PackedConstraint]) {
    let reach = grid.offset(1, 1) as usize;
    let length = facts.len() - 2 * reach;
    let lines: [&[Fact]; 8] = std::array::from_fn(|direction| {
        let (down, right) = DIRECTIONS[direction];
        &facts[reach.wrapping_add_signed(grid.offset(down, right) as isize)..][..length]
    });
    // The spots at both ends lack a neighbour. They are wall, and need only room to count down in.
    let wall = PackedConstraint::closed(u8::MAX, 8);
    constraints[..reach].fill(wall);
    constraints[reach + length..].fill(wall);
    let constraints = &mut constraints[reach..][..length];
    for index in 0..length {
        let (mut unknown, mut count) = (0u8, 0u8);
        for (direction, line) in lines.iter().enumerate() {
            let is_unknown = u8::from(line[index] == Fact::Unknown);
            (unknown, count) = (unknown | is_unknown << direction, count + is_unknown);
        }
        constraints[index].0 = PackedConstraint::closed(unknown, count).0 - constraints[index].0;
    }
}

/// A bit for each spot of a chunk that is open, for each that has an unknown neighbour too, and for each that
/// is decisive.
#[multiversion::multiversion(targets("x86_64+avx2"))]
pub fn survey_chunk(
    facts: &[Fact; CHUNK],
    constraints: &[PackedConstraint; CHUNK],
) -> (u64, u64, u64) {
    let open = chunk_mask(|offset| facts[offset] == Fact::Open);
    if open == 0 {
        return (0, 0, 0);
    }
    let clues = chunk_mask(|offset| !constraints[offset].unknown().is_empty());
    let decisive = chunk_mask(|offset| {
        let around = constraints[offset];
        around.is_decisive(PackedConstraint::MINES) | around.is_decisive(PackedConstraint::SAFE)
    });
    (open, open & clues, open & decisive)
}
