//! Regret: what one round of policy improvement would gain, by phase of the game.
//!
//! At a guess, the leading candidates race by successive halving on rollouts with common random numbers.
//! The winner is then scored against the player's own guess on fresh rollouts, so its luck in the race
//! does not flatter it. A race may miss the best candidate, so this is a lower bound.

use super::contestant::Contestant;
use super::phase::{ByPhase, Phase};
use crate::solver::count::{Counter, Reduced};
use crate::solver::guess::Guess;
use crate::solver::knowledge::Knowledge;
use crate::solver::network::{Evaluator, Network, Role};
use crate::solver::training::play::{Agent, CommonRandom, HOPELESS, Simulator, Table};
use crate::{Seed, Settings};

/// The candidates that race against the player's guess, in each heat.
const RIVALS: [usize; 3] = [6, 3, 1];

/// Measures a player's regret, one game at a time.
pub struct RegretMeter<'a> {
    player: Agent<'a>,
    race: Race<'a>,
    known: Knowledge,
    counter: Counter,
}

struct Race<'a> {
    roller: Agent<'a>,
    policy: Network<'a>,
    rollouts: u64,
    evaluator: Evaluator,
    simulator: Simulator,
    counter: Counter,
}

impl<'a> RegretMeter<'a> {
    /// One in which `roller` plays this many `rollouts` of each candidate in each heat.
    pub fn new(player: &'a Contestant, roller: &'a Contestant, rollouts: u32) -> Self {
        let race = Race {
            roller: Agent::new(&roller.strategy, &roller.networks),
            policy: player.networks.get(Role::Policy),
            rollouts: rollouts.into(),
            evaluator: Evaluator::default(),
            simulator: Simulator::default(),
            counter: Counter::default(),
        };
        Self {
            player: Agent::new(&player.strategy, &player.networks),
            race,
            known: Knowledge::default(),
            counter: Counter::default(),
        }
    }

    /// A sample of the regret in one game, on boards as [`AdvantageMeter`](super::AdvantageMeter) takes them.
    pub fn sample(&mut self, settings: Settings, seed: Seed) -> Option<ByPhase<f64>> {
        let table = &mut Table {
            known: &mut self.known,
            counter: &mut self.counter,
        };
        let game = CommonRandom(seed.get());
        self.race.simulator.start(table, settings, game.fork(0))?;
        let (mut regret, mut reach) = (ByPhase::default(), 1.0);
        for turn in (1..).map(|turn| game.fork(turn)) {
            let mut position = self.race.simulator.play_safe_cells(table.reborrow())?;
            if position.known().unknown_cells() == 0 || reach < HOPELESS {
                break;
            }
            let guess = match self.player.proved_best(&position) {
                Some(Guess {
                    win_chance: Some(_),
                    ..
                }) => break,
                Some(forced) => forced,
                None => {
                    let own = self.player.choose(&mut position);
                    regret[Phase::of(&position)] +=
                        reach * self.race.gain_over(own, &mut position, turn.fork(1))?;
                    own
                }
            };
            let random = turn.fork(0);
            self.race.simulator.layout.draw(&position, random, random);
            reach *= self.race.simulator.take(table, guess, random)?;
        }
        Some(regret)
    }
}

impl Race<'_> {
    /// What the winner of a race gains over the player's `own` guess.
    fn gain_over(
        &mut self,
        own: Guess,
        position: &mut Reduced,
        random: CommonRandom,
    ) -> Option<f64> {
        let mut candidates = Vec::new();
        self.evaluator
            .rank_root(self.policy, position, &mut candidates);
        let others = candidates
            .iter()
            .filter(|candidate| candidate.spot != own.spot);
        let mut rivals: Vec<_> = others
            .map(|other| (Guess::at(position.marginals(), other.spot), 0.0))
            .collect();
        for (heat, most) in (1..).zip(RIVALS) {
            rivals.truncate(most);
            self.run_heat(own, &mut rivals, position, random.fork(heat))?;
            rivals.sort_by(|one, other| other.1.total_cmp(&one.1));
        }
        let Some(&(winner, _)) = rivals.first().filter(|(_, lead)| *lead > 0.0) else {
            return Some(0.0);
        };
        let scored = &mut [(winner, 0.0)];
        self.run_heat(own, scored, position, random.fork(0))?;
        Some(scored[0].1)
    }

    /// Adds to each rival's lead its mean gain over the player's `own` guess.
    fn run_heat(
        &mut self,
        own: Guess,
        rivals: &mut [(Guess, f64)],
        position: &mut Reduced,
        random: CommonRandom,
    ) -> Option<()> {
        let guesses: Vec<_> = [own]
            .into_iter()
            .chain(rivals.iter().map(|rival| rival.0))
            .collect();
        for random in (0..self.rollouts).map(|rollout| random.fork(rollout)) {
            let wins = self.simulator.roll_out_each(
                position,
                &mut self.counter,
                &guesses,
                &mut self.roller,
                random,
            )?;
            for ((_, lead), win) in rivals.iter_mut().zip(&wins[1..]) {
                *lead += (win - wins[0]) / self.rollouts as f64;
            }
        }
        Some(())
    }
}
