//! Fitting the networks to the player's own games.
//!
//! Play and fitting take turns: a batch of games adds lessons to a store of recent ones, and the
//! weights then descend on lessons drawn from that store. All of it is seeded.

mod descent;
mod gradient;
mod practice;
mod sandbox;
mod techniques;
mod world;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::features::{BoardFeatures, CellFeatures};
use super::sketch::Sketch;
use crate::Settings;
use descent::Descent;
use gradient::Gradient;
use practice::Practice;
pub use techniques::techniques;

/// A position, and the chance of surviving all the guesses of one game from there.
struct Trial {
    sketch: Sketch,
    result: f32,
}

/// Some steps in one position, each with its safety and its searched worth as shares of the best.
struct PolicyLesson {
    board: BoardFeatures,
    steps: Vec<(CellFeatures, f32, f32)>,
}

#[derive(Default)]
struct Lessons {
    /// The trials of one lesson had the same luck.
    values: Vec<Vec<Trial>>,
    policies: Vec<PolicyLesson>,
}

/// The lessons of each kind that are kept.
const STORE: usize = 100_000;
/// How often a lesson for the value network is drawn, on average.
const REUSE: usize = 3;
/// Work is shared out among this many threads on any machine, so that a run repeats.
const THREADS: usize = 2;
/// The lessons of each kind that each thread takes for one step of descent.
const BATCH: usize = 32;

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
    /// Plays `games`, each of at most 1,000 cells, and learns from them at `rate`. Returns the mean squared
    /// error of the values, and the mean share of the best step's worth that the policy's favourite lacks.
    pub fn train(&mut self, games: &[Settings], rate: f32) -> (f32, f32) {
        let mut fresh = 0;
        for lessons in self.practise(games) {
            fresh += lessons.values.len();
            keep(&mut self.store.values, lessons.values, &mut self.random);
            keep(&mut self.store.policies, lessons.policies, &mut self.random);
        }
        let steps = (fresh * REUSE).div_ceil(THREADS * BATCH);
        let (mut error, mut regret) = (0.0, 0.0);
        for _ in 0..steps {
            let (gradients, losses): (Vec<_>, Vec<_>) =
                in_threads(&mut self.random, |_, mut random| {
                    let mut gradient = Gradient::new(&self.descent.weights);
                    let values = drawn(&self.store.values, &mut random);
                    let error: f32 = values.map(|lesson| gradient.add_value(lesson)).sum();
                    let policies = drawn(&self.store.policies, &mut random);
                    let regret: f32 = policies.map(|lesson| gradient.add_policy(lesson)).sum();
                    (gradient.sum, (error, regret))
                })
                .into_iter()
                .unzip();
            self.descent.step(&gradients, rate);
            for (more_error, more_regret) in losses {
                error += more_error;
                regret += more_regret;
            }
        }
        let lessons = (steps * THREADS * BATCH) as f32;
        (error / lessons, regret / lessons)
    }

    fn practise(&mut self, games: &[Settings]) -> Vec<Lessons> {
        in_threads(&mut self.random, |thread, random| {
            let share =
                &games[games.len() * thread / THREADS..games.len() * (thread + 1) / THREADS];
            let mut practice = Practice::new(&self.descent.average, random);
            for &settings in share {
                practice.play(settings);
            }
            practice.lessons
        })
    }

    /// The weights so far, as the contents of `weights.bin`.
    pub fn weights(&self) -> Vec<u8> {
        let weights = self.descent.average.0.as_flattened();
        weights
            .iter()
            .flat_map(|weight| weight.to_le_bytes())
            .collect()
    }
}

/// Does `work` in each of the threads, given its number and a generator of its own.
fn in_threads<T: Send>(
    random: &mut Xoshiro256PlusPlus,
    work: impl Fn(usize, Xoshiro256PlusPlus) -> T + Sync,
) -> Vec<T> {
    std::thread::scope(|scope| {
        let threads: [_; THREADS] = std::array::from_fn(|thread| {
            let (work, random) = (&work, Xoshiro256PlusPlus::from_rng(random));
            scope.spawn(move || work(thread, random))
        });
        let finish = |thread: std::thread::ScopedJoinHandle<T>| {
            thread
                .join()
                .unwrap_or_else(|panic| std::panic::resume_unwind(panic))
        };
        threads.into_iter().map(finish).collect()
    })
}

/// A batch of lessons from `store`.
fn drawn<'a, T>(store: &'a [T], random: &mut Xoshiro256PlusPlus) -> impl Iterator<Item = &'a T> {
    (0..BATCH.min(store.len())).map(move |_| &store[random.random_range(..store.len())])
}

/// Adds `fresh` to `store`, each in place of a random one once it is full.
fn keep<T>(store: &mut Vec<T>, fresh: Vec<T>, random: &mut Xoshiro256PlusPlus) {
    for lesson in fresh {
        if store.len() < STORE {
            store.push(lesson);
        } else {
            store[random.random_range(..STORE)] = lesson;
        }
    }
}
