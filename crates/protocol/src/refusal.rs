//! Why a command was not carried out.

use demine_core::solver::Impossible;
use demine_core::text::{MAX_LINE, TooLong};
use demine_core::{Error, ErrorKind};

/// The code in an `error` reply.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Code {
    /// The first word is not a command.
    UnknownCommand,
    /// The command's arguments are malformed.
    Syntax,
    /// The line is longer than [`MAX_LINE`].
    TooLong,
    /// The command is well formed, and the engine refuses it.
    Engine(ErrorKind),
}

impl Code {
    /// The code as a reply writes it.
    pub const fn name(self) -> &'static str {
        match self {
            Self::UnknownCommand => "unknown-command",
            Self::Syntax => "syntax",
            Self::TooLong => "too-long",
            Self::Engine(kind) => kind.name(),
        }
    }
}

/// A refused command.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct Refusal {
    /// The class of the fault.
    pub code: Code,
    /// One line that names the cause, and what would be accepted.
    pub message: String,
}

impl Refusal {
    pub(crate) fn new(code: Code, message: impl Into<String>) -> Self {
        Self {
            code,
            message: message.into(),
        }
    }

    pub(crate) fn syntax(message: impl Into<String>) -> Self {
        Self::new(Code::Syntax, message)
    }
}

impl<Cause: Into<Error>> From<Cause> for Refusal {
    fn from(cause: Cause) -> Self {
        let error = cause.into();
        let kind = match error {
            Error::Impossible(Impossible::Clue { .. }) => ErrorKind::BadBoard,
            Error::Impossible(_) => ErrorKind::BadMineCount,
            _ => error.kind(),
        };
        Self::new(Code::Engine(kind), error.to_string())
    }
}

impl Refusal {
    pub(crate) fn too_long(TooLong: TooLong) -> Self {
        Self::new(
            Code::TooLong,
            format!("a line holds at most {MAX_LINE} bytes; this one was skipped"),
        )
    }
}
