//! `demine.Position`.

use demine_core::drawing::write_board;
use demine_core::formats::position_in_text;
use demine_core::learning::encoding::push_tiles;
use demine_core::solver::View;
use demine_core::{Face, Setup};
use numpy::PyUntypedArray;
use pyo3::exceptions::PyValueError;
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyString, PyType};

use crate::arguments::{named, setting};
use crate::arrays::{self, array, shape};
use crate::callbacks::callback;
use crate::errors::{malformed, unread};
use crate::streams::written;

/// What a player sees of a board, with the mine total if that is known.
///
/// `source` is text in any position format, rows of numbers, a game or another position. `mines` and
/// `rules` override what it says. `numpy.asarray` gives the tiles, and `str` the rows.
#[pyclass(name = "Position", module = "demine", frozen, eq, hash)]
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct PyPosition(pub Setup);

impl PyPosition {
    /// What a player needs.
    pub fn view(&self) -> PyResult<View<'_>> {
        let missing = || PyValueError::new_err("the player needs the mine total; give mines");
        self.0.view().ok_or_else(missing)
    }

    fn read(source: &Bound<'_, PyAny>) -> PyResult<Setup> {
        if let Ok(position) = source.cast::<Self>() {
            Ok(position.get().0.clone())
        } else if let Ok(text) = source.cast::<PyString>() {
            let (position, mines) = position_in_text(text.to_str()?).map_err(unread)?;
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
    #[pyo3(signature = (source, mines=None, rules=None))]
    pub fn new(
        source: &Bound<'_, PyAny>,
        mines: Option<i64>,
        rules: Option<&str>,
    ) -> PyResult<Self> {
        let read = Self::read(source)?;
        Ok(Self(Setup {
            mines: mines
                .map(|mines| setting("mines", mines))
                .transpose()?
                .or(read.mines),
            rules: rules.map_or(Ok(read.rules), named)?,
            position: read.position,
        }))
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

    /// The rules, which matter only while nothing is open. "kata" protects no first step.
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
        format!(
            "Position('{}', {mines}, '{}')",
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

    fn __reduce__<'py>(
        &self,
        py: Python<'py>,
    ) -> (Bound<'py, PyType>, (String, Option<u32>, &'static str)) {
        (
            py.get_type::<Self>(),
            (
                self.0.position.to_string(),
                self.0.mines,
                self.0.rules.name(),
            ),
        )
    }
}
