//! Deduction alone, fed one cell at a time, for testing which means a board needs.

use crate::solver::budget::{Budget, Meter};
use crate::solver::count::{CountError, Counted, Counter};
use crate::solver::deduce::apply_local_rules;
use crate::solver::grid::{Map, Spot};
use crate::solver::knowledge::{Fact, Knowledge};
use crate::{Difficulty, Size};

/// The work allowed for one count in a search for layouts. Past it the prover is stuck, which is always a sound answer.
const WORK_PER_COUNT: u64 = 2_000_000;

/// Finds the cells that the open numbers and the mine total prove safe.
///
/// Cells are given by their place in reading order.
#[derive(Clone, Debug)]
pub(crate) struct Prover {
    known: Knowledge,
    counter: Counter,
    mines: u32,
    spots: Vec<Spot>,
    indices: Map<u32>,
    numbers: Vec<u8>,
    /// Cells proved safe and not yet handed out.
    proved: Vec<Spot>,
    constraints: Vec<Spot>,
    work: u64,
    work_per_count: u64,
    work_in_all: u64,
    has_cut_a_count_short: bool,
}

impl Prover {
    /// A prover for a search, which soon gives up on a hard position and counts for `work` in all.
    pub(crate) fn hasty(size: Size, mines: u32, work: u64) -> Self {
        Self::new(size, mines, WORK_PER_COUNT, work)
    }

    /// A prover for one board, which may spend an analysis's budget on its counts.
    pub(crate) fn patient(size: Size, mines: u32) -> Self {
        let work = Budget::DEFAULT.work();
        Self::new(size, mines, work, work)
    }

    /// A prover for any number of boards, which may spend that budget on each count.
    pub(crate) fn tireless(size: Size, mines: u32) -> Self {
        Self::new(size, mines, Budget::DEFAULT.work(), u64::MAX)
    }

    fn new(size: Size, mines: u32, work_per_count: u64, work_in_all: u64) -> Self {
        let known = Knowledge::new(size);
        let spots: Vec<Spot> = known.grid().spots().collect();
        let mut indices = Map::default();
        indices.reset(known.grid(), 0);
        spots
            .iter()
            .zip(0..)
            .for_each(|(&spot, index)| indices[spot] = index);
        let numbers = vec![0; spots.len()];
        Self {
            known,
            counter: Counter::default(),
            mines,
            spots,
            indices,
            numbers,
            proved: Vec::new(),
            constraints: Vec::new(),
            work: 0,
            work_per_count,
            work_in_all,
            has_cut_a_count_short: false,
        }
    }

    /// Starts again with nothing open.
    pub(crate) fn reset(&mut self) {
        self.known.reset(self.known.grid().size());
        self.proved.clear();
        self.has_cut_a_count_short = false;
    }

    /// Learns that a cell, which is neither open nor a proved mine, shows `number`.
    pub(crate) fn open(&mut self, index: usize, number: u8) {
        self.numbers[index] = number;
        self.known.open(self.spots[index], number);
    }

    /// Learns that an open cell's number has changed, because unknown mines have moved.
    pub(crate) fn renumber(&mut self, index: usize, number: u8) {
        let old = std::mem::replace(&mut self.numbers[index], number);
        self.known.renumber(self.spots[index], old, number);
    }

    pub(crate) fn is_open(&self, index: usize) -> bool {
        self.known.fact(self.spots[index]) == Fact::Open
    }

    /// Whether the cell is neither open nor proved to be safe or a mine.
    pub(crate) fn is_unknown(&self, index: usize) -> bool {
        self.known.fact(self.spots[index]) == Fact::Unknown
    }

    /// The work of counting since the prover was made; a unit is about a nanosecond.
    pub(crate) fn work(&self) -> u64 {
        self.work
    }

    /// Whether being stuck since the last reset may have been for want of work, and not of a proof.
    pub(crate) fn has_cut_a_count_short(&self) -> bool {
        self.has_cut_a_count_short
    }

    /// A cell that `means` prove safe and that is not yet open, or `None` when stuck or done.
    #[inline]
    pub(crate) fn next_safe(&mut self, means: Difficulty) -> Option<usize> {
        loop {
            while let Some(spot) = self.proved.pop() {
                if self.known.fact(spot) == Fact::Safe {
                    return Some(self.indices[spot] as usize);
                }
            }
            self.deduce(means)?;
            self.proved.extend(self.known.safe_cells());
            self.proved.last()?;
        }
    }

    /// Tries the cheaper of `means` first, until a cell is safe.
    fn deduce(&mut self, means: Difficulty) -> Option<()> {
        self.known.commit();
        self.known.propagate().ok()?;
        if means >= Difficulty::Pair && !self.known.has_safe_cell() {
            self.known.tidy();
            apply_local_rules(&mut self.known).ok()?;
        }
        if means >= Difficulty::Chain && !self.known.has_safe_cell() {
            self.count(means)?;
        }
        Some(())
    }

    /// Settles the cells on which all layouts agree: those that fit the clues, and for
    /// [`Difficulty::Total`] the mine total too.
    fn count(&mut self, means: Difficulty) -> Option<()> {
        let work_left = self.work_in_all.saturating_sub(self.work);
        let mut meter = Meter::new(self.work_per_count.min(work_left));
        let (known, counter) = (&mut self.known, &mut self.counter);
        let counted = if means >= Difficulty::Total {
            let counted = Counted::new(known, counter, self.mines, &mut meter);
            counted.map(drop).map_err(CountError::from)
        } else {
            known.list_constraints(&mut self.constraints);
            counter.settle(known, &self.constraints, &mut meter)
        };
        self.work += meter.granted() - meter.left();
        self.has_cut_a_count_short |= counted == Err(CountError::Spent);
        counted.ok()
    }
}
