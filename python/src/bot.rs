//! Python functions as a UMI bot, behind `demine.run_bot`.

use std::io::BufWriter;
use std::time::Duration;

use demine_core::solver::View;
use demine_protocol::umi::{self, UmiAnswer, UmiBot};
use pyo3::prelude::*;

use crate::moves::read_moves;
use crate::position::PyPosition;
use crate::streams::{FileSink, FileSource};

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

    fn answer(&mut self, view: View, _movetime: Option<Duration>) -> PyResult<UmiAnswer> {
        let chosen = self.choose.call1((PyPosition(view.into()),))?;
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
