//! How the weights should change for one lesson, by back-propagation.

use std::ops::Range;

use super::{PolicyLesson, ValueLesson};
use crate::solver::guess::network::*;

/// Adds the gradient of a Poisson loss on the win chance, and returns the squared error.
#[multiversion::multiversion(targets("x86_64+avx2"))]
pub(super) fn of_value(weights: &Weights, lesson: &ValueLesson, gradient: &mut Weights) -> f32 {
    let layers = weights.value(&lesson.cells, &lesson.board);
    let error = layers.win_chance - lesson.win_chance;
    let out = |row: usize| scaled(&weights.0[VALUE_OUT.start + row], error);
    for (row, layer) in gradient.0[VALUE_OUT].iter_mut().zip([
        &layers.sum,
        &layers.first,
        &layers.second,
        &padded(&lesson.board),
    ]) {
        add(row, layer, error);
    }
    let second = gated(out(2), &layers.second);
    let first = gated(
        back(
            weights,
            gradient,
            VALUE_DEEP,
            &layers.first,
            &second,
            out(1),
        ),
        &layers.first,
    );
    spread(gradient, VALUE_BOARD, &lesson.board, &first);
    let sum = back(weights, gradient, VALUE_SUM, &layers.sum, &first, out(0));
    let max = back(
        weights,
        gradient,
        VALUE_MAX,
        &layers.max,
        &first,
        [0.0; UNITS],
    );
    let mut unclaimed = layers.max;
    for cell in &lesson.cells {
        let seen = weights.embed(cell);
        let mut slope = scaled(&sum, CELL_SHARE);
        for unit in 0..UNITS {
            let is_largest = seen[unit] == unclaimed[unit];
            slope[unit] += if is_largest { max[unit] } else { 0.0 };
            unclaimed[unit] = if is_largest { -1.0 } else { unclaimed[unit] };
        }
        spread(gradient, VALUE_CELL, cell, &gated(slope, &seen));
    }
    error * error
}

/// Adds the gradient of the cross-entropy between the policy's ranking and the search's, and returns
/// what the policy's favourite lacks of the best step's worth.
#[multiversion::multiversion(targets("x86_64+avx2"))]
pub(super) fn of_policy(weights: &Weights, lesson: &PolicyLesson, gradient: &mut Weights) -> f32 {
    let base = weights.policy_base(&lesson.board);
    let mut layers = Vec::with_capacity(lesson.steps.len());
    for (cell, ..) in &lesson.steps {
        layers.push(weights.policy(&base, cell));
    }
    let believed = shares(
        lesson
            .steps
            .iter()
            .zip(&layers)
            .map(|(step, layers)| 100.0 * step.1 + layers.bonus),
    );
    let searched = shares(lesson.steps.iter().map(|step| 100.0 * step.2));
    for (index, (layers, (cell, ..))) in layers.iter().zip(&lesson.steps).enumerate() {
        let error = believed[index] - searched[index];
        add(&mut gradient.0[POLICY_OUT.start], &layers.second, error);
        let second = gated(scaled(&weights.0[POLICY_OUT.start], error), &layers.second);
        let first = gated(
            back(
                weights,
                gradient,
                POLICY_DEEP,
                &layers.first,
                &second,
                [0.0; UNITS],
            ),
            &layers.first,
        );
        spread(gradient, POLICY_CELL, cell, &first);
        spread(gradient, POLICY_BOARD, &lesson.board, &first);
    }
    let favourite = believed
        .iter()
        .zip(&lesson.steps)
        .max_by(|one, other| one.0.total_cmp(other.0));
    favourite.map_or(0.0, |(_, step)| 1.0 - step.2)
}

/// The softmax of `scores`.
fn shares(scores: impl Iterator<Item = f32> + Clone) -> Vec<f32> {
    let top = scores.clone().fold(f32::MIN, f32::max);
    let shares: Vec<f32> = scores.map(|score| exp((score - top).max(-20.0))).collect();
    let total: f32 = shares.iter().sum();
    shares.iter().map(|share| share / total).collect()
}

/// Adds the gradient of a layer's weights, given its `inputs` and the `slope` at its outputs.
#[inline(always)]
fn spread(gradient: &mut Weights, layer: Range<usize>, inputs: &[f32], slope: &Row) {
    for (row, &input) in gradient.0[layer].iter_mut().zip(inputs) {
        add(row, slope, input);
    }
}

/// The same, and returns the slope at the layer's inputs added to `already`.
#[inline(always)]
fn back(
    weights: &Weights,
    gradient: &mut Weights,
    layer: Range<usize>,
    inputs: &Row,
    slope: &Row,
    mut already: Row,
) -> Row {
    spread(gradient, layer.clone(), inputs, slope);
    for (sum, row) in already.iter_mut().zip(&weights.0[layer]) {
        *sum += dot(row, slope);
    }
    already
}

/// Lets a slope through only the units that were active.
#[inline(always)]
fn gated(mut slope: Row, output: &Row) -> Row {
    for unit in 0..UNITS {
        slope[unit] = if output[unit] > 0.0 { slope[unit] } else { 0.0 };
    }
    slope
}

#[inline(always)]
fn add(sum: &mut Row, row: &Row, factor: f32) {
    for unit in 0..UNITS {
        sum[unit] += factor * row[unit];
    }
}

#[inline(always)]
fn scaled(row: &Row, factor: f32) -> Row {
    let mut product = [0.0; UNITS];
    add(&mut product, row, factor);
    product
}
