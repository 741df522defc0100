//! The paired comparison of two players, by the performance difference lemma.
//!
//! What a challenger wins more than a baseline is the sum, over the challenger's guesses, of what each
//! gains over the baseline's own guess if the baseline plays on from both. That is zero wherever they
//! agree, so rollouts are spent only where they differ, and only the baseline has to be fast.

use super::challenger::{BotFault, Challenger};
use super::contestant::Contestant;
use super::followed_game::{Follower, Moment, Verdict};
use super::phase::ByPhase;
use crate::solver::count::Counter;
use crate::solver::guess::Guess;
use crate::solver::training::play::Agent;
use crate::{Seed, Settings};

/// Compares a challenger with a baseline, one game at a time.
pub struct AdvantageMeter<'a> {
    follower: Follower,
    challenger: Challenger<'a>,
    baseline: Baseline<'a>,
}

struct Baseline<'a> {
    agent: Agent<'a>,
    /// The pairs of rollouts where they differ, in a position that every game gets to.
    rollouts: f64,
    counter: Counter,
}

impl<'a> AdvantageMeter<'a> {
    /// One that spends up to this many pairs of `rollouts` on each difference.
    pub fn new(baseline: &'a Contestant, challenger: Challenger<'a>, rollouts: u32) -> Self {
        Self {
            follower: Follower::default(),
            challenger,
            baseline: Baseline {
                agent: Agent::new(&baseline.strategy, &baseline.networks),
                rollouts: rollouts.into(),
                counter: Counter::default(),
            },
        }
    }

    /// An unbiased sample of the challenger's gain in chance of winning, by where it is made. The first
    /// step is protected, and the board has at most 1,000 cells. A game too hard to count gives `None`.
    ///
    /// Two challengers get the same samples from a seed for as long as they agree.
    pub fn sample(
        &mut self,
        settings: Settings,
        seed: Seed,
    ) -> Result<Option<ByPhase<f64>>, BotFault> {
        let mut fault = None;
        let gains = self.follower.gains(settings, seed, |moment| {
            let chosen = self
                .challenger
                .choose(moment.position, moment.simulator, settings);
            let guess = chosen.map_err(|why| fault = Some(why)).ok()?;
            self.baseline.judge(guess, moment)
        });
        fault.map_or(Ok(gains), Err)
    }
}

impl Baseline<'_> {
    /// What the challenger's `guess` gains over its own.
    fn judge(&mut self, guess: Guess, moment: Moment) -> Option<Verdict> {
        let own = self.agent.choose(moment.position);
        if own.win_chance.is_some() && guess.win_chance.is_some() {
            return Some(Verdict::Solved);
        }
        let mut gain = 0.0;
        if own.spot != guess.spot {
            let rollouts = (self.rollouts * moment.reach).ceil();
            for rollout in 1..=rollouts as u64 {
                let wins = moment.simulator.roll_out_each(
                    moment.position,
                    &mut self.counter,
                    &[own, guess],
                    &mut self.agent,
                    moment.random.fork(rollout),
                )?;
                gain += (wins[1] - wins[0]) / rollouts;
            }
        }
        Some(Verdict::Guessed { guess, gain })
    }
}
