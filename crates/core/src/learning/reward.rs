//! The rewards that an environment can give.

use std::str::FromStr;

use crate::Status;
use crate::names::{UnknownName, find_by_name};

/// What an action earns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reward {
    /// 1 for the step that wins, so the mean return is the win rate.
    Win,
    /// The same, and −1 for the step that loses.
    WinLoss,
    /// The share of the safe cells that the step opened, so a win returns 1 in all.
    Progress,
}

impl Reward {
    const ALL: &[Self] = &[Self::Win, Self::WinLoss, Self::Progress];

    /// The name by which users choose it.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Win => "win",
            Self::WinLoss => "win_loss",
            Self::Progress => "progress",
        }
    }

    pub(super) fn earned(self, status: Status, cells_opened: u32, safe_cells: u32) -> f64 {
        match (self, status) {
            (Self::Progress, _) => f64::from(cells_opened) / f64::from(safe_cells),
            (_, Status::Won) => 1.0,
            (Self::WinLoss, Status::Lost) => -1.0,
            _ => 0.0,
        }
    }
}

impl FromStr for Reward {
    type Err = UnknownName;

    fn from_str(word: &str) -> Result<Self, UnknownName> {
        find_by_name(word, "rewards", Self::ALL, Self::name)
    }
}
