//! Proving cells safe or mines, by the cheapest means that works.

use super::Impossible;
use super::budget::Meter;
use super::count::{Counter, Failure};
use super::estimate::estimate;
use super::grid::Spot;
use super::knowledge::{Cause, Fact, Knowledge};
use super::pairs::compare_pairs;
use crate::{Position, Size, Tile};

/// The side of the squares in which clues are counted when the whole position is too hard.
const PATCH: u32 = 8;
const STEPS_PER_PATCH: u64 = 200_000;

/// Whether odds come from a count of all layouts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Precision {
    Exact,
    Estimate,
}

/// What is known of a board, with the means to learn more.
#[derive(Clone, Debug)]
pub(super) struct Logic {
    pub known: Knowledge,
    pub counter: Counter,
    clues: Vec<Spot>,
}

impl Default for Logic {
    /// Of a single cell, until its knowledge is reset to another size.
    fn default() -> Self {
        const ONE_CELL: Size = match Size::new(1, 1) {
            Ok(size) => size,
            Err(_) => unreachable!(),
        };
        Self::new(ONE_CELL)
    }
}

impl Logic {
    pub fn new(size: Size) -> Self {
        Self {
            known: Knowledge::new(size),
            counter: Counter::default(),
            clues: Vec::with_capacity(64),
        }
    }

    /// Takes in the open cells of `position`, of which nothing may be known yet.
    pub fn read(&mut self, position: &Position) {
        let size = position.size();
        for (row, symbols) in (1..).zip(position.symbols().chunks_exact(size.cols() as usize)) {
            for (index, &symbol) in self.known.grid().row(row).zip(symbols) {
                if let Some(Tile::Open(number)) = Tile::from_symbol(symbol) {
                    self.known.open(Spot(index as u32), number);
                }
            }
        }
    }

    /// Applies the rules for one clue, and then for two, until a cell is safe or they give no more.
    pub fn apply_rules(&mut self) -> Result<(), Impossible> {
        self.known.propagate()?;
        while !self.known.has_safe_cell() && self.compare_pairs()? {}
        Ok(())
    }

    /// One round of the rule for two clues, which says whether anything was learned.
    pub fn compare_pairs(&mut self) -> Result<bool, Impossible> {
        self.known.list_clues(&mut self.clues);
        compare_pairs(&mut self.known, &self.clues)
    }

    /// Counts the whole position, on a board with `mines` in all.
    pub fn count(&mut self, mines: Option<u32>, meter: &mut Meter) -> Result<(), Failure> {
        self.known.list_clues(&mut self.clues);
        // A total below the known mines is as impossible as one past all bounds, and gets the same range.
        let left = mines.map(|mines| {
            mines
                .checked_sub(self.known.known_mines())
                .unwrap_or(u32::MAX)
        });
        self.counter.count(&self.known, &self.clues, left, meter)
    }

    /// Settles every certain cell that `meter` allows, and leaves the odds of the rest in the counter.
    pub fn weigh(
        &mut self,
        mines: Option<u32>,
        meter: &mut Meter,
    ) -> Result<Precision, Impossible> {
        match self.count(mines, meter) {
            Ok(()) => {
                self.settle_certain(mines.is_some());
                self.known.propagate()?;
                Ok(Precision::Exact)
            }
            Err(Failure::Spent) => self
                .weigh_roughly(mines, meter)
                .map(|()| Precision::Estimate),
            Err(failure) => Err(self.explain(failure, mines)),
        }
    }

    /// Counts again if the last count covers cells that have been settled since.
    pub fn refresh(&mut self, mines: u32, meter: &mut Meter) -> Precision {
        let counted = self.counter.frontier.cells.len() as u32 + self.counter.odds.floating_cells;
        if counted == self.known.unknown_cells() || self.count(Some(mines), meter).is_ok() {
            return Precision::Exact;
        }
        self.estimate(mines, meter);
        Precision::Estimate
    }

    fn estimate(&mut self, mines: u32, meter: &Meter) {
        estimate(
            &self.known,
            &self.clues,
            mines - self.known.known_mines(),
            &mut self.counter,
            meter,
        );
    }

    /// The unknown cells that touch no clue of the last count, in reading order.
    pub fn floating_cells(&self) -> impl Iterator<Item = Spot> {
        self.known
            .cells(Fact::Unknown)
            .filter(|&spot| !self.counter.frontier.contains(spot))
    }

