//! The three boards on which players are ranked.

use crate::{Layout, Size};

/// Unlike our own preset, a ranked beginner's board is 8 by 8.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RankedLevel {
    Beginner,
    Intermediate,
    Expert,
}

impl RankedLevel {
    pub const ALL: [Self; 3] = [Self::Beginner, Self::Intermediate, Self::Expert];

    pub fn of(layout: &Layout) -> Option<Self> {
        let board = (layout.size(), layout.mines());
        Self::ALL.into_iter().find(|level| level.board() == board)
    }

    /// The size and the number of mines.
    pub fn board(self) -> (Size, u32) {
        let (rows, cols, mines) = match self {
            Self::Beginner => (8, 8, 10),
            Self::Intermediate => (16, 16, 40),
            Self::Expert => (16, 30, 99),
        };
        (Size::new(rows, cols).expect("the sides are short"), mines)
    }

    pub fn title(self) -> &'static str {
        match self {
            Self::Beginner => "Beginner",
            Self::Intermediate => "Intermediate",
            Self::Expert => "Expert",
        }
    }
}
