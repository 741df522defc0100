//! Dense maps and bit sets, indexed by spot.

use std::ops::{Index, IndexMut};

use super::bits::set_bits;
use super::geometry::{Grid, Spot};

/// A value for each spot of a grid.
#[derive(Clone, Debug, Default)]
pub struct Map<T>(pub Vec<T>);

impl<T: Clone> Map<T> {
    pub fn reset(&mut self, grid: &Grid, value: T) {
        self.0.clear();
        self.0.resize(grid.len(), value);
    }

    /// Makes room for `grid`; the values are those left by earlier use.
    pub fn reserve(&mut self, grid: &Grid)
    where
        T: Default,
    {
        if self.0.len() < grid.len() {
            self.0.resize(grid.len(), T::default());
        }
    }
}

impl<T> Index<Spot> for Map<T> {
    type Output = T;

    fn index(&self, spot: Spot) -> &T {
        &self.0[spot.index()]
    }
}

impl<T> IndexMut<Spot> for Map<T> {
    fn index_mut(&mut self, spot: Spot) -> &mut T {
        &mut self.0[spot.index()]
    }
}

/// A set of spots, a bit each.
#[derive(Clone, Debug, Default)]
pub struct SpotSet(Vec<u64>);

impl SpotSet {
    pub fn reset(&mut self, grid: &Grid) {
        self.0.clear();
        // The spare word lets `five_from` read past the last spot.
        self.0.resize(grid.len() / 64 + 2, 0);
    }

    pub fn set(&mut self, spot: Spot, present: bool) {
        let (word, bit) = (&mut self.0[spot.index() / 64], spot.index() % 64);
        *word = *word & !(1 << bit) | u64::from(present) << bit;
    }

    /// Makes `present` the bits of the spots in one chunk.
    pub fn set_chunk(&mut self, chunk: usize, present: u64) {
        self.0[chunk] = present;
    }

    /// Which of the five spots from `first` on are in the set, as the low bits.
    pub fn five_from(&self, first: Spot) -> u64 {
        let word = first.index() / 64;
        let pair = u128::from(self.0[word]) | u128::from(self.0[word + 1]) << 64;
        (pair >> (first.index() % 64)) as u64 & 0b11111
    }

    /// The first spot of the set that comes after `spot`.
    pub fn next_after(&self, spot: Spot) -> Option<Spot> {
        let (mut word, bit) = (spot.index() / 64, spot.index() % 64);
        let mut bits = self.0[word] & !1 << bit;
        while bits == 0 {
            word += 1;
            bits = *self.0.get(word)?;
        }
        Some(Spot(word as u32 * 64 + bits.trailing_zeros()))
    }

    pub fn for_each(&self, mut visit: impl FnMut(Spot)) {
        for (index, &word) in self.0.iter().enumerate() {
            set_bits(word).for_each(|bit| visit(Spot((index * 64 + bit) as u32)));
        }
    }

    pub fn retain(&mut self, keep: impl Fn(Spot) -> bool) {
        for (index, word) in self.0.iter_mut().enumerate() {
            for bit in set_bits(*word) {
                *word ^= u64::from(!keep(Spot((index * 64 + bit) as u32))) << bit;
            }
        }
    }
}
