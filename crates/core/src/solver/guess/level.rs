//! The player's levels of strength.

use std::fmt;
use std::str::FromStr;

use crate::names::{UnknownName, find_by_name};

/// How hard the player thinks about a guess. No level guesses where an analysis finds a safe cell.
///
/// ```
/// assert_eq!("max".parse(), Ok(demine::solver::Level::Max));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Level {
    /// For millions of games.
    Fast,
    /// Nearly the best play, at a small part of its cost.
    #[default]
    Strong,
    /// The best play.
    Max,
}

impl Level {
    /// Every level, from the fastest to the strongest.
    pub const ALL: &[Self] = &[Self::Fast, Self::Strong, Self::Max];

    /// The name that the command line uses.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Fast => "fast",
            Self::Strong => "strong",
            Self::Max => "max",
        }
    }
}

impl FromStr for Level {
    type Err = UnknownName;

    fn from_str(word: &str) -> Result<Self, UnknownName> {
        find_by_name(word, "levels", Self::ALL, Self::name)
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
