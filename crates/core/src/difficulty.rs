//! The grades of a puzzle.

use std::fmt;
use std::str::FromStr;

use crate::names::{UnknownName, find_by_name};

/// The weakest means of deduction that open all of a board's safe cells from its start cell.
///
/// Each grade allows the means of those before it, and they compare in that order.
/// [`Board::difficulty`](crate::Board::difficulty) grades a board, and
/// [`Layout::deal_puzzle`](crate::Layout::deal_puzzle) deals one of a given grade.
///
/// ```
/// use demine::Difficulty;
///
/// assert_eq!("pair".parse(), Ok(Difficulty::Pair));
/// assert!(Difficulty::Pair < Difficulty::Chain);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Difficulty {
    /// One clue at a time.
    Single,
    /// Two clues together, as in the patterns 1-1 and 1-2.
    Pair,
    /// Any clues together.
    Chain,
    /// Any clues together with the mine total.
    Total,
    /// No deduction is enough.
    Guess,
}

impl Difficulty {
    /// Every grade, the easiest first.
    pub const ALL: &[Self] = &[
        Self::Single,
        Self::Pair,
        Self::Chain,
        Self::Total,
        Self::Guess,
    ];

    /// The name that files and the command line use.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Single => "single",
            Self::Pair => "pair",
            Self::Chain => "chain",
            Self::Total => "total",
            Self::Guess => "guess",
        }
    }
}

impl FromStr for Difficulty {
    type Err = UnknownName;

    fn from_str(word: &str) -> Result<Self, UnknownName> {
        find_by_name(word, "difficulties", Self::ALL, Self::name)
    }
}

impl fmt::Display for Difficulty {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
