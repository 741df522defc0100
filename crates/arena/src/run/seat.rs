use std::time::{Duration, Instant};

use demine_core::Move;
use demine_core::solver::{Level, Player};
use demine_core::text::printable;
use demine_protocol::umi::{UmiAnswer, choose_steps};

use crate::lateness::Lateness;
use crate::outcome::{Ending, Outcome};
use crate::platform::thread_time;
use crate::program::{Launcher, Program, TurnLimits};
use crate::referee::{Referee, Ruling};
use crate::{ArenaError, Fumble, Function};

/// One worker's instance of a bot, which it keeps from game to game.
pub enum Seat {
    Builtin {
        player: Box<Player>,
        movetime: Option<Duration>,
    },
    /// With its movetime, if it has one.
    Function(Function, Option<Duration>),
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
            Self::Builtin { .. } | Self::Function(..) => Ok(None),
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
                play_builtin(player, referee, *movetime, before);
                let nanoseconds = (thread_time() - before).as_nanos() as u64;
                referee.effort.micros = (nanoseconds + 500) / 1000;
                Ok(referee.ending().unwrap_or(Outcome::Resigned.into()))
            }
            Self::Function(function, movetime) => Ok(play_function(function, referee, *movetime)),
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

/// Plays the moves that `demine bot` would answer with, until it has none. `began` is the [`thread_time`] so far.
fn play_builtin(
    player: &mut Player,
    referee: &mut Referee,
    movetime: Option<Duration>,
    began: Duration,
) {
    while !referee.is_over() {
        let view = referee.view();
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
            return;
        }
    }
}

/// A function cannot be stopped, so it is late once it has answered.
fn play_function(function: &Function, referee: &mut Referee, movetime: Option<Duration>) -> Ending {
    loop {
        if let Some(ending) = referee.ending() {
            return ending;
        }
        let asked = Instant::now();
        let answer = function.0(referee.view(), movetime);
        let taken = asked.elapsed();
        referee.effort.add_answer(taken);
        let ruling = match (answer, movetime.filter(|&movetime| taken > movetime)) {
            (Err(Fumble::Crash(why)), _) => return Ending::fault(Outcome::Crash, printable(why)),
            (Err(Fumble::Illegal(why)), _) => {
                return Ending::fault(Outcome::Illegal, printable(why));
            }
            (_, Some(movetime)) => {
                let why = format!(
                    "it answered after {} ms, and had {}",
                    taken.as_millis(),
                    movetime.as_millis()
                );
                return Ending::fault(Outcome::Timeout, why);
            }
            (Ok(moves), None) if moves.is_empty() => return Outcome::Resigned.into(),
            (Ok(moves), None) => referee.hear(UmiAnswer::Moves(moves).to_string().as_bytes()),
        };
        match ruling {
            Some(Ruling::Over(ending)) => return ending,
            Some(Ruling::Refused(illegal)) => return illegal.into(),
            _ => {}
        }
    }
}
