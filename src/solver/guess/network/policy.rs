//! The policy network, which says from a cell's features what a step there is worth beyond its safety.

use std::ops::Range;

use super::Weights;
use super::rows::{Row, UNITS, ZEROS, accumulate, dot, rectify};
use crate::solver::guess::features::{BOARD_FEATURES, BoardFeatures, CELL_FEATURES, CellFeatures};

// Where each layer's weights are.
pub const CELL: Range<usize> = 0..CELL_FEATURES;
pub const BOARD: Range<usize> = CELL.end..CELL.end + BOARD_FEATURES;
pub const DEEP: Range<usize> = BOARD.end..BOARD.end + UNITS;
pub const OUT: usize = DEEP.end;

/// Every layer's output for one step.
#[cfg_attr(
    not(feature = "training"),
    expect(dead_code, reason = "only training looks inside")
)]
pub struct Layers {
    pub first: Row,
    pub second: Row,
    /// In hundredths of the best safety.
    pub bonus: f32,
}

/// The part of the first layer that all steps of a position share.
#[inline(always)]
pub fn base(weights: &Weights, board: &BoardFeatures) -> Row {
    accumulate(ZEROS, board, &weights.0[BOARD])
}

#[inline(always)]
pub fn run(weights: &Weights, base: &Row, cell: &CellFeatures) -> Layers {
    let first = rectify(accumulate(*base, cell, &weights.0[CELL]));
    let second = rectify(accumulate(ZEROS, &first, &weights.0[DEEP]));
    Layers {
        first,
        second,
        bonus: dot(&second, &weights.0[OUT]),
    }
}
