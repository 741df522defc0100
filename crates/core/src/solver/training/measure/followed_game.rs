//! Following a player through a game, to add up what is gained at its guesses.

use super::phase::{ByPhase, Phase};
use crate::solver::count::{Counter, Reduced};
use crate::solver::guess::Guess;
use crate::solver::knowledge::Knowledge;
use crate::solver::training::play::{CommonRandom, HOPELESS, Simulator, Table};
use crate::{Seed, Settings};

/// A turn that needs a guess.
pub struct Moment<'a, 'b> {
    pub position: &'a mut Reduced<'b>,
    /// The game's own. It is free for rollouts, which replace its layout.
    pub simulator: &'a mut Simulator,
    /// The chance of surviving the guesses before it.
    pub reach: f64,
    /// Each fork but number 0 is unrelated to how the game goes on.
    pub random: CommonRandom,
}

/// What is made of a [`Moment`].
pub enum Verdict {
    /// The play is perfect from here, so there is nothing more to gain.
    Solved,
    /// The game goes on with `guess`. The `gain` is in the chance of winning from here.
    Guessed { guess: Guess, gain: f64 },
}

/// Follows games, and keeps its memory from one to the next.
#[derive(Default)]
pub struct Follower {
    simulator: Simulator,
    known: Knowledge,
    counter: Counter,
}

impl Follower {
    /// The gains that `judge` finds in a game, each times the chance of getting there. No guess hits a
    /// mine. It is `None` if the game is too hard to count, or if `judge` gives it up.
    pub fn gains(
        &mut self,
        settings: Settings,
        seed: Seed,
        mut judge: impl FnMut(Moment) -> Option<Verdict>,
    ) -> Option<ByPhase<f64>> {
        let table = &mut Table {
            known: &mut self.known,
            counter: &mut self.counter,
        };
        let (game, simulator) = (CommonRandom(seed.get()), &mut self.simulator);
        simulator.start(table, settings, game.fork(0))?;
        let (mut gains, mut reach) = (ByPhase::default(), 1.0);
        for random in (1..).map(|turn| game.fork(turn)) {
            let position = &mut simulator.play_safe_cells(table.reborrow())?;
            if position.known().unknown_cells() == 0 || reach < HOPELESS {
                break;
            }
            let moment = Moment {
                position,
                simulator,
                reach,
                random,
            };
            let Verdict::Guessed { guess, gain } = judge(moment)? else {
                break;
            };
            gains[Phase::of(position)] += reach * gain;
            let onward = random.fork(0);
            simulator.layout.draw(position, onward, onward);
            reach *= simulator.take(table, guess, onward)?;
        }
        Some(gains)
    }
}
