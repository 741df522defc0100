//! The two small networks that judge positions and steps.
//!
//! They use only additions and multiplications in a fixed order, so every machine gets the same bits.

use std::ops::Range;

use super::features::{BOARD_FEATURES, BoardFeatures, CELL_FEATURES, CellFeatures};

/// The units in every layer.
pub(super) const UNITS: usize = 32;
/// A value for each unit of a layer.
pub(super) type Row = [f32; UNITS];

const fn after(previous: Range<usize>, rows: usize) -> Range<usize> {
    previous.end..previous.end + rows
}

// Where each layer's weights are: a row for each of its inputs.
pub(super) const VALUE_CELL: Range<usize> = 0..CELL_FEATURES;
pub(super) const VALUE_SUM: Range<usize> = after(VALUE_CELL, UNITS);
pub(super) const VALUE_MAX: Range<usize> = after(VALUE_SUM, UNITS);
pub(super) const VALUE_BOARD: Range<usize> = after(VALUE_MAX, BOARD_FEATURES);
pub(super) const VALUE_DEEP: Range<usize> = after(VALUE_BOARD, UNITS);
/// One row each to weigh the sum over cells, the first layer, the second and the board's features.
pub(super) const VALUE_OUT: Range<usize> = after(VALUE_DEEP, 4);
pub(super) const POLICY_CELL: Range<usize> = after(VALUE_OUT, CELL_FEATURES);
pub(super) const POLICY_BOARD: Range<usize> = after(POLICY_CELL, BOARD_FEATURES);
pub(super) const POLICY_DEEP: Range<usize> = after(POLICY_BOARD, UNITS);
pub(super) const POLICY_OUT: Range<usize> = after(POLICY_DEEP, 1);
pub(super) const ROWS: usize = POLICY_OUT.end;

/// What a cell counts for in the sum over cells, which keeps that sum near 1.
pub(super) const CELL_SHARE: f32 = 0.125;

/// The weights of both networks.
#[derive(Clone, Debug)]
#[repr(align(32))]
pub(super) struct Weights(pub [Row; ROWS]);

/// The weights fitted by the `train` program.
pub(super) static FITTED: Weights = Weights::from_bytes(include_bytes!("weights.bin"));

/// Every layer's output for one position.
#[cfg_attr(
    not(feature = "training"),
    expect(dead_code, reason = "only training looks inside")
)]
pub(super) struct ValueLayers {
    pub sum: Row,
    pub max: Row,
    pub first: Row,
    pub second: Row,
    pub win_chance: f32,
}

/// Every layer's output for one step.
#[cfg_attr(
    not(feature = "training"),
    expect(dead_code, reason = "only training looks inside")
)]
pub(super) struct PolicyLayers {
    pub first: Row,
    pub second: Row,
    pub bonus: f32,
}

impl Weights {
    /// Reads the rows as little-endian floats.
    pub const fn from_bytes(bytes: &[u8; ROWS * UNITS * 4]) -> Self {
        let (words, _) = bytes.as_chunks();
        let mut rows = [[0.0; UNITS]; ROWS];
        let mut index = 0;
        while index < words.len() {
            rows[index / UNITS][index % UNITS] = f32::from_le_bytes(words[index]);
            index += 1;
        }
        Self(rows)
    }

    /// What the value network sees in one cell.
    #[inline(always)]
    pub fn embed(&self, cell: &CellFeatures) -> Row {
        rectify(accumulate([0.0; UNITS], cell, &self.0[VALUE_CELL]))
    }

    /// The chance of winning a position, from its cells in any order and the board as a whole.
    #[inline(always)]
    pub fn value(&self, cells: &[CellFeatures], board: &BoardFeatures) -> ValueLayers {
        let (mut sum, mut max) = ([0.0; UNITS], [0.0; UNITS]);
        for cell in cells {
            let seen = self.embed(cell);
            for unit in 0..UNITS {
                sum[unit] += seen[unit] * CELL_SHARE;
                max[unit] = larger(seen[unit], max[unit]);
            }
        }
        let first = accumulate([0.0; UNITS], &sum, &self.0[VALUE_SUM]);
        let first = accumulate(first, &max, &self.0[VALUE_MAX]);
        let first = rectify(accumulate(first, board, &self.0[VALUE_BOARD]));
        let second = rectify(accumulate([0.0; UNITS], &first, &self.0[VALUE_DEEP]));
        let out = &self.0[VALUE_OUT];
        // Separate risks multiply, so the network adds up their logarithms.
        let log_chance = dot(&sum, &out[0])
            + dot(&first, &out[1])
            + dot(&second, &out[2])
            + dot(&padded(board), &out[3]);
        ValueLayers {
            sum,
            max,
            first,
            second,
            win_chance: exp(log_chance),
        }
    }

    /// The part of the policy network's first layer that all steps of a position share.
    #[inline(always)]
    pub fn policy_base(&self, board: &BoardFeatures) -> Row {
        accumulate([0.0; UNITS], board, &self.0[POLICY_BOARD])
    }

    /// What a step is worth beyond its safety, in hundredths of the best safety.
    #[inline(always)]
    pub fn policy(&self, base: &Row, cell: &CellFeatures) -> PolicyLayers {
        let first = rectify(accumulate(*base, cell, &self.0[POLICY_CELL]));
        let second = rectify(accumulate([0.0; UNITS], &first, &self.0[POLICY_DEEP]));
        PolicyLayers {
            first,
            second,
            bonus: dot(&second, &self.0[POLICY_OUT.start]),
        }
    }
}

#[inline(always)]
fn accumulate<const INPUTS: usize>(mut sums: Row, inputs: &[f32; INPUTS], weights: &[Row]) -> Row {
    for (&input, row) in inputs.iter().zip(&weights[..INPUTS]) {
        for unit in 0..UNITS {
            sums[unit] += input * row[unit];
        }
    }
    sums
}

#[inline(always)]
pub(super) fn padded(board: &BoardFeatures) -> Row {
    let mut row = [0.0; UNITS];
    row[..BOARD_FEATURES].copy_from_slice(board);
    row
}

#[inline(always)]
fn rectify(mut row: Row) -> Row {
    for value in &mut row {
        *value = larger(*value, 0.0);
    }
    row
}

#[inline(always)]
pub(super) fn dot(one: &Row, other: &Row) -> f32 {
    let mut sums = [0.0; 8];
    for start in (0..UNITS).step_by(8) {
        for lane in 0..8 {
            sums[lane] += one[start + lane] * other[start + lane];
        }
    }
    ((sums[0] + sums[4]) + (sums[2] + sums[6])) + ((sums[1] + sums[5]) + (sums[3] + sums[7]))
}

/// The larger number, without the cost of caring for NaN.
#[inline(always)]
pub(super) fn larger(one: f32, other: f32) -> f32 {
    if one > other { one } else { other }
}

/// The exponential, by a series and squaring, since the system's may differ between machines.
#[inline(always)]
pub(super) fn exp(power: f32) -> f32 {
    let small = f64::from(power.clamp(-60.0, 1.0)) / 128.0;
    let root = 1.0 + small * (1.0 + small * (0.5 + small * (1.0 / 6.0 + small / 24.0)));
    (0..7).fold(root, |value, _| value * value) as f32
}
