//! Constraint propagation with a trail, so that a search can take back what it supposed.
//!
//! An open cell is a clue. While it has an unknown neighbour it is also a constraint: so many of
//! these cells are mines.

use super::constraint::PackedConstraint;
use super::impossible::Impossible;
use super::stencil::{constrain, survey_chunk};
use crate::solver::grid::{CHUNK, Grid, Map, Neighbours, Spot, SpotSet, set_bits, spots_in_chunk};
use crate::{Position, Size};

/// A cell with no more unknown neighbours than this lies in a pocket, such as a corner,
/// where its number is likeliest to be a zero.
pub const POCKET_NEIGHBOURS: u32 = 4;

/// What is known of a spot.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Fact {
    #[default]
    Wall,
    Mine,
    Unknown,
    /// Proved safe, and not yet open.
    Safe,
    Open,
}

/// How a cell came to be known.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    /// The position shows it.
    Seen,
    /// One clue decides it.
    Clue(Spot),
    /// Two overlapping clues decide it.
    Pair(Spot, Spot),
    /// Counting layouts decides it.
    Count,
}

/// One step of learning, which can be taken back.
#[derive(Clone, Copy, Debug)]
pub enum Change {
    Settled(Spot, Cause),
    Opened(Spot, u8),
}

/// The cells that are open, proved safe or proved mines, and what each clue still asks for.
#[derive(Clone, Debug)]
pub struct Knowledge {
    grid: Grid,
    facts: Map<Fact>,
    constraints: Map<PackedConstraint>,
    /// Every clue with an unknown neighbour, and some that have had one since the last commit.
    clues: SpotSet,
    /// The queue of propagation: constraints that decide their cells, or cannot be met.
    decisive: Vec<Spot>,
    /// The trail.
    changes: Vec<Change>,
    /// The cells proved safe, some of which may have been opened since the last commit.
    safe: Vec<Spot>,
    unknown: u32,
    mines: u32,
    open: u32,
    /// How many calls of [`Knowledge::suppose`] are under way.
    suppositions: u32,
}

impl Default for Knowledge {
    /// Of a single cell, until it is reset to another size.
    fn default() -> Self {
        const ONE_CELL: Size = match Size::new(1, 1) {
            Ok(size) => size,
            Err(_) => unreachable!(),
        };
        Self::new(ONE_CELL)
    }
}

impl Knowledge {
    /// Knows nothing yet of a board of `size`.
    pub fn new(size: Size) -> Self {
        let mut knowledge = Self::without_a_board(size);
        knowledge.reset(size);
        knowledge
    }

    /// Knows the open cells of `position`.
    pub fn of(position: &Position) -> Self {
        let mut knowledge = Self::without_a_board(position.size());
        knowledge.read(position);
        knowledge
    }

    fn without_a_board(size: Size) -> Self {
        Self {
            grid: Grid::new(size),
            facts: Map::default(),
            constraints: Map::default(),
            clues: SpotSet::default(),
            decisive: Vec::with_capacity(256),
            changes: Vec::with_capacity(size.area() as usize),
            safe: Vec::with_capacity(64),
            unknown: 0,
            mines: 0,
            open: 0,
            suppositions: 0,
        }
    }

    /// Forgets everything, and takes on a board of `size`.
    pub fn reset(&mut self, size: Size) {
        self.start(size, |_, facts, _| facts.fill(Fact::Unknown));
        constrain(&self.grid, &self.facts.0, &mut self.constraints.0);
    }

    /// Forgets everything, and takes in the open cells of `position`.
    pub fn read(&mut self, position: &Position) {
        let cols = position.size().cols() as usize;
        self.start(position.size(), |row, facts, constraints| {
            let symbols = &position.symbols()[row * cols..][..cols];
            for ((fact, constraint), symbol) in facts.iter_mut().zip(constraints).zip(symbols) {
                let (number, is_open) = (symbol.wrapping_sub(b'0'), symbol.is_ascii_digit());
                *fact = if is_open { Fact::Open } else { Fact::Unknown };
                constraint.0 = u32::from(is_open) * PackedConstraint::opening(number % 16);
            }
        });
        constrain(&self.grid, &self.facts.0, &mut self.constraints.0);
        let chunks = self
            .facts
            .0
            .as_chunks::<CHUNK>()
            .0
            .iter()
            .zip(self.constraints.0.as_chunks::<CHUNK>().0);
        for (chunk, (facts, constraints)) in chunks.enumerate() {
            let (open, clues, decisive) = survey_chunk(facts, constraints);
            self.open += open.count_ones();
            self.clues.set_chunk(chunk, clues);
            self.decisive
                .extend(set_bits(decisive).map(|offset| Spot((chunk * CHUNK + offset) as u32)));
        }
        self.unknown -= self.open;
    }

