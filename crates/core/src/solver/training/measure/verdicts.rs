//! Checking by rollouts the verdicts that a review can only estimate.

use super::contestant::Contestant;
use super::followed_game::{Follower, Moment, Verdict as Turn};
use crate::solver::count::Counter;
use crate::solver::endgame::USUAL_LAYOUTS;
use crate::solver::guess::{Guess, Level, Strategy};
use crate::solver::review::{Appraiser, BEST_GUESS_MARGIN, Verdict};
use crate::solver::training::play::Agent;
use crate::solver::{Budget, View};
use crate::{Seed, Settings};

/// The share of a game's guesses that is checked.
const CHECKED: f64 = 0.3;
/// The step is one of this many safest cells, and the safer the likelier, as a person's might be.
const SAFEST: f64 = 40.0;
/// The pairs of rollouts between looks at the result, and the standard errors that settle it.
const BATCH: u32 = 250;
const SETTLED: f64 = 3.0;

/// What a review and the rollouts say of one guess.
#[derive(Clone, Copy, Debug)]
pub struct CheckedVerdict {
    /// Whether the review calls it a worse guess.
    pub is_accused: bool,
    /// Whether the rollouts put it more than a point behind the `strong` player's.
    pub is_worse: bool,
    /// The review's cost, less that by the rollouts.
    pub error: f64,
}

/// Checks verdicts, one game at a time.
pub struct VerdictMeter<'a> {
    follower: Follower,
    check: Check<'a>,
}

struct Check<'a> {
    strong: Agent<'a>,
    roller: Agent<'a>,
    appraiser: Appraiser,
    counter: Counter,
    rollouts: u32,
}

impl<'a> VerdictMeter<'a> {
    /// One in which `roller` plays up to this many pairs of `rollouts` for a guess.
    pub fn new(roller: &'a Contestant, rollouts: u32) -> Self {
        let check = Check {
            strong: Agent::new(const { &Strategy::of(Level::Strong) }, &roller.networks),
            roller: Agent::new(&roller.strategy, &roller.networks),
            appraiser: Appraiser::default(),
            counter: Counter::default(),
            rollouts,
        };
        Self {
            follower: Follower::default(),
            check,
        }
    }

    /// Some guesses of one game that have too many layouts to search, on boards as
    /// [`AdvantageMeter`](super::AdvantageMeter) takes them.
    pub fn sample(&mut self, settings: Settings, seed: Seed) -> Vec<CheckedVerdict> {
        let mut checked = Vec::new();
        self.follower.gains(settings, seed, |mut moment| {
            if moment.position.layouts().is_at_most(USUAL_LAYOUTS) {
                return Some(Turn::Solved);
            }
            let guess = self.check.strong.choose(moment.position);
            let random = moment.random.fork(u64::MAX);
            if random.uniform(guess.spot) < CHECKED * moment.reach {
                let cells = moment.position.marginals().by_safety();
                let rank = (SAFEST * random.fork(0).uniform(guess.spot).powi(2)) as usize;
                let played = Guess::at(
                    moment.position.marginals(),
                    cells[rank.min(cells.len() - 1)],
                );
                checked.extend(self.check.guess(played, guess, &mut moment, settings));
            }
            Some(Turn::Guessed { guess, gain: 0.0 })
        });
        checked
    }
}

impl Check<'_> {
    fn guess(
        &mut self,
        played: Guess,
        best: Guess,
        moment: &mut Moment,
        settings: Settings,
    ) -> Option<CheckedVerdict> {
        let known = moment.position.known();
        let (shown, cell) = (
            moment.simulator.shown(known),
            known.grid().cell(played.spot),
        );
        let view = View::new(&shown, moment.position.mines(), settings.rules());
        self.appraiser.start(view, Budget::DEFAULT);
        let found = self.appraiser.appraise(&[cell], false);
        let (mut pairs, mut sum, mut squares) = (0, 0.0, 0.0);
        while played.spot != best.spot && pairs < self.rollouts {
            pairs += 1;
            let random = moment.random.fork(pairs.into());
            let wins = moment.simulator.roll_out_each(
                moment.position,
                &mut self.counter,
                &[best, played],
                &mut self.roller,
                random,
            )?;
            let excess = wins[0] - wins[1] - BEST_GUESS_MARGIN;
            (sum, squares) = (sum + excess, squares + excess * excess);
            if pairs % BATCH == 0 && sum.abs() > SETTLED * squares.sqrt() {
                break;
            }
        }
        let gap = if pairs == 0 {
            0.0
        } else {
            sum / f64::from(pairs) + BEST_GUESS_MARGIN
        };
        Some(CheckedVerdict {
            is_accused: found.verdict == Some(Verdict::WorseGuess),
            is_worse: gap > BEST_GUESS_MARGIN,
            error: found.cost? - gap,
        })
    }
}
