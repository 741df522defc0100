//! The names of the replay formats.

use crate::names;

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

names! {
    ReplayFormat, "replay formats":
    Avf => "avf", Rmv => "rmv", Evf => "evf", Mvf => "mvf", Rawvf => "rawvf",
}

impl ReplayFormat {
    /// Whether a [`Replay`](crate::replay::Replay) can be written in it.
    pub const fn is_writable(self) -> bool {
        matches!(self, Self::Evf | Self::Rawvf)
    }
}