    /// Lets `fill_row` give each row, from 0, its facts and what its numbers take from its constraints.
    fn start(
        &mut self,
        size: Size,
        fill_row: impl Fn(usize, &mut [Fact], &mut [PackedConstraint]),
    ) {
        self.grid = Grid::new(size);
        self.facts.reset(&self.grid, Fact::Wall);
        self.constraints.reset(&self.grid, PackedConstraint(0));
        for (index, row) in (1..=size.rows()).map(|row| self.grid.row(row)).enumerate() {
            fill_row(
                index,
                &mut self.facts.0[row.clone()],
                &mut self.constraints.0[row],
            );
        }
        self.clues.reset(&self.grid);
        self.decisive.clear();
        self.changes.clear();
        self.safe.clear();
        (self.unknown, self.mines, self.open) = (size.area(), 0, 0);
        self.suppositions = 0;
    }

    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    pub fn fact(&self, spot: Spot) -> Fact {
        self.facts[spot]
    }

    /// What is known of every spot, in order.
    pub fn facts(&self) -> &[Fact] {
        &self.facts.0
    }

    /// The cells of which `wanted` is known, in reading order.
    pub fn cells(&self, wanted: Fact) -> impl Iterator<Item = Spot> {
        let chunks = (0..)
            .step_by(CHUNK)
            .zip(self.facts.0.as_chunks::<CHUNK>().0);
        chunks.flat_map(move |(first, facts)| {
            spots_in_chunk(first, move |offset| facts[offset] == wanted)
        })
    }

    /// Lists the unknown cells with at most [`POCKET_NEIGHBOURS`] unknown neighbours, in reading order.
    #[inline(always)]
    pub fn list_pockets(&self, pockets: &mut Vec<Spot>) {
        self.list_unknown(pockets, |around| {
            around.unknown_while_closed() <= POCKET_NEIGHBOURS
        });
    }

    /// Lists the unknown cells that have a neighbour which is not, or a wall, in reading order.
    #[inline(always)]
    pub fn list_rim(&self, rim: &mut Vec<Spot>) {
        self.list_unknown(rim, |around| around.unknown() != Neighbours::ALL);
    }

    #[inline(always)]
    fn list_unknown(&self, list: &mut Vec<Spot>, is_wanted: impl Fn(PackedConstraint) -> bool) {
        let (facts, _) = self.facts.0.as_chunks::<CHUNK>();
        let (constraints, _) = self.constraints.0.as_chunks::<CHUNK>();
        for (chunk, (facts, constraints)) in facts.iter().zip(constraints).enumerate() {
            let is_listed =
                |offset: usize| (facts[offset] == Fact::Unknown) & is_wanted(constraints[offset]);
            for spot in spots_in_chunk(chunk * CHUNK, is_listed) {
                list.push(spot);
            }
        }
    }

    /// How ragged the unknown cells are: the unknown neighbours that they lack, added up.
    #[inline(always)]
    pub fn perimeter(&self) -> u32 {
        let lacking = |(&fact, around): (&Fact, &PackedConstraint)| {
            u32::from(fact == Fact::Unknown) * 8u32.wrapping_sub(around.unknown_while_closed())
        };
        self.facts
            .0
            .iter()
            .zip(&self.constraints.0)
            .map(lacking)
            .sum()
    }

