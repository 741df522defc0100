//! The rewards that an environment can give.

use crate::{Status, names};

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

names!(Reward, "rewards": Win => "win", WinLoss => "win_loss", Progress => "progress");

impl Reward {
    pub(super) fn earned(self, status: Status, cells_opened: u32, safe_cells: u32) -> f64 {
        match (self, status) {
            (Self::Progress, _) => f64::from(cells_opened) / f64::from(safe_cells),
            (_, Status::Won) => 1.0,
            (Self::WinLoss, Status::Lost) => -1.0,
            _ => 0.0,
        }
    }
}
