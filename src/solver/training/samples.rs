//! Training samples, and the replay buffer that keeps recent ones.

use rand::RngExt;
use rand::rngs::Xoshiro256PlusPlus;

use crate::solver::network::StepNode;
use crate::solver::network::input::InputGraph;

/// A position, and the chance of surviving all the guesses of one game from there.
pub struct Rollout {
    pub position: InputGraph,
    pub result: f32,
}

/// Rollouts of sibling positions with common random numbers.
pub type ValueSample = Vec<Rollout>;

/// Some candidates in one position.
pub struct PolicySample {
    pub position: InputGraph,
    pub steps: Vec<StepNode>,
    /// Each one's chance of winning by the search, as a share of the best.
    pub searched: Vec<f32>,
    /// The best one's chance, of which a mistake loses a share.
    pub stake: f32,
}

/// A position for the estimator, and the chance of surviving the rest of its game.
pub struct EstimatorSample {
    pub position: InputGraph,
    /// The safety of the safest step.
    pub ceiling: f32,
    pub result: f32,
}

#[derive(Default)]
pub struct Samples {
    pub values: Vec<ValueSample>,
    pub policies: Vec<PolicySample>,
    pub estimates: Vec<EstimatorSample>,
}

/// Samples of one kind, of which a new one takes the place of a random one once it is full.
pub struct ReplayBuffer<T>(Vec<T>);

impl<T> ReplayBuffer<T> {
    /// A value sample takes about 40 kB, so this many take 4 GB.
    const CAPACITY: usize = 100_000;

    pub fn new() -> Self {
        Self(Vec::new())
    }

    pub fn extend(&mut self, fresh: Vec<T>, random: &mut Xoshiro256PlusPlus) {
        for sample in fresh {
            if self.0.len() < Self::CAPACITY {
                self.0.push(sample);
            } else {
                self.0[random.random_range(..Self::CAPACITY)] = sample;
            }
        }
    }

    /// Up to `count` samples, drawn with replacement.
    pub fn draw(&self, count: usize, random: &mut Xoshiro256PlusPlus) -> impl Iterator<Item = &T> {
        (0..count.min(self.0.len())).map(move |_| &self.0[random.random_range(..self.0.len())])
    }
}