    /// The unknown cells along the four sides of the board. A corner counts twice.
    #[inline(always)]
    pub fn unknown_on_edges(&self) -> u32 {
        let rows = self.grid.size().rows();
        let unknown_in =
            |facts: &[Fact]| facts.iter().filter(|&&fact| fact == Fact::Unknown).count() as u32;
        let mut edge = unknown_in(&self.facts.0[self.grid.row(1)])
            + unknown_in(&self.facts.0[self.grid.row(rows)]);
        for row in 1..=rows {
            let row = self.grid.row(row);
            edge += unknown_in(&[self.facts.0[row.start], self.facts.0[row.end - 1]]);
        }
        edge
    }

    pub fn unknown_cells(&self) -> u32 {
        self.unknown
    }

    pub fn known_mines(&self) -> u32 {
        self.mines
    }

    pub fn open_cells(&self) -> u32 {
        self.open
    }

    pub fn unknown_around(&self, spot: Spot) -> Neighbours {
        self.constraints[spot].unknown()
    }

    /// How many of a clue's unknown neighbours are mines.
    pub fn mines_needed(&self, clue: Spot) -> u32 {
        self.constraints[clue].count(PackedConstraint::MINES) as u32
    }

    /// How many of a closed cell's neighbours are known mines.
    pub fn mines_around(&self, spot: Spot) -> u32 {
        self.constraints[spot].known_mines_while_closed()
    }

    /// The cells that are proved safe and not yet open, in the order of their proofs.
    pub fn safe_cells(&self) -> impl Iterator<Item = Spot> {
        self.safe
            .iter()
            .copied()
            .filter(|&spot| self.facts[spot] == Fact::Safe)
    }

    pub fn has_safe_cell(&self) -> bool {
        self.safe_count() > 0
    }

    pub fn safe_count(&self) -> u32 {
        self.grid.size().area() - self.unknown - self.mines - self.open
    }

    /// Lists the clues that have an unknown neighbour, in reading order.
    pub fn list_constraints(&self, clues: &mut Vec<Spot>) {
        clues.clear();
        self.clues.for_each(|clue| {
            if !self.unknown_around(clue).is_empty() {
                clues.push(clue);
            }
        });
    }

    /// The next clue after `spot` in reading order. It may have no unknown neighbour left.
    pub fn clue_after(&self, spot: Spot) -> Option<Spot> {
        self.clues.next_after(spot)
    }

    /// The clues from `first_row` rows below `spot` to two rows below it, and at most two columns
    /// away, each with its distance down and right. Some may have no unknown neighbour left.
    pub fn clues_near(
        &self,
        spot: Spot,
        first_row: i32,
    ) -> impl Iterator<Item = (Spot, i32, i32)> + use<> {
        let grid = self.grid;
        let mut near = 0;
        for down in first_row..=2 {
            near |= self.clues.five_from(spot.shifted(grid.offset(down, -2))) << ((down + 2) * 8);
        }
        set_bits(near).map(move |bit| {
            let (down, right) = (bit as i32 / 8 - 2, bit as i32 % 8 - 2);
            (spot.shifted(grid.offset(down, right)), down, right)
        })
    }

    /// What has been learned since the last commit, in order.
    pub fn changes(&self) -> &[Change] {
        &self.changes
    }

    /// Takes an unknown cell for a mine or for safe.
    #[inline]
    pub fn settle(&mut self, spot: Spot, fact: Fact, cause: Cause) {
        debug_assert_eq!(self.facts[spot], Fact::Unknown);
        let field = if fact == Fact::Mine {
            self.mines += 1;
            PackedConstraint::MINES
        } else {
            self.safe.push(spot);
            PackedConstraint::SAFE
        };
        self.facts[spot] = fact;
        self.unknown -= 1;
        self.changes.push(Change::Settled(spot, cause));
        let mut decisive = 0;
        for direction in 0..8 {
            let around = &mut self.constraints[self.grid.neighbour(spot, direction)];
            around.0 -= PackedConstraint::settling(field, direction);
            decisive |= u8::from(around.is_decisive(field)) << direction;
        }
        for clue in self.grid.around(spot, Neighbours(decisive)) {
            self.decisive.push(clue);
        }
    }