    /// Settles the cells that the last count found certain; the floating ones only if it had a total.
    pub fn settle_certain(&mut self, floating_too: bool) {
        let (known, odds) = (&mut self.known, &self.counter.odds);
        let fact = |chance: f64| {
            if chance == 0.0 {
                Fact::Safe
            } else {
                Fact::Mine
            }
        };
        let is_certain = |chance: f64| chance == 0.0 || chance == 1.0;
        for &cell in &self.counter.frontier.cells {
            if is_certain(odds.frontier[cell]) {
                known.settle(cell, fact(odds.frontier[cell]), Cause::Count);
            }
        }
        if floating_too && odds.floating_cells > 0 && is_certain(odds.floating) {
            for spot in known.grid().spots() {
                if known.fact(spot) == Fact::Unknown && !self.counter.frontier.contains(spot) {
                    known.settle(spot, fact(odds.floating), Cause::Count);
                }
            }
        }
    }

    /// Proves what it can locally and estimates the rest. The work is in proportion to the board, so only `meter`'s deadline limits it.
    fn weigh_roughly(&mut self, mines: Option<u32>, meter: &Meter) -> Result<(), Impossible> {
        for shift in [0, PATCH / 2] {
            while !meter.is_late() && self.compare_pairs()? {}
            self.count_patches(shift, meter)?;
        }
        let Some(mines) = mines else { return Ok(()) };
        self.check_bounds(mines)?;
        self.estimate(mines, meter);
        Ok(())
    }

    /// Refuses a total that plainly cannot be, where nothing is counted. It takes constant time
    /// unless the total leaves no mine, or no safe cell, among the unknown ones.
    #[inline]
    pub fn check_total(&mut self, mines: u32) -> Result<(), Impossible> {
        let known = self.known.known_mines();
        if known < mines && mines < known + self.known.unknown_cells() {
            return Ok(());
        }
        self.check_bounds(mines)
    }

    /// Lists the clues, and refuses a total outside the bounds that they set.
    fn check_bounds(&mut self, mines: u32) -> Result<(), Impossible> {
        self.known.list_clues(&mut self.clues);
        let (fewest, most) = self.bounds_on_total();
        if !(fewest..=most).contains(&mines) {
            return Err(Impossible::MineTotal {
                mines,
                fewest,
                most,
            });
        }
        Ok(())
    }

    /// Counts the clues of each square patch of the board alone, and settles what they decide.
    fn count_patches(&mut self, shift: u32, meter: &Meter) -> Result<(), Impossible> {
        let grid = *self.known.grid();
        let patch_of = |&clue: &Spot| {
            let cell = grid.cell(clue);
            ((cell.row() + shift) / PATCH, (cell.col() + shift) / PATCH)
        };
        let mut clues = Vec::new();
        self.known.list_clues(&mut clues);
        clues.sort_by_cached_key(patch_of);
        for patch in clues.chunk_by(|one, other| patch_of(one) == patch_of(other)) {
            if meter.is_late() {
                break;
            }
            self.clues.clear();
            self.clues.extend(
                patch
                    .iter()
                    .filter(|&&clue| !self.known.unknown_around(clue).is_empty()),
            );
            match self.counter.count(
                &self.known,
                &self.clues,
                None,
                &mut Meter::new(STEPS_PER_PATCH),
            ) {
                Ok(()) => self.settle_certain(false),
                Err(Failure::Spent) => continue,
                Err(failure) => return Err(self.explain(failure, None)),
            }
            self.known.propagate()?;
        }
        Ok(())
    }

    /// Bounds on the mine total, from clues that share no cell.
    fn bounds_on_total(&self) -> (u32, u32) {
        let (known, grid) = (&self.known, self.known.grid());
        let mut taken = vec![false; if self.clues.is_empty() { 0 } else { grid.len() }];
        let (mut fewest, mut free) = (known.known_mines(), known.unknown_cells());
        for &clue in &self.clues {
            let ring = known.unknown_around(clue);
            if grid.around(clue, ring).all(|cell| !taken[cell.index()]) {
                grid.around(clue, ring)
                    .for_each(|cell| taken[cell.index()] = true);
                fewest += known.need(clue);
                free -= ring.len();
            }
        }
        (fewest, fewest + free)
    }

    fn explain(&self, failure: Failure, mines: Option<u32>) -> Impossible {
        let (fewest, most) = match failure {
            Failure::Clue(clue) => {
                return Impossible::Clue {
                    cell: self.known.grid().cell(clue),
                };
            }
            Failure::MineTotal { fewest, most } => (fewest, most),
            Failure::Spent => (0, self.known.unknown_cells()),
        };
        let known = self.known.known_mines();
        Impossible::MineTotal {
            mines: mines.unwrap_or(0),
            fewest: known + fewest,
            most: known + most,
        }
    }
}
