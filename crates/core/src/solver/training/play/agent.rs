//! The one who guesses in a simulated game.

use crate::Rules;
use crate::solver::count::Reduced;
use crate::solver::guess::{Guess, Guesser, Strategy, Turn};
use crate::solver::network::Networks;

pub struct Agent<'a> {
    turn: Turn<'a>,
    guesser: Guesser,
}

impl<'a> Agent<'a> {
    pub fn new(strategy: &'a Strategy, networks: &'a Networks) -> Self {
        // The rules matter only for the first step, which the simulator makes.
        let turn = Turn {
            rules: Rules::Classic,
            strategy,
            networks,
            deadline: None,
        };
        Self {
            turn,
            guesser: Guesser::default(),
        }
    }

    /// The guess that a player would make.
    pub fn choose(&mut self, position: &mut Reduced) -> Guess {
        self.guesser.choose(position, &self.turn)
    }

    /// A guess that is proved to be as good as any.
    pub fn proved_best(&mut self, position: &Reduced) -> Option<Guess> {
        self.guesser.proved_best(position, &self.turn)
    }
}
