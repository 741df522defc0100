//! NumPy arrays, in and out.

use demine_core::learning::encoding::{is_tile, read_tiles};
use demine_core::{Cell, Layout, Position, Size};
use numpy::ndarray::ArrayD;
use numpy::{Element, PyArray, PyArray2, PyArrayMethods, PyUntypedArray, PyUntypedArrayMethods};
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;

use crate::callbacks::callback;
use crate::errors::{OrRaise, malformed};

/// Rust ends the process where memory runs out, so a batch that might need it all is refused. At these
/// limits, the arrays take about a gigabyte.
const MOST_BOARDS: usize = 1 << 18;
const MOST_CELLS: usize = 1 << 26;

/// The argument `name`, which says how many boards of `size` share an array.
pub fn check_batch(name: &str, boards: i64, size: Size) -> PyResult<usize> {
    let most = MOST_BOARDS.min(MOST_CELLS / size.area() as usize);
    let allowed = usize::try_from(boards)
        .ok()
        .filter(|boards| (1..=most).contains(boards));
    allowed.ok_or_else(|| {
        PyValueError::new_err(format!(
            "{name} is 1 to {most} for boards of {size}, not {boards}"
        ))
    })
}

/// An array that takes over `values`, which fill the `shape`.
pub fn array<'py, T: Element>(
    py: Python<'py>,
    shape: &[usize],
    values: Vec<T>,
) -> Bound<'py, PyAny> {
    let values = ArrayD::from_shape_vec(shape, values).expect("the values fill the shape");
    callback(py, || PyArray::from_owned_array(py, values).into_any())
}

/// The same in one dimension.
pub fn vector<T: Element>(py: Python<'_>, values: Vec<T>) -> Bound<'_, PyAny> {
    array(py, &[values.len()], values)
}

/// The shape of an array with a value for each cell.
pub fn shape(size: Size) -> [usize; 2] {
    [size.rows() as usize, size.cols() as usize]
}

/// The position in anything that NumPy takes for rows of numbers.
pub fn read_position(source: &Bound<'_, PyAny>) -> PyResult<Position> {
    if let Some(position) = read_own_tiles(source) {
        return Ok(position);
    }
    let legend = "a position has -1 for hidden, -2 for a flag, and 0 to 8";
    let (size, tiles) = callback(source.py(), || read_grid(source, is_tile, legend))?;
    Ok(read_tiles(size, &tiles).expect("each cell has a tile"))
}

/// The quick way, for an array like those that this package gives out.
fn read_own_tiles(source: &Bound<'_, PyAny>) -> Option<Position> {
    let tiles = source.cast::<PyArray2<i8>>().ok()?;
    let size = size_of(tiles.shape())
        .ok()
        .filter(|_| tiles.is_c_contiguous())?;
    read_tiles(size, tiles.try_readonly().ok()?.as_slice().ok()?)
}

/// The layout in rows of booleans.
pub fn read_layout(source: &Bound<'_, PyAny>) -> PyResult<Layout> {
    let legend = "a layout has True or 1 for a mine, and False or 0 for a safe cell";
    let (size, marks) = callback(source.py(), || {
        read_grid(source, |mark| mark == 0 || mark == 1, legend)
    })?;
    let cells = size.cells().zip(marks);
    let mines = cells.filter_map(|(cell, mark): (Cell, i8)| (mark == 1).then_some(cell));
    Layout::new(size, mines).or_raise()
}

/// Rows of small whole numbers, of any type and in any order in memory.
fn read_grid(
    source: &Bound<'_, PyAny>,
    is_allowed: fn(i8) -> bool,
    legend: &str,
) -> PyResult<(Size, Vec<i8>)> {
    let numpy = source.py().import("numpy")?;
    let found = numpy.call_method1("asarray", (source,))?;
    let kind: char = found.getattr("dtype")?.getattr("kind")?.extract()?;
    if !"biuf".contains(kind) {
        let given = source.get_type().name()?;
        let message = format!("expected text, or rows of numbers, but this {given} is neither");
        return Err(PyTypeError::new_err(message));
    }
    let size = size_of(found.cast::<PyUntypedArray>()?.shape())?;
    let values = found.call_method1("astype", ("float64", "C"))?;
    let values = values.cast::<PyArray2<f64>>()?.to_vec()?;
    let narrow = |(cell, value): (Cell, f64)| {
        let whole =
            Some(value as i8).filter(|&whole| f64::from(whole) == value && is_allowed(whole));
        let (row, col) = (cell.row() - 1, cell.col() - 1);
        whole.ok_or_else(|| {
            malformed(format_args!(
                "the array has {value} at [{row}, {col}]; {legend}"
            ))
        })
    };
    let values: PyResult<_> = size.cells().zip(values).map(narrow).collect();
    Ok((size, values?))
}

fn size_of(shape: &[usize]) -> PyResult<Size> {
    let &[rows, cols] = shape else {
        return Err(malformed(format_args!(
            "a board has two dimensions, but this array's shape is {shape:?}"
        )));
    };
    let side = |length| u32::try_from(length).unwrap_or(u32::MAX);
    Size::new(side(rows), side(cols)).or_raise()
}
