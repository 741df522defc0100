//! A bot that is asked about single positions, with no game or referee behind them.

use std::time::Duration;

use demine_core::solver::View;
use demine_core::{Cell, Move};
use demine_protocol::umi::{BotReply, NewGame, Request};
use demine_protocol::{command_text, parse_moves};

use super::lateness::TimeLimit;
use super::process::{Interrupt, Supervisor};
use super::program::{Launcher, Program};
use super::{ArenaError, CommandLine};
use crate::quote;

/// For starting, and for each answer: so long that no search is cut short.
const TIME_ALLOWED: Duration = Duration::from_secs(60);

/// A running program that speaks UMI.
pub struct Adviser {
    program: Program,
    questions: u64,
}

impl Adviser {
    /// Starts the program, and waits for its greeting.
    pub fn start(command: &CommandLine) -> Result<Self, ArenaError> {
        let launcher = Launcher {
            command: command.clone(),
            startup: TIME_ALLOWED,
            supervisor: Supervisor::new(&Interrupt::default()),
            trace: None,
        };
        Ok(Self {
            program: launcher.launch()?,
            questions: 0,
        })
    }

    /// The first step of its answer, or why there is none. Each position is a new game to it.
    pub fn step(&mut self, view: View) -> Result<Cell, String> {
        let (position, program) = (view.position(), &mut self.program);
        self.questions += 1;
        program.queue(Request::NewGame(NewGame {
            size: position.size(),
            mines: view.mines(),
            rules: view.rules(),
            number: self.questions,
        }));
        program.queue(Request::Position(position));
        program.process.start_clock(TIME_ALLOWED);
        program.send(Request::Go(TIME_ALLOWED));
        let is_answer = |line: &[u8]| BotReply::read(line).is_answer().then(|| line.to_vec());
        let line = program.process.receive(is_answer).map_err(|silence| {
            match program.explain(silence, TimeLimit::Movetime(TIME_ALLOWED)) {
                Ok(ending) => ending.why.unwrap_or_default(),
                Err(error) => error.to_string(),
            }
        })?;
        program.end_game(false);
        let first_step = || {
            let mut moves = Vec::new();
            parse_moves(command_text(&line).ok()?, position.size(), &mut moves).ok()?;
            moves.into_iter().find_map(|chosen| match chosen {
                Move::Step(cell) => Some(cell),
                _ => None,
            })
        };
        first_step().ok_or_else(|| format!("its answer, {}, has no step", quote(&line)))
    }
}
