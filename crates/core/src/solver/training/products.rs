//! Products of matrices of floats, as the backward pass and the optimiser need them.
//!
//! They use fused multiply-adds. A processor without those gets the same bits, only far more slowly.

use multiversion::target::target_cfg_f;

use crate::solver::network::math::{Row, UNITS};

/// Adds to each of `sums` its row of `inputs` times the square `matrix`.
#[multiversion::multiversion(targets("x86_64+avx512f", "x86_64+avx2+fma"))]
pub fn add_products(sums: &mut [Row], inputs: &[Row], matrix: &[Row]) {
    let done = if target_cfg_f!(target_feature = "avx512f") {
        add_products_by::<4>(sums, inputs, matrix)
    } else {
        add_products_by::<2>(sums, inputs, matrix)
    };
    add_products_by::<1>(&mut sums[done..], &inputs[done..], matrix);
}

/// Adds the gradient of a matrix to `sums`, given each node's `inputs` and the `slopes` at its outputs.
#[multiversion::multiversion(targets("x86_64+avx512f", "x86_64+avx2+fma"))]
pub fn add_outer_products(sums: &mut [Row], inputs: &[Row], slopes: &[Row]) {
    let done = if target_cfg_f!(target_feature = "avx512f") {
        add_outer_products_by::<4>(sums, 0, inputs, slopes)
    } else {
        add_outer_products_by::<2>(sums, 0, inputs, slopes)
    };
    add_outer_products_by::<1>(sums, done, inputs, slopes);
}

pub fn transposed(matrix: &[Row; UNITS]) -> [Row; UNITS] {
    std::array::from_fn(|column| Row::from_fn(|row| matrix[row].0[column]))
}

/// Does so many `ROWS` at a time, which keeps the processor's multipliers busy. Returns how many it did.
#[inline(always)]
fn add_products_by<const ROWS: usize>(sums: &mut [Row], inputs: &[Row], matrix: &[Row]) -> usize {
    let sums = sums.as_chunks_mut::<ROWS>().0;
    for (sums, inputs) in sums.iter_mut().zip(inputs.as_chunks::<ROWS>().0) {
        let mut totals = *sums;
        for (unit, weights) in (0..UNITS).zip(matrix) {
            for row in 0..ROWS {
                add_fused(&mut totals[row], weights, inputs[row].0[unit]);
            }
        }
        *sums = totals;
    }
    sums.len() * ROWS
}

/// The same, from the row `first` on.
#[inline(always)]
fn add_outer_products_by<const ROWS: usize>(
    sums: &mut [Row],
    first: usize,
    inputs: &[Row],
    slopes: &[Row],
) -> usize {
    let sums = sums[first..].as_chunks_mut::<ROWS>().0;
    for (sums, unit) in sums.iter_mut().zip((first..=UNITS - ROWS).step_by(ROWS)) {
        let mut totals = *sums;
        for (input, slopes) in inputs.iter().zip(slopes) {
            for (total, &factor) in totals.iter_mut().zip(&input.0[unit..unit + ROWS]) {
                add_fused(total, slopes, factor);
            }
        }
        *sums = totals;
    }
    sums.len() * ROWS
}

#[inline(always)]
fn add_fused(sum: &mut Row, row: &Row, factor: f32) {
    for unit in 0..UNITS {
        sum.0[unit] = row.0[unit].mul_add(factor, sum.0[unit]);
    }
}
