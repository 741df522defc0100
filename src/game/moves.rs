use std::fmt;

use crate::Cell;

/// What a player does to one cell.
///
/// ```
/// use demine::{Cell, Move};
///
/// assert_eq!(Move::Flag(Cell::new(3, 1)).to_string(), "flag 3 1");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Move {
    /// Opens a hidden cell.
    Step(Cell),
    /// Flags a hidden cell.
    Flag(Cell),
    /// Takes a flag away.
    Unflag(Cell),
    /// Steps on the other hidden neighbours of a number that has that many flags around it.
    Chord(Cell),
}

impl Move {
    /// The cell that the move is made on.
    pub const fn cell(self) -> Cell {
        match self {
            Self::Step(cell) | Self::Flag(cell) | Self::Unflag(cell) | Self::Chord(cell) => cell,
        }
    }

    /// The word for the move in the line protocol.
    pub const fn verb(self) -> &'static str {
        match self {
            Self::Step(_) => "step",
            Self::Flag(_) => "flag",
            Self::Unflag(_) => "unflag",
            Self::Chord(_) => "chord",
        }
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.verb(), self.cell())
    }
}