    /// Learns that a closed cell, which is not a known mine, shows `number`.
    #[inline]
    pub fn open(&mut self, spot: Spot, number: u8) {
        if self.facts[spot] == Fact::Unknown {
            self.settle(spot, Fact::Safe, Cause::Seen);
        }
        debug_assert_eq!(self.facts[spot], Fact::Safe);
        self.facts[spot] = Fact::Open;
        self.open += 1;
        self.changes.push(Change::Opened(spot, number));
        self.constraints[spot].0 -= PackedConstraint::opening(number);
        self.clues.set(spot, !self.unknown_around(spot).is_empty());
        self.watch(spot);
    }

    /// Learns that an open cell, which showed `old`, now shows `new`. This cannot be taken back.
    pub fn renumber(&mut self, clue: Spot, old: u8, new: u8) {
        assert_eq!(self.suppositions, 0, "a supposition must be taken back");
        let around = &mut self.constraints[clue];
        around.0 = around.0 + PackedConstraint::opening(old) - PackedConstraint::opening(new);
        self.watch(clue);
    }

    #[inline]
    fn watch(&mut self, clue: Spot) {
        let around = self.constraints[clue];
        if around.is_decisive(PackedConstraint::MINES) | around.is_decisive(PackedConstraint::SAFE)
        {
            self.decisive.push(clue);
        }
    }

    /// Applies the rules for one constraint until they give nothing more: a clue whose mines are all known
    /// clears its other neighbours, and one with just enough neighbours left makes them mines.
    pub fn propagate(&mut self) -> Result<(), Impossible> {
        let mut next = 0;
        while let Some(&clue) = self.decisive.get(next) {
            next += 1;
            let around = self.constraints[clue];
            let mines = around.count(PackedConstraint::MINES);
            if mines < 0 || around.count(PackedConstraint::SAFE) < 0 {
                self.decisive.clear();
                return Err(Impossible::at(self.grid.cell(clue)));
            }
            let fact = if mines == 0 { Fact::Safe } else { Fact::Mine };
            for direction in around.unknown().directions() {
                self.settle(
                    self.grid.neighbour(clue, direction),
                    fact,
                    Cause::Clue(clue),
                );
            }
        }
        self.decisive.clear();
        Ok(())
    }

    /// Makes all that is known permanent.
    pub fn commit(&mut self) {
        assert_eq!(self.suppositions, 0, "a supposition must be taken back");
        self.changes.clear();
        self.safe.retain(|&spot| self.facts[spot] == Fact::Safe);
    }

    /// Commits, and drops the clues that have nothing left to say, which speeds up listing them.
    pub fn tidy(&mut self) {
        self.commit();
        self.clues
            .retain(|clue| !self.constraints[clue].unknown().is_empty());
    }

    /// Lets `explore` learn or suppose more, and then forgets that. Propagation must have nothing to
    /// add beforehand. What cannot be taken back, such as a commit or a reset, panics in there.
    #[inline(always)]
    pub fn suppose<T>(&mut self, explore: impl FnOnce(&mut Self) -> T) -> T {
        let (changes, safe) = (self.changes.len(), self.safe.len());
        let depth = self.suppositions + 1;
        self.suppositions = depth;
        let found = explore(self);
        assert_eq!(self.suppositions, depth, "a supposition must be taken back");
        self.suppositions -= 1;
        self.undo_from(changes);
        self.safe.truncate(safe);
        found
    }

    fn undo_from(&mut self, first_change: usize) {
        for change in self.changes.drain(first_change..).rev() {
            match change {
                Change::Opened(spot, number) => {
                    self.facts[spot] = Fact::Safe;
                    self.open -= 1;
                    self.constraints[spot].0 += PackedConstraint::opening(number);
                    self.clues.set(spot, false);
                }
                Change::Settled(spot, _) => {
                    let is_mine = self.facts[spot] == Fact::Mine;
                    let field = if is_mine {
                        PackedConstraint::MINES
                    } else {
                        PackedConstraint::SAFE
                    };
                    self.facts[spot] = Fact::Unknown;
                    self.mines -= u32::from(is_mine);
                    self.unknown += 1;
                    for direction in 0..8 {
                        self.constraints[self.grid.neighbour(spot, direction)].0 +=
                            PackedConstraint::settling(field, direction);
                    }
                }
            }
        }
        self.decisive.clear();
    }
}
