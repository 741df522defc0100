//! Tries a bot on the parts of UMI that bots get wrong, and says what to fix.

use std::time::Duration;

use demine_core::{Cell, Rules, Seed, Settings, Size};
use demine_protocol::umi::Request;

use super::deal::Deal;
use super::lateness::{Lateness, TimeLimit, spoken};
use super::outcome::Ending;
use super::process::Supervisor;
use super::program::{Launcher, Program, TIME_TO_QUIT, TurnLimits};
use super::referee::Referee;
use super::{ArenaError, CommandLine, Interrupt, Outcome};

/// The most turns of one trial game: enough to show a fault, and quick on the largest board.
const TURNS: usize = 20;
/// How long a bot is listened to when it should have nothing to say.
const HUSH: Duration = Duration::from_millis(100);
/// Among them are words that start like known ones.
const UNKNOWN_LINES: &[u8] = b"xyzzy 1 2\n\ngossip about positions\npositional play\nquite so\n";

/// The result of one check.
pub struct Finding {
    /// What was tried.
    pub check: &'static str,
    /// If the bot failed: what it did, and what to do about it.
    pub failure: Option<(String, String)>,
}

/// One thing that a bot is tried on.
struct Check {
    name: &'static str,
    run: fn(&Examiner) -> Result<(), CheckFailure>,
    remedy: &'static str,
}

/// If one of these fails, so would all that follow.
const BASICS: [Check; 3] = [
    Check {
        name: "handshake",
        run: Examiner::handshake,
        remedy: "answer the line `umi 1` with the line `umiok`, and flush it",
    },
    Check {
        name: "isready",
        run: Examiner::isready,
        remedy: "after `feature isready`, answer each `isready` with `readyok`, and flush it",
    },
    Check {
        name: "flushing",
        run: Examiner::flushing,
        remedy: "answer each `go` at once with one line, such as `step 1 1`, and flush it",
    },
];

const DETAILS: [Check; 8] = [
    Check {
        name: "games in a row",
        run: Examiner::games_in_a_row,
        remedy: "keep running after `gameover`, and move only on hidden cells of the latest position",
    },
    Check {
        name: "retries",
        run: Examiner::retries,
        remedy: "do not answer the line `error`, but the `go` that follows it, and from its position",
    },
    Check {
        name: "unknown lines",
        run: Examiner::unknown_lines,
        remedy: "compare a line's whole first word, and skip empty and unknown lines in silence",
    },
    Check {
        name: "extra words",
        run: Examiner::extra_words,
        remedy: "take the words that you need from the start of a line, and ignore the rest",
    },
    Check {
        name: "odd sizes",
        run: Examiner::odd_sizes,
        remedy: "give the row first, count from 1, and allow 1 to 255 rows and columns: a line can be over 65,000 bytes long",
    },
    Check {
        name: "other rules",
        run: Examiner::other_rules,
        remedy: "allow any name of rules, and a first position on which cells are open already",
    },
    Check {
        name: "quit",
        run: Examiner::quit,
        remedy: "exit on the line `quit`",
    },
    Check {
        name: "end of input",
        run: Examiner::end_of_input,
        remedy: "exit when standard input ends",
    },
];

/// Runs every check that applies on a fresh process of `command`, and shows `report` each finding.
pub fn check_bot<E: From<ArenaError>>(
    command: CommandLine,
    startup: Duration,
    limits: TurnLimits,
    trace: bool,
    interrupt: &Interrupt,
    mut report: impl FnMut(Finding) -> Result<(), E>,
) -> Result<(), E> {
    let trace = trace.then(|| "bot".to_owned());
    let launcher = Launcher {
        command,
        startup,
        supervisor: Supervisor::new(interrupt),
        trace,
    };

    let examiner = Examiner { launcher, limits };
    for (earlier, check) in BASICS.iter().chain(&DETAILS).enumerate() {
        let finding = match (check.run)(&examiner) {
            _ if interrupt.signal().is_some() => return Err(ArenaError::Stopped.into()),
            Ok(()) => Finding {
                check: check.name,
                failure: None,
            },
            Err(CheckFailure::DoesNotApply) => continue,
            Err(CheckFailure::Fault(what)) => Finding {
                check: check.name,
                failure: Some((what, check.remedy.to_owned())),
            },
            // Its slowness says nothing about what the check was after.
            Err(CheckFailure::Slow(what, limit)) => Finding {
                check: "speed",
                failure: Some((
                    what,
                    format!("answer sooner, or allow it {}", limit.longer()),
                )),
            },
        };
        let is_hopeless = finding.failure.is_some() && earlier < BASICS.len();
        report(finding)?;
        if is_hopeless {
            break;
        }
    }
    Ok(())
}

