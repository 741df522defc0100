//! `demine.Position`.

use demine_core::drawing::write_board;
use demine_core::formats::position_in_text;
use demine_core::learning::encoding::push_tiles;
use demine_core::solver::View;
use demine_core::{Cell, Face, Layout, Setup, Sides};
use numpy::PyUntypedArray;
use pyo3::exceptions::PyValueError;
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyString, PyTuple};

use crate::arguments::{self, Pair, named, pairs, seed_or_random, setting};
use crate::arrays::{self, array, shape};
use crate::board::PyBoard;
use crate::callbacks::callback;
use crate::errors::{OrRaise, malformed, unread};
use crate::interrupts::long_call;
use crate::screenshots;
use crate::streams::written;

/// What a player sees of a board, with the mine total if that is known.
///
/// `source` is text in any position format, rows of numbers, a game, another position, or a screenshot as a path, bytes or an array.
/// `mines` and
/// `rules` override what it says, and `known_mines` are cells that hints and proofs take for mines. `mines_left` is the
/// total less the flags. `cut` names the sides beyond which the board goes on, such as "top,left" or "all". `numpy.asarray` gives the tiles, and `str` the rows.
#[pyclass(name = "Position", module = "demine", frozen, eq, hash)]
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct PyPosition(pub Setup);

impl PyPosition {
    /// That of a `source`, with any `mines` and `rules` in place of its own.
    pub fn of(
        source: &Bound<'_, PyAny>,
        mines: Option<i64>,
        rules: Option<&str>,
    ) -> PyResult<Self> {
        Self::new(source, mines, rules, None, None, None)
    }

    /// What a player needs.
    pub fn view(&self) -> PyResult<View<'_>> {
        let missing = || PyValueError::new_err("that needs the mine total; give mines");
        self.0.view().ok_or_else(missing)
    }

    fn read(source: &Bound<'_, PyAny>, cut: Sides) -> PyResult<Setup> {
        if let Ok(position) = source.cast::<Self>() {
            Ok(position.get().0.clone())
        } else if let Some(of_picture) = screenshots::of_source(source)? {
            Ok(of_picture)
        } else if let Ok(text) = source.cast::<PyString>() {
            let (position, mines) = position_in_text(text.to_str()?, cut).map_err(unread)?;
            Ok(Setup::new(position, mines))
        } else if !source.is_instance_of::<PyUntypedArray>()
            && let Some(of_game) = source.getattr_opt(intern!(source.py(), "position"))?
        {
            Ok(of_game.cast::<Self>()?.get().0.clone())
        } else {
            Ok(Setup::new(arrays::read_position(source)?, None))
        }
    }
}

#[pymethods]
impl PyPosition {
    #[new]
    #[pyo3(signature = (source, mines=None, rules=None, known_mines=None, *, mines_left=None, cut=None))]
    pub fn new(
        source: &Bound<'_, PyAny>,
        mines: Option<i64>,
        rules: Option<&str>,
        known_mines: Option<Vec<(i64, i64)>>,
        mines_left: Option<i32>,
        cut: Option<&str>,
    ) -> PyResult<Self> {
        let cut = cut
            .map(str::parse)
            .transpose()
            .map_err(|fault| PyValueError::new_err(format!("cut: {fault}")))?;
        let read = Self::read(source, cut.unwrap_or_default())?;
        let cut = if cut == Some(Sides::NONE) {
            Sides::NONE
        } else {
            read.position.cut() | cut.unwrap_or_default()
        };
        let position = read.position.with_cut(cut).or_raise()?;
        let mines = match (mines, mines_left) {
            (None, None) => read.mines,
            (Some(mines), None) => Some(setting("mines", mines)?),
            (None, Some(left)) => Some(position.total_with(left).or_raise()?),
            (Some(_), Some(_)) => {
                return Err(PyValueError::new_err("give mines or mines_left, not both"));
            }
        };
        let on_the_board = |cells: Vec<_>| {
            cells
                .into_iter()
                .map(|cell| arguments::cell(position.size(), cell))
                .collect::<PyResult<Vec<Cell>>>()
        };
        Ok(Self(Setup {
            mines,
            rules: rules.map_or(Ok(read.rules), named)?,
            known_mines: known_mines.map_or(Ok(read.known_mines), on_the_board)?,
            position,
        }))
    }

