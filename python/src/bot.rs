//! Python functions as a UMI bot, behind `demine.run_bot`.

use std::io::BufWriter;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use demine_core::solver::View;
use demine_protocol::umi::{self, UmiAnswer, UmiBot};
use pyo3::prelude::*;

use crate::moves::read_moves;
use crate::position::PyPosition;
use crate::streams::{FileSink, FileSource};

/// When the answer that the bot is working on is due. A process has one standard input, and so one bot.
static DUE: Mutex<Option<Instant>> = Mutex::new(None);

/// In a function that `run_bot` has called, the seconds left of the arena's movetime. Otherwise None.
#[pyfunction]
pub fn time_left() -> Option<f64> {
    let due = (*DUE.lock().ok()?)?;
    Some(due.saturating_duration_since(Instant::now()).as_secs_f64())
}

fn set_due(due: Option<Instant>) {
    let _ = DUE.lock().map(|mut own| *own = due);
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
        let chosen = self.choose.call1((PyPosition(view.into()),));
        set_due(None);
        let chosen = chosen?;
        let moves = match chosen.is_none() {
            true => Vec::new(),
            false => read_moves(&chosen, view.position().size())?,
        };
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
