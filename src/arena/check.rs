//! Tries a bot on the parts of UMI that bots get wrong, and says what to fix.

use std::time::{Duration, Instant};

use super::deal::Deal;
use super::process::{Silence, Supervisor};
use super::program::{Launcher, Program, TIME_TO_QUIT};
use super::referee::Referee;
use super::text::quote;
use super::{ArenaError, CommandLine, Interrupt, Outcome};
use crate::protocol::umi::{BotReply, NewGame, Request};
use crate::{Cell, Rules, Seed, Settings, Size};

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
    pub failure: Option<(String, &'static str)>,
}

type Check = fn(&Examiner) -> Result<(), CheckFailure>;

/// Each check with its name and its remedy. The first two stop the others if they fail.
const CHECKS: [(&str, Check, &str); 9] = [
    (
        "handshake",
        Examiner::handshake,
        "answer the line `umi 1` with the line `umiok`, and flush it",
    ),
    (
        "flushing",
        Examiner::flushing,
        "answer each `go` at once with one line, such as `step 1 1`, and flush it",
    ),
    (
        "games in a row",
        Examiner::games_in_a_row,
        "keep running after `gameover`, and move only on hidden cells of the latest position",
    ),
    (
        "unknown lines",
        Examiner::unknown_lines,
        "compare a line's whole first word, and skip empty and unknown lines in silence",
    ),
    (
        "extra words",
        Examiner::extra_words,
        "take the words that you need from the start of a line, and ignore the rest",
    ),
    (
        "odd sizes",
        Examiner::odd_sizes,
        "give the row first, count from 1, and allow 1 to 255 rows and columns: a line can be over 65,000 bytes long",
    ),
    (
        "other rules",
        Examiner::other_rules,
        "allow any name of rules, and a first position on which cells are open already",
    ),
    ("quit", Examiner::quit, "exit on the line `quit`"),
    (
        "end of input",
        Examiner::end_of_input,
        "exit when standard input ends",
    ),
];

/// Runs every check on a fresh process of `command`, and shows `report` each finding.
pub fn check_bot<E: From<ArenaError>>(
    command: CommandLine,
    [startup, movetime]: [Duration; 2],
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
    launcher.check_support()?;
    let examiner = Examiner { launcher, movetime };
    for (earlier, (check, run, remedy)) in CHECKS.into_iter().enumerate() {
        let failure = match run(&examiner) {
            _ if interrupt.signal().is_some() => return Err(ArenaError::Stopped.into()),
            Ok(()) => None,
            Err(CheckFailure(what)) => Some((what, remedy)),
        };
        let is_hopeless = failure.is_some() && earlier < 2;
        report(Finding { check, failure })?;
        if is_hopeless {
            break;
        }
    }
    Ok(())
}

/// What the bot did wrong.
struct CheckFailure(String);

impl From<ArenaError> for CheckFailure {
    fn from(error: ArenaError) -> Self {
        Self(error.to_string())
    }
}

/// What is added to the arena's lines.
#[derive(Clone, Copy, PartialEq)]
enum Noise {
    None,
    UnknownLines,
    ExtraWords,
}

struct Examiner {
    launcher: Launcher,
    movetime: Duration,
}

impl Examiner {
    fn handshake(&self) -> Result<(), CheckFailure> {
        self.greet(Noise::None).map(Program::dismiss)
    }

    fn flushing(&self) -> Result<(), CheckFailure> {
        self.session(Noise::None, 1, &[beginner()])
    }

    fn games_in_a_row(&self) -> Result<(), CheckFailure> {
        self.session(Noise::None, TURNS, &[beginner(), beginner(), beginner()])
    }

    fn unknown_lines(&self) -> Result<(), CheckFailure> {
        self.session(Noise::UnknownLines, 2, &[beginner()])
    }

    fn extra_words(&self) -> Result<(), CheckFailure> {
        self.session(Noise::ExtraWords, 2, &[beginner()])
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
        self.session(Noise::None, TURNS, &games)
    }

    fn other_rules(&self) -> Result<(), CheckFailure> {
        let start = Some(Cell::new(1, 1));
        let games = [
            (Rules::Kata, None),
            (Rules::Modern, None),
            (Rules::NoGuess, start),
        ];
        self.session(
            Noise::None,
            TURNS,
            &games.map(|(rules, start)| trial(10, 10, 20, rules, start)),
        )
    }

    fn quit(&self) -> Result<(), CheckFailure> {
        let mut program = self.greet(Noise::None)?;
        program.send(&[Request::Quit]);
        expect_exit(program, "quit")
    }

