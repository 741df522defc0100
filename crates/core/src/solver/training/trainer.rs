//! The training loop. In each round, the networks learn from one lot of games while the next is played.
//!
//! Work is cut into shards with seeds of their own, so the weights do not depend on the number of cores.

use std::collections::VecDeque;

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::{IndexedRandom, SliceRandom};
use rayon::prelude::*;

use super::batch::Room;
use super::checkpoint::Checkpoint;
use super::learn::{Learner, Sample, Samples};
use super::objective::Objective;
use super::play::{EstimatorPlay, SelfPlay};
use crate::Settings;
use crate::solver::network::{Networks, Role};

/// The games of one shard: enough to outweigh setting it up, and to fill some batches.
const GAMES_PER_SHARD: usize = 50;
/// The teacher learns for this share of the run. For the rest, its pupils catch up with it.
const TEACHERS_SHARE: f32 = 0.6;
/// The share of a position's error that passes into the target of the one before it.
const LAMBDA: f32 = 0.96;
/// How often the policy sees a ranking, on average. They are costly and have no noise, but few tell much.
const RANKING_REUSE: usize = 5;
/// The rounds whose rankings it draws from.
const ROUNDS_REPLAYED: usize = 30;

/// What a training run is to do.
#[derive(Clone, Copy, Debug)]
pub struct Plan {
    /// What it fits.
    pub objective: Objective,
    /// Its length.
    pub rounds: u64,
    /// That of the first round. It falls evenly to nothing.
    pub learning_rate: f32,
    /// How many cells the positions of a batch have in all.
    pub batch_cells: usize,
}

/// A training run.
pub struct Trainer {
    plan: Plan,
    state: Checkpoint,
    /// Those of the next round, by shard.
    fresh: Option<Vec<Samples>>,
    /// Those of the rounds before it.
    past_rankings: VecDeque<Vec<Sample>>,
}

impl Trainer {
    /// A run that goes on from `state`.
    pub fn new(plan: Plan, state: Checkpoint) -> Self {
        Self {
            plan,
            state,
            fresh: None,
            past_rankings: VecDeque::new(),
        }
    }

    /// How far it has come.
    pub fn checkpoint(&self) -> &Checkpoint {
        &self.state
    }

    /// Learns from the next round's games, and returns the mean loss of each network that did. `games_of`
    /// gives a round's boards, which for the player's networks have at most 1,000 cells.
    pub fn run_round(&mut self, games_of: impl Fn(u64) -> Vec<Settings>) -> Vec<(Role, f32)> {
        let (plan, round) = (self.plan, self.state.rounds_done);
        let Checkpoint {
            networks,
            optimisers,
            ..
        } = &mut self.state;
        let play = |round| plan.play(round, &games_of(round), networks);
        let fresh = self.fresh.take().unwrap_or_else(|| play(round));
        let (next, losses) = std::thread::scope(|scope| {
            let mut threads = Vec::new();
            for (role, optimiser) in Role::ALL.into_iter().zip(optimisers.iter_mut()) {
                let Some(learning_rate) = plan.learning_rate(role, round) else {
                    continue;
                };
                let list = networks.get(role).list;
                let (fresh, past) = (&fresh, &self.past_rankings);
                threads.push(scope.spawn(move || {
                    let samples = draw(role, round, fresh, past);
                    let mut learner = Learner {
                        list,
                        optimiser,
                        learning_rate,
                    };
                    (role, learner.learn(&samples, plan.room()))
                }));
            }
            let next = (round + 1 < plan.rounds).then(|| play(round + 1));
            let losses = threads.into_iter().map(|thread| {
                thread
                    .join()
                    .unwrap_or_else(|panic| std::panic::resume_unwind(panic))
            });
            (next, losses.collect::<Vec<_>>())
        });
        for &(role, _) in &losses {
            networks
                .weights_mut(role)
                .copy_from_slice(&optimisers[role.index()].average());
        }
        self.fresh = next;
        self.keep_rankings(fresh);
        self.state.rounds_done += 1;
        losses
    }

    fn keep_rankings(&mut self, used: Vec<Samples>) {
        let rankings = used.into_par_iter().flat_map_iter(|shard| shard.rankings);
        self.past_rankings.push_front(rankings.collect());
        self.past_rankings.truncate(ROUNDS_REPLAYED);
    }
}

impl Plan {
    fn room(&self) -> Room {
        Room::for_cells(self.batch_cells)
    }

    /// That of a network which learns in this `round`.
    fn learning_rate(&self, role: Role, round: u64) -> Option<f32> {
        let span = if role == Role::Teacher {
            TEACHERS_SHARE
        } else {
            1.0
        };
        let left = 1.0 - round as f32 / (span * self.rounds as f32);
        (left > 0.0 && self.objective.roles().contains(&role)).then_some(self.learning_rate * left)
    }

    /// The samples of each shard of `games`.
    fn play(&self, round: u64, games: &[Settings], networks: &Networks) -> Vec<Samples> {
        let fits_teacher = self.learning_rate(Role::Teacher, round).is_some();
        let play = |(shard, games)| {
            let random = generator(round, Role::ALL.len() + shard);
            if let Objective::Estimator(strategy) = &self.objective {
                let estimates = EstimatorPlay::new(strategy, networks, random).play(games);
                return Samples {
                    estimates,
                    ..Samples::default()
                };
            }
            let record = SelfPlay::new(networks, fits_teacher, random).play(games);
            let values = record.values(networks.get(Role::Teacher));
            record.into_samples(&values, LAMBDA)
        };
        let shards = games.par_chunks(GAMES_PER_SHARD).with_max_len(1);
        shards.enumerate().map(play).collect()
    }
}

/// The samples that a network learns from in a round, in a random order.
fn draw<'a>(
    role: Role,
    round: u64,
    fresh: &'a [Samples],
    past_rankings: &'a VecDeque<Vec<Sample>>,
) -> Vec<&'a Sample> {
    let random = &mut generator(round, role.index());
    let mut samples: Vec<_> = fresh.iter().flat_map(|shard| shard.of(role)).collect();
    if role == Role::Policy {
        let past: Vec<_> = past_rankings.iter().collect();
        let replay = |_| past.choose(random)?.choose(random);
        samples.extend((0..(RANKING_REUSE - 1) * samples.len()).filter_map(replay));
    }
    samples.shuffle(random);
    samples
}

/// The random numbers for one of a round's numbered tasks.
fn generator(round: u64, task: usize) -> Xoshiro256PlusPlus {
    Xoshiro256PlusPlus::seed_from_u64(crate::splitmix::output(round, task as u64))
}
