//! The grades of a puzzle.

use crate::names;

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

names! {
    Difficulty, "difficulties":
    Single => "single", Pair => "pair", Chain => "chain", Total => "total", Guess => "guess",
}