    fn end_of_input(&self) -> Result<(), CheckFailure> {
        let mut program = self.greet(Noise::None)?;
        program.process.close_input();
        expect_exit(program, "its input ended")
    }

    fn greet(&self, noise: Noise) -> Result<Program, CheckFailure> {
        let (mut program, mut last_line) = (self.launcher.spawn()?, None);
        say(&mut program, noise, Request::Umi);
        let Err(silence) = program.await_umiok(self.launcher.startup, &mut last_line) else {
            return Ok(program);
        };
        let heard = last_line
            .map(|line| format!("it said {line} but not umiok, and "))
            .unwrap_or_default();
        Err(CheckFailure(
            heard + &diagnose(&mut program, silence, self.launcher.startup)?,
        ))
    }

    /// Plays the first `turns` turns of each of `games` with one process.
    fn session(
        &self,
        noise: Noise,
        turns: usize,
        games: &[(Settings, Option<Cell>)],
    ) -> Result<(), CheckFailure> {
        let mut program = self.greet(noise)?;
        for (number, &(settings, start)) in (1..).zip(games) {
            let deal = Deal::seeded(settings, Seed::new(number), start);
            let mut referee = Referee::new(
                &deal.map_err(|error| CheckFailure(error.to_string()))?,
                false,
            );
            self.play(&mut program, noise, &mut referee, number, turns)
                .map_err(|CheckFailure(what)| {
                    CheckFailure(format!(
                        "in game {number}, on {} under {} rules, {what}",
                        settings.size(),
                        settings.rules()
                    ))
                })?;
        }
        let unasked = program.process.receive(Instant::now() + HUSH, spoken);
        program.dismiss();
        unasked.map_or(Ok(()), |line| {
            Err(CheckFailure(format!("it sent {line} without being asked")))
        })
    }

    fn play(
        &self,
        program: &mut Program,
        noise: Noise,
        referee: &mut Referee,
        number: u64,
        turns: usize,
    ) -> Result<(), CheckFailure> {
        say(
            program,
            noise,
            Request::NewGame(NewGame::of(referee.game(), number)),
        );
        let (mut ending, mut turns_left) = (referee.ending(), turns);
        while ending.is_none() && turns_left > 0 {
            say(program, noise, Request::Position(referee.game().position()));
            say(program, noise, Request::Go(self.movetime));
            ending = match program
                .process
                .receive(Instant::now() + self.movetime, |line| referee.hear(line))
            {
                Ok(ending) => ending,
                Err(silence) => {
                    return Err(CheckFailure(diagnose(program, silence, self.movetime)?));
                }
            };
            turns_left -= 1;
        }
        let won = ending
            .as_ref()
            .is_some_and(|ending| ending.outcome == Outcome::Won);
        say(program, noise, Request::GameOver { won });
        ending
            .and_then(|ending| ending.why)
            .map_or(Ok(()), |why| Err(CheckFailure(why)))
    }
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

fn say(program: &mut Program, noise: Noise, request: Request<'_>) {
    program.process.send(|lines| {
        request.write(lines);
        match noise {
            Noise::None => {}
            Noise::UnknownLines => lines.extend(UNKNOWN_LINES),
            Noise::ExtraWords => {
                lines.pop();
                lines.extend(b" future 42\n");
            }
        }
    });
}

/// `line` in quotes, unless a bot may send it at any time.
fn spoken(line: &[u8]) -> Option<String> {
    (BotReply::read(line) != BotReply::Aside).then(|| quote(line))
}

/// Says why a bot was silent. An answer that comes once its input ends was stuck in a buffer.
fn diagnose(
    program: &mut Program,
    silence: Silence,
    limit: Duration,
) -> Result<String, ArenaError> {
    if silence == Silence::Late && program.process.unfinished().is_empty() {
        program.process.close_input();
        if let Ok(line) = program
            .process
            .receive(Instant::now() + TIME_TO_QUIT, spoken)
        {
            return Ok(format!(
                "it sent {line} only after {} ms, when its input was closed: unless it is that slow, \
                 it does not flush its output, or it waits for its input buffer to fill \
                 (Debian's awk needs -W interactive)",
                limit.as_millis()
            ));
        }
    }
    Ok(program
        .explain(silence, &format!("{} ms", limit.as_millis()))?
        .why
        .unwrap_or_default())
}

fn expect_exit(mut program: Program, after: &str) -> Result<(), CheckFailure> {
    match program.process.end(TIME_TO_QUIT) {
        Some(_) => Ok(()),
        None => Err(CheckFailure(format!(
            "it was still running {} ms after {after}",
            TIME_TO_QUIT.as_millis()
        ))),
    }
}
