//! A counting sort of rows by what one cell shows in them, which is how a step splits a set.
//!
//! Rows that follow each other mostly show the same, so a plain one would wait at each for the
//! counter that the one before it has just stored.

use super::rows::{MINE, ONE, Row, Rows};

/// The numbers that a cell may show. Each has a bucket, and a mine has the one after them.
const NUMBERS: usize = 9;
const _: () = assert!((MINE / ONE) as usize > NUMBERS);
/// The buckets' counters share a word, with this many bits for each.
const COUNTER_BITS: usize = u64::BITS as usize / (NUMBERS + 1);
const LARGEST_COUNT: usize = (1 << COUNTER_BITS) - 1;
/// Room for the buckets in an array that a masked index cannot leave.
const SLOTS: usize = (NUMBERS + 1).next_power_of_two();

/// Sorts sets, and keeps its memory from one to the next.
#[derive(Clone, Debug, Default)]
pub struct Sorter {
    /// That of each row of the set.
    buckets: Vec<u8>,
    unsorted: Vec<Row>,
}

impl Sorter {
    /// Makes `sorted` the rows of `set` by what `column` shows, with the mines last. Returns where
    /// those of each number end.
    #[inline(always)]
    pub fn sort(
        &mut self,
        rows: &Rows,
        column: usize,
        set: &[Row],
        sorted: &mut [Row],
    ) -> [usize; NUMBERS] {
        let mut backs = self.count(rows, column, set);
        let (mut fronts, mut end) = ([0; SLOTS], 0);
        for (front, back) in fronts.iter_mut().zip(&mut backs[..=NUMBERS]) {
            (*front, end) = (end, end + *back);
            *back = end;
        }
        let ends = std::array::from_fn(|number| backs[number] as usize);
        // Each bucket is filled from both its ends at once. The two meet at the middle row, if there is one.
        let entries = || set.iter().zip(&self.buckets[..set.len()]);
        let pairs = entries().zip(entries().rev()).take(set.len().div_ceil(2));
        for ((&early, &first), (&late, &last)) in pairs {
            let front = &mut fronts[usize::from(first) % SLOTS];
            sorted[*front as usize] = early;
            *front += 1;
            let back = &mut backs[usize::from(last) % SLOTS];
            *back -= 1;
            sorted[*back as usize] = late;
        }
        ends
    }

    /// The same without a second set.
    pub fn sort_in_place(
        &mut self,
        rows: &Rows,
        column: usize,
        set: &mut [Row],
    ) -> [usize; NUMBERS] {
        let mut unsorted = std::mem::take(&mut self.unsorted);
        set.clone_into(&mut unsorted);
        let ends = self.sort(rows, column, &unsorted, set);
        self.unsorted = unsorted;
        ends
    }

    /// Notes each row's bucket, and returns the buckets' sizes.
    #[inline(always)]
    fn count(&mut self, rows: &Rows, column: usize, set: &[Row]) -> [u32; SLOTS] {
        self.buckets.resize(self.buckets.len().max(set.len()), 0);
        let mut sizes = [0; SLOTS];
        for (batch, buckets) in set
            .chunks(LARGEST_COUNT)
            .zip(self.buckets.chunks_mut(LARGEST_COUNT))
        {
            let mut counters = 0u64;
            for (&row, bucket) in batch.iter().zip(buckets) {
                *bucket = (rows.shown(row, column) / ONE).min(NUMBERS as u8);
                counters += 1 << (COUNTER_BITS * usize::from(*bucket));
            }
            for (bucket, size) in sizes[..=NUMBERS].iter_mut().enumerate() {
                *size += (counters >> (COUNTER_BITS * bucket)) as u32 & LARGEST_COUNT as u32;
            }
        }
        sizes
    }
}
