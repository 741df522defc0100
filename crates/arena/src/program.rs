//! The arena's side of a conversation in UMI.

use std::io::{self, ErrorKind};
use std::sync::Arc;
use std::time::Duration;

use demine_core::text::printable;
use demine_protocol::umi::{BotReply, NewGame, Request};

use super::lateness::{Lateness, TimeLimit, describe_miss};
use super::outcome::{Ending, Outcome};
use super::process::{Process, Silence, Supervisor};
use super::referee::{IllegalAnswer, Referee, Ruling};
use super::{ArenaError, CommandLine};
use crate::quote;

/// How long a bot has to exit after `quit` at the end of a run.
pub(crate) const TIME_TO_QUIT: Duration = Duration::from_secs(1);
/// How long one has that is being replaced, or has closed its output.
const TIME_TO_LEAVE: Duration = Duration::from_millis(200);

/// What a program is allowed in each turn.
#[derive(Clone, Copy, Debug)]
pub struct TurnLimits {
    /// The time for each answer.
    pub movetime: Duration,
    /// How many times it is asked again after an illegal answer.
    pub retries: u32,
}

/// All that it takes to start a program, and to start it again.
#[derive(Clone)]
pub(crate) struct Launcher {
    pub command: CommandLine,
    pub startup: Duration,
    pub supervisor: Arc<Supervisor>,
    /// What traced lines start with, if lines are traced.
    pub trace: Option<String>,
}

/// A bot's running program.
pub(crate) struct Program {
    pub process: Process,
    /// What it calls itself.
    pub name: Option<String>,
    /// Whether it said `feature isready`.
    pub wants_isready: bool,
    /// Why this bot is late when it is. Finding that out takes time, so it is done only once.
    pub lateness: Option<Lateness>,
    /// Changes the lines that are about to be sent, after each has been added. Checks use it.
    pub add_noise: fn(&mut Vec<u8>),
    startup: Duration,
    /// Whether it has answered nothing since it was told `gameover`.
    is_between_games: bool,
}

