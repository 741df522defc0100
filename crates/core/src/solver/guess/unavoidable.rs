//! Steps that add no risk: those in a 50/50 of any shape, and those that are either safe or in one.
//!
//! Two layouts are twins if every cell that is safe in both shows the same number in both. No play wins
//! more than one of them. So if each layout with a mine in some cell has a twin without, the cell's risk
//! must be run sooner or later, and its number may spare a guess if it is run now.
//!
//! That is no proof of a best step, as the twins' safe cells may have different things to tell.

use super::guesser::UNAVOIDABLE_WORK;
use super::suspects::Suspects;
use crate::solver::budget::{Meter, Spent};
use crate::solver::count::{Counted, Counter, Reduced};
use crate::solver::grid::{Map, Neighbours, Spot, Window};
use crate::solver::knowledge::{Cause, Fact, Knowledge};

/// A cell with twins is a mine in half the layouts at most. This leaves room for rounding.
const HIGHEST_CHANCE: f64 = 0.5 + 1e-9;
/// The most cells in which twins are looked for to differ, which is also the depth of the search.
const LONGEST_SWAP: usize = 32;
/// The work of settling a cell and taking that back, and of looking around a swapped one.
const WORK_PER_CELL: usize = 50;

/// Finds unavoidable steps, and keeps its memory from one position to the next.
#[derive(Clone, Debug, Default)]
pub struct TwinFinder {
    suspects: Suspects,
    swap: Swap,
}

/// The cells in which a twin differs from the layouts that are supposed.
#[derive(Clone, Debug, Default)]
struct Swap {
    cells: Vec<Spot>,
    /// The mines that the twin has more, around each spot and in all.
    excess: Map<i8>,
    total_excess: i8,
}

impl TwinFinder {
    /// The unavoidable steps that are found before `meter` is spent.
    pub fn steps(&mut self, position: &mut Reduced, meter: &mut Meter) -> Vec<Spot> {
        let Self { suspects, swap } = self;
        suspects.find(position.marginals());
        swap.excess.reset(position.known().grid(), 0);
        let mut steps = Vec::new();
        for &cell in suspects.cells() {
            if position.marginals().chance(cell) > HIGHEST_CHANCE {
                continue;
            }
            match position.suppose(|known| swap.finds_twins(cell, known, suspects, meter)) {
                Ok(true) => steps.push(cell),
                Ok(false) => {}
                Err(Spent) => break,
            }
        }
        steps
    }

    /// Whether the step on any unknown `cell` is one. This counts what a mine there decides, and so also finds
    /// the 50/50s that only the mine total makes.
    pub fn has_twins(
        &mut self,
        cell: Spot,
        position: &mut Reduced,
        counter: &mut Counter,
        meter: &mut Meter,
    ) -> Result<bool, Spent> {
        let (Self { suspects, swap }, mines) = (self, position.mines());
        suspects.take_all(position.known());
        swap.excess.reset(position.known().grid(), 0);
        position.suppose(|known| {
            known.settle(cell, Fact::Mine, Cause::Seen);
            let supposed = Counted::new(known, counter, mines, meter).map_err(|_| Spent)?;
            let twins = swap.completes_with(
                cell,
                supposed.known(),
                suspects,
                &mut Meter::new(UNAVOIDABLE_WORK),
            );
            Ok(twins == Ok(true))
        })
    }
}

impl Swap {
    /// Whether one swap, of cells that a mine in `cell` decides, gives every such layout a twin.
    fn finds_twins(
        &mut self,
        cell: Spot,
        known: &mut Knowledge,
        suspects: &Suspects,
        meter: &mut Meter,
    ) -> Result<bool, Spent> {
        let unknown = known.unknown_cells();
        known.settle(cell, Fact::Mine, Cause::Seen);
        let is_possible = known.propagate().is_ok();
        meter.spend(WORK_PER_CELL * (unknown - known.unknown_cells()) as usize)?;
        Ok(is_possible && self.completes_with(cell, known, suspects, meter)?)
    }

    /// Whether it leads to a twin once `cell` is swapped too. It is left as it was.
    fn completes_with(
        &mut self,
        cell: Spot,
        known: &Knowledge,
        suspects: &Suspects,
        meter: &mut Meter,
    ) -> Result<bool, Spent> {
        let change = mines_gained(known.fact(cell));
        self.cells.push(cell);
        self.add_excess(cell, change, known);
        let completes = self.completes(known, suspects, meter);
        self.add_excess(cell, -change, known);
        self.cells.pop();
        completes
    }

    /// Backtracks over the ways to silence a witness, and takes first the witness that has the fewest.
    fn completes(
        &mut self,
        known: &Knowledge,
        suspects: &Suspects,
        meter: &mut Meter,
    ) -> Result<bool, Spent> {
        meter.spend(WORK_PER_CELL * self.cells.len())?;
        let mut fewest: Option<(Spot, Window)> = None;
        for &cell in &self.cells {
            for witness in known.grid().around(cell, Neighbours::ALL) {
                if !self.is_witness(witness, known) {
                    continue;
                }
                let remedies = self.remedies(witness, known, suspects);
                if remedies.is_empty() {
                    return Ok(false);
                }
                if fewest.is_none_or(|(_, fewest)| remedies.len() < fewest.len()) {
                    fewest = Some((witness, remedies));
                }
            }
        }
        let Some((witness, remedies)) = fewest else {
            return Ok(self.total_excess == 0);
        };
        for cell in known.grid().within(witness, remedies) {
            if self.cells.len() < LONGEST_SWAP
                && self.completes_with(cell, known, suspects, meter)?
            {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Whether `spot` may be safe in both layouts, and would show different numbers.
    fn is_witness(&self, spot: Spot, known: &Knowledge) -> bool {
        self.excess[spot] != 0
            && !matches!(known.fact(spot), Fact::Wall | Fact::Mine)
            && !self.cells.contains(&spot)
    }

    /// The cells whose swap would bring a `witness`'s numbers closer, or put a mine in its place.
    fn remedies(&self, witness: Spot, known: &Knowledge, suspects: &Suspects) -> Window {
        let gains = |cell: Spot, mines: i8| {
            suspects.contains(cell)
                && mines_gained(known.fact(cell)) == mines
                && !self.cells.contains(&cell)
        };
        let wanted = -self.excess[witness].signum();
        let helps = |direction| {
            u8::from(gains(known.grid().neighbour(witness, direction), wanted)) << direction
        };
        let neighbours = Neighbours((0..8).map(helps).sum()).seen_from(0, 0);
        match gains(witness, 1) {
            true => neighbours.with(Window::CENTRE),
            false => neighbours,
        }
    }

    fn add_excess(&mut self, cell: Spot, change: i8, known: &Knowledge) {
        for spot in known.grid().around(cell, Neighbours::ALL) {
            self.excess[spot] += change;
        }
        self.total_excess += change;
    }
}

/// By swapping a cell of which this is known.
fn mines_gained(fact: Fact) -> i8 {
    i8::from(fact == Fact::Safe) - i8::from(fact == Fact::Mine)
}
