//! The training loop: self-play fills a replay buffer, and Adam descends on minibatches drawn from it.
//!
//! Work is cut into shards with seeds of their own, so a run gives the same weights on any number of cores.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use rayon::prelude::*;

use super::backprop::Differentiable;
use super::checkpoint::Checkpoint;
use super::estimator_play::EstimatorPlay;
use super::loss::Learner;
use super::objective::Objective;
use super::samples::{EstimatorSample, PolicySample, ReplayBuffer, Samples, ValueSample};
use super::self_play::SelfPlay;
use crate::Settings;
use crate::solver::network::Network;
use crate::solver::network::model::{NetworkFileError, Op, Shape};

/// How often a value sample is drawn, on average. More would fit the noise of its rollouts.
const REUSE: usize = 3;
/// The same for a policy sample, where those are the only ones. They have no noise, but few tell much.
const POLICY_REUSE: usize = 4;
/// The estimator's samples are cheap, so each is drawn about once, and a minibatch has this many times more.
const ESTIMATES_PER_VALUE: usize = 4;
/// The games of one shard of self-play: enough to outweigh setting it up.
const GAMES_PER_SHARD: usize = 25;
/// A minibatch has this many shards, each with this many samples of each kind.
const SHARDS_PER_BATCH: usize = 8;
const SAMPLES_PER_SHARD: usize = 8;
/// The range of a new weight, for a layer of 32 inputs. It keeps activations near 1 through the layers.
const INITIAL_SPREAD: f32 = 0.2;
/// That of a new readout, so that a new network has no opinions.
const INITIAL_READOUT_SPREAD: f32 = 0.01;

/// How well the network fitted the samples of one round.
#[derive(Clone, Copy, Debug, Default)]
pub struct Losses {
    /// The mean squared error of the values, or of the estimates.
    pub value_error: f32,
    /// What the policy's favourite lacks of the best step's chance, on average.
    pub policy_regret: f32,
}

/// A training run.
pub struct Trainer {
    objective: Objective,
    state: Checkpoint,
    estimates: ReplayBuffer<EstimatorSample>,
    values: ReplayBuffer<ValueSample>,
    policies: ReplayBuffer<PolicySample>,
    learners: Vec<Learner>,
}

/// An untrained network.
pub fn random_network(shape: Shape, seed: u64) -> Result<Network, NetworkFileError> {
    let mut network = Network::zeroed(shape)?;
    let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
    let widths = [shape.policy_width, shape.value_width, shape.estimator_width];
    for (list, width) in network.lists().map(Clone::clone).iter().zip(widths) {
        for op in &list.ops {
            let (rows, spread) = match *op {
                Op::Linear { ref weights, .. } => (
                    weights.clone(),
                    INITIAL_SPREAD * (32.0 / width as f32).sqrt(),
                ),
                Op::Readout { weights, .. } => (weights..weights + 1, INITIAL_READOUT_SPREAD),
                _ => continue,
            };
            for row in &mut network.weights.to_mut()[rows] {
                row.0.fill_with(|| random.random_range(-spread..spread));
            }
        }
    }
    Ok(network)
}

/// `network` with an untrained estimator of `width` in place of its own.
pub fn with_new_estimator(network: &Network, width: usize) -> Result<Network, NetworkFileError> {
    let mut renewed = random_network(
        Shape {
            estimator_width: width,
            ..network.shape
        },
        0,
    )?;
    let kept = ..network.estimator.weights.start;
    renewed.weights.to_mut()[kept].copy_from_slice(&network.weights[kept]);
    Ok(renewed)
}

/// `network` with an untrained policy of `width` and so many message `passes` in place of its own.
pub fn with_new_policy(
    network: &Network,
    width: usize,
    passes: usize,
) -> Result<Network, NetworkFileError> {
    let shape = Shape {
        policy_width: width,
        policy_passes: passes,
        ..network.shape
    };
    let mut renewed = random_network(shape, 0)?;
    let kept = renewed.value.weights.start..;
    renewed.weights.to_mut()[kept].copy_from_slice(&network.weights[network.value.weights.start..]);
    Ok(renewed)
}

impl Trainer {
    /// A run that goes on from `state`.
    pub fn new(objective: Objective, state: Checkpoint) -> Self {
        Self {
            objective,
            estimates: ReplayBuffer::new(),
            state,
            values: ReplayBuffer::new(),
            policies: ReplayBuffer::new(),
            learners: (0..SHARDS_PER_BATCH).map(|_| Learner::default()).collect(),
        }
    }

    /// How far it has come.
    pub fn checkpoint(&self) -> &Checkpoint {
        &self.state
    }

