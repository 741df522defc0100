//! The table that a search reads: a column for each cell, and a row for each layout or class of twins.

use crate::splitmix;

/// The cells that are compared at once: the bytes of an AVX2 register.
pub const LANES: usize = 32;
/// What some cells show in one row: [`ONE`] for each unknown mine around, plus [`MINE`] and [`RISKY`].
pub type Block = [u8; LANES];
pub const ONE: u8 = 2;
/// The cell is a mine in all the row's layouts.
pub const MINE: u8 = 0x80;
/// The cell is a mine in some of them.
pub const RISKY: u8 = 1;

/// A row's place in the table. The layouts come first.
pub type Row = u32;

/// Leaves room to add up the numbers of all cells.
const SPARE_BITS: u32 = 10;

/// A hash of a row's layouts.
#[derive(Clone, Copy, Debug)]
pub struct Fingerprint {
    /// The sum of a random number for each mine; of a class, the least such sum.
    pub mines: u64,
    /// How the layouts of a class differ from each other.
    pub shape: u64,
}

#[derive(Clone, Debug, Default)]
pub struct Rows {
    /// The blocks in a row.
    pub width: usize,
    blocks: Vec<Block>,
    fingerprints: Vec<Fingerprint>,
    /// The two rows that each class was merged from.
    halves: Vec<[Row; 2]>,
    unvisited: Vec<Row>,
}

impl Rows {
    pub fn reset(&mut self, columns: usize) {
        self.width = columns.div_ceil(LANES).max(1);
        self.blocks.clear();
        self.fingerprints.clear();
        self.halves.clear();
    }

    pub fn len(&self) -> usize {
        self.fingerprints.len()
    }

    pub fn layouts(&self) -> usize {
        self.len() - self.halves.len()
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.blocks[..]) + size_of_val(&self.fingerprints[..])
    }

    #[inline(always)]
    pub fn block(&self, row: Row, block: usize) -> &Block {
        &self.blocks[row as usize * self.width + block]
    }

    #[inline(always)]
    pub fn shown(&self, row: Row, column: usize) -> u8 {
        self.block(row, column / LANES)[column % LANES]
    }

    #[inline(always)]
    pub fn fingerprint(&self, row: Row) -> Fingerprint {
        self.fingerprints[row as usize]
    }

    /// What a mine in `column` adds to a fingerprint.
    pub fn number_of(column: usize) -> u64 {
        splitmix::output(0, column as u64 + 1) >> SPARE_BITS
    }

    pub fn push_layout(&mut self, blocks: &[Block], mines: u64) {
        self.blocks.extend_from_slice(blocks);
        self.fingerprints.push(Fingerprint { mines, shape: 0 });
    }

    /// Adds the class of two rows that are twins.
    #[inline(always)]
    pub fn merge(&mut self, one: Row, other: Row) -> Row {
        for block in 0..self.width {
            // Twins agree wherever both have a number, and a number is less than any mine.
            let mut merged = *self.block(one, block);
            for (own, &added) in merged.iter_mut().zip(self.block(other, block)) {
                *own = added.min(*own) | u8::from((*own | added) & (MINE | RISKY) != 0);
            }
            self.blocks.push(merged);
        }
        let (mut low, mut high) = (self.fingerprint(one), self.fingerprint(other));
        if low.mines > high.mines {
            (low, high) = (high, low);
        }
        let shape = low
            .shape
            .wrapping_add(splitmix::output(high.shape, high.mines - low.mines));
        self.fingerprints.push(Fingerprint { shape, ..low });
        self.halves.push([one, other]);
        self.len() as Row - 1
    }

    /// The class of those layouts of `row` in which `column` is safe, as it must be in some.
    pub fn survivors(&mut self, row: Row, column: usize) -> Row {
        let mut survivors = None;
        self.unvisited.push(row);
        while let Some(part) = self.unvisited.pop() {
            match self.shown(part, column) {
                MINE.. => {}
                shown if shown & RISKY == 0 => {
                    survivors = Some(survivors.map_or(part, |others| self.merge(others, part)))
                }
                _ => self
                    .unvisited
                    .extend(self.halves[part as usize - self.layouts()]),
            }
        }
        survivors.unwrap_or(row)
    }

    /// Forgets the classes that were added since there were this many `rows`.
    pub fn truncate(&mut self, rows: usize) {
        self.halves.truncate(rows - self.layouts());
        self.blocks.truncate(rows * self.width);
        self.fingerprints.truncate(rows);
    }
}
