//! Matches, exams and logs, behind `demine.arena`, `demine.report` and `demine.read_log`. Their results are JSON.

use std::fs::File;
use std::io::{self, BufReader};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use demine_arena::{
    ArenaError, Boards, Bot, DEFAULT_STARTUP, Fumble, Function, Games, Interrupt, KeepMoves,
    Leaderboard, LogPlan, MAX_GAMES, Match, MatchProgress, MatchResults, Plan, Shard, Spool,
    records_that_count,
};
use demine_core::solver::View;
use demine_core::workers::MAX_JOBS;
use pyo3::exceptions::{PyFileExistsError, PyTypeError, PyValueError};
use pyo3::prelude::*;

use crate::arguments::{Dealing, seed_or_random};
use crate::bot::{ask, moves_of};
use crate::callbacks::callback;
use crate::coach::PyProblem;
use crate::errors::{malformed, warn};

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct PlanArguments {
    games: Option<i64>,
    jobs: i64,
    movetime: Option<f64>,
    review: bool,
    log: Option<PathBuf>,
    resume: bool,
    redo_faults: bool,
}

/// Plays the match, and gives its summary. Ctrl-C ends it at once, and its log keeps what was played.
#[pyfunction]
pub fn play_match(
    py: Python<'_>,
    bots: Vec<(Bound<'_, PyAny>, Option<String>)>,
    boards: &Bound<'_, PyAny>,
    plan: PlanArguments,
) -> PyResult<String> {
    let bots = bots
        .into_iter()
        .map(|(given, name)| Ok((bot(given)?, name)));
    let (plan, boards) = (
        plan.for_bots(bots.collect::<PyResult<_>>()?)?,
        read_boards(boards)?,
    );
    let (interrupt, mut raised) = (Interrupt::default(), None);
    let watch = |progress: MatchProgress| {
        let faults = progress
            .faults
            .iter()
            .map(|(name, fault)| format!("{name}, {fault}"));
        if let Some(Err(error)) =
            Python::try_attach(|py| py.check_signals().and_then(|()| warn(py, faults)))
        {
            interrupt.raise();
            raised.get_or_insert(error);
        }
    };
    let ran = py.detach(|| Match::prepare(plan, boards)?.run(&interrupt, watch));
    match (raised, ran) {
        (Some(error), _) => Err(error),
        (_, Err(error) | Ok((_, Some(error)))) => Err(exception(error)),
        (_, Ok((summary, None))) => Ok(json(&summary)),
    }
}

/// The summary of logs, or their leaderboard.
#[pyfunction]
pub fn report(
    py: Python<'_>,
    logs: Vec<PathBuf>,
    review_jobs: Option<usize>,
    leaderboard: bool,
) -> PyResult<String> {
    let (mut board, mut results) = (
        Leaderboard::new(review_jobs),
        MatchResults::new(review_jobs.filter(|_| !leaderboard)).map_err(exception)?,
    );
    for path in &logs {
        let log = open(path)?;
        py.detach(|| {
            if leaderboard {
                board.read(path, log)
            } else {
                results.read(path, log)
            }
        })
        .map_err(exception)?;
    }
    py.detach(|| match leaderboard {
        true => board.standings().map(|standings| json(&standings)),
        false => results.summary().map(|summary| json(&summary)),
    })
    .map_err(exception)
}

#[pyfunction]
pub fn log_records(py: Python<'_>, log: PathBuf) -> PyResult<String> {
    let source = open(&log)?;
    py.detach(|| records_that_count(&log, source))
        .map_err(exception)
}

impl PlanArguments {
    fn for_bots(self, bots: Vec<(Bot, Option<String>)>) -> PyResult<Plan> {
        let within = |name, value: i64, most: u64| match u64::try_from(value) {
            Ok(value) if (1..=most).contains(&value) => Ok(value),
            _ => Err(PyValueError::new_err(format!(
                "{name} is 1 to {most}, not {value}"
            ))),
        };
        let movetime = |seconds: f64| {
            within(
                "the movetime in milliseconds",
                (1e3 * seconds).round() as i64,
                86_400_000,
            )
            .map(Duration::from_millis)
        };
        let Self {
            resume,
            redo_faults,
            ..
        } = self;
        if (resume && self.log.is_none()) || (redo_faults && !resume) {
            return Err(PyValueError::new_err(
                "resume needs a log, and redo_faults needs resume",
            ));
        }
        Ok(Plan {
            bots,
            games: Games::Match(
                self.games
                    .map(|games| within("games", games, MAX_GAMES))
                    .transpose()?,
                Shard::WHOLE,
            ),
            jobs: within("jobs", self.jobs, MAX_JOBS)? as usize,
            movetime: self.movetime.map(movetime).transpose()?,
            retries: 0,
            startup: DEFAULT_STARTUP,
            sprt: None,
            review: self.review,
            log: self.log.map(|path| LogPlan {
                path,
                resume,
                redo_faults,
                keep_moves: KeepMoves::All,
                keep_info: false,
            }),
            trace: false,
        })
    }
}

fn bot(given: Bound<'_, PyAny>) -> PyResult<Bot> {
    if let Ok(command) = given.extract::<&str>() {
        return command.parse().map_err(PyValueError::new_err);
    }
    if !given.is_callable() {
        return Err(PyTypeError::new_err(format!(
            "a bot is a function or a command, not {}",
            given.repr()?
        )));
    }
    let choose = given.unbind();
    Ok(Bot::Function(Function(Arc::new(
        move |view: View, movetime| {
            let answer = |py: Python<'_>| {
                let chosen = ask(choose.bind(py), view, movetime)
                    .map_err(|error| Fumble::Crash(with_its_place(py, &error)))?;
                moves_of(&chosen, view)
                    .map_err(|error| Fumble::Illegal(error.value(py).to_string()))
            };
            Python::try_attach(|py| callback(py, || answer(py))).unwrap_or(Ok(Vec::new()))
        },
    ))))
}

