//! The names of the replay formats.

use std::fmt;
use std::str::FromStr;

use crate::names::{UnknownName, find_by_name};

/// A way to record a game.
///
/// ```
/// use demine::replay::ReplayFormat;
///
/// assert_eq!("evf".parse(), Ok(ReplayFormat::Evf));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ReplayFormat {
    /// Minesweeper Arbiter's; read only.
    Avf,
    /// Viennasweeper's, in versions 1 and 2; read only.
    Rmv,
    /// Metasweeper's. Versions 0 to 4 are read, and 4 is written.
    Evf,
    /// Minesweeper Clone's, from 0.8 on; read only.
    Mvf,
    /// The text that the others are converted to.
    Rawvf,
}

impl ReplayFormat {
    /// Every format.
    pub const ALL: &[Self] = &[Self::Avf, Self::Rmv, Self::Evf, Self::Mvf, Self::Rawvf];

    /// The name that the command line uses, which is also the extension of its files.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Avf => "avf",
            Self::Rmv => "rmv",
            Self::Evf => "evf",
            Self::Mvf => "mvf",
            Self::Rawvf => "rawvf",
        }
    }

    /// Whether a [`Replay`](crate::replay::Replay) can be written in it.
    pub const fn is_writable(self) -> bool {
        matches!(self, Self::Evf | Self::Rawvf)
    }
}

impl FromStr for ReplayFormat {
    type Err = UnknownName;

    fn from_str(word: &str) -> Result<Self, UnknownName> {
        find_by_name(word, "replay formats", Self::ALL, Self::name)
    }
}

impl fmt::Display for ReplayFormat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
