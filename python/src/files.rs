//! Files of boards and of positions, behind `demine/_files.py`.

use std::io::{self, Seek};
use std::path::PathBuf;

use demine_core::Setup;
use demine_core::formats::{BoardReader, BoardWriter, Legend, PositionReader, holds_only_boards};
use demine_core::replay::Replay;
use demine_files::Kind;
use pyo3::exceptions::{PyOSError, PyValueError};
use pyo3::prelude::*;

use crate::arguments::named;
use crate::board::PyBoard;
use crate::callbacks::callback;
use crate::errors::{malformed, unread, warn};
use crate::interrupts::long_call;
use crate::position::PyPosition;
use crate::streams::FileSource;

/// The boards of a file object.
#[pyclass(name = "BoardReader", module = "demine._native")]
pub struct PyBoardReader(BoardReader<FileSource>);

#[pymethods]
impl PyBoardReader {
    #[new]
    fn new(file: &Bound<'_, PyAny>, format: Option<&str>, legend: &str) -> PyResult<Self> {
        let source = FileSource::new(file)?;
        let reader = match format {
            Some(format) => BoardReader::with_format(source, named(format)?),
            None => BoardReader::new(source),
        };
        Ok(Self(reader.with_legend(read_legend(legend)?)))
    }

    /// The next one, or None at the end.
    fn read(&mut self) -> PyResult<Option<PyBoard>> {
        Ok(self.0.next().transpose().map_err(unread)?.map(PyBoard))
    }
}

/// The positions of a file object.
#[pyclass(name = "PositionReader", module = "demine._native")]
pub struct PyPositionReader(Box<dyn Iterator<Item = PyResult<Setup>> + Send + Sync>);

#[pymethods]
impl PyPositionReader {
    #[new]
    fn new(file: &Bound<'_, PyAny>, legend: &str) -> PyResult<Self> {
        let mut source = io::BufReader::new(FileSource::new(file)?);
        if let Some(picture) = demine_screenshot::take_picture(&mut source)? {
            return Ok(Self(Box::new(std::iter::once(
                crate::screenshots::of_file(file.py(), &picture),
            ))));
        }
        let reader = PositionReader::new(source).with_legend(read_legend(legend)?);
        Ok(Self(Box::new(reader.map(|read| {
            read.map(|(position, mines)| Setup::new(position, mines))
                .map_err(unread)
        }))))
    }

    /// The next one, or None at the end.
    fn read(&mut self) -> PyResult<Option<PyPosition>> {
        Ok(self.0.next().transpose()?.map(PyPosition))
    }
}

/// The bytes of a file of `boards`.
#[pyfunction]
pub fn encode_boards(boards: &Bound<'_, PyAny>, format: &str) -> PyResult<Vec<u8>> {
    let (py, mut bytes, mut notes) = (boards.py(), Vec::new(), Vec::new());
    let mut writer = BoardWriter::new(&mut bytes, named(format)?);
    let mut boards = callback(py, || boards.try_iter())?;
    while let Some(board) = callback(py, || boards.next()) {
        py.check_signals()?;
        let board = board?;
        let board = board.cast::<PyBoard>()?.get();
        notes.extend(writer.notes(&board.0));
        long_call(py, || writer.write(&board.0))?.map_err(malformed)?;
    }
    callback(py, || warn(py, notes.into_iter()))?;
    Ok(bytes)
}

/// Makes `content` the file at `path`, which may replace only another file of boards.
#[pyfunction]
pub fn write_board_file(py: Python<'_>, path: PathBuf, content: &[u8]) -> PyResult<()> {
    let boards = Kind {
        name: "a file of boards",
        recognises: |file| {
            let from_its_start = || {
                let _ = (&file).rewind();
                &file
            };
            holds_only_boards(from_its_start) && Replay::read(from_its_start()).is_err()
        },
    };
    long_call(py, || boards.write(&path, content))?.map_err(|error| match error.raw_os_error() {
        Some(code) => PyOSError::new_err((code, error.to_string(), path.into_os_string())),
        None => io::Error::new(
            error.kind(),
            format!("cannot write {}: {error}", path.display()),
        )
        .into(),
    })
}

fn read_legend(text: &str) -> PyResult<Legend> {
    text.parse()
        .map_err(|fault| PyValueError::new_err(format!("{fault}")))
}
