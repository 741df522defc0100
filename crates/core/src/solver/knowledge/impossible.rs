//! Contradictions.

use crate::{Cell, SettingsError};

/// Why no layout fits a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Impossible {
    /// A number contradicts the cells or the numbers around it.
    #[error("no layout fits: the number at {cell} cannot be met along with the cells around it{}", if *fits_if_cut { IF_CUT } else { "" })]
    #[non_exhaustive]
    Clue {
        /// Where the number is.
        cell: Cell,
        /// Whether an analysis has found that the numbers would fit a board that went on beyond its edges.
        fits_if_cut: bool,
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
    /// A mine that was given as known is off the board, or on a cell that the numbers make safe.
    #[error("no layout fits: {0} cannot hold a mine, although it is given as a known one")]
    KnownMine(Cell),
    /// A total was given for a position that is [cut](crate::Position::with_cut).
    #[error("a position that is cut has no mine total, as some of the mines are out of sight")]
    TotalOfAPart,
}

const IF_CUT: &str = "; if the board goes on beyond its edges, name the sides that are cut";

impl Impossible {
    pub(crate) const fn at(cell: Cell) -> Self {
        Self::Clue {
            cell,
            fits_if_cut: false,
        }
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
