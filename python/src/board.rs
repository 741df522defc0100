//! `demine.Board`, and the series of them that a seed deals.

use demine_core::drawing::write_board;
use demine_core::formats::{BoardWriter, Format, board_in_text};
use demine_core::learning::encoding::solution;
use demine_core::{Board, BoardSeries, Difficulty, Face, Rules, clicks};
use pyo3::prelude::*;
use pyo3::types::{PyString, PyType};

use crate::arguments::{self, Pair, named, pair, seed_or_random, settings};
use crate::arrays::{array, read_layout, shape};
use crate::errors::{OrRaise, malformed, unread};
use crate::interrupts::long_call;
use crate::records::{Record, each, of_move, record};
use crate::streams::written;

/// Where the mines are, and the cell at which a game on them starts, if there is one.
///
/// `source` is text in any layout format, rows of booleans that are True for a mine, or another board.
/// `start` is (row, col), counted from 1, and overrides what it says.
#[pyclass(name = "Board", module = "demine", frozen, eq, hash)]
#[derive(PartialEq, Eq, Hash)]
pub struct PyBoard(pub Board);

#[pymethods]
impl PyBoard {
    #[new]
    #[pyo3(signature = (source, start=None))]
    pub fn new(source: &Bound<'_, PyAny>, start: Option<(i64, i64)>) -> PyResult<Self> {
        let board = if let Ok(board) = source.cast::<Self>() {
            board.get().0.clone()
        } else if let Ok(text) = source.cast::<PyString>() {
            board_in_text(text.to_str()?).map_err(unread)?
        } else {
            Board::new(read_layout(source)?)
        };
        let Some(start) = start else {
            return Ok(Self(board));
        };
        let start = arguments::cell(board.layout().size(), start)?;
        board.with_start(start).or_raise().map(Self)
    }

    /// The number of rows.
    #[getter]
    fn rows(&self) -> u32 {
        self.0.layout().size().rows()
    }

    /// The number of columns.
    #[getter]
    fn cols(&self) -> u32 {
        self.0.layout().size().cols()
    }

    /// The number of mines.
    #[getter]
    fn mines(&self) -> u32 {
        self.0.layout().mines()
    }

    /// The (row, col) that is stepped on as a game begins, counted from 1, or None.
    #[getter]
    fn start(&self) -> Option<Pair> {
        self.0.start().map(pair)
    }