    /// A Board that fits it, each equally likely. A seed repeats it within a release.
    #[pyo3(signature = (seed=None))]
    fn draw(&self, py: Python<'_>, seed: Option<&Bound<'_, PyAny>>) -> PyResult<PyBoard> {
        let (view, seed) = (self.view()?, seed_or_random(py, seed)?);
        Ok(PyBoard(
            long_call(py, || Layout::draw(view, seed))?
                .or_raise()?
                .into(),
        ))
    }

    /// The sides beyond which the board goes on, such as "top,left"; None if it is whole.
    #[getter]
    fn cut(&self) -> Option<String> {
        Some(self.0.position.cut().to_string()).filter(|sides| !sides.is_empty())
    }

    /// The (row, col) of each cell that is given as a mine.
    #[getter]
    fn known_mines(&self) -> Vec<Pair> {
        pairs(&self.0.known_mines)
    }

    /// The number of rows.
    #[getter]
    fn rows(&self) -> u32 {
        self.0.position.size().rows()
    }

    /// The number of columns.
    #[getter]
    fn cols(&self) -> u32 {
        self.0.position.size().cols()
    }

    /// The mines on the whole board, flagged ones included, or None.
    #[getter]
    fn mines(&self) -> Option<u32> {
        self.0.mines
    }

    /// The rules, for what they promise of a first step and of a guess. "kata" protects no first step.
    #[getter]
    fn rules(&self) -> &'static str {
        self.0.rules.name()
    }

    /// A new int8 array of each cell's number, HIDDEN (-1) or FLAG (-2).
    #[getter]
    fn tiles<'py>(&self, py: Python<'py>) -> Bound<'py, PyAny> {
        let mut tiles = Vec::new();
        push_tiles(&self.0.position, &mut tiles);
        array(py, &shape(self.0.position.size()), tiles)
    }

    /// The position on one line, with its mine total: as "position", or as an "analysis-link".
    #[pyo3(signature = (format="position"))]
    fn to_text(&self, format: &str) -> PyResult<String> {
        self.0.to_text(named(format)?).map_err(malformed)
    }

    #[pyo3(signature = (dtype=None, copy=None))]
    fn __array__<'py>(
        &self,
        py: Python<'py>,
        dtype: Option<Bound<'py, PyAny>>,
        copy: Option<bool>,
    ) -> PyResult<Bound<'py, PyAny>> {
        if copy == Some(false) {
            return Err(PyValueError::new_err(
                "a position's tiles are always a copy",
            ));
        }
        let tiles = self.tiles(py);
        dtype.map_or(Ok(tiles.clone()), |dtype| {
            callback(py, || tiles.call_method1("astype", (dtype,)))
        })
    }

    fn __str__(&self) -> String {
        self.0.position.to_string().replace('/', "\n")
    }

    fn __repr__(&self) -> String {
        let mines = self
            .0
            .mines
            .map_or("None".into(), |mines| mines.to_string());
        let known = Some(self.known_mines()).filter(|known| !known.is_empty());
        let known = known
            .map(|known| format!(", {known:?}"))
            .unwrap_or_default();
        format!(
            "Position('{}', {mines}, '{}'{known})",
            self.0.position, self.0.rules
        )
    }

    fn _repr_svg_(&self) -> PyResult<String> {
        let size = self.0.position.size();
        let heading = match self.0.mines {
            Some(mines) => format!("{size}, mines: {mines}"),
            None => size.to_string(),
        };
        let faces = self.0.position.tiles().map(Face::from);
        Ok(written(|out| write_board(out, &heading, size, faces))?)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        let arguments = (
            self.0.position.to_string(),
            self.0.mines,
            self.0.rules.name(),
            self.known_mines(),
        );
        (py.get_type::<Self>(), arguments).into_pyobject(py)
    }
}
