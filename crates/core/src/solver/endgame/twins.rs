//! Merging layouts into classes of twins, by a partitioned self-join.
//!
//! Two layouts are twins if every cell that is safe in both shows the same number in both. No play wins
//! more than one layout of a class, so counting classes gives the search far tighter bounds. A twin that
//! is missed costs only time.

use super::rows::{LANES, Row, Rows};
use super::sorter::Sorter;
use super::survey::telling_lanes;
use crate::solver::budget::{Meter, Spent};
use crate::splitmix;

/// Sets are compared pair by pair once that takes no more comparisons a row than this.
const PAIRS_PER_ROW: usize = 12;
/// The pairs that choose the column to split by.
const SAMPLED_PAIRS: u64 = 12;
/// This bounds the stack. Only a set that splits very unevenly gets so far.
const DEEPEST: u32 = 40;
/// Takes the place of a row that has joined a class.
const GONE: Row = Row::MAX;

const WORK_PER_SPLIT: usize = 150;
const WORK_PER_ROW: usize = 6;

pub struct Join<'a> {
    pub rows: &'a mut Rows,
    pub sorter: &'a mut Sorter,
    pub meter: &'a mut Meter,
}

impl Join<'_> {
    /// Replaces the layouts of `set` by their classes.
    pub fn classify(&mut self, set: &mut Vec<Row>) -> Result<(), Spent> {
        let classes = self.within(set, 0)?;
        set.truncate(classes);
        self.meter.hold(self.rows.bytes())
    }

    /// Moves the classes of `set` to its front, and counts them.
    fn within(&mut self, set: &mut [Row], depth: u32) -> Result<usize, Spent> {
        if depth == DEEPEST {
            return Ok(set.len());
        }
        let Some(column) = self.column_to_split(set, set)? else {
            let mut classes = 0;
            for index in 0..set.len() {
                let row = set[index];
                self.meter.spend(classes * self.rows.width)?;
                if !joins_a_class(self.rows, &mut set[..classes], row) {
                    set[classes] = row;
                    classes += 1;
                }
            }
            return Ok(classes);
        };
        let (mut start, mut classes, mut safe) = (0, 0, 0);
        for end in self
            .sorter
            .sort_in_place(self.rows, column, set)
            .into_iter()
            .chain([set.len()])
        {
            let found = self.within(&mut set[start..end], depth + 1)?;
            set.copy_within(start..start + found, classes);
            (start, safe, classes) = (end, classes, classes + found);
        }
        let (numbers, mines) = set[..classes].split_at_mut(safe);
        Ok(safe + self.between(numbers, mines, depth + 1)?)
    }

    /// Lets `rows` join `classes`. Moves those that are left to the front, and counts them.
    fn between(
        &mut self,
        classes: &mut [Row],
        rows: &mut [Row],
        depth: u32,
    ) -> Result<usize, Spent> {
        if depth == DEEPEST || classes.is_empty() {
            return Ok(rows.len());
        }
        if let Some(column) = self.column_to_split(classes, rows)? {
            let class_ends = self.sorter.sort_in_place(self.rows, column, classes);
            let row_ends = self.sorter.sort_in_place(self.rows, column, rows);
            let (mut class_start, mut row_start) = (0, 0);
            // A mine goes with any number.
            for (class_end, row_end) in class_ends.into_iter().zip(row_ends) {
                self.leave_gaps(
                    &mut classes[class_start..class_end],
                    &mut rows[row_start..row_end],
                    depth,
                )?;
                (class_start, row_start) = (class_end, row_end);
            }
            let (numbers, mines) = classes.split_at_mut(class_start);
            self.leave_gaps(numbers, &mut rows[row_start..], depth)?;
            let left = close_gaps(rows);
            return self.between(mines, &mut rows[..left], depth + 1);
        }
        for row in rows.iter_mut() {
            self.meter.spend(classes.len() * self.rows.width)?;
            if joins_a_class(self.rows, classes, *row) {
                *row = GONE;
            }
        }
        Ok(close_gaps(rows))
    }

    fn leave_gaps(
        &mut self,
        classes: &mut [Row],
        rows: &mut [Row],
        depth: u32,
    ) -> Result<(), Spent> {
        let left = self.between(classes, rows, depth + 1)?;
        rows[left..].fill(GONE);
        Ok(())
    }

    /// The column that tells the most pairs of a sample apart, unless the sets are small or alike.
    fn column_to_split(&mut self, some: &[Row], others: &[Row]) -> Result<Option<usize>, Spent> {
        if some.len().saturating_mul(others.len()) <= PAIRS_PER_ROW * (some.len() + others.len()) {
            return Ok(None);
        }
        self.meter
            .spend(WORK_PER_SPLIT * self.rows.width + WORK_PER_ROW * (some.len() + others.len()))?;
        Ok(most_telling_column(self.rows, some, others))
    }
}

fn close_gaps(rows: &mut [Row]) -> usize {
    let mut left = 0;
    for index in 0..rows.len() {
        rows[left] = rows[index];
        left += usize::from(rows[index] != GONE);
    }
    left
}

#[multiversion::multiversion(targets("x86_64+avx2"))]
fn most_telling_column(rows: &Rows, some: &[Row], others: &[Row]) -> Option<usize> {
    let pick = |set: &[Row], random: u32| {
        set[((u64::from(random) * set.len() as u64) >> u32::BITS) as usize]
    };
    let mut best = (0, 0);
    for block in 0..rows.width {
        let mut told = [0u8; LANES];
        for random in (1..=SAMPLED_PAIRS).map(|index| splitmix::output(2, index)) {
            let (one, other) = (
                pick(some, random as u32),
                pick(others, (random >> u32::BITS) as u32),
            );
            let lanes = telling_lanes(rows.block(one, block), rows.block(other, block));
            (0..LANES).for_each(|lane| told[lane] += lanes[lane].min(1));
        }
        let ranks = (0..LANES).map(|lane| u16::from(told[lane]) << u8::BITS | lane as u16);
        let [count, lane] = ranks.max().unwrap_or(0).to_be_bytes();
        best = best.max((count, block * LANES + usize::from(lane)));
    }
    (best.0 > 0).then_some(best.1)
}

/// Merges `row` into the first of `classes` that it is a twin of, if there is one.
#[multiversion::multiversion(targets("x86_64+avx2"))]
fn joins_a_class(rows: &mut Rows, classes: &mut [Row], row: Row) -> bool {
    let first = *rows.block(row, 0);
    for class in classes {
        let are_alike = |own, block| {
            // Unlike a comparison of arrays, this is no call to `memcmp` on wasm32.
            let words: [u64; LANES / 8] =
                bytemuck::cast(telling_lanes(own, rows.block(*class, block)));
            words.into_iter().fold(0, |any, word| any | word) == 0
        };
        if are_alike(&first, 0)
            && (1..rows.width).all(|block| are_alike(rows.block(row, block), block))
        {
            *class = rows.merge(*class, row);
            return true;
        }
    }
    false
}
