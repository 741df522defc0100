//! Deduction alone, fed one cell at a time, for testing whether a board needs a guess.

use crate::Size;
use crate::solver::budget::Meter;
use crate::solver::count::{Counted, Counter};
use crate::solver::deduce::apply_local_rules;
use crate::solver::grid::{Map, Spot};
use crate::solver::knowledge::{Fact, Knowledge};

/// The work allowed for one count. Past it the prover is stuck, which is always a sound answer.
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
    work: u64,
}

impl Prover {
    pub(crate) fn new(size: Size, mines: u32) -> Self {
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
            work: 0,
        }
    }

    /// Starts again with nothing open.
    pub(crate) fn reset(&mut self) {
        self.known.reset(self.known.grid().size());
        self.proved.clear();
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

    /// A cell that is proved safe and not yet open, or `None` when stuck or done.
    pub(crate) fn next_safe(&mut self) -> Option<usize> {
        self.next_safe_nearby().or_else(|| {
            let mut meter = Meter::new(WORK_PER_COUNT);
            let counted = Counted::new(&mut self.known, &mut self.counter, self.mines, &mut meter);
            self.work += WORK_PER_COUNT - meter.left();
            counted
                .ok()?
                .known()
                .has_safe_cell()
                .then(|| self.next_safe_nearby())?
        })
    }

    /// The same by the rules for one clue and for two, which never use the mine total.
    pub(crate) fn next_safe_nearby(&mut self) -> Option<usize> {
        let known = &mut self.known;
        loop {
            while let Some(spot) = self.proved.pop() {
                if known.fact(spot) == Fact::Safe {
                    return Some(self.indices[spot] as usize);
                }
            }
            known.commit();
            known.propagate().ok()?;
            if !known.has_safe_cell() {
                known.tidy();
                apply_local_rules(known).ok()?;
            }
            self.proved.extend(known.safe_cells());
            self.proved.last()?;
        }
    }
}
