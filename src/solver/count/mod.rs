//! Exact counting of the layouts that fit some clues, and of each cell's share of them.

#[cfg(feature = "training")]
mod draw;
mod frontier;
mod number;
mod order;
mod sweep;
mod tally;

#[cfg(feature = "training")]
pub(super) use draw::Draw;
pub(super) use frontier::{Frontier, Part};
pub(super) use number::{PLAIN_CELLS, Wide, uncertain};
pub(super) use sweep::Graph;

use super::budget::{Meter, Spent};
use super::grid::{Map, Spot};
use super::knowledge::Knowledge;
use number::Count;
use tally::Tally;

/// Why there is no count.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Failure {
    /// The meter ran out.
    Spent,
    /// This clue cannot be met along with the others.
    Clue(Spot),
    /// The unknown cells hold between `fewest` and `most` mines, and not the number given.
    MineTotal { fewest: u32, most: u32 },
}

impl From<Spent> for Failure {
    fn from(Spent: Spent) -> Self {
        Self::Spent
    }
}

/// The unknown cells' chances of a mine. A chance is 0 or 1 only where that is proved.
#[derive(Clone, Debug, Default)]
pub(super) struct Odds {
    pub frontier: Map<f64>,
    /// The chance for each floating cell: an unknown one that touches no clue. It needs a mine total.
    pub floating: f64,
    pub floating_cells: u32,
    /// The number of layouts. It needs a mine total.
    pub layouts: Wide,
}

/// Counts layouts, and keeps its memory from one count to the next.
#[derive(Clone, Debug, Default)]
pub(super) struct Counter {
    pub frontier: Frontier,
    pub graph: Graph,
    pub odds: Odds,
    plain: Tally<f64>,
    wide: Tally<Wide>,
    is_wide: bool,
}

impl Counter {
    /// Counts the layouts that meet `clues` and, if that is given, have `mines` in the unknown cells.
    ///
    /// Leaving clues or the total out only adds layouts, so what is then certain is still proved.
    pub fn count(
        &mut self,
        known: &Knowledge,
        clues: &[Spot],
        mines: Option<u32>,
        meter: &mut Meter,
    ) -> Result<(), Failure> {
        self.gather(known, clues);
        meter.spend(200 + 80 * self.frontier.cells.len())?;
        self.graph.clear();
        for part in &self.frontier.parts {
            let groups = &mut self.frontier.groups[part.groups.clone()];
            self.graph.add_part(
                known,
                groups,
                &self.frontier.clues[part.clues.clone()],
                meter,
            )?;
        }
        let cells = if mines.is_some() {
            known.unknown_cells() as usize
        } else {
            self.frontier.cells.len()
        };
        self.is_wide = cells > PLAIN_CELLS;
        if !self.is_wide {
            self.plain
                .run(&self.frontier, &self.graph, mines, &mut self.odds, meter)
        } else {
            self.wide
                .run(&self.frontier, &self.graph, mines, &mut self.odds, meter)
        }
    }

    /// Sets up the frontier of `clues` without counting it.
    pub fn gather(&mut self, known: &Knowledge, clues: &[Spot]) {
        self.frontier.gather(known, clues);
        self.odds.frontier.reserve(known.grid());
        self.odds.floating_cells = known.unknown_cells() - self.frontier.cells.len() as u32;
    }

    /// The chance of a mine in a cell that was unknown at the last count.
    pub fn chance(&self, spot: Spot) -> f64 {
        if self.frontier.contains(spot) {
            self.odds.frontier[spot]
        } else {
            self.odds.floating
        }
    }

    /// The layouts of a part alone, if they all have the same number of mines.
    pub fn layouts_if_mines_are_fixed(&self, part: usize) -> Option<Wide> {
        let end = self.graph.states[self.graph.ends[part].last as usize];
        let count = end.count(end.fewest);
        (end.fewest == end.most).then(|| {
            if self.is_wide {
                self.wide.before[count]
            } else {
                self.plain.before[count].to_wide()
            }
        })
    }

    /// Whether some layout passes through `state` with `mines` in its part so far. The last count
    /// must have been of at most [`PLAIN_CELLS`] cells.
    pub fn is_on_a_layout(&self, state: u32, mines: u16) -> bool {
        let state = self.graph.states[state as usize];
        !state.is_dead_end() && self.plain.after[state.count(mines)] > 0.0
    }
}