    /// Plays `games` and learns from them. For the player's weights, a board has at most 1,000 cells.
    pub fn run_round(&mut self, games: &[Settings], learning_rate: f32) -> Losses {
        self.state.rounds_done += 1;
        let random = &mut Xoshiro256PlusPlus::seed_from_u64(self.state.rounds_done);
        let mut fresh = 0;
        for samples in self.play(games, random) {
            fresh += match self.objective {
                Objective::Player => samples.values.len() * REUSE,
                Objective::Policy => samples.policies.len() * POLICY_REUSE,
                Objective::Estimator(_) => samples.estimates.len() / ESTIMATES_PER_VALUE,
            };
            self.estimates.extend(samples.estimates, random);
            self.values.extend(samples.values, random);
            self.policies.extend(samples.policies, random);
        }
        let steps = fresh.div_ceil(SHARDS_PER_BATCH * SAMPLES_PER_SHARD);
        let share = 1.0 / (steps * SHARDS_PER_BATCH * SAMPLES_PER_SHARD) as f32;
        let mut mean = Losses::default();
        for _ in 0..steps {
            for losses in self.descend(learning_rate, random) {
                mean.value_error += share * losses.value_error;
                mean.policy_regret += share * losses.policy_regret;
            }
        }
        mean
    }

    fn play(&self, games: &[Settings], random: &mut Xoshiro256PlusPlus) -> Vec<Samples> {
        let generators = split(random, games.len().div_ceil(GAMES_PER_SHARD));
        let shards = games.par_chunks(GAMES_PER_SHARD).zip(generators);
        let play = |(games, random): (&[Settings], _)| {
            if let Objective::Estimator(strategy) = &self.objective {
                let estimates =
                    EstimatorPlay::new(strategy, self.state.network(), random).play(games);
                return Samples {
                    estimates,
                    ..Samples::default()
                };
            }
            let mut self_play = SelfPlay::new(self.state.network(), self.objective, random);
            for &settings in games {
                self_play.play(settings);
            }
            self_play.samples
        };
        shards.map(play).collect()
    }

    /// Takes one step of descent, and returns the sum of each shard's losses.
    fn descend(&mut self, learning_rate: f32, random: &mut Xoshiro256PlusPlus) -> Vec<Losses> {
        let model = Differentiable::new(&self.state.adam.current);
        let learn = |(learner, mut random): (&mut Learner, _)| {
            learner.gradient.reset(model.network);
            let values = self.values.draw(SAMPLES_PER_SHARD, &mut random);
            let mut value_error = values.map(|sample| learner.add_value(&model, sample)).sum();
            for sample in self
                .estimates
                .draw(SAMPLES_PER_SHARD * ESTIMATES_PER_VALUE, &mut random)
            {
                value_error += learner.add_estimate(&model, sample) / ESTIMATES_PER_VALUE as f32;
            }
            let policies = self.policies.draw(SAMPLES_PER_SHARD, &mut random);
            let policy_regret = policies
                .map(|sample| learner.add_policy(&model, sample))
                .sum();
            Losses {
                value_error,
                policy_regret,
            }
        };
        let losses = self
            .learners
            .par_iter_mut()
            .zip(split(random, SHARDS_PER_BATCH))
            .map(learn)
            .collect();
        let gradients: Vec<_> = self
            .learners
            .iter()
            .map(|learner| &learner.gradient.sum[..])
            .collect();
        let rows = self.objective.rows(self.state.network());
        self.state.adam.step(&gradients, rows, learning_rate);
        losses
    }
}

/// A generator for each shard.
fn split(random: &mut Xoshiro256PlusPlus, shards: usize) -> Vec<Xoshiro256PlusPlus> {
    (0..shards)
        .map(|_| Xoshiro256PlusPlus::from_rng(random))
        .collect()
}

#[cfg(test)]
mod tests {
    use super::super::checkpoint::CheckpointError;
    use super::*;
    use crate::{Preset, Rules};

    fn after_a_round(threads: usize) -> Checkpoint {
        let shape = Shape {
            policy_width: 64,
            policy_passes: 1,
            value_width: 32,
            message_passes: 2,
            estimator_width: 32,
        };
        let start = Checkpoint::new(random_network(shape, 0).unwrap());
        let mut trainer = Trainer::new(Objective::Player, start.clone());
        let games = [Preset::Intermediate.settings(Rules::Classic).unwrap(); 3 * GAMES_PER_SHARD];
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(threads)
            .build()
            .unwrap();
        pool.install(|| trainer.run_round(&games, 0.01));
        assert!(trainer.state.network() != start.network());
        trainer.state
    }

    #[test]
    fn the_number_of_cores_does_not_change_the_weights() {
        assert!(after_a_round(1) == after_a_round(3));
    }

    #[test]
    fn a_checkpoint_reads_back_whole_or_not_at_all() {
        let checkpoint = after_a_round(2);
        let file = checkpoint.to_bytes();
        assert!(Checkpoint::from_bytes(&file).unwrap() == checkpoint);
        assert!(Checkpoint::from_bytes(&file[..file.len() - 1]).is_err());
        let network = checkpoint.network().to_bytes();
        assert_eq!(
            Checkpoint::from_bytes(&network).err(),
            Some(CheckpointError::Damaged)
        );
    }
}
