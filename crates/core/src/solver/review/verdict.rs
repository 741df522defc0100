//! What a step was.

use std::fmt;

/// How good a step was, as far as the position before it could tell.
///
/// ```
/// assert_eq!(demine::review::Verdict::NeedlessGuess.name(), "needless_guess");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Verdict {
    /// It was proved safe, or the rules protected it.
    Safe,
    /// No cell was safe, and it was within a point of the best guess's chance of winning.
    BestGuess,
    /// No cell was safe, and it was further behind.
    WorseGuess,
    /// It was a guess, although some cell was proved safe.
    NeedlessGuess,
    /// It was on a proved mine.
    KnownMine,
}

impl Verdict {
    /// Every verdict, from the best to the worst.
    pub const ALL: &[Self] = &[
        Self::Safe,
        Self::BestGuess,
        Self::WorseGuess,
        Self::NeedlessGuess,
        Self::KnownMine,
    ];

    /// The name that JSON and the line protocol use.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Safe => "safe",
            Self::BestGuess => "best_guess",
            Self::WorseGuess => "worse_guess",
            Self::NeedlessGuess => "needless_guess",
            Self::KnownMine => "known_mine",
        }
    }

    /// Whether a better step was to be had.
    pub const fn is_mistake(self) -> bool {
        !matches!(self, Self::Safe | Self::BestGuess)
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
