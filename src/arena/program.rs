//! The arena's side of a conversation in UMI.

use std::io::{self, ErrorKind};
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::outcome::{Ending, Outcome};
use super::platform::ProcessGroup;
use super::process::{Process, Silence, Supervisor};
use super::referee::Referee;
use super::text::quote;
use super::{ArenaError, CommandLine};
use crate::protocol::umi::{BotReply, NewGame, Request};
use crate::text::printable;

/// How long a bot has to exit after `quit` at the end of a run.
pub(super) const TIME_TO_QUIT: Duration = Duration::from_secs(1);
/// How long one has that is being replaced, or has closed its output.
const TIME_TO_LEAVE: Duration = Duration::from_millis(200);

const FLUSH_ADVICE: &str = "a bot must end each line and flush its output, and must not wait for \
                            its input buffer to fill (Debian's awk needs -W interactive)";

/// All that it takes to start a program, and to start it again.
#[derive(Clone)]
pub(super) struct Launcher {
    pub command: CommandLine,
    pub startup: Duration,
    pub supervisor: Arc<Supervisor>,
    /// What traced lines start with, if lines are traced.
    pub trace: Option<String>,
}

/// A bot's running program.
pub(super) struct Program {
    pub process: Process,
    /// What it calls itself.
    pub name: Option<String>,
}

impl Launcher {
    /// Refuses if this system starts no program at all, which is no fault of the bot.
    pub fn check_support(&self) -> Result<(), ArenaError> {
        ProcessGroup::check_support().map_err(|error| self.cannot_start(&error))
    }

    /// Starts the program and waits for its `umiok`.
    pub fn launch(&self) -> Result<Program, ArenaError> {
        let mut program = self.spawn()?;
        program.send(&[Request::Umi]);
        let mut last_line = None;
        let silence = match program.await_umiok(self.startup, &mut last_line) {
            Ok(()) => return Ok(program),
            Err(silence) => silence,
        };
        let limit = format!("the start-up limit of {} ms", self.startup.as_millis());
        let why = program.explain(silence, &limit)?.why.unwrap_or_default();
        let heard = last_line
            .map(|line| format!(" (its last line was {line})"))
            .unwrap_or_default();
        Err(self.refuse(format!("never said umiok{heard}: {why}")))
    }

    /// Starts the program and says nothing to it.
    pub fn spawn(&self) -> Result<Program, ArenaError> {
        let CommandLine {
            program, arguments, ..
        } = &self.command;
        match Process::spawn(program, arguments, &self.supervisor, self.trace.clone()) {
            Ok(process) => Ok(Program {
                process,
                name: None,
            }),
            Err(_) if self.supervisor.is_stopping() => Err(ArenaError::Stopped),
            Err(error) => Err(self.cannot_start(&error)),
        }
    }

    fn cannot_start(&self, error: &io::Error) -> ArenaError {
        let advice = advice(&self.command.program, error);
        self.refuse(format!("cannot start: {error}{advice}"))
    }

    fn refuse(&self, why: String) -> ArenaError {
        ArenaError::BotStart {
            command: self.command.to_string(),
            why,
        }
    }
}

fn advice(program: &str, error: &io::Error) -> &'static str {
    match (error.kind(), std::path::Path::new(program).is_file()) {
        (ErrorKind::PermissionDenied, true) => "; make it executable, or name its interpreter",
        (ErrorKind::NotFound, true) if program.contains('/') => {
            "; check the interpreter in its #! line"
        }
        (ErrorKind::NotFound, true) => "; a program in this folder is written with ./ in front",
        (ErrorKind::NotFound, false) if program.contains(['=', '~', '$']) || program == "cd" => {
            "; the command is split into words but no shell runs it, unless you write sh -c '...'"
        }
        _ => "",
    }
}

