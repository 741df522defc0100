//! The paired comparison of two players, by the performance difference lemma.
//!
//! What a challenger wins more than a baseline is the sum, over the challenger's guesses, of what each
//! gains over the baseline's own guess if the baseline plays on from both. That is zero wherever they
//! agree, so rollouts are spent only where they differ, and only the baseline has to be fast.

use super::challenger::{BotFault, Challenger};
use super::contestant::Contestant;
use super::phase::{ByPhase, Phase};
use crate::solver::count::Counter;
use crate::solver::knowledge::Knowledge;
use crate::solver::training::play::{Agent, CommonRandom, HOPELESS, Simulator, Table};
use crate::{Seed, Settings};

/// Compares a challenger with a baseline, one game at a time.
pub struct AdvantageMeter<'a> {
    baseline: Agent<'a>,
    challenger: Challenger<'a>,
    /// The pairs of rollouts where they differ, in a position that every game gets to.
    rollouts: f64,
    simulator: Simulator,
    known: Knowledge,
    counter: Counter,
    rollout_counter: Counter,
}

impl<'a> AdvantageMeter<'a> {
    /// One that spends up to this many pairs of `rollouts` on each difference.
    pub fn new(baseline: &'a Contestant, challenger: Challenger<'a>, rollouts: u32) -> Self {
        Self {
            baseline: Agent::new(&baseline.strategy, &baseline.networks),
            challenger,
            rollouts: rollouts.into(),
            simulator: Simulator::default(),
            known: Knowledge::default(),
            counter: Counter::default(),
            rollout_counter: Counter::default(),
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
        self.follow_game(settings, seed).transpose()
    }

    fn follow_game(
        &mut self,
        settings: Settings,
        seed: Seed,
    ) -> Option<Result<ByPhase<f64>, BotFault>> {
        let table = &mut Table {
            known: &mut self.known,
            counter: &mut self.counter,
        };
        let game = CommonRandom(seed.get());
        self.simulator.start(table, settings, game.fork(0))?;
        let (mut gains, mut reach) = (ByPhase::default(), 1.0);
        for turn in (1..).map(|turn| game.fork(turn)) {
            let mut position = self.simulator.play_safe_cells(table.reborrow())?;
            if position.known().unknown_cells() == 0 || reach < HOPELESS {
                break;
            }
            let guesses = match self
                .challenger
                .choose(&mut position, &self.simulator, settings)
            {
                Ok(guess) => [self.baseline.choose(&mut position), guess],
                Err(fault) => return Some(Err(fault)),
            };
            if guesses.iter().all(|guess| guess.win_chance.is_some()) {
                break;
            }
            if guesses[0].spot != guesses[1].spot {
                let rollouts = (self.rollouts * reach).ceil();
                for rollout in 1..=rollouts as u64 {
                    let (counter, agent) = (&mut self.rollout_counter, &mut self.baseline);
                    let wins = self.simulator.roll_out_each(
                        &mut position,
                        counter,
                        &guesses,
                        agent,
                        turn.fork(rollout),
                    )?;
                    gains[Phase::of(&position)] += reach * (wins[1] - wins[0]) / rollouts;
                }
            }
            let random = turn.fork(0);
            self.simulator.layout.draw(&position, random, random);
            reach *= self.simulator.take(table, guesses[1], random)?;
        }
        Some(Ok(gains))
    }
}
