//! Fitting the networks to the player's own games.
//!
//! Play and fitting take turns: a batch of games adds lessons to a store of recent ones, and the
//! weights then descend on lessons drawn from that store. All of it is seeded.

mod descent;
mod gradient;
mod practice;
mod rollouts;
mod sandbox;
mod techniques;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::features::{BoardFeatures, CellFeatures};
use crate::{Cell, Rules, Size};
use descent::Descent;
use practice::Practice;
pub use rollouts::opening_book;
pub use techniques::techniques;

/// A board to practise on. Only the trainer sees it; the player that is trained never does.
pub struct Exercise {
    /// The board's size.
    pub size: Size,
    /// Its mines.
    pub mines: u32,
    /// The cell that is opened first.
    pub start: Cell,
    /// What each cell shows, in reading order, or `None` for a mine.
    pub numbers: Vec<Option<u8>>,
}

/// Where the player starts on a board of `size`.
pub fn first_step(size: Size, rules: Rules) -> Cell {
    super::opening::first_step(size, rules)
}

/// A position, and a better estimate of its chance to win than the network's own.
struct ValueLesson {
    cells: Box<[CellFeatures]>,
    board: BoardFeatures,
    win_chance: f32,
}

/// Some steps in one position, each with its safety and its searched worth as shares of the best.
struct PolicyLesson {
    board: BoardFeatures,
    steps: Vec<(CellFeatures, f32, f32)>,
}

#[derive(Default)]
struct Lessons {
    values: Vec<ValueLesson>,
    policies: Vec<PolicyLesson>,
}

/// The lessons of each kind that are kept.
const STORE: usize = 1_000_000;
/// How often a lesson is drawn, on average.
const REUSE: usize = 3;
const VALUES_PER_BATCH: usize = 256;
const POLICIES_PER_BATCH: usize = 32;
/// Games are shared out among this many threads on any machine, so that a run repeats.
const THREADS: usize = 2;

/// The state of a training run.
pub struct Trainer {
    descent: Descent,
    store: Lessons,
    random: Xoshiro256PlusPlus,
}

impl Default for Trainer {
    fn default() -> Self {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(0);
        Self {
            descent: Descent::new(&mut random),
            store: Lessons::default(),
            random,
        }
    }
}

impl Trainer {
    /// Plays `exercises` and learns from them at `rate`. Returns the mean squared error of the win
    /// chances, and the mean share of the best step's worth that the policy's favourite lacks.
    pub fn train(&mut self, exercises: &[Exercise], rate: f32) -> (f32, f32) {
        let mut fresh = 0;
        for lessons in self.practise(exercises) {
            fresh += lessons.values.len();
            keep(
                &mut self.store.values,
                lessons.values,
                STORE,
                &mut self.random,
            );
            keep(
                &mut self.store.policies,
                lessons.policies,
                STORE / 6,
                &mut self.random,
            );
        }
        let batches = (fresh * REUSE).div_ceil(VALUES_PER_BATCH);
        let (mut error, mut regret) = (0.0, 0.0);
        for _ in 0..batches {
            for _ in 0..VALUES_PER_BATCH {
                let lesson =
                    &self.store.values[self.random.random_range(..self.store.values.len())];
                error +=
                    gradient::of_value(&self.descent.weights, lesson, &mut self.descent.gradient);
            }
            for _ in 0..POLICIES_PER_BATCH.min(self.store.policies.len()) {
                let lesson =
                    &self.store.policies[self.random.random_range(..self.store.policies.len())];
                regret +=
                    gradient::of_policy(&self.descent.weights, lesson, &mut self.descent.gradient);
            }
            self.descent.step(rate);
        }
        (
            error / (batches * VALUES_PER_BATCH) as f32,
            regret / (batches * POLICIES_PER_BATCH) as f32,
        )
    }

    fn practise(&mut self, exercises: &[Exercise]) -> Vec<Lessons> {
        let weights = &self.descent.average;
        std::thread::scope(|scope| {
            let start = |share: &'_ [Exercise], seed| {
                let mut practice = Practice::new(weights, share[0].size, seed);
                share.iter().for_each(|exercise| practice.play(exercise));
                practice.lessons
            };
            let shares = exercises.chunks(exercises.len().div_ceil(THREADS));
            let seeded = shares.map(|share| (share, self.random.random()));
            let threads: Vec<_> = seeded
                .map(|(share, seed)| scope.spawn(move || start(share, seed)))
                .collect();
            threads
                .into_iter()
                .map(|thread| {
                    thread
                        .join()
                        .unwrap_or_else(|panic| std::panic::resume_unwind(panic))
                })
                .collect()
        })
    }

    /// The weights so far, as the contents of `weights.bin`.
    pub fn weights(&self) -> Vec<u8> {
        self.descent
            .average
            .0
            .as_flattened()
            .iter()
            .flat_map(|weight| weight.to_le_bytes())
            .collect()
    }
}

/// Adds `fresh` to `store`, each in place of a random one once it is full.
fn keep<T>(store: &mut Vec<T>, fresh: Vec<T>, capacity: usize, random: &mut Xoshiro256PlusPlus) {
    for lesson in fresh {
        if store.len() < capacity {
            store.push(lesson);
        } else {
            store[random.random_range(..capacity)] = lesson;
        }
    }
}
