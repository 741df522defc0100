//! Why a file could not be read or written.

use std::fmt::Display;
use std::io;

use super::Format;
use crate::{ErrorKind, HasKind, Size};

/// A file that could not be read, or that is damaged or ambiguous.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ReadError {
    /// The source failed.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// Something is wrong at a place in a text file.
    #[error("line {line}, column {column}: {cause}")]
    #[non_exhaustive]
    Text {
        /// The line, counted from 1.
        line: u64,
        /// The character in that line, counted from 1.
        column: usize,
        /// What is wrong, in words that may change between releases.
        cause: String,
        /// If the text is ambiguous, the formats that settle it when
        /// [one is named](super::BoardReader::with_format). Otherwise none.
        settled_by: &'static [Format],
        /// What else the user may give, for the file to be read.
        remedy: Option<Remedy>,
    },
    /// Something is wrong at a place in a binary file.
    #[error("byte {byte}: {cause}")]
    #[non_exhaustive]
    Binary {
        /// The byte, counted from 1.
        byte: u64,
        /// What is wrong, in words that may change between releases.
        cause: String,
    },
}

/// What a user may give for a file that was refused.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Remedy {
    /// A [`Legend`](super::Legend), such as this one.
    Legend(String),
    /// The number of a move, as the file is a [replay](crate::replay::Replay::position_before).
    Move,
}

impl ReadError {
    /// The same error, with `hint` after its cause.
    pub(super) fn adding(mut self, hint: &str) -> Self {
        if let Self::Text { cause, .. } | Self::Binary { cause, .. } = &mut self {
            *cause = format!("{cause}; {hint}");
        }
        self
    }
}

/// A board or a position that could not be written.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum WriteError {
    /// The destination failed.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// The format is only ever read.
    #[error("{0} can be read but not written")]
    ReadOnly(Format),
    /// The format has no room for a second board.
    #[error("an mbf file holds one board; mbf-hex holds many, one a line")]
    SecondBoard,
    /// The format cannot do without the board's number of mines.
    #[error("an analysis link needs the mine total")]
    NoMineTotal,
    /// A position that is cut was given a total, or a format that needs one.
    #[error("a position that is cut has no mine total, and so no analysis link")]
    Cut,
    /// The mine total is more than the number of cells.
    #[error("{mines} mines do not fit on a board of {size}")]
    #[non_exhaustive]
    TooManyMines {
        /// The total that was given.
        mines: u32,
        /// The board's size.
        size: Size,
    },
}

impl HasKind for ReadError {
    fn kind(&self) -> ErrorKind {
        ErrorKind::BadBoard
    }
}

impl HasKind for WriteError {
    fn kind(&self) -> ErrorKind {
        match self {
            Self::NoMineTotal | Self::Cut | Self::TooManyMines { .. } => ErrorKind::BadMineCount,
            Self::Io(_) | Self::ReadOnly(_) | Self::SecondBoard => ErrorKind::BadArgument,
        }
    }
}

pub(super) type Result<T> = std::result::Result<T, ReadError>;

/// A character's place in a text file.
#[derive(Clone, Copy, Debug)]
pub(super) struct TextPlace {
    pub line: u64,
    pub column: usize,
}

impl TextPlace {
    pub const START: Self = Self { line: 1, column: 1 };

    /// The place `count` characters to the right.
    pub fn plus(self, count: usize) -> Self {
        let column = self.column + count;
        Self { column, ..self }
    }

    pub fn error(self, cause: impl Display) -> ReadError {
        self.error_settled_by(&[], cause)
    }

    /// An error that a legend like the `example` may prevent.
    pub fn needing_legend(self, example: impl Display, cause: impl Display) -> ReadError {
        self.needing(Remedy::Legend(example.to_string()), cause)
    }

    pub fn needing(self, remedy: Remedy, cause: impl Display) -> ReadError {
        let mut error = self.error(cause);
        if let ReadError::Text { remedy: own, .. } = &mut error {
            *own = Some(remedy);
        }
        error
    }

    /// An error that does not arise if the reader is told one of `formats`.
    pub fn error_settled_by(self, formats: &'static [Format], cause: impl Display) -> ReadError {
        ReadError::Text {
            line: self.line,
            column: self.column,
            cause: cause.to_string(),
            settled_by: formats,
            remedy: None,
        }
    }
}