impl Launcher {
    /// Starts the program and waits for its `umiok`.
    pub fn launch(&self) -> Result<Program, ArenaError> {
        let mut program = self.spawn()?;
        let mut last_line = None;
        let Err(ending) = program.greet(&mut last_line)? else {
            return Ok(program);
        };
        let why = ending.why.unwrap_or_default();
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
        match Process::spawn(program, arguments, &self.supervisor, self.trace.as_deref()) {
            Ok(process) => Ok(Program {
                process,
                name: None,
                wants_isready: false,
                lateness: None,
                add_noise: |_| {},
                startup: self.startup,
                is_between_games: false,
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
    /// What Windows says of a script.
    const NO_WINDOWS_PROGRAM: i32 = 193;
    match (error.kind(), std::path::Path::new(program).is_file()) {
        _ if cfg!(windows) && error.raw_os_error() == Some(NO_WINDOWS_PROGRAM) => {
            "; name its interpreter, as in \"python bot.py\""
        }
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
    pub fn send(&mut self, request: Request<'_>) {
        self.queue(request);
        self.process.send();
    }

    /// Holds `request` back until another is sent.
    pub fn queue(&mut self, request: Request<'_>) {
        self.process.queue(|lines| {
            request.write(lines);
            (self.add_noise)(lines);
        });
    }

    /// Makes the handshake, or gives the fault. The last line that was no part of it goes to
    /// `last_line`.
    pub fn greet(
        &mut self,
        last_line: &mut Option<String>,
    ) -> Result<Result<(), Ending>, ArenaError> {
        self.process.start_clock(self.startup);
        self.send(Request::Umi);
        let greeted = self.process.receive(|line| {
            match BotReply::read(line) {
                BotReply::UmiOk => return Some(()),
                BotReply::Name(name) if !name.is_empty() => self.name = Some(printable(name)),
                BotReply::WantsIsReady => self.wants_isready = true,
                BotReply::Aside | BotReply::Info(_) | BotReply::Name(_) => {}
                _ => *last_line = Some(quote(line)),
            }
            None
        });
        match greeted {
            Ok(()) => Ok(Ok(())),
            Err(silence) => self
                .explain(silence, TimeLimit::Startup(self.startup))
                .map(Err),
        }
    }

    /// Plays the game that `referee` has begun, as game `number`.
    pub fn play(
        &mut self,
        referee: &mut Referee,
        number: u64,
        limits: TurnLimits,
    ) -> Result<Ending, ArenaError> {
        let unready = self.announce(referee, number)?;
        // The arena's first step can win a game, in which the bot then has no say.
        let mut ending = referee.ending().or(unready);
        referee.effort.slowest = Some(0);
        while ending.is_none() {
            ending = self
                .take_turn(referee, limits)?
                .or_else(|| referee.ending());
        }
        let ending = ending.expect("the loop ends with the game");
        self.end_game(ending.outcome == Outcome::Won);
        Ok(ending)
    }

    /// Says `newgame`, and waits off the clock for a bot that wants it. Gives its fault, if any.
    pub fn announce(
        &mut self,
        referee: &mut Referee,
        number: u64,
    ) -> Result<Option<Ending>, ArenaError> {
        self.queue(Request::NewGame(NewGame::of(referee.game(), number)));
        if !self.wants_isready {
            return Ok(None);
        }
        self.is_between_games = false;
        self.process.start_clock(self.startup);
        self.send(Request::IsReady);
        let is_ready = |line: &[u8]| (referee.overhear(line) == BotReply::ReadyOk).then_some(());
        let Err(silence) = self.process.receive(is_ready) else {
            return Ok(None);
        };
        let mut ending = self.explain(silence, TimeLimit::Startup(self.startup))?;
        ending.why = ending
            .why
            .map(|why| format!("it never said readyok: {why}"));
        Ok(Some(ending))
    }

    /// Asks until an answer is played or the retries are used up. Gives the game's end, if any.
    pub fn take_turn(
        &mut self,
        referee: &mut Referee,
        TurnLimits { movetime, retries }: TurnLimits,
    ) -> Result<Option<Ending>, ArenaError> {
        let last_retry = referee.effort.retries + u64::from(retries);
        loop {
            self.ask(referee, movetime);
            let answer = self.process.receive(|line| referee.hear(line));
            referee.effort.add_answer(self.process.time_taken());
            self.is_between_games &= answer.is_err();
            let may_retry = referee.effort.retries < last_retry;
            let illegal = match answer {
                Ok(Ruling::PlayOn) => return Ok(None),
                Ok(Ruling::Over(ending)) => return Ok(Some(ending)),
                Ok(Ruling::Refused(illegal)) if !may_retry => return Ok(Some(illegal.into())),
                Ok(Ruling::Refused(illegal)) => illegal,
                Err(Silence::TooLong) if may_retry => IllegalAnswer::too_long(),
                Err(silence) => {
                    return self
                        .explain(silence, TimeLimit::Movetime(movetime))
                        .map(Some);
                }
            };
            referee.effort.retries += 1;
            // The rest of a rambling answer must not pass for the next one.
            self.process.skip_arrived(|line| _ = referee.overhear(line));
            self.queue(Request::Error(&illegal.message));
        }
    }

    /// Shows the position, says `go` and starts the clock.
    pub fn ask(&mut self, referee: &Referee, movetime: Duration) {
        self.queue(Request::Position(referee.game().position()));
        self.process.start_clock(movetime);
        self.send(Request::Go(movetime));
    }

    pub fn end_game(&mut self, won: bool) {
        self.send(Request::GameOver { won });
        self.is_between_games = true;
    }

    /// Ends a program that has fallen silent within `limit`, and says what happened.
    pub fn explain(&mut self, silence: Silence, limit: TimeLimit) -> Result<Ending, ArenaError> {
        let mut ending = match silence {
            Silence::Stopped => return Err(ArenaError::Stopped),
            Silence::TooLong => IllegalAnswer::too_long().into(),
            Silence::Ended => Ending::fault(
                Outcome::Crash,
                match self.process.end(TIME_TO_LEAVE) {
                    Some(status) => format!("it ended with {status}"),
                    None => "it closed its standard output".to_owned(),
                },
            ),
            Silence::Late => Ending::fault(Outcome::Timeout, self.explain_lateness(limit)?),
        };
        self.process.end(Duration::ZERO);
        if let (Some(why), tail @ [_, ..]) = (&mut ending.why, self.process.error_tail()) {
            *why += &format!("; {}", crate::error_output::quoted(tail));
        }
        Ok(ending)
    }

    fn explain_lateness(&mut self, limit: TimeLimit) -> Result<String, ArenaError> {
        let (lateness, what) = match self.lateness {
            Some(known) => (known, describe_miss(&self.process, limit)),
            None => Lateness::diagnose(&mut self.process, limit)?,
        };
        self.lateness = Some(lateness);
        let mut why = format!("{what}; {}", lateness.advice(limit));
        if lateness == Lateness::Busy && self.is_between_games {
            why += ", or `feature isready` if it works between games";
        }
        Ok(why)
    }

    /// Whether it cannot play another game: it was ended, or has sent more answers than it was
    /// asked for.
    pub fn is_spoilt(&mut self) -> bool {
        let is_answer = |line: &[u8]| BotReply::read(line).is_answer().then_some(());
        self.process.was_ended() || self.process.receive_arrived(is_answer) != Ok(None)
    }

    /// Ends a program that is to be started afresh.
    pub fn dismiss(self) {
        self.quit_within(TIME_TO_LEAVE);
    }

    /// Ends a program after its last game, from which one that wants `isready` may still learn.
    pub fn retire(self) {
        let to_get_ready = Some(self.startup).filter(|_| self.wants_isready);
        self.quit_within(to_get_ready.unwrap_or_default().max(TIME_TO_QUIT));
    }

    /// Says `quit`, and kills what is left of the program after `grace`.
    fn quit_within(mut self, grace: Duration) {
        self.send(Request::Quit);
        self.process.close_input();
        self.process.end(grace);
    }
}
