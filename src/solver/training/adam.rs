//! Gradient descent by Adam, with Polyak averaging of the weights.

use std::ops::Range;

use crate::solver::network::Network;
use crate::solver::network::math::{Row, UNITS};

/// How far each step moves the running means: 1 − β₁ and 1 − β₂ in Adam's terms, and the same for the average.
const FIRST_MOMENT_RATE: f32 = 0.1;
const SECOND_MOMENT_RATE: f32 = 0.002;
const AVERAGING_RATE: f32 = 0.002;
/// Keeps a weight with hardly any gradient from taking full steps.
const EPSILON: f32 = 1e-4;
/// Added to every gradient, so that a silent unit's moments do not decay into slow subnormal floats.
const NOT_SUBNORMAL: f32 = 1e-12;

/// The optimiser's state. Each part has a number for every weight, and so the form of a network.
#[derive(Clone, Debug, PartialEq)]
pub struct Adam {
    pub current: Network,
    /// The weights over the last few hundred steps, which are steadier, and are the ones that play.
    pub average: Network,
    pub first_moment: Network,
    pub second_moment: Network,
    /// How much of the second moment is real, and not its start from zero. It warms the rate up too.
    pub bias_correction: f32,
}

impl Adam {
    pub fn new(network: Network) -> Self {
        let mut zeros = network.clone();
        zeros.weights.to_mut().fill(Row::ZERO);
        Self {
            average: network.clone(),
            current: network,
            first_moment: zeros.clone(),
            second_moment: zeros,
            bias_correction: 0.0,
        }
    }

    /// Steps against the sum of `gradients`, in these `rows` of weights.
    pub fn step(&mut self, gradients: &[&[Row]], rows: Range<usize>, learning_rate: f32) {
        self.bias_correction += SECOND_MOMENT_RATE * (1.0 - self.bias_correction);
        let correction = self.bias_correction;
        let mut parts = [
            &mut self.current,
            &mut self.average,
            &mut self.first_moment,
            &mut self.second_moment,
        ]
        .map(|network| network.weights.to_mut());
        for row in rows {
            let mut slopes = Row([NOT_SUBNORMAL; UNITS]);
            for gradient in gradients {
                slopes.add(&gradient[row], 1.0);
            }
            let [weights, average, first, second] = parts.each_mut().map(|rows| &mut rows[row].0);
            for (unit, slope) in slopes.0.into_iter().enumerate() {
                first[unit] += FIRST_MOMENT_RATE * (slope - first[unit]);
                second[unit] += SECOND_MOMENT_RATE * (slope * slope - second[unit]);
                let spread = (second[unit] / correction).sqrt() + EPSILON;
                weights[unit] -= learning_rate * correction * first[unit] / spread;
                average[unit] += AVERAGING_RATE * (weights[unit] - average[unit]);
            }
        }
    }
}
