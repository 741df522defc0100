//! Python functions as a UMI bot, behind `demine.run_bot`.

use std::cell::Cell;
use std::io::BufWriter;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use demine_core::Move;
use demine_core::solver::View;
use demine_protocol::umi::{self, UmiAnswer, UmiBot};
use pyo3::prelude::*;

use crate::moves::read_moves;
use crate::position::PyPosition;
use crate::streams::{FileSink, FileSource};

thread_local! {
/// When the answer that the bot is working on is due.
static DUE: Cell<Option<Instant>> = const { Cell::new(None) };
}

/// The same for the threads that the bot of `run_bot` starts. A process has one standard input, and so one such bot.
static DUE_IN_CONVERSATION: Mutex<Option<Instant>> = Mutex::new(None);

/// In a function that `run_bot` or `arena` has called, the seconds left of the arena's movetime. Otherwise None.
#[pyfunction]
pub fn time_left() -> Option<f64> {
    let due = DUE.get().or(*DUE_IN_CONVERSATION.lock().ok()?)?;
    Some(due.saturating_duration_since(Instant::now()).as_secs_f64())
}

fn set_due(due: Option<Instant>) {
    let _ = DUE_IN_CONVERSATION.lock().map(|mut own| *own = due);
}

/// What `choose` gives for `view`, with `movetime` on its clock.
pub fn ask<'py>(
    choose: &Bound<'py, PyAny>,
    view: View,
    movetime: Option<Duration>,
) -> PyResult<Bound<'py, PyAny>> {
    DUE.set(movetime.and_then(|time| Instant::now().checked_add(time)));
    let chosen = choose.call1((PyPosition(view.into()),));
    DUE.set(None);
    chosen
}

/// The moves that such an answer names.
pub fn moves_of(chosen: &Bound<'_, PyAny>, view: View) -> PyResult<Vec<Move>> {
    match chosen.is_none() {
        true => Ok(Vec::new()),
        false => read_moves(chosen, view.position().size()),
    }
}

/// Answers an arena on two binary file objects, until `quit` or the end of the input.
#[pyfunction]
pub fn converse<'py>(
    choose: Bound<'py, PyAny>,
    name: String,
    on_new_game: Option<Bound<'py, PyAny>>,
    on_game_over: Option<Bound<'py, PyAny>>,
    requests: &Bound<'py, PyAny>,
    answers: Bound<'py, PyAny>,
) -> PyResult<()> {
    let mut bot = FunctionBot {
        choose,
        name,
        on_new_game,
        on_game_over,
    };
    umi::converse(
        &mut bot,
        FileSource::new(requests)?,
        BufWriter::new(FileSink(answers)),
    )
}

struct FunctionBot<'py> {
    choose: Bound<'py, PyAny>,
    name: String,
    on_new_game: Option<Bound<'py, PyAny>>,
    on_game_over: Option<Bound<'py, PyAny>>,
}

impl UmiBot for FunctionBot<'_> {
    type Error = PyErr;

    fn name(&self) -> String {
        self.name.clone()
    }

    fn answer(&mut self, view: View, movetime: Option<Duration>) -> PyResult<UmiAnswer> {
        set_due(movetime.and_then(|time| Instant::now().checked_add(time)));
        let chosen = ask(&self.choose, view, movetime);
        set_due(None);
        let moves = moves_of(&chosen?, view)?;
        Ok(match moves.is_empty() {
            true => UmiAnswer::resign("the function returned no move"),
            false => UmiAnswer::Moves(moves),
        })
    }

    fn works_between_games(&self) -> bool {
        self.on_new_game.is_some() || self.on_game_over.is_some()
    }

    fn begin_game(&mut self, number: u64) -> PyResult<()> {
        let mut hook = self.on_new_game.iter();
        hook.try_for_each(|hook| hook.call1((number,)).map(drop))
    }

    fn end_game(&mut self, is_won: bool) -> PyResult<()> {
        let mut hook = self.on_game_over.iter();
        hook.try_for_each(|hook| hook.call1((is_won,)).map(drop))
    }
}
