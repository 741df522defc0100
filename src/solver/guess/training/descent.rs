//! Gradient descent by the Adam rule, with a running average of the weights.

use rand::RngExt;
use rand::rngs::Xoshiro256PlusPlus;

use crate::solver::guess::network::rows::{UNITS, ZEROS, add};
use crate::solver::guess::network::{ROWS, Weights, policy, value};

const ZERO: Weights = Weights([ZEROS; ROWS]);

pub(super) struct Descent {
    pub weights: Weights,
    /// The weights over the last few hundred steps, which are steadier, and are the ones that play.
    pub average: Weights,
    momentum: Weights,
    energy: Weights,
    /// How much of `energy` is real and not its start from zero. The first steps are shortened by it too.
    warmth: f32,
}

impl Descent {
    pub fn new(random: &mut Xoshiro256PlusPlus) -> Self {
        let mut weights = ZERO;
        for (index, row) in weights.0.iter_mut().enumerate() {
            let is_output = index == policy::OUT || value::OUT.contains(&index);
            let spread = if is_output { 0.01 } else { 0.2 };
            row.fill_with(|| random.random_range(-spread..spread));
        }
        Self {
            average: weights.clone(),
            weights,
            momentum: ZERO,
            energy: ZERO,
            warmth: 0.0,
        }
    }

    /// Steps against the sum of `gradients`.
    pub fn step(&mut self, gradients: &[Weights], rate: f32) {
        self.warmth += 0.002 * (1.0 - self.warmth);
        let Self {
            weights,
            average,
            momentum,
            energy,
            warmth,
        } = self;
        for row in 0..ROWS {
            // The small offset keeps a silent unit's figures from decaying into slow subnormal floats.
            let mut slopes = [1e-12; UNITS];
            for gradient in gradients {
                add(&mut slopes, &gradient.0[row], 1.0);
            }
            let [weights, average, momentum, energy] =
                [&mut *weights, average, momentum, energy].map(|rows| &mut rows.0[row]);
            for (unit, slope) in slopes.into_iter().enumerate() {
                momentum[unit] += 0.1 * (slope - momentum[unit]);
                energy[unit] += 0.002 * (slope * slope - energy[unit]);
                weights[unit] -=
                    rate * *warmth * momentum[unit] / ((energy[unit] / *warmth).sqrt() + 1e-4);
                average[unit] += 0.002 * (weights[unit] - average[unit]);
            }
        }
    }
}
