use std::fmt;
use std::str::FromStr;

/// How hard the player thinks about a guess. Every level finds every certain move.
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

/// A word that names no [`Level`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("there is no level {0:?}; the levels are fast, strong and max")]
pub struct UnknownLevel(String);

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
    type Err = UnknownLevel;

    fn from_str(name: &str) -> Result<Self, UnknownLevel> {
        let named = Self::ALL
            .iter()
            .find(|level| level.name().eq_ignore_ascii_case(name));
        named
            .copied()
            .ok_or_else(|| UnknownLevel(name.chars().take(40).collect()))
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
