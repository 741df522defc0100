//! `demine.Position`.

use demine::formats::{read_position, write_position};
use demine::learning::encoding::push_tiles;
use demine::picture::write_board;
use demine::solver::View;
use demine::{Face, Position, Rules, Tile};
use numpy::PyUntypedArray;
use pyo3::exceptions::PyValueError;
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyString, PyType};

use crate::arguments::{named, setting};
use crate::arrays::{self, array, shape};
use crate::errors::OrRaise;
use crate::streams::written;

/// What a player sees of a board, with the mine total if that is known.
///
/// `source` is text in any position format, rows of numbers, a game or another position. `mines` and
/// `rules` override what it says. `numpy.asarray` gives the tiles, and `str` the rows.
#[pyclass(name = "Position", module = "demine", frozen, eq, hash)]
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct PyPosition {
    pub position: Position,
    pub mines: Option<u32>,
    pub rules: Rules,
}

impl PyPosition {
    pub fn of_view(view: View) -> Self {
        Self {
            position: view.position().clone(),
            mines: Some(view.mines()),
            rules: view.rules(),
        }
    }

    /// One whose first step nothing protects.
    pub fn unprotected((position, mines): (Position, Option<u32>)) -> Self {
        Self {
            position,
            mines,
            rules: Rules::Kata,
        }
    }

    /// What a player needs.
    pub fn view(&self) -> PyResult<View<'_>> {
        let missing = || PyValueError::new_err("the player needs the mine total; give mines");
        Ok(View::new(
            &self.position,
            self.mines.ok_or_else(missing)?,
            self.rules,
        ))
    }

    fn read(source: &Bound<'_, PyAny>) -> PyResult<Self> {
        if let Ok(position) = source.cast::<Self>() {
            Ok(position.get().clone())
        } else if let Ok(text) = source.cast::<PyString>() {
            let text = text.to_str()?;
            // Our own notation needs no file around it, and is the quicker to read.
            let own = text.parse().map(|position| (position, None));
            let read = own.or_else(|_| read_position(text.as_bytes()));
            read.or_raise().map(Self::unprotected)
        } else if !source.is_instance_of::<PyUntypedArray>()
            && let Some(of_game) = source.getattr_opt(intern!(source.py(), "position"))?
        {
            Ok(of_game.cast::<Self>()?.get().clone())
        } else {
            Ok(Self::unprotected((arrays::read_position(source)?, None)))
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
        Ok(Self {
            mines: mines
                .map(|mines| setting("mines", mines))
                .transpose()?
                .or(read.mines),
            rules: rules.map_or(Ok(read.rules), named)?,
            position: read.position,
        })
    }

    /// The number of rows.
    #[getter]
    fn rows(&self) -> u32 {
        self.position.size().rows()
    }

    /// The number of columns.
    #[getter]
    fn cols(&self) -> u32 {
        self.position.size().cols()
    }

    /// The mines on the whole board, flagged ones included, or None.
    #[getter]
    fn mines(&self) -> Option<u32> {
        self.mines
    }

    /// The rules, which matter only while nothing is open. "kata" protects no first step.
    #[getter]
    fn rules(&self) -> &'static str {
        self.rules.name()
    }

    /// A new int8 array of each cell's number, HIDDEN (-1) or FLAG (-2).
    #[getter]
    fn tiles<'py>(&self, py: Python<'py>) -> Bound<'py, PyAny> {
        let mut tiles = Vec::new();
        push_tiles(&self.position, &mut tiles);
        array(py, &shape(self.position.size()), tiles)
    }

    /// The position on one line, with its mine total: as "position", or as an "analysis-link".
    #[pyo3(signature = (format="position"))]
    fn to_text(&self, format: &str) -> PyResult<String> {
        let format = named(format)?;
        let line = written(|out| write_position(out, &self.position, self.mines, format));
        Ok(line.or_raise()?.trim_end().to_owned())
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
            tiles.call_method1("astype", (dtype,))
        })
    }

    fn __str__(&self) -> String {
        self.position.to_string().replace('/', "\n")
    }

    fn __repr__(&self) -> String {
        let mines = self.mines.map_or("None".into(), |mines| mines.to_string());
        format!("Position('{}', {mines}, '{}')", self.position, self.rules)
    }

    fn _repr_svg_(&self) -> PyResult<String> {
        let size = self.position.size();
        let heading = match self.mines {
            Some(mines) => format!("{size}, mines: {mines}"),
            None => size.to_string(),
        };
        let faces = self.position.tiles().map(|tile| match tile {
            Tile::Hidden => Face::Hidden,
            Tile::Flag => Face::Flag,
            Tile::Open(number) => Face::Open(number),
        });
        Ok(written(|out| write_board(out, &heading, size, faces))?)
    }

    fn __reduce__<'py>(
        &self,
        py: Python<'py>,
    ) -> (Bound<'py, PyType>, (String, Option<u32>, &'static str)) {
        (
            py.get_type::<Self>(),
            (self.position.to_string(), self.mines, self.rules.name()),
        )
    }
}
