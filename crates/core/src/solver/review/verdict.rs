//! What a step was.

use crate::names;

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
    /// No cell was safe, and it is not shown to be more than a point behind the best guess's chance of winning.
    BestGuess,
    /// No cell was safe, and it is shown to be further behind.
    WorseGuess,
    /// It was a guess, although some cell was proved safe.
    NeedlessGuess,
    /// It was on a proved mine.
    KnownMine,
}

names! {
    Verdict, "verdicts":
    Safe => "safe", BestGuess => "best_guess", WorseGuess => "worse_guess",
    NeedlessGuess => "needless_guess", KnownMine => "known_mine",
}

impl Verdict {
    /// Whether such a step is a [mistake](super::Appraisal::is_mistake) if it costs something.
    pub const fn is_mistake(self) -> bool {
        !matches!(self, Self::Safe | Self::BestGuess)
    }
}