impl Program {
    pub fn send(&mut self, requests: &[Request<'_>]) {
        self.process
            .send(|lines| requests.iter().for_each(|request| request.write(lines)));
    }

    /// Waits out the handshake. The last line that was no part of it goes to `last_line`.
    pub fn await_umiok(
        &mut self,
        limit: Duration,
        last_line: &mut Option<String>,
    ) -> Result<(), Silence> {
        self.process.receive(Instant::now() + limit, |line| {
            match BotReply::read(line) {
                BotReply::UmiOk => return Some(()),
                BotReply::Name(name) if !name.is_empty() => self.name = Some(printable(name)),
                BotReply::Aside | BotReply::Name(_) => {}
                BotReply::Resign | BotReply::Other => *last_line = Some(quote(line)),
            }
            None
        })
    }

    /// Plays the game that `referee` has begun, as game `number`.
    pub fn play(
        &mut self,
        referee: &mut Referee,
        number: u64,
        movetime: Duration,
    ) -> Result<Ending, ArenaError> {
        let announcement = NewGame::of(referee.game(), number);
        self.process
            .queue(|lines| Request::NewGame(announcement).write(lines));
        let (mut waited, mut slowest) = (Duration::ZERO, Duration::ZERO);
        let mut asked = Instant::now();
        let mut ending = referee.ending();
        while ending.is_none() {
            self.send(&[
                Request::Position(referee.game().position()),
                Request::Go(movetime),
            ]);
            let answer = self
                .process
                .receive(asked + movetime, |line| referee.hear(line));
            let turn = asked.elapsed();
            (asked, waited, slowest) = (asked + turn, waited + turn, slowest.max(turn));
            referee.effort.turns += 1;
            ending = match answer {
                Ok(ending) => ending,
                Err(silence) => {
                    Some(self.explain(silence, &format!("{} ms", movetime.as_millis()))?)
                }
            };
        }
        referee.effort.micros = waited.as_micros() as u64;
        referee.effort.slowest = Some(slowest.as_micros() as u64);
        let ending = ending.expect("the loop ends with the game");
        self.send(&[Request::GameOver {
            won: ending.outcome == Outcome::Won,
        }]);
        Ok(ending)
    }

    /// Ends a program that has fallen silent within `limit`, and says what happened.
    pub fn explain(&mut self, silence: Silence, limit: &str) -> Result<Ending, ArenaError> {
        let (outcome, mut why) = match silence {
            Silence::Stopped => return Err(ArenaError::Stopped),
            Silence::TooLong => (
                Outcome::Illegal,
                "it sent a line of more than 1 MiB".to_owned(),
            ),
            Silence::Ended => match self.process.end(TIME_TO_LEAVE) {
                Some(status) => (Outcome::Crash, format!("it ended with {status}")),
                None => (Outcome::Crash, "it closed its standard output".to_owned()),
            },
            Silence::Late => {
                let detail = match self.process.unfinished() {
                    _ if self.process.is_not_reading() => {
                        ", and it did not read its input".to_owned()
                    }
                    [] => String::new(),
                    line => format!(", and the line {} never ended", quote(line)),
                };
                (
                    Outcome::Timeout,
                    format!("no answer came within {limit}{detail}; {FLUSH_ADVICE}"),
                )
            }
        };
        self.process.end(Duration::ZERO);
        if !self.process.error_tail().is_empty() {
            why += &format!(
                "; its standard error ended with \"{}\"",
                printable(self.process.error_tail())
            );
        }
        Ok(Ending::fault(outcome, why))
    }

    /// Whether it has sent more answers than it was asked for, which would spoil the next game.
    pub fn is_out_of_step(&mut self) -> bool {
        let is_answer = |line: &[u8]| (BotReply::read(line) != BotReply::Aside).then_some(());
        self.process.receive_arrived(is_answer) != Ok(None)
    }

    /// Ends a program that is to be started afresh.
    pub fn dismiss(self) {
        self.quit(TIME_TO_LEAVE);
    }

    /// Says `quit`, and kills what is left of the program after `grace`.
    pub fn quit(mut self, grace: Duration) {
        self.send(&[Request::Quit]);
        self.process.close_input();
        self.process.end(grace);
    }
}