/// Why a check was not passed.
enum CheckFailure {
    /// It is about a part of UMI that is not in use.
    DoesNotApply,
    /// The bot did this wrong.
    Fault(String),
    /// The bot was still at work when this limit passed.
    Slow(String, TimeLimit),
}

impl CheckFailure {
    /// The failure of a `program` that did `what` while it had to keep to `limit`.
    fn of(program: &Program, what: String, limit: TimeLimit) -> Self {
        match program.lateness {
            Some(Lateness::Busy) => Self::Slow(what, limit),
            _ => Self::Fault(what),
        }
    }
}

impl From<ArenaError> for CheckFailure {
    fn from(error: ArenaError) -> Self {
        Self::Fault(error.to_string())
    }
}

/// What is added to the arena's lines, after each of them.
type Noise = fn(&mut Vec<u8>);

const NO_NOISE: Noise = |_| {};

struct Examiner {
    launcher: Launcher,
    limits: TurnLimits,
}

impl Examiner {
    fn handshake(&self) -> Result<(), CheckFailure> {
        self.greet(NO_NOISE).map(Program::dismiss)
    }

    fn isready(&self) -> Result<(), CheckFailure> {
        let program = self.greet(NO_NOISE)?;
        if !program.wants_isready {
            program.dismiss();
            return Err(CheckFailure::DoesNotApply);
        }
        self.session(program, 0, &[beginner(), beginner()])
    }

    fn flushing(&self) -> Result<(), CheckFailure> {
        self.session(self.greet(NO_NOISE)?, 1, &[beginner()])
    }

    fn games_in_a_row(&self) -> Result<(), CheckFailure> {
        let games = [beginner(), beginner(), beginner()];
        self.session(self.greet(NO_NOISE)?, TURNS, &games)
    }

    /// Refuses the bot's first answer, whatever it is.
    fn retries(&self) -> Result<(), CheckFailure> {
        if self.limits.retries == 0 {
            return Err(CheckFailure::DoesNotApply);
        }
        let mut program = self.greet(NO_NOISE)?;
        let mut referee = referee_of(beginner(), 1)?;
        let unready = program.announce(&mut referee, 1)?;
        judge(&program, unready, self.startup(), "")?;
        program.ask(&referee, self.limits.movetime);
        if let Err(silence) = program.process.receive(spoken) {
            let ending = program.explain(silence, self.movetime())?;
            judge(&program, Some(ending), self.movetime(), "")?;
        }
        program.queue(Request::Error("this check refuses any first answer"));
        let ending = program.take_turn(&mut referee, self.limits)?;
        judge(&program, ending, self.movetime(), "after `error`, ")?;
        expect_silence(program)
    }

    fn unknown_lines(&self) -> Result<(), CheckFailure> {
        let program = self.greet(|lines| lines.extend(UNKNOWN_LINES))?;
        self.session(program, 2, &[beginner()])
    }

    fn extra_words(&self) -> Result<(), CheckFailure> {
        let program = self.greet(|lines| {
            lines.pop();
            lines.extend(b" future 42\n");
        })?;
        self.session(program, 2, &[beginner()])
    }

    fn odd_sizes(&self) -> Result<(), CheckFailure> {
        let sizes = [
            (1, 2, 1),
            (1, 40, 4),
            (40, 1, 4),
            (3, 50, 20),
            (50, 3, 20),
            (255, 255, 9000),
        ];
        let games = sizes.map(|(rows, cols, mines)| trial(rows, cols, mines, Rules::Classic, None));
        self.session(self.greet(NO_NOISE)?, TURNS, &games)
    }

    fn other_rules(&self) -> Result<(), CheckFailure> {
        let start = Some(Cell::new(1, 1));
        let games = [
            (Rules::Kata, None),
            (Rules::Modern, None),
            (Rules::NoGuess, start),
        ];
        self.session(
            self.greet(NO_NOISE)?,
            TURNS,
            &games.map(|(rules, start)| trial(10, 10, 20, rules, start)),
        )
    }