    /// A new bool array, True for each mine.
    #[getter]
    fn layout<'py>(&self, py: Python<'py>) -> Bound<'py, PyAny> {
        let layout = self.0.layout();
        let is_mine = layout.size().cells().map(|cell| layout.is_mine(cell));
        array(py, &shape(layout.size()), is_mine.collect())
    }

    /// A new int8 array of each cell's number, or MINE (-3).
    #[getter]
    fn solution<'py>(&self, py: Python<'py>) -> Bound<'py, PyAny> {
        array(
            py,
            &shape(self.0.layout().size()),
            solution(self.0.layout()).collect(),
        )
    }

    /// 3BV: the fewest steps that clear the board.
    #[getter]
    fn bbbv(&self) -> u32 {
        self.0.layout().bbbv()
    }

    /// The areas of touching zeros.
    #[getter]
    fn openings(&self) -> u32 {
        self.0.layout().openings()
    }

    /// The groups of touching numbers that no opening reaches.
    #[getter]
    fn islands(&self) -> u32 {
        self.0.layout().islands()
    }

    /// The simplest means that clear it from its start cell: "single", "pair", "chain", "total" or
    /// "guess". None without a start cell, or if it is too hard to count.
    fn difficulty(&self, py: Python<'_>) -> PyResult<Option<&'static str>> {
        long_call(py, || self.0.difficulty().map(Difficulty::name))
    }

    /// Greedy ZiNi: the clicks of a greedy player who knows the mines, and flags and chords.
    fn zini(&self, py: Python<'_>) -> PyResult<u32> {
        long_call(py, || clicks::zini(self.0.layout()))
    }

    /// Human ZiNi: the same with the openings first, and no chord on a cell that is not yet open.
    fn human_zini(&self, py: Python<'_>) -> PyResult<u32> {
        long_call(py, || clicks::human_zini(self.0.layout()))
    }

    /// The least greedy ZiNi of the board's eight turns and mirror images.
    fn eight_way_zini(&self, py: Python<'_>) -> PyResult<u32> {
        long_call(py, || clicks::eight_way_zini(self.0.layout()))
    }

    /// The fewest clicks that clear the layout, with their moves. It takes no notice of a start cell.
    ///
    /// Past `budget` times a few seconds of work it gives the best found, with `exact` False.
    #[pyo3(signature = (*, budget=1))]
    fn fewest_clicks<'py>(&self, py: Python<'py>, budget: i64) -> Record<'py> {
        let budget = arguments::budget(budget)?;
        let fewest = long_call(py, || clicks::fewest(self.0.layout(), budget))?;
        record!(
            py,
            FewestClicks {
                clicks: fewest.clicks(),
                exact: fewest.is_exact(),
                moves: each(py, fewest.moves().iter().copied(), of_move)?,
            }
        )
    }

    /// The board in a text format such as "solution", "mbf-hex", "pttacg", "tatham" or "json".
    #[pyo3(signature = (format="layout"))]
    fn to_text(&self, py: Python<'_>, format: &str) -> PyResult<String> {
        let format = named(format)?;
        if format == Format::Mbf {
            return Err(malformed("mbf is not text; write_boards writes it"));
        }

        let text = long_call(py, || {
            written(|out| BoardWriter::new(out, format).write(&self.0))
        })?;
        Ok(text.map_err(malformed)?.trim_end_matches('\n').to_owned())
    }

    fn __str__(&self) -> String {
        self.0.layout().solution().replace('/', "\n")
    }

    fn __repr__(&self) -> String {
        let start = self.start().map(|start| format!(", start={start:?}"));
        format!("Board('{}'{})", self.0.layout(), start.unwrap_or_default())
    }

    fn _repr_svg_(&self) -> PyResult<String> {
        let (layout, size) = (self.0.layout(), self.0.layout().size());
        let heading = format!("{size}, mines: {}, 3BV: {}", layout.mines(), layout.bbbv());
        let faces = size
            .cells()
            .map(|cell| layout.number(cell).map_or(Face::Mine, Face::Open));
        Ok(written(|out| write_board(out, &heading, size, faces))?)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, (String, Option<Pair>)) {
        (
            py.get_type::<Self>(),
            (self.0.layout().to_string(), self.start()),
        )
    }
}

/// What `generate` deals from.
#[pyclass(name = "BoardSeries", module = "demine._native", frozen)]
pub struct PyBoardSeries(BoardSeries);

#[pymethods]
impl PyBoardSeries {
    #[new]
    #[expect(clippy::too_many_arguments, reason = "they are keywords in Python")]
    fn new(
        py: Python<'_>,
        rows: i64,
        cols: i64,
        mines: Option<i64>,
        rules: Option<&str>,
        seed: Option<&Bound<'_, PyAny>>,
        start: Option<(i64, i64)>,
        difficulty: Option<&str>,
    ) -> PyResult<Self> {
        let difficulty = difficulty.map(named).transpose()?;
        let implied = difficulty.map_or(Rules::Classic, Difficulty::rules);
        let settings = settings(rows, cols, mines, rules.map_or(Ok(implied), named)?)?;
        Ok(Self(BoardSeries {
            settings: settings.with_difficulty(difficulty).or_raise()?,
            seed: seed_or_random(py, seed)?,
            start: start
                .map(|start| arguments::cell(settings.size(), start))
                .transpose()?,
        }))
    }

    /// Board `number`, counted from 1.
    fn deal(&self, py: Python<'_>, number: u64) -> PyResult<PyBoard> {
        long_call(py, || self.0.deal(number))?
            .or_raise()
            .map(PyBoard)
    }
}
