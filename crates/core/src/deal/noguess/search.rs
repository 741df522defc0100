//! What drawing and repairing share: the prover, the random numbers and the work done.

use crate::deal::scatter::Shelter;
use crate::deal::{Purpose, Stream};
use crate::grade::Playthrough;
use crate::interrupt::checkpoint;
use crate::solver::Prover;
use crate::{Cell, Difficulty, Layout, Preset, Rules, Seed, Size};

/// The work after which the search gives up, in units of about a nanosecond.
const BUDGET: u64 = 2_000_000_000;

/// A small board has few layouts to try, and gets no more than this for each of its cells.
const BUDGET_PER_CELL: u64 = 4_000_000;

/// The steps that a cell costs, when it is opened or when a clue is looked at again.
const STEPS_PER_CELL: u64 = 50;

/// The layout that a search is for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Wanted {
    /// Any that needs no guess.
    NoGuess,
    /// One of exactly this difficulty.
    Puzzle(Difficulty),
}

/// A search for one layout.
pub(super) struct LayoutSearch {
    pub wanted: Wanted,
    pub prover: Prover,
    pub random: Stream,
    pub shelter: Shelter,
    pub first_step: Cell,
    pub mines: u32,
    pub cells_visited: u64,
}

impl LayoutSearch {
    pub fn new(wanted: Wanted, size: Size, mines: u32, seed: Seed, first_step: Cell) -> Self {
        Self {
            wanted,
            prover: match Preset::of(size, mines) {
                Some(_) => Prover::tireless(size, mines),
                None => Prover::hasty(size, mines, budget(size)),
            },
            random: Stream::new(seed, Purpose::CellOrder),
            shelter: Shelter::new(size, Rules::NoGuess, first_step),
            first_step,
            mines,
            cells_visited: 0,
        }
    }

    /// Plays `layout`, and tells whether it is what the search is for.
    pub fn is_wanted(&mut self, layout: &Layout) -> bool {
        let mut playthrough = Playthrough::new(&mut self.prover, layout, [self.first_step]);
        let is_wanted = match self.wanted {
            Wanted::NoGuess => playthrough.clears_by(Difficulty::Total),
            Wanted::Puzzle(difficulty) => playthrough.grade(difficulty) == Some(difficulty),
        };
        self.cells_visited += u64::from(playthrough.opened());
        is_wanted
    }

    /// The steps spent so far. A search asks before each try, and one that is cancelled has spent all.
    pub fn work(&self) -> u64 {
        let work = self.cells_visited * STEPS_PER_CELL + self.prover.work();
        checkpoint().map_or(u64::MAX, |()| work)
    }
}

/// The steps that a search has spent when it gives up.
pub(super) fn budget(size: Size) -> u64 {
    BUDGET.min(BUDGET_PER_CELL * u64::from(size.area()))
}
