//! Whoever's guesses are compared with a baseline's: a player of this library, or any bot.

use super::contestant::Contestant;
use crate::solver::View;
use crate::solver::count::Reduced;
use crate::solver::guess::Guess;
use crate::solver::knowledge::Fact;
use crate::solver::training::play::{Agent, Simulator};
use crate::{Cell, Settings};

/// The player whose gain is measured.
pub struct Challenger<'a>(Kind<'a>);

enum Kind<'a> {
    Own(Box<Agent<'a>>),
    Bot { command: String, ask: Ask },
}

/// Gives a bot's step in a position, or why it has none.
type Ask = Box<dyn FnMut(View) -> Result<Cell, String>>;

/// Why a bot cannot be compared.
#[derive(Debug, thiserror::Error)]
#[error("the bot `{command}` made no guess in the position {position}: {why}")]
pub struct BotFault {
    command: String,
    position: String,
    why: String,
}

impl<'a> Challenger<'a> {
    /// A player of this library.
    pub fn new(player: &'a Contestant) -> Self {
        Self(Kind::Own(
            Agent::new(&player.strategy, &player.networks).into(),
        ))
    }

    /// The bot that `command` has started. It is asked only where no cell is safe.
    pub fn bot(command: String, ask: Ask) -> Self {
        Self(Kind::Bot { command, ask })
    }

    /// Its guess in a `position` of the game that `simulator` plays.
    pub(super) fn choose(
        &mut self,
        position: &mut Reduced,
        simulator: &Simulator,
        settings: Settings,
    ) -> Result<Guess, BotFault> {
        let (command, ask) = match &mut self.0 {
            Kind::Own(agent) => return Ok(agent.choose(position)),
            Kind::Bot { command, ask } => (command, ask),
        };
        let (known, shown) = (position.known(), simulator.shown(position.known()));
        let mines = position.mines();
        let guess = |cell| match known.grid().spot(cell) {
            spot if known.fact(spot) == Fact::Unknown => Ok(Guess::at(position.marginals(), spot)),
            _ => Err(format!("{cell} is open or a certain mine")),
        };
        let step = ask(View::new(&shown, mines, settings.rules()));
        step.and_then(guess).map_err(|why| BotFault {
            command: command.clone(),
            position: shown.to_string().trim_end().replace('\n', "/"),
            why,
        })
    }
}
