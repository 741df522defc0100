//! Gradient descent: Muon for the matrices, Adam for the tables and readouts, and Polyak averaging.
//!
//! Muon steps along a matrix's momentum with all its singular values made about equal, so that directions
//! which few samples bear on are learned too. Here it does so for each block of 32 by 32 weights.

use std::ops::Range;

use crate::solver::network::Network;
use crate::solver::network::math::{Row, UNITS, WeightRow};
use crate::solver::network::model::{Op, OpList};
use crate::solver::training::products::{add_products, transposed};

/// How far each step moves the running means: Muon's momentum, Adam's two moments, and the average.
const MOMENTUM_RATE: f32 = 0.05;
const FIRST_MOMENT_RATE: f32 = 0.1;
const SECOND_MOMENT_RATE: f32 = 0.005;
const AVERAGING_RATE: f32 = 0.01;
/// The learning rate rises to its full size over this many steps.
const WARM_UP_STEPS: f32 = 200.0;
/// The length of a step for each kind of weight, as a multiple of the learning rate.
const MATRIX_STEP: f32 = 1.4;
const TABLE_STEP: f32 = 1.0;
const READOUT_STEP: f32 = 0.25;
/// The share of itself that a weight loses in a step, as a multiple of the learning rate.
const WEIGHT_DECAY: f32 = 0.1;
/// Keeps a weight with hardly any gradient from taking full steps.
const EPSILON: f32 = 1e-4;
/// Added to every gradient, so that a silent unit's moments do not decay into slow subnormal floats.
const NOT_SUBNORMAL: f32 = 1e-12;

type Block = [Row; UNITS];

/// The optimiser's state for one network. Each part has a number for every weight.
#[derive(Clone, Debug, PartialEq)]
pub struct Optimiser {
    pub steps: u64,
    current: Vec<Row>,
    /// The weights over the last hundred steps or so, which are steadier, and are the ones that play.
    average: Vec<Row>,
    first_moment: Vec<Row>,
    second_moment: Vec<Row>,
}

impl Optimiser {
    pub fn new(network: Network) -> Self {
        let weights: Vec<_> = network.weights.iter().map(WeightRow::floats).collect();
        Self {
            steps: 0,
            first_moment: vec![Row::ZERO; weights.len()],
            second_moment: vec![Row::ZERO; weights.len()],
            average: weights.clone(),
            current: weights,
        }
    }

    pub fn parts(&self) -> [&[Row]; 4] {
        [
            &self.current,
            &self.average,
            &self.first_moment,
            &self.second_moment,
        ]
    }

    pub fn parts_mut(&mut self) -> [&mut [Row]; 4] {
        [
            &mut self.current,
            &mut self.average,
            &mut self.first_moment,
            &mut self.second_moment,
        ]
    }

    /// The weights at which the next gradient is to be taken.
    pub fn current(&self) -> Vec<WeightRow> {
        self.current.iter().map(WeightRow::nearest).collect()
    }

    pub fn average(&self) -> Vec<WeightRow> {
        self.average.iter().map(WeightRow::nearest).collect()
    }

    /// Steps against `gradient`, unless that has overflowed.
    pub fn step(&mut self, list: &OpList, gradient: &[Row], learning_rate: f32) {
        if !squared_norm(gradient).is_finite() {
            return;
        }
        self.steps += 1;
        let rate = learning_rate * (self.steps as f32 / WARM_UP_STEPS).min(1.0);
        for op in &list.ops {
            match *op {
                Op::Linear { ref weights, .. } => {
                    self.muon(gradient, weights.clone(), MATRIX_STEP * rate);
                }
                Op::Embed { ref weights, .. } => {
                    self.adam(gradient, weights.clone(), TABLE_STEP * rate);
                }
                Op::Readout { weights, .. } => {
                    self.adam(gradient, weights..weights + 1, READOUT_STEP * rate);
                }
                _ => {}
            }
        }
        let averaging = AVERAGING_RATE.max(1.0 / self.steps as f32);
        for (row, average) in self.current.iter_mut().zip(&mut self.average) {
            *row = row.times(1.0 - WEIGHT_DECAY * rate);
            *average = average.times(1.0 - averaging);
            average.add(row, averaging);
        }
    }

    fn muon(&mut self, gradient: &[Row], rows: Range<usize>, length: f32) {
        let mut block = [Row::ZERO; UNITS];
        for (ahead, row) in block.iter_mut().zip(rows.clone()) {
            let mut slopes = Row([NOT_SUBNORMAL; UNITS]);
            slopes.add(&gradient[row], 1.0);
            let momentum = &mut self.first_moment[row];
            *momentum = momentum.times(1.0 - MOMENTUM_RATE);
            momentum.add(&slopes, MOMENTUM_RATE);
            // Nesterov's look ahead.
            *ahead = momentum.times(1.0 - MOMENTUM_RATE);
            ahead.add(&slopes, MOMENTUM_RATE);
        }
        orthogonalise(&mut block);
        for (row, direction) in self.current[rows].iter_mut().zip(&block) {
            row.add(direction, -length);
        }
    }

    fn adam(&mut self, gradient: &[Row], rows: Range<usize>, length: f32) {
        let second_rate = SECOND_MOMENT_RATE.max(1.0 / self.steps as f32);
        for row in rows {
            let (first, second) = (
                &mut self.first_moment[row].0,
                &mut self.second_moment[row].0,
            );
            for (unit, weight) in self.current[row].0.iter_mut().enumerate() {
                let slope = gradient[row].0[unit] + NOT_SUBNORMAL;
                first[unit] += FIRST_MOMENT_RATE * (slope - first[unit]);
                second[unit] += second_rate * (slope * slope - second[unit]);
                *weight -= length * first[unit] / (second[unit].sqrt() + EPSILON);
            }
        }
    }
}

fn squared_norm(rows: &[Row]) -> f32 {
    rows.iter().map(|row| row.dot(row)).sum()
}

/// Brings the singular values of `block` near 1, by a Newton–Schulz iteration.
fn orthogonalise(block: &mut Block) {
    /// Of the first, third and fifth power: Jordan's, which raise a small value the fastest.
    const COEFFICIENTS: [f32; 3] = [3.4445, -4.7750, 2.0315];
    const ITERATIONS: usize = 5;
    let [first, third, fifth] = COEFFICIENTS;
    let scale = 1.0 / (squared_norm(block).sqrt() + EPSILON);
    for row in block.iter_mut() {
        // The products of smaller numbers would be subnormal.
        let kept = |value: f32| if value.abs() < 1e-9 { 0.0 } else { value };
        *row = Row(row.times(scale).0.map(kept));
    }
    for _ in 0..ITERATIONS {
        let mut gram = [Row::ZERO; UNITS];
        add_products(&mut gram, block, &transposed(block));
        let mut polynomial = gram.map(|row| row.times(third));
        add_products(&mut polynomial, &gram.map(|row| row.times(fifth)), &gram);
        let mut next = block.map(|row| row.times(first));
        add_products(&mut next, &polynomial, block);
        *block = next;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn singular_values_a_hundred_times_apart_come_out_alike() {
        let mut block = [Row::ZERO; UNITS];
        for (index, row) in block.iter_mut().enumerate() {
            row.0[(index + 5) % UNITS] = if index == 0 {
                -100.0
            } else {
                1.0 + index as f32
            };
        }
        orthogonalise(&mut block);
        assert!(block[0].0[5] < 0.0);
        assert!(block.iter().all(|row| (0.4..1.5).contains(&row.dot(row))));
    }
}
