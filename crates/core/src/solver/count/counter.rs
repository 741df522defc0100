//! One count from end to end: the frontier's components, a trellis for each, and the forward-backward pass.

use super::chances::Chances;
use super::error::CountError;
use super::forward_backward::ForwardBackward;
use super::frontier::Frontier;
use super::number::{Number, PLAIN_CELLS, WideFloat};
use super::trellis::Trellis;
use super::weighted::WeightedTrellis;
use crate::solver::budget::Meter;
use crate::solver::grid::Spot;
use crate::solver::knowledge::Knowledge;

/// The work of setting a count up, however small.
const WORK_PER_COUNT: usize = 200;
/// The work of putting a cell in its group and component.
const WORK_PER_CELL: usize = 80;
/// A count that fails with a trellis of more bytes than this gives its memory back, for the estimate.
const KEPT_BYTES: usize = 1 << 22;

/// The memory of a count, which is kept from one to the next.
#[derive(Clone, Debug, Default)]
pub struct Counter {
    pub(super) chances: Chances,
    pub(super) trellis: Trellis,
    pub(super) plain: ForwardBackward<f64>,
    pub(super) wide: ForwardBackward<WideFloat>,
    pub(super) is_wide: bool,
    constraints: Vec<Spot>,
}

/// The layouts that meet some constraints, of which no cell has been settled since they were counted.
#[derive(Clone, Copy, Debug)]
pub struct Count<'a> {
    pub(super) known: &'a Knowledge,
    pub(super) counter: &'a Counter,
    pub(super) mines_left: Option<u32>,
}

impl Counter {
    /// Counts the layouts that meet `constraints`, whatever their number of mines.
    ///
    /// Leaving constraints or the total out only adds layouts, so what is then certain is still proved.
    pub fn count<'a>(
        &'a mut self,
        known: &'a Knowledge,
        constraints: &[Spot],
        meter: &mut Meter,
    ) -> Result<Count<'a>, CountError> {
        self.chances.gather(known, constraints);
        self.count_gathered(known, None, meter)?;
        Ok(Count {
            known,
            counter: self,
            mines_left: None,
        })
    }

    /// Settles the cells that `constraints` alone decide, and what follows from those.
    pub fn settle(
        &mut self,
        known: &mut Knowledge,
        constraints: &[Spot],
        meter: &mut Meter,
    ) -> Result<(), CountError> {
        self.count(known, constraints, meter)?;
        self.chances.settle_certain_frontier(known);
        Ok(known.propagate()?)
    }

    /// The ways to meet `constraints`, which must be those of one component, for any odds on a mine.
    pub fn count_component(
        &mut self,
        known: &Knowledge,
        constraints: &[Spot],
        meter: &mut Meter,
    ) -> Result<WeightedTrellis, CountError> {
        self.chances.gather(known, constraints);
        self.build_trellis(known, meter)?;
        Ok(WeightedTrellis::new(&self.chances.frontier, &self.trellis))
    }

    /// The chances that the latest count found.
    pub fn into_chances(self) -> Chances {
        self.chances
    }

    /// Counts the whole position, on a board with `mines` in all.
    pub(super) fn count_all(
        &mut self,
        known: &Knowledge,
        mines: u32,
        meter: &mut Meter,
    ) -> Result<(), CountError> {
        known.list_constraints(&mut self.constraints);
        self.chances.gather(known, &self.constraints);
        let counted = self.count_gathered(known, Some(mines), meter);
        if counted.is_err() && self.trellis.bytes() > KEPT_BYTES {
            self.forget();
        }
        counted
    }

    #[cold]
    fn forget(&mut self) {
        *self = Self::default();
    }

    #[inline(always)]
    fn build_trellis(&mut self, known: &Knowledge, meter: &mut Meter) -> Result<(), CountError> {
        let frontier = &mut self.chances.frontier;
        meter.spend(WORK_PER_COUNT + WORK_PER_CELL * frontier.cells.len())?;
        self.trellis.clear();
        for component in &frontier.components {
            let groups = &mut frontier.groups[component.groups.clone()];
            let clues = &frontier.clues[component.clues.clone()];
            self.trellis.add_component(known, groups, clues, meter)?;
        }
        Ok(())
    }

    fn count_gathered(
        &mut self,
        known: &Knowledge,
        mines: Option<u32>,
        meter: &mut Meter,
    ) -> Result<(), CountError> {
        self.build_trellis(known, meter)?;
        let cells = match mines {
            Some(_) => known.unknown_cells() as usize,
            None => self.chances.frontier.cells.len(),
        };
        self.is_wide = cells > PLAIN_CELLS;
        if self.is_wide {
            self.wide
                .run(known, &self.trellis, mines, &mut self.chances, meter)
        } else {
            self.plain
                .run(known, &self.trellis, mines, &mut self.chances, meter)
        }
    }

    pub(super) fn layouts(&self) -> WideFloat {
        if self.is_wide {
            self.wide.layouts
        } else {
            self.plain.layouts
        }
    }

    pub(super) fn layouts_if_mines_are_fixed(&self, component: usize) -> Option<WideFloat> {
        let end = self.trellis.end_of(component);
        let count = end.count(end.fewest);
        (end.fewest == end.most).then(|| {
            if self.is_wide {
                self.wide.forward[count]
            } else {
                self.plain.forward[count].to_wide()
            }
        })
    }
}

impl<'a> Count<'a> {
    pub fn known(self) -> &'a Knowledge {
        self.known
    }

    pub fn frontier(self) -> &'a Frontier {
        &self.counter.chances.frontier
    }

    pub fn trellis(self) -> &'a Trellis {
        &self.counter.trellis
    }

    /// The mines in all the unknown cells, if the whole position was counted.
    pub fn mines_left(self) -> Option<u32> {
        self.mines_left
    }

    /// Whether some layout passes through `state` with `mines` in its component so far. The count
    /// must be of at most [`PLAIN_CELLS`] cells.
    pub fn is_on_a_layout(self, state: u32, mines: u16) -> bool {
        assert!(!self.counter.is_wide);
        let state = self.counter.trellis.states[state as usize];
        !state.is_dead_end() && self.counter.plain.backward[state.count(mines)] > 0.0
    }
}
