use std::fmt;

/// Whether a game goes on, or how it ended.
///
/// ```
/// let status = demine::Status::Won;
/// assert_eq!((status.name(), status.code()), ("won", 1));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "snake_case")
)]
pub enum Status {
    /// Moves are accepted.
    Playing = 0,
    /// Every safe cell is open or, under kata rules, the flags are exactly the mines.
    Won = 1,
    /// A mine was stepped on.
    Lost = 2,
}

impl Status {
    /// The word for the status in the line protocol.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Playing => "playing",
            Self::Won => "won",
            Self::Lost => "lost",
        }
    }

    /// The status as a number: 0, 1 or 2.
    pub const fn code(self) -> u8 {
        self as u8
    }

    /// Whether the game has been won or lost.
    pub const fn is_over(self) -> bool {
        !matches!(self, Self::Playing)
    }
}

impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
