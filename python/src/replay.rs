//! `demine.Replay`.

use demine_core::coach::Pace;
use demine_core::problems::Problem;
use demine_core::replay::{Replay, ReplayFormat};
use demine_core::review::Reviewer;
use demine_core::{Board, Setup};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyTuple, PyType};

use crate::arguments::{self, count, named};
use crate::arrays::vector;
use crate::board::PyBoard;
use crate::coach::PyProblem;
use crate::errors::{malformed, unread};
use crate::game::PyGame;
use crate::interrupts::long_call;
use crate::position::PyPosition;
use crate::records::{Record, each, of_keys, of_move, of_step, record};
use crate::streams::FileSource;

/// A game as a ranked player's program recorded it, from the bytes of an AVF, RMV, EVF, MVF or RAWVF file.
///
/// `read_replay` takes a path.
#[pyclass(name = "Replay", module = "demine", frozen)]
pub struct PyReplay {
    pub replay: Replay,
    /// The file itself, for a pickle: no format that can be written holds all that the others do.
    content: Vec<u8>,
}

/// The content of a file object, of which no more is read than a replay or a set may have.
#[pyfunction]
pub fn replay_content(file: &Bound<'_, PyAny>) -> PyResult<Vec<u8>> {
    Ok(Replay::bytes_of(FileSource::new(file)?)?)
}

/// The content of each game in it, and why the set ends early if it does.
#[pyfunction]
pub fn split_replays(content: &[u8]) -> (Vec<&[u8]>, Option<String>) {
    let games = Replay::games_in(content);
    let fault = games
        .iter()
        .find_map(|game| Some(game.as_ref().err()?.to_string()));
    (games.into_iter().flatten().collect(), fault)
}

#[pymethods]
impl PyReplay {
    #[new]
    fn new(py: Python<'_>, content: &[u8]) -> PyResult<Self> {
        Ok(Self {
            replay: long_call(py, || Replay::from_bytes(content))?.map_err(unread)?,
            content: content.to_vec(),
        })
    }

    /// The player's name, as the file has it: it may hold control characters.
    #[getter]
    fn player(&self) -> String {
        self.replay.player()
    }

    /// The program that recorded it.
    #[getter]
    fn program(&self) -> String {
        self.replay.program()
    }

    /// "avf", "rmv", "evf", "mvf" or "rawvf".
    #[getter]
    fn format(&self) -> &'static str {
        self.replay.format().map_or("", ReplayFormat::name)
    }

    /// The kind of game: "standard", or another such as "known_board" or "cheat".
    #[getter]
    fn mode(&self) -> &'static str {
        self.replay.mode().name()
    }

    /// "won", "lost", or "playing" if the recording just ends.
    #[getter]
    fn status(&self) -> &'static str {
        self.replay.status().name()
    }

    /// The moves that changed the board.
    #[getter]
    fn moves<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        each(
            py,
            self.replay.moves().iter().map(|timed| timed.chosen),
            of_move,
        )
    }

    /// A new float64 array of the seconds from the first step to each of those.
    #[getter]
    fn times<'py>(&self, py: Python<'py>) -> Bound<'py, PyAny> {
        let moves = self.replay.moves().iter();
        vector(py, moves.map(|timed| timed.time.as_secs_f64()).collect())
    }

    /// Where the mines were, as a Board.
    fn board(&self) -> PyBoard {
        PyBoard(Board::new(self.replay.layout().clone()))
    }

    /// The Position after `moves_made` moves, and so before `moves[moves_made]`.
    fn position_after(&self, moves_made: i64) -> PyResult<PyPosition> {
        let mut playback = self.replay.playback();
        playback.seek(count("moves_made", moves_made)? as usize);
        let mines = self.replay.layout().mines();
        Ok(PyPosition(Setup::new(
            playback.position().clone(),
            Some(mines),
        )))
    }

    /// A Game that goes on from there, with this replay's own mines.
    fn game_after(&self, moves_made: i64) -> PyResult<PyGame> {
        let made = (count("moves_made", moves_made)? as usize).min(self.replay.moves().len());
        Ok(PyGame(
            self.replay
                .game_before(made + 1)
                .expect("the end is a position too"),
        ))
    }

    /// The figures by which ranked players measure a game.
    fn stats<'py>(&self, py: Python<'py>) -> Record<'py> {
        of_keys(
            py,
            "ReplayStats",
            &long_call(py, || self.replay.statistics())?,
        )
    }

    /// A sentence for each figure of the file's header that its events do not bear out.
    fn mismatches(&self, py: Python<'_>) -> PyResult<Vec<String>> {
        long_call(py, || {
            self.replay
                .mismatches()
                .iter()
                .map(ToString::to_string)
                .collect()
        })
    }

    /// Each step's risk, cost and verdict, with `budget` times a few seconds of work for them all.
    #[pyo3(signature = (*, budget=1))]
    fn review<'py>(&self, py: Python<'py>, budget: i64) -> Record<'py> {
        let budget = arguments::budget(budget)?;
        let review = long_call(py, || self.replay.review(&mut Reviewer::new(budget)))?;
        let step = |index| {
            review
                .step_of(index)
                .map(|step| of_step(py, review.review(), step))
                .transpose()
        };
        let moves: PyResult<Vec<_>> = (0..self.replay.moves().len()).map(step).collect();
        record!(
            py,
            ReplayReview {
                moves: PyTuple::new(py, moves?)?,
                mistakes: PyTuple::new(py, review.mistakes())?,
                avoidable_loss: review.was_loss_avoidable(),
                loss: review.review().loss().map(|loss| loss.name()),
                pace: of_keys(py, "Pace", &Pace::of(&self.replay, &review))?,
            }
        )
    }

    /// A Problem of each mistake and each long pause.
    fn problems(&self, py: Python<'_>) -> PyResult<Vec<PyProblem>> {
        let problems = long_call(py, || {
            Problem::of_replay(&self.replay, &self.replay.review(&mut Reviewer::default()))
        })?;
        Ok(problems.into_iter().map(PyProblem).collect())
    }

    /// The content of a file in the `format` "evf" or "rawvf".
    fn to_bytes(&self, py: Python<'_>, format: &str) -> PyResult<Vec<u8>> {
        let (format, mut bytes) = (named(format)?, Vec::new());
        long_call(py, || self.replay.write(&mut bytes, format))?.map_err(malformed)?;
        Ok(bytes)
    }

    fn __repr__(&self) -> String {
        let (layout, moves) = (self.replay.layout(), self.replay.moves().len());
        let (size, mines, status) = (layout.size(), layout.mines(), self.status());
        format!("<Replay {size}, mines: {mines}, moves: {moves}, {status}>")
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, (Bound<'py, PyBytes>,)) {
        (py.get_type::<Self>(), (PyBytes::new(py, &self.content),))
    }
}
