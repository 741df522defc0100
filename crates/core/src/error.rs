//! The ways in which the engine refuses a request.

use std::fmt::Display;

use crate::interrupt::Cancelled;
use crate::solver::Impossible;
use crate::{Cell, Difficulty, LayoutError, OffBoard, PositionError, SettingsError, SizeError};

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
    /// No layout fits a position.
    #[error(transparent)]
    Impossible(#[from] Impossible),
    /// The layouts that fit a position could not be counted within the budget, so none can be drawn evenly.
    #[error("the position is too hard to count, so no layout can be drawn for it")]
    TooHardToDraw,
    /// Each layout that was drawn for a position needs a guess.
    #[error(
        "no layout that fits the position and needs no guess was found; forgiving rules make a forced guess safe"
    )]
    NeedsAGuess,
    /// The answer to a problem is a cell that is open.
    #[error("{0} is open already; an answer is a step on a closed cell")]
    AlreadyOpen(Cell),
    /// The cell to be revealed is safe.
    #[error("there is no mine at {0} to reveal")]
    NotAMine(Cell),
    /// No move is left to take back.
    #[error("there is no move to undo")]
    NothingToUndo,
    /// No move has been taken back since the latest that changed the board.
    #[error("there is no move to redo")]
    NothingToRedo,
    /// What was given is not a saved game that this release can restore.
    #[error(transparent)]
    Save(#[from] SaveError),
    /// The call was part of a [job that was given up](crate::interrupt::cancellable).
    #[error(transparent)]
    Cancelled(#[from] Cancelled),
}

/// A word that is not a saved game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SaveError {
    /// It does not start as a save does.
    #[error("this is not a saved game, which is one word that starts with 'demine1.'")]
    NotASave,
    /// A later release wrote it.
    #[error(
        "the save has format version {version}, and this release reads version 1; update demine"
    )]
    #[non_exhaustive]
    Newer {
        /// The version of its format.
        version: u32,
    },
    /// It does not match its checksum.
    #[error("the save is damaged: it was cut short or altered")]
    Damaged,
    /// It matches its checksum, but no game could have written it.
    #[error("the save is of no possible game: {why}")]
    #[non_exhaustive]
    Impossible {
        /// What is wrong with it.
        why: &'static str,
    },
}

impl SaveError {
    pub(crate) const fn impossible(why: &'static str) -> Self {
        Self::Impossible { why }
    }
}

/// The class of an error, from which each interface takes its code or its exception.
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
    /// No layout of the kind that was asked for was found within the budget.
    GaveUp,
    /// There is nothing to undo, or to redo.
    NoMove,
    /// A saved game is damaged, or from a later release.
    BadSave,
    /// No layout fits a position.
    Impossible,
    /// An argument names nothing that the call takes, such as a format that cannot be written.
    BadArgument,
}

/// Any of the library's errors, for an interface that tells them apart by class.
pub trait HasKind: Display {
    /// The error's class.
    fn kind(&self) -> ErrorKind;
}

impl<Cause: Into<Error> + Clone + Display> HasKind for Cause {
    fn kind(&self) -> ErrorKind {
        Error::kind(&self.clone().into())
    }
}

impl Error {
    /// The error's class.
    pub fn kind(&self) -> ErrorKind {
        match self {
            Self::OffBoard(_) | Self::Position(PositionError::OffBoard(_)) => ErrorKind::OutOfRange,
            Self::Settings(SettingsError::MineCount { .. })
            | Self::Impossible(Impossible::TotalOfAPart)
            | Self::Position(PositionError::TooFewFlags { .. }) => ErrorKind::BadMineCount,
            Self::Settings(SettingsError::PuzzleRules { .. })
            | Self::NotAMine(_)
            | Self::AlreadyOpen(_) => ErrorKind::BadArgument,
            Self::Settings(_)
            | Self::Layout(LayoutError::Size(_))
            | Self::Position(PositionError::Size(_)) => ErrorKind::BadSize,
            Self::Layout(_) | Self::Position(_) => ErrorKind::BadBoard,
            Self::GameOver => ErrorKind::GameOver,
            Self::NotDealt => ErrorKind::NotDealt,
            Self::GaveUp
            | Self::NoPuzzle(_)
            | Self::TooHardToDraw
            | Self::NeedsAGuess
            | Self::Cancelled(_) => ErrorKind::GaveUp,

            Self::Impossible(_) => ErrorKind::Impossible,
            Self::NothingToUndo | Self::NothingToRedo => ErrorKind::NoMove,
            Self::Save(_) => ErrorKind::BadSave,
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
            Self::NoMove => "no-move",
            Self::BadSave => "bad-save",
            Self::Impossible => "impossible",
            Self::BadArgument => "bad-argument",
        }
    }
}
