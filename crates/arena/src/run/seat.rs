use std::time::{Duration, Instant};

use demine_core::Move;
use demine_core::solver::{Level, Player, View};
use demine_protocol::umi::choose_steps;

use crate::ArenaError;
use crate::lateness::Lateness;
use crate::outcome::{Ending, Outcome};
use crate::platform::thread_time;
use crate::program::{Launcher, Program, TurnLimits};
use crate::referee::Referee;

/// One worker's instance of a bot, which it keeps from game to game.
pub enum Seat {
    Builtin {
        player: Box<Player>,
        movetime: Option<Duration>,
    },
    Program {
        launcher: Launcher,
        /// `None` before the first game, and after a fault.
        running: Option<Box<Program>>,
        limits: TurnLimits,
        /// Why an earlier process of the bot was late.
        lateness: Option<Lateness>,
    },
}

impl Seat {
    pub fn builtin(level: Level, movetime: Option<Duration>) -> Self {
        let player = Box::new(Player::new(level));
        Self::Builtin { player, movetime }
    }

    pub fn program(launcher: Launcher, limits: TurnLimits) -> Self {
        Self::Program {
            launcher,
            running: None,
            limits,
            lateness: None,
        }
    }

    /// Starts the bot, and gives the name that it calls itself.
    pub fn introduce(&mut self) -> Result<Option<String>, ArenaError> {
        match self {
            Self::Builtin { .. } => Ok(None),
            Self::Program {
                launcher, running, ..
            } => Ok(running.insert(launcher.launch()?.into()).name.take()),
        }
    }

    /// Plays the game that `referee` has begun, as game `number`.
    pub fn play(&mut self, referee: &mut Referee, number: u64) -> Result<Ending, ArenaError> {
        match self {
            Self::Builtin { player, movetime } => {
                let before = thread_time();
                let ending = play_in_process(player, referee, *movetime, before);
                let nanoseconds = (thread_time() - before).as_nanos() as u64;
                referee.effort.micros = (nanoseconds + 500) / 1000;
                Ok(ending)
            }
            Self::Program {
                launcher,
                running,
                limits,
                lateness,
            } => {
                let program = match running {
                    Some(program) => program,
                    None => running.insert(launcher.launch()?.into()),
                };
                program.lateness = *lateness;
                let ending = program.play(referee, number, *limits)?;
                *lateness = program.lateness;
                let is_spoilt =
                    |program: &mut Box<Program>| ending.outcome.is_fault() || program.is_spoilt();
                if let Some(program) = running.take_if(is_spoilt) {
                    program.dismiss();
                }
                Ok(ending)
            }
        }
    }

    pub fn leave(self) {
        if let Self::Program {
            running: Some(program),
            ..
        } = self
        {
            program.retire();
        }
    }
}

/// Plays the moves that `demine bot` would answer with. `began` is the [`thread_time`] so far.
fn play_in_process(
    player: &mut Player,
    referee: &mut Referee,
    movetime: Option<Duration>,
    began: Duration,
) -> Ending {
    loop {
        if let Some(ending) = referee.ending() {
            return ending;
        }
        let game = referee.game();
        let view = View::new(game.position(), game.mines(), game.rules());
        let asked = movetime.map(|movetime| (Instant::now(), movetime));
        let steps = choose_steps(player, view, movetime);
        // Time that passed without work, as when the arena was stopped, may have cut a search
        // short. Each new search is work, so this ends.
        if asked.is_some_and(|(asked, movetime)| {
            asked.elapsed() > movetime / 2 && thread_time() - began < movetime / 2
        }) {
            continue;
        }
        let moves_before = referee.effort.moves;
        steps
            .unwrap_or_default()
            .iter()
            .for_each(|&cell| referee.play(Move::Step(cell)));
        referee.effort.turns += 1;
        if referee.effort.moves == moves_before {
            return Outcome::Resigned.into();
        }
    }
}
