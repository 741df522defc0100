//! `demine.Game`.

use demine_core::drawing::write_board;
use demine_core::review::Reviewer;
use demine_core::{Cell, Error, Game, Move, Seed, Status};
use pyo3::prelude::*;
use pyo3::types::{PyTuple, PyType};

use crate::arguments::{self, Dealing, Pair, named, pair, seed_or_random};
use crate::board::PyBoard;
use crate::callbacks::callback;
use crate::errors::OrRaise;
use crate::interrupts::long_call;
use crate::moves::read_moves;
use crate::player::with_player;
use crate::position::PyPosition;
use crate::records::{Record, each, of_hint, of_keys, of_move, of_step, record};
use crate::streams::written;

/// "playing", "won" or "lost", unless the move was refused.
type NewStatus = PyResult<&'static str>;

/// One game of Minesweeper. A cell is a row and a column, counted from 1.
///
/// A `preset` stands for `rows`, `cols` and `mines`, and a `difficulty` makes it a puzzle. The rules are then the difficulty's
/// own or "modern", and otherwise "classic", unless others are named.
///
/// `rules` is "kata", "classic", "modern", "noguess", "forgiving" or "strict". The same settings, seed and first step give the
/// same layout as everywhere else in demine; without a seed, one is drawn. Only "kata" takes None for
/// `mines`, and draws their number. Each move returns the status, and `str` gives the board.
#[pyclass(name = "Game", module = "demine")]
pub struct PyGame(pub Game);

impl PyGame {
    fn make(&mut self, py: Python<'_>, verb: fn(Cell) -> Move, cell: (i64, i64)) -> NewStatus {
        let chosen = verb(arguments::cell(self.0.size(), cell)?);
        // Only a step that lays the mines can take long.
        let may_search = self.0.layout().is_err() || self.0.rules().forgives_forced_guesses();
        status_name(match may_search {
            true => long_call(py, || self.0.play(chosen))?,
            false => self.0.play(chosen),
        })
    }

    fn summary(&self) -> String {
        let game = &self.0;
        format!(
            "{}, mines: {}, {}, {}",
            game.size(),
            game.mines(),
            game.rules(),
            game.status()
        )
    }
}

fn status_name(outcome: Result<Status, Error>) -> NewStatus {
    outcome.map(Status::name).or_raise()
}

#[pymethods]
impl PyGame {
    #[new]
    #[pyo3(signature = (rows=None, cols=None, mines=None, rules=None, seed=None, *, preset=None, difficulty=None))]
    #[expect(clippy::too_many_arguments, reason = "they are keywords in Python")]
    fn new(
        py: Python<'_>,
        rows: Option<i64>,
        cols: Option<i64>,
        mines: Option<i64>,
        rules: Option<String>,
        seed: Option<&Bound<'_, PyAny>>,
        preset: Option<String>,
        difficulty: Option<String>,
    ) -> PyResult<Self> {
        let settings = Dealing(rows, cols, mines, rules, preset, difficulty).settings()?;
        Ok(Self(Game::new(settings, seed_or_random(py, seed)?)))
    }

    /// A game on a Board, or on the text or array of one. A start cell is stepped on at once.
    #[classmethod]
    #[pyo3(signature = (board, rules="classic"))]
    fn load(_class: &Bound<'_, PyType>, board: &Bound<'_, PyAny>, rules: &str) -> PyResult<Self> {
        Ok(Self(Game::load(
            PyBoard::new(board, None)?.0,
            named(rules)?,
        )))
    }

    /// A game that begins at a position, on a layout that is drawn from those that fit, each equally likely.
    ///
    /// `position` and `mines` are as for a Position. Undo stops there, and a restart goes back there.
    #[classmethod]
    #[pyo3(signature = (position, mines=None, rules="classic", seed=None))]
    fn from_position(
        class: &Bound<'_, PyType>,
        position: &Bound<'_, PyAny>,
        mines: Option<i64>,
        rules: &str,
        seed: Option<&Bound<'_, PyAny>>,
    ) -> PyResult<Self> {
        let (position, seed) = (
            PyPosition::of(position, mines, Some(rules))?,
            seed_or_random(class.py(), seed)?,
        );
        let view = position.view()?;
        long_call(class.py(), || Game::from_position(view, seed))?
            .or_raise()
            .map(Self)
    }

    /// The game that `save` wrote, here or in any other of demine's interfaces.
    #[classmethod]
    fn restore(class: &Bound<'_, PyType>, saved: &str) -> PyResult<Self> {
        long_call(class.py(), || Game::restore(saved))?
            .or_raise()
            .map(Self)
    }

    /// The whole game with its history, as one word.
    fn save(&self) -> String {
        self.0.save()
    }

    /// Opens a hidden cell and, if it is a zero, the whole area around it.
    fn step(&mut self, py: Python<'_>, row: i64, col: i64) -> NewStatus {
        self.make(py, Move::Step, (row, col))
    }

    /// Flags a hidden cell.
    fn flag(&mut self, py: Python<'_>, row: i64, col: i64) -> NewStatus {
        self.make(py, Move::Flag, (row, col))
    }

    /// Takes a flag away.
    fn unflag(&mut self, py: Python<'_>, row: i64, col: i64) -> NewStatus {
        self.make(py, Move::Unflag, (row, col))
    }

    /// Steps on the other hidden neighbours of a number that has that many flags around it.
    fn chord(&mut self, py: Python<'_>, row: i64, col: i64) -> NewStatus {
        self.make(py, Move::Chord, (row, col))
    }