    fn quit(&self) -> Result<(), CheckFailure> {
        let mut program = self.greet(NO_NOISE)?;
        program.send(Request::Quit);
        expect_exit(program, "quit")
    }

    fn end_of_input(&self) -> Result<(), CheckFailure> {
        let mut program = self.greet(NO_NOISE)?;
        program.process.close_input();
        expect_exit(program, "its input ended")
    }

    fn startup(&self) -> TimeLimit {
        TimeLimit::Startup(self.launcher.startup)
    }

    fn movetime(&self) -> TimeLimit {
        TimeLimit::Movetime(self.limits.movetime)
    }

    /// Starts a process that will be sent `noise`, and makes the handshake.
    fn greet(&self, noise: Noise) -> Result<Program, CheckFailure> {
        let (mut program, mut last_line) = (self.launcher.spawn()?, None);
        program.add_noise = noise;
        let Err(ending) = program.greet(&mut last_line)? else {
            return Ok(program);
        };
        let why = ending.why.unwrap_or_default();
        Err(match last_line {
            Some(line) => CheckFailure::Fault(format!("it said {line} but not umiok, and {why}")),
            None => CheckFailure::of(&program, why, self.startup()),
        })
    }

    /// Plays the first `turns` turns of each of `games`.
    fn session(
        &self,
        mut program: Program,
        turns: usize,
        games: &[(Settings, Option<Cell>)],
    ) -> Result<(), CheckFailure> {
        for (number, &game) in (1..).zip(games) {
            let mut referee = referee_of(game, number)?;
            let (size, rules) = (game.0.size(), game.0.rules());
            let place = format!("in game {number}, on {size} under {rules} rules, ");
            let unready = program.announce(&mut referee, number)?;
            judge(&program, unready, self.startup(), &place)?;
            let (mut ending, mut turns_left) = (referee.ending(), turns);
            while ending.is_none() && turns_left > 0 {
                ending = program.take_turn(&mut referee, self.limits)?;
                turns_left -= 1;
            }
            let outcome = ending.as_ref().map(|ending| ending.outcome);
            program.end_game(outcome == Some(Outcome::Won));
            judge(&program, ending, self.movetime(), &place)?;
        }
        expect_silence(program)
    }
}

/// Fails if `ending`, which came at `place` and under `limit`, is a fault.
fn judge(
    program: &Program,
    ending: Option<Ending>,
    limit: TimeLimit,
    place: &str,
) -> Result<(), CheckFailure> {
    match ending.and_then(|ending| ending.why) {
        Some(why) => Err(CheckFailure::of(program, format!("{place}{why}"), limit)),
        None => Ok(()),
    }
}

fn referee_of(
    (settings, start): (Settings, Option<Cell>),
    number: u64,
) -> Result<Referee, CheckFailure> {
    let deal = Deal::seeded(settings, Seed::new(number), start);
    let deal = deal.map_err(|error| CheckFailure::Fault(error.to_string()))?;
    Ok(Referee::new(&deal, false))
}

fn trial(
    rows: u32,
    cols: u32,
    mines: u32,
    rules: Rules,
    start: Option<Cell>,
) -> (Settings, Option<Cell>) {
    let settings = Size::new(rows, cols).map(|size| Settings::new(size, Some(mines), rules));
    (
        settings
            .ok()
            .and_then(Result::ok)
            .expect("the trial games are allowed"),
        start,
    )
}

fn beginner() -> (Settings, Option<Cell>) {
    trial(9, 9, 10, Rules::Classic, None)
}

fn expect_silence(mut program: Program) -> Result<(), CheckFailure> {
    program.process.start_clock(HUSH);
    let unasked = program.process.receive(spoken);
    program.dismiss();
    unasked.map_or(Ok(()), |line| {
        Err(CheckFailure::Fault(format!(
            "it sent {line} without being asked"
        )))
    })
}

fn expect_exit(mut program: Program, after: &str) -> Result<(), CheckFailure> {
    match program.process.end(TIME_TO_QUIT) {
        Some(_) => Ok(()),
        None => Err(CheckFailure::Fault(format!(
            "it was still running {} ms after {after}",
            TIME_TO_QUIT.as_millis()
        ))),
    }
}
