//! Contradictions.

use crate::{Cell, ErrorKind, HasKind, SettingsError};

/// Why no layout fits a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Impossible {
    /// A number contradicts the cells or the numbers around it.
    #[error("no layout fits: the number at {cell} cannot be met along with the cells around it")]
    #[non_exhaustive]
    Clue {
        /// Where the number is.
        cell: Cell,
    },
    /// The position cannot hold this many mines.
    #[error("no layout fits: {}", describe_total(*mines, *fewest, *most))]
    #[non_exhaustive]
    MineTotal {
        /// The total that was given.
        mines: u32,
        /// No layout has fewer mines than this.
        fewest: u32,
        /// No layout has more mines than this.
        most: u32,
    },
    /// Nothing is open, and the rules that are to protect the first step deal no such board.
    #[error("no layout fits: {0}")]
    NeverDealt(SettingsError),
}

impl HasKind for Impossible {
    fn kind(&self) -> ErrorKind {
        ErrorKind::Impossible
    }
}

fn describe_total(mines: u32, fewest: u32, most: u32) -> String {
    if fewest == most {
        format!("the mine total of this position can only be {most}, not {mines}")
    } else if (fewest..=most).contains(&mines) {
        format!("the numbers allow some mine totals from {fewest} to {most}, but not {mines}")
    } else {
        format!("the mine total of this position lies between {fewest} and {most}, not at {mines}")
    }
}
