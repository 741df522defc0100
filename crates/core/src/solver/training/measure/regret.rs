//! Regret: what one round of policy improvement would gain, by phase of the game.
//!
//! At a guess, the leading candidates race by successive halving on rollouts with common random numbers.
//! A clear winner is then scored against the player's own guess on fresh rollouts, so its luck in the race
//! does not flatter it. A race may miss the best candidate, so this is a lower bound.

use super::contestant::Contestant;
use super::followed_game::{Follower, Moment, Verdict};
use super::phase::ByPhase;
use crate::solver::count::Counter;
use crate::solver::guess::Guess;
use crate::solver::network::{Evaluator, Network, Role};
use crate::solver::training::play::Agent;
use crate::{Seed, Settings};

/// The candidates that race against the player's guess, in each heat.
const RIVALS: [usize; 3] = [6, 3, 1];
/// The heats in which a winner is scored. All the noise of the result comes from these, and few races need them.
const SCORING_HEATS: u64 = 12;

/// Measures a player's regret, one game at a time.
pub struct RegretMeter<'a> {
    follower: Follower,
    player: Agent<'a>,
    race: Race<'a>,
}

struct Race<'a> {
    roller: Agent<'a>,
    policy: Network<'a>,
    rollouts: u64,
    evaluator: Evaluator,
    counter: Counter,
}

/// A candidate, with what it has won more than the player's guess in each rollout so far.
struct Rival {
    guess: Guess,
    leads: f64,
    squared_leads: f64,
}

impl<'a> RegretMeter<'a> {
    /// One in which `roller` plays this many `rollouts` of each candidate in each heat.
    pub fn new(player: &'a Contestant, roller: &'a Contestant, rollouts: u32) -> Self {
        let race = Race {
            roller: Agent::new(&roller.strategy, &roller.networks),
            policy: player.networks.get(Role::Policy),
            rollouts: rollouts.into(),
            evaluator: Evaluator::default(),
            counter: Counter::default(),
        };
        Self {
            follower: Follower::default(),
            player: Agent::new(&player.strategy, &player.networks),
            race,
        }
    }

    /// A sample of the regret in one game, on boards as [`AdvantageMeter`](super::AdvantageMeter) takes them.
    pub fn sample(&mut self, settings: Settings, seed: Seed) -> Option<ByPhase<f64>> {
        self.follower.gains(settings, seed, |mut moment| {
            Some(match self.player.proved_best(moment.position) {
                Some(proved) if proved.win_chance.is_some() => Verdict::Solved,
                Some(guess) => Verdict::Guessed { guess, gain: 0.0 },
                None => {
                    let guess = self.player.choose(moment.position);
                    let gain = self.race.gain_over(guess, &mut moment)?;
                    Verdict::Guessed { guess, gain }
                }
            })
        })
    }
}

impl Race<'_> {
    /// What the winner of a race gains over the player's `own` guess.
    fn gain_over(&mut self, own: Guess, moment: &mut Moment) -> Option<f64> {
        let mut candidates = Vec::new();
        self.evaluator
            .rank_root(self.policy, moment.position, &mut candidates);
        let others = candidates.iter().filter(|other| other.spot != own.spot);
        let mut rivals: Vec<_> = others
            .map(|other| Rival::new(Guess::at(moment.position.marginals(), other.spot)))
            .collect();
        let mut heats = 1..;
        for (most, heat) in RIVALS.into_iter().zip(&mut heats) {
            rivals.truncate(most);
            rivals.retain(|rival| rival.leads >= -rival.standard_error());
            if rivals.is_empty() {
                return Some(0.0);
            }
            self.run_heat(own, &mut rivals, moment, heat)?;
            rivals.sort_by(|one, other| other.leads.total_cmp(&one.leads));
        }
        if rivals[0].leads <= rivals[0].standard_error() {
            return Some(0.0);
        }
        let winner = &mut [Rival::new(rivals[0].guess)];
        for heat in heats.take(SCORING_HEATS as usize) {
            self.run_heat(own, winner, moment, heat)?;
        }
        Some(winner[0].leads / (SCORING_HEATS * self.rollouts) as f64)
    }

    fn run_heat(
        &mut self,
        own: Guess,
        rivals: &mut [Rival],
        moment: &mut Moment,
        heat: u64,
    ) -> Option<()> {
        let guesses: Vec<_> = [own]
            .into_iter()
            .chain(rivals.iter().map(|rival| rival.guess))
            .collect();
        for rollout in 0..self.rollouts {
            let wins = moment.simulator.roll_out_each(
                moment.position,
                &mut self.counter,
                &guesses,
                &mut self.roller,
                moment.random.fork(heat).fork(rollout),
            )?;
            for (rival, win) in rivals.iter_mut().zip(&wins[1..]) {
                rival.leads += win - wins[0];
                rival.squared_leads += (win - wins[0]).powi(2);
            }
        }
        Some(())
    }
}

impl Rival {
    fn new(guess: Guess) -> Self {
        Self {
            guess,
            leads: 0.0,
            squared_leads: 0.0,
        }
    }

    /// That of its `leads`, if it is just as good as the player's guess.
    fn standard_error(&self) -> f64 {
        self.squared_leads.sqrt()
    }
}
