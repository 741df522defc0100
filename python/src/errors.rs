//! The library's errors as the exceptions of `demine/_errors.py`.

use std::fmt::Display;

use demine::formats::{ReadError, WriteError};
use demine::learning::LabelError;
use demine::protocol::{Code, Refusal};
use demine::solver::Impossible;
use demine::{Error, ErrorKind, OffBoard, SettingsError};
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

/// An error that has an exception.
pub trait Raisable {
    fn into_exception(self) -> PyErr;
}

/// What `?` would do, if this crate could convert between two others' types.
pub trait OrRaise<T> {
    fn or_raise(self) -> PyResult<T>;
}

impl<T, E: Raisable> OrRaise<T> for Result<T, E> {
    fn or_raise(self) -> PyResult<T> {
        self.map_err(Raisable::into_exception)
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
        _ => malformed(message),
    }
}

/// The exception for text, an array or a file that does not hold what it should.
pub fn malformed(message: impl Display) -> PyErr {
    class::FormatError::new_err(message.to_string())
}

impl Raisable for Error {
    fn into_exception(self) -> PyErr {
        exception(self.kind(), self)
    }
}

impl Raisable for OffBoard {
    fn into_exception(self) -> PyErr {
        Error::from(self).into_exception()
    }
}

impl Raisable for SettingsError {
    fn into_exception(self) -> PyErr {
        Error::from(self).into_exception()
    }
}

impl Raisable for Impossible {
    fn into_exception(self) -> PyErr {
        class::ImpossibleError::new_err(self.to_string())
    }
}

impl Raisable for Refusal {
    fn into_exception(self) -> PyErr {
        match self.code {
            Code::Engine(kind) => exception(kind, self.message),
            _ => malformed(self.message),
        }
    }
}

impl Raisable for ReadError {
    fn into_exception(self) -> PyErr {
        match self {
            Self::Io(error) => error.into(),
            Self::Text { settled_by, .. } if !settled_by.is_empty() => {
                let choice = |format| format!("format='{format}'");
                let choices: Vec<_> = settled_by.iter().map(choice).collect();
                malformed(format_args!(
                    "{self} (read_boards takes {})",
                    choices.join(" or ")
                ))
            }
            _ => malformed(self),
        }
    }
}

impl Raisable for WriteError {
    fn into_exception(self) -> PyErr {
        malformed(self)
    }
}

impl Raisable for LabelError {
    fn into_exception(self) -> PyErr {
        match self {
            Self::Deal(error) => error.into_exception(),
            Self::Barren => exception(ErrorKind::GaveUp, self),
        }
    }
}
