//! Files of boards and of positions, behind `demine/_files.py`.

use demine_core::Setup;
use demine_core::formats::{BoardReader, BoardWriter, PositionReader};
use pyo3::prelude::*;

use crate::arguments::named;
use crate::board::PyBoard;
use crate::errors::{malformed, unread};
use crate::interrupts::long_call;
use crate::position::PyPosition;
use crate::streams::FileSource;

/// The boards of a file object.
#[pyclass(name = "BoardReader", module = "demine._native")]
pub struct PyBoardReader(BoardReader<FileSource>);

#[pymethods]
impl PyBoardReader {
    #[new]
    fn new(file: &Bound<'_, PyAny>, format: Option<&str>) -> PyResult<Self> {
        let source = FileSource::new(file)?;
        Ok(Self(match format {
            Some(format) => BoardReader::with_format(source, named(format)?),
            None => BoardReader::new(source),
        }))
    }

    /// The next one, or None at the end.
    fn read(&mut self) -> PyResult<Option<PyBoard>> {
        Ok(self.0.next().transpose().map_err(unread)?.map(PyBoard))
    }
}

/// The positions of a file object.
#[pyclass(name = "PositionReader", module = "demine._native")]
pub struct PyPositionReader(PositionReader<FileSource>);

#[pymethods]
impl PyPositionReader {
    #[new]
    fn new(file: &Bound<'_, PyAny>) -> PyResult<Self> {
        Ok(Self(PositionReader::new(FileSource::new(file)?)))
    }

    /// The next one, or None at the end.
    fn read(&mut self) -> PyResult<Option<PyPosition>> {
        Ok(self
            .0
            .next()
            .transpose()
            .map_err(unread)?
            .map(|(position, mines)| PyPosition(Setup::new(position, mines))))
    }
}

/// The bytes of a file of `boards`.
#[pyfunction]
pub fn encode_boards(boards: &Bound<'_, PyAny>, format: &str) -> PyResult<Vec<u8>> {
    let (py, mut bytes) = (boards.py(), Vec::new());
    let mut writer = BoardWriter::new(&mut bytes, named(format)?);
    for board in boards.try_iter()? {
        py.check_signals()?;
        let board = board?;
        let board = board.cast::<PyBoard>()?.get();
        long_call(py, || writer.write(&board.0))?.map_err(malformed)?;
    }
    Ok(bytes)
}
