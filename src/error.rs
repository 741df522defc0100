//! The ways in which the engine refuses a request.

use crate::{Difficulty, LayoutError, OffBoard, PositionError, SettingsError, SizeError};

/// A refused request, which has changed nothing.
///
/// ```
/// use demine::{Cell, ErrorKind, Game, Layout, Rules};
///
/// let mut game = Game::load("x..".parse::<Layout>()?, Rules::Kata);
/// let error = game.step(Cell::new(2, 1)).unwrap_err();
/// assert_eq!(error.kind(), ErrorKind::OutOfRange);
/// assert_eq!(error.to_string(), "row 2 is not between 1 and 1");
/// # Ok::<(), demine::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A cell is not on the board.
    #[error(transparent)]
    OffBoard(#[from] OffBoard),
    /// The rules do not deal such a board.
    #[error(transparent)]
    Settings(#[from] SettingsError),
    /// What was given is not a layout.
    #[error(transparent)]
    Layout(#[from] LayoutError),
    /// What was given is not a position.
    #[error(transparent)]
    Position(#[from] PositionError),
    /// The game has been won or lost.
    #[error("the game is over; deal or load another")]
    GameOver,
    /// The layout depends on a first step that has not been made.
    #[error("these rules lay the mines at the first step; step on a cell first")]
    NotDealt,
    /// No `noguess` layout was found within the budget.
    #[error(
        "no layout that needs no guess was found; try fewer mines, another seed or another first step"
    )]
    GaveUp,
    /// No layout of this difficulty was found within the budget.
    #[error(
        "no layout of difficulty {0} was found; try another size, number of mines or first step"
    )]
    NoPuzzle(Difficulty),
}

/// The class of an [`Error`], which is the line protocol's error code.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A cell is not on the board.
    OutOfRange,
    /// The rows or columns are too few or too many.
    BadSize,
    /// The mines are too few or too many, or their number is missing.
    BadMineCount,
    /// A layout or a position is malformed.
    BadBoard,
    /// The game has been won or lost.
    GameOver,
    /// The layout depends on a first step that has not been made.
    NotDealt,
    /// No `noguess` layout, or none of the difficulty asked for, was found within the budget.
    GaveUp,
}

impl Error {
    /// The error's class.
    pub fn kind(&self) -> ErrorKind {
        match self {
            Self::OffBoard(_) => ErrorKind::OutOfRange,
            Self::Settings(SettingsError::MineCount { .. }) => ErrorKind::BadMineCount,
            Self::Settings(_)
            | Self::Layout(LayoutError::Size(_))
            | Self::Position(PositionError::Size(_)) => ErrorKind::BadSize,
            Self::Layout(_) | Self::Position(_) => ErrorKind::BadBoard,
            Self::GameOver => ErrorKind::GameOver,
            Self::NotDealt => ErrorKind::NotDealt,
            Self::GaveUp | Self::NoPuzzle(_) => ErrorKind::GaveUp,
        }
    }
}

impl From<SizeError> for Error {
    fn from(error: SizeError) -> Self {
        Self::Settings(error.into())
    }
}

impl ErrorKind {
    /// The code as the line protocol writes it.
    pub const fn name(self) -> &'static str {
        match self {
            Self::OutOfRange => "out-of-range",
            Self::BadSize => "bad-size",
            Self::BadMineCount => "bad-mine-count",
            Self::BadBoard => "bad-board",
            Self::GameOver => "game-over",
            Self::NotDealt => "not-dealt",
            Self::GaveUp => "gave-up",
        }
    }
}