    /// Checks all of `moves`, then makes them until the game ends.
    ///
    /// They are a (row, col) to step on, text such as "flag 1 2; step 3 4", a Move, a Hint, a Best, a
    /// Candidate, or an iterable of these.
    fn play(this: &Bound<'_, Self>, moves: &Bound<'_, PyAny>) -> NewStatus {
        // A generator of moves may look at the game, so that is not borrowed meanwhile.
        let size = this.try_borrow()?.0.size();
        let moves = callback(this.py(), || read_moves(moves, size))?;
        let game = &mut this.try_borrow_mut()?.0;
        status_name(long_call(this.py(), || game.play_all(&moves))?)
    }

    /// Takes back the latest move that changed the board, even one that ended the game.
    fn undo(&mut self) -> NewStatus {
        status_name(self.0.undo())
    }

    /// Makes the move again that was taken back last, unless another came between.
    fn redo(&mut self) -> NewStatus {
        status_name(self.0.redo())
    }

    /// Starts the same layout from its beginning, wherever the next first step goes.
    fn restart(&mut self) -> &'static str {
        self.0.restart();
        self.status()
    }

    /// Tells the player that a cell is a mine, as a game with lives does when one is lost.
    ///
    /// Hints, analyses and reviews then take it as a fact, through undos and saves but not after a restart.
    fn reveal_mine(&mut self, row: i64, col: i64) -> PyResult<()> {
        self.0
            .reveal_mine(arguments::cell(self.0.size(), (row, col))?)
            .or_raise()
    }

    /// The safe step with the shortest proof, or else the player's guess. Nothing is played.
    #[pyo3(signature = (level="strong"))]
    fn hint<'py>(&self, py: Python<'py>, level: &str) -> Record<'py> {
        let hint = with_player(py, named(level)?, |player| self.0.hint(player))?;
        of_hint(py, &hint.or_raise()?)
    }

    /// Lets the built-in player step until the game ends.
    #[pyo3(signature = (level="strong"))]
    fn play_out(&mut self, py: Python<'_>, level: &str) -> NewStatus {
        status_name(with_player(py, named(level)?, |player| {
            self.0.play_out(player)
        })?)
    }

    /// Each step's risk, cost and verdict, with `budget` times a few seconds of work for them all.
    #[pyo3(signature = (*, budget=1))]
    fn review<'py>(&self, py: Python<'py>, budget: i64) -> Record<'py> {
        let budget = arguments::budget(budget)?;
        let review = long_call(py, || Reviewer::new(budget).review(&self.0))?;
        record!(
            py,
            Review {
                steps: each(py, 0..review.steps().len(), |py, index| of_step(
                    py, &review, index
                ))?,
                luck: review.luck(),
                mistakes: PyTuple::new(py, review.mistakes())?,
                loss: review.loss().map(|loss| loss.name()),
            }
        )
    }

    /// 3BV, how much of it is solved, and the clicks so far. It needs the mines to have been laid.
    fn stats<'py>(&self, py: Python<'py>) -> Record<'py> {
        of_keys(py, "Stats", &self.0.stats().or_raise()?)
    }

    /// Where the mines are. Rules that protect the first step decide that only at that step.
    fn board(&self) -> PyResult<PyBoard> {
        self.0.board().or_raise().map(PyBoard)
    }

    /// "playing", "won" or "lost".
    #[getter]
    fn status(&self) -> &'static str {
        self.0.status().name()
    }

    /// All that a player may know now, as a Position.
    #[getter]
    fn position(&self) -> PyPosition {
        PyPosition(self.0.view().into())
    }

    /// The number of rows.
    #[getter]
    fn rows(&self) -> u32 {
        self.0.size().rows()
    }

    /// The number of columns.
    #[getter]
    fn cols(&self) -> u32 {
        self.0.size().cols()
    }

    /// The number of mines.
    #[getter]
    fn mines(&self) -> u32 {
        self.0.mines()
    }

    /// The number of flags.
    #[getter]
    fn flags(&self) -> u32 {
        self.0.flags()
    }

    /// The rule set.
    #[getter]
    fn rules(&self) -> &'static str {
        self.0.rules().name()
    }

    /// The seed, or None for a game that was loaded.
    #[getter]
    fn seed(&self) -> Option<u64> {
        self.0.seed().map(Seed::get)
    }

    /// The moves that `undo` can take back, oldest first.
    #[getter]
    fn history<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        each(py, self.0.history(), of_move)
    }

    /// The (row, col) of each mine that was stepped on.
    #[getter]
    fn exploded(&self) -> Vec<Pair> {
        self.0.exploded().map(pair).collect()
    }

    fn __str__(&self) -> String {
        self.0.to_string().trim_end().to_owned()
    }

    fn __repr__(&self) -> String {
        format!("<Game {}>", self.summary())
    }

    fn _repr_svg_(&self) -> PyResult<String> {
        Ok(written(|out| {
            write_board(out, &self.summary(), self.0.size(), self.0.faces())
        })?)
    }

    fn __copy__(&self) -> Self {
        Self(self.0.clone())
    }

    #[pyo3(signature = (_memo, /))]
    fn __deepcopy__(&self, _memo: &Bound<'_, PyAny>) -> Self {
        self.__copy__()
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyAny>, (String,))> {
        Ok((py.get_type::<Self>().getattr("restore")?, (self.save(),)))
    }
}
