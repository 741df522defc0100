//! Gradient descent by the Adam rule, with a running average of the weights.

use rand::RngExt;
use rand::rngs::Xoshiro256PlusPlus;

use crate::solver::guess::network::{POLICY_OUT, ROWS, UNITS, VALUE_OUT, Weights};

const ZERO: Weights = Weights([[0.0; UNITS]; ROWS]);

pub(super) struct Descent {
    pub weights: Weights,
    /// The weights over the last few hundred steps, which are steadier, and are the ones that play.
    pub average: Weights,
    /// The sum of the gradients since the last step.
    pub gradient: Weights,
    momentum: Weights,
    energy: Weights,
    /// How much of `energy` is real and not its start from zero.
    warmth: f32,
}

impl Descent {
    pub fn new(random: &mut Xoshiro256PlusPlus) -> Self {
        let mut weights = ZERO;
        for (index, row) in weights.0.iter_mut().enumerate() {
            let is_output = VALUE_OUT.contains(&index) || POLICY_OUT.contains(&index);
            let spread = if is_output { 0.01 } else { 0.25 };
            row.fill_with(|| random.random_range(-spread..spread));
        }
        Self {
            average: weights.clone(),
            weights,
            gradient: ZERO,
            momentum: ZERO,
            energy: ZERO,
            warmth: 0.0,
        }
    }

    pub fn step(&mut self, rate: f32) {
        self.warmth += 0.002 * (1.0 - self.warmth);
        let Self {
            weights,
            average,
            gradient,
            momentum,
            energy,
            warmth,
        } = self;
        let [weights, average, gradient, momentum, energy] =
            [weights, average, gradient, momentum, energy].map(|rows| rows.0.as_flattened_mut());
        for index in 0..ROWS * UNITS {
            // The small offset keeps a silent unit's figures from decaying into slow subnormal floats.
            let slope = std::mem::take(&mut gradient[index]) + 1e-12;
            momentum[index] += 0.1 * (slope - momentum[index]);
            energy[index] += 0.002 * (slope * slope - energy[index]);
            weights[index] -= rate * momentum[index] / ((energy[index] / *warmth).sqrt() + 1e-5);
            average[index] += 0.003 * (weights[index] - average[index]);
        }
    }
}
