//! What a step, or a problem, is about.

use std::fmt;
use std::str::FromStr;

use super::table::Pattern;
use crate::{UnknownName, find_by_name};

/// What it takes to find a step. They compare by how hard they are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Topic {
    /// A deduction that has a name.
    Pattern(Pattern),
    /// One from several clues that has none.
    Chain,
    /// No deduction finds it.
    Guess,
}

impl Topic {
    /// One clue is enough.
    pub const BASIC: Self = Self::Pattern(Pattern::Basic);

    /// Every one, in order.
    pub fn all() -> impl Iterator<Item = Self> {
        Pattern::ALL
            .iter()
            .copied()
            .map(Self::Pattern)
            .chain([Self::Chain, Self::Guess])
    }

    /// The pattern's name, `chain` or `guess`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Pattern(pattern) => pattern.name(),
            Self::Chain => "chain",
            Self::Guess => "guess",
        }
    }

    /// The pattern, if it is one.
    pub const fn pattern(self) -> Option<Pattern> {
        match self {
            Self::Pattern(pattern) => Some(pattern),
            _ => None,
        }
    }

    /// As it stands in a sentence, such as `the 1-2 pattern`.
    pub fn in_words(self) -> String {
        match self {
            Self::BASIC => "a single clue".to_owned(),
            Self::Pattern(Pattern::Total) => "counting the mines".to_owned(),
            Self::Pattern(pattern) => format!("the {pattern} pattern"),
            Self::Chain => "a chain of clues".to_owned(),
            Self::Guess => "a guess".to_owned(),
        }
    }
}

impl fmt::Display for Topic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Topic {
    type Err = UnknownName;

    fn from_str(word: &str) -> Result<Self, UnknownName> {
        find_by_name(word, "kinds", &Vec::from_iter(Self::all()), Self::name)
    }
}
