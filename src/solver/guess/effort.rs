//! What each level may spend on a turn.

use crate::solver::Level;

/// The limits of one turn. Work is in the steps of a meter.
#[derive(Clone, Copy, Debug)]
pub(in crate::solver) struct Effort {
    /// The work for counting the position.
    pub counting: u64,
    /// The most layouts for which the endgame is searched.
    pub endgame_layouts: u32,
    /// The work for that search.
    pub endgame: u64,
}

impl Effort {
    pub const NONE: Self = Self {
        counting: 0,
        endgame_layouts: 0,
        endgame: 0,
    };

    pub fn of(level: Level) -> Self {
        match level {
            Level::Fast => Self {
                counting: 20_000_000,
                endgame_layouts: 50,
                endgame: 100_000,
            },
            Level::Strong => Self {
                counting: 50_000_000,
                endgame_layouts: 500,
                endgame: 2_000_000,
            },
            Level::Max => Self {
                counting: 200_000_000,
                endgame_layouts: 5000,
                endgame: 50_000_000,
            },
        }
    }
}
