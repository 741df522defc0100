use crate::names;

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

names!(Status, "statuses": Playing => "playing", Won => "won", Lost => "lost");

impl Status {
    /// The status as a number: 0, 1 or 2.
    pub const fn code(self) -> u8 {
        self as u8
    }

    /// Whether the game has been won or lost.
    pub const fn is_over(self) -> bool {
        !matches!(self, Self::Playing)
    }
}
