use std::fmt;
use std::str::FromStr;

use crate::Cell;

/// What a player does to one cell.
///
/// ```
/// use demine::{Cell, Move};
///
/// assert_eq!(Move::Flag(Cell::new(3, 1)).to_string(), "flag 3 1");
/// assert_eq!("f 3 1".parse(), Ok(Move::Flag(Cell::new(3, 1))));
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

/// Makes a kind of move on a cell.
pub type Verb = fn(Cell) -> Move;

impl Move {
    /// The words for the moves, the usual ones first.
    pub const VERBS: [(&str, Verb); 7] = [
        ("step", Self::Step),
        ("flag", Self::Flag),
        ("unflag", Self::Unflag),
        ("chord", Self::Chord),
        ("s", Self::Step),
        ("f", Self::Flag),
        ("c", Self::Chord),
    ];

    /// The kind of move that `word` names, in any letter case.
    pub fn verb_named(word: &str) -> Option<Verb> {
        let mut verbs = Self::VERBS.into_iter();
        verbs.find_map(|(name, verb)| name.eq_ignore_ascii_case(word).then_some(verb))
    }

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

/// Text that is not a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a move is step, flag, unflag or chord, then a row and a column, as in 'flag 3 1'")]
#[non_exhaustive]
pub struct NotAMove;

impl FromStr for Move {
    type Err = NotAMove;

    /// Reads one move of the line protocol, where `s`, `f` and `c` are short for `step`, `flag` and
    /// `chord`, and a bare cell is a step.
    fn from_str(text: &str) -> Result<Self, NotAMove> {
        let parts = text.trim_start().split_once(char::is_whitespace);
        let named = parts.and_then(|(word, cell)| Some((Self::verb_named(word)?, cell)));
        let (verb, cell) = named.unwrap_or((Self::Step, text));
        cell.parse().map(verb).map_err(|_| NotAMove)
    }
}
