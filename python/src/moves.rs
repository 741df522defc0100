//! Moves in any of the forms in which Python code has them.

use demine_core::text::MAX_LINE;
use demine_core::{Move, Size};
use demine_protocol::{command_text, parse_moves};
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::PyString;

use crate::errors::refused;
use crate::{arguments, records};

/// The moves that `given` names on a board of `size`: it is one thing that names some, or an
/// iterable of such things.
pub fn read_moves(given: &Bound<'_, PyAny>, size: Size) -> PyResult<Vec<Move>> {
    if let Some(moves) = read_one(given, size)? {
        return Ok(moves);
    }
    let mut moves = Vec::new();
    for (earlier, item) in given.try_iter().map_err(|_| no_move(given))?.enumerate() {
        if earlier.max(moves.len()) >= MAX_LINE {
            let message = format!("at most {MAX_LINE} moves can be given at once");
            return Err(PyValueError::new_err(message));
        }
        moves.extend(read_one(&item?, size)?.ok_or_else(|| no_move(given))?);
    }
    Ok(moves)
}

fn read_one(given: &Bound<'_, PyAny>, size: Size) -> PyResult<Option<Vec<Move>>> {
    let is_a = |name| given.is_instance(&records::class(given.py(), name)?);
    let step = |cell| Ok(Some(vec![Move::Step(arguments::cell(size, cell)?)]));
    if let Some(cell) = read_pair(given) {
        step(cell)
    } else if given.is_instance_of::<PyString>() || is_a("Move")? || is_a("Hint")? {
        read_lines(given.str()?.to_str()?, size).map(Some)
    } else if is_a("Best")? || is_a("Candidate")? {
        step(given.getattr("cell")?.extract()?)
    } else {
        Ok(None)
    }
}

/// Two integers in a tuple, a list or an array.
fn read_pair(given: &Bound<'_, PyAny>) -> Option<(i64, i64)> {
    let item = |index| given.get_item(index).ok()?.extract().ok();
    given.len().ok().filter(|&length| length == 2)?;
    item(0).zip(item(1))
}

fn read_lines(text: &str, size: Size) -> PyResult<Vec<Move>> {
    let (mut moves, mut of_line) = (Vec::new(), Vec::new());
    for line in text.lines() {
        let text = command_text(line.as_bytes());
        text.and_then(|text| parse_moves(text, size, &mut of_line))
            .map_err(refused)?;
        moves.append(&mut of_line);
    }
    Ok(moves)
}

fn no_move(given: &Bound<'_, PyAny>) -> PyErr {
    PyTypeError::new_err(format!(
        "{given:?} is not a move; give (row, col) counted from 1, text such as 'flag 1 2', \
         a Move, a Hint, a Best, or a list of these"
    ))
}
