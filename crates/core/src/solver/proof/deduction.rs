//! One step of a proof, as plain data.

use crate::Cell;

/// One step of a proof: some clues, and the hidden cells that they decide.
///
/// It follows from its own clues, the mine total if it says so, which cells are open, any
/// [known mines](crate::solver::View::with_known_mines), and the deductions before it. Flags prove nothing, and a flagged cell counts as hidden.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Deduction {
    /// The open cells whose numbers it uses. There may be none if it uses the total.
    pub clues: Vec<Cell>,
    /// Whether it uses the mine total.
    pub total: bool,
    /// The cells that it proves safe, in reading order.
    pub safe: Vec<Cell>,
    /// The cells that it proves to hold mines, in reading order.
    pub mines: Vec<Cell>,
}

impl Deduction {
    /// The clue, if this needs one alone.
    pub(super) fn single_clue(&self) -> Option<Cell> {
        match self.clues[..] {
            [clue] if !self.total => Some(clue),
            _ => None,
        }
    }
}
