//! What drawing and repairing share: the prover, the random numbers and the work done.

use crate::deal::scatter::Shelter;
use crate::deal::{Purpose, Stream};
use crate::solver::Prover;
use crate::{Cell, Rules, Seed, Size};

/// The steps that a cell costs, when it is opened or when a clue is looked at again.
const STEPS_PER_CELL: u64 = 50;

/// A search for one layout that needs no guess.
pub(super) struct LayoutSearch {
    pub prover: Prover,
    pub random: Stream,
    pub shelter: Shelter,
    pub first_step: Cell,
    pub mines: u32,
    pub cells_visited: u64,
}

impl LayoutSearch {
    pub fn new(size: Size, mines: u32, seed: Seed, first_step: Cell) -> Self {
        Self {
            prover: Prover::new(size, mines),
            random: Stream::new(seed, Purpose::CellOrder),
            shelter: Shelter::new(size, Rules::NoGuess, first_step),
            first_step,
            mines,
            cells_visited: 0,
        }
    }

    /// The steps spent so far.
    pub fn work(&self) -> u64 {
        self.cells_visited * STEPS_PER_CELL + self.prover.work()
    }
}