/// An exception, and the innermost line of its traceback.
fn with_its_place(py: Python<'_>, error: &PyErr) -> String {
    let traceback = error
        .traceback(py)
        .and_then(|traceback| traceback.format().ok())
        .unwrap_or_default();
    let place = traceback
        .lines()
        .map(str::trim)
        .rfind(|line| line.starts_with("File "));
    let words: String = error.to_string().chars().take(1000).collect();
    format!(
        "it raised {words}{}",
        place.map(|place| format!(" ({place})")).unwrap_or_default()
    )
}

fn read_boards(given: &Bound<'_, PyAny>) -> PyResult<Boards> {
    if let Ok(problems) = given.extract::<Vec<PyRef<'_, PyProblem>>>() {
        return Spool::of_problems(problems.iter().map(|problem| Ok(problem.0.clone())))
            .map(Boards::Problems)
            .map_err(exception);
    }
    let (dealing, seed): (Dealing, Option<Bound<'_, PyAny>>) = given.extract()?;
    Ok(Boards::Dealt {
        settings: dealing.settings()?,
        seed: seed_or_random(given.py(), seed.as_ref())?,
        is_drawn: seed.is_none(),
        start: None,
    })
}

fn open(path: &Path) -> io::Result<BufReader<File>> {
    let named =
        |cause: io::Error| io::Error::new(cause.kind(), format!("{}: {cause}", path.display()));
    File::open(path).map(BufReader::new).map_err(named)
}

fn json(value: &impl serde::Serialize) -> String {
    serde_json::to_string(value).expect("the keys are names")
}

fn exception(error: ArenaError) -> PyErr {
    match &error {
        ArenaError::System { cause, .. } => io::Error::new(cause.kind(), error.to_string()).into(),
        ArenaError::LogExists(_) => {
            PyFileExistsError::new_err(format!("{error}; pass resume=True to go on with it"))
        }
        ArenaError::Log { .. } => malformed(error),
        _ => PyValueError::new_err(error.to_string()),
    }
}
