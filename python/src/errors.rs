//! The library's errors as the exceptions of `demine/_errors.py`.

use std::ffi::CString;
use std::fmt::Display;

use demine_core::formats::{ReadError, Remedy};
use demine_core::{ErrorKind, HasKind};
use demine_protocol::{Code, Refusal};
use pyo3::exceptions::{PyUserWarning, PyValueError};
use pyo3::import_exception;
use pyo3::prelude::*;

/// The classes, apart from the library's types of the same names.
pub mod class {
    use super::import_exception;

    import_exception!(demine._errors, FormatError);
    import_exception!(demine._errors, GameOverError);
    import_exception!(demine._errors, GaveUpError);
    import_exception!(demine._errors, ImpossibleError);
    import_exception!(demine._errors, NoMoveError);
    import_exception!(demine._errors, NotDealtError);
    import_exception!(demine._errors, OffBoardError);
    import_exception!(demine._errors, SettingsError);
}

/// What `?` would do, if this crate could convert between two others' types.
pub trait OrRaise<T> {
    fn or_raise(self) -> PyResult<T>;
}

impl<T, E: HasKind> OrRaise<T> for Result<T, E> {
    fn or_raise(self) -> PyResult<T> {
        self.map_err(|error| exception(error.kind(), error))
    }
}

/// The exception for errors of this `kind`.
pub fn exception(kind: ErrorKind, message: impl Display) -> PyErr {
    let message = message.to_string();
    match kind {
        ErrorKind::OutOfRange => class::OffBoardError::new_err(message),
        ErrorKind::BadSize | ErrorKind::BadMineCount => class::SettingsError::new_err(message),
        ErrorKind::GameOver => class::GameOverError::new_err(message),
        ErrorKind::NotDealt => class::NotDealtError::new_err(message),
        ErrorKind::GaveUp => class::GaveUpError::new_err(message),
        ErrorKind::NoMove => class::NoMoveError::new_err(message),
        ErrorKind::Impossible => class::ImpossibleError::new_err(message),
        ErrorKind::BadArgument => PyValueError::new_err(message),
        _ => malformed(message),
    }
}

/// The exception for text, an array or a file that does not hold what it should.
pub fn malformed(message: impl Display) -> PyErr {
    class::FormatError::new_err(message.to_string())
}

/// Gives each of the `notes` as a warning.
pub fn warn(py: Python<'_>, mut notes: impl Iterator<Item = String>) -> PyResult<()> {
    notes.try_for_each(|note| {
        PyErr::warn(py, &py.get_type::<PyUserWarning>(), &CString::new(note)?, 2)
    })
}

/// The exception for a line of moves that is refused.
pub fn refused(refusal: Refusal) -> PyErr {
    match refusal.code {
        Code::Engine(kind) => exception(kind, refusal.message),
        _ => malformed(refusal.message),
    }
}

/// The exception for a file: its own if reading failed, and else one that offers any `format` that helps.
pub fn unread(error: ReadError) -> PyErr {
    match error {
        ReadError::Io(error) => error.into(),
        ReadError::Text { settled_by, .. } if !settled_by.is_empty() => {
            let choice = |format| format!("format='{format}'");
            let choices: Vec<_> = settled_by.iter().map(choice).collect();
            malformed(format_args!(
                "{error} (read_boards takes {})",
                choices.join(" or ")
            ))
        }
        ReadError::Text {
            remedy: Some(Remedy::Legend(ref example)),
            ..
        } => malformed(format_args!(
            "{error} (read_positions and read_boards take a legend, such as legend={example:?})"
        )),
        ReadError::Text {
            remedy: Some(Remedy::Move),
            ..
        } => malformed(format_args!("{error} (use read_replay and position_after)")),
        _ => malformed(error),
    }
}
