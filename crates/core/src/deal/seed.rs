//! Seeds, and the random numbers that they stand for.
//!
//! Stored seeds must deal the same layouts in every release, so nothing here may change. Only the
//! generator's raw output is taken from `rand`, whose seeding and sampling are free to move.

use std::fmt;
use std::num::ParseIntError;
use std::str::FromStr;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

use crate::splitmix;

/// The number that fixes a deal, on every platform and in every release.
///
/// ```
/// let seed = demine::Seed::new(7);
/// assert_eq!(seed.for_board(1), seed);
/// assert_ne!(seed.for_board(2), seed);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Seed(u64);

impl Seed {
    /// The seed with this value.
    pub const fn new(value: u64) -> Self {
        Self(value)
    }

    /// The seed's value.
    pub const fn get(self) -> u64 {
        self.0
    }

    /// The seed of board `number`, counted from 1, in the series that starts with this seed.
    pub const fn for_board(self, number: u64) -> Self {
        Self(self.0 ^ splitmix::mix(number.wrapping_sub(1)))
    }
}

impl From<u64> for Seed {
    fn from(value: u64) -> Self {
        Self(value)
    }
}

impl FromStr for Seed {
    type Err = ParseIntError;

    fn from_str(text: &str) -> Result<Self, ParseIntError> {
        text.parse().map(Self)
    }
}

impl fmt::Display for Seed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// What a seed's random numbers are for. Each purpose has a stream of its own.
#[derive(Clone, Copy)]
pub(crate) enum Purpose {
    CellOrder = 0,
    MineCount = 1,
    Draw = 2,
    Relay = 3,
}

/// A repeatable series of random numbers.
#[derive(Clone, Debug)]
pub(crate) struct Stream(Xoshiro256PlusPlus);

impl Stream {
    /// Starts the generator from four outputs of SplitMix64: the first four for the first purpose,
    /// and so on.
    pub(crate) fn new(seed: Seed, purpose: Purpose) -> Self {
        let mut state = [0; 32];
        for (nth, word) in (4 * purpose as u64 + 1..).zip(state.chunks_exact_mut(8)) {
            word.copy_from_slice(&splitmix::output(seed.0, nth).to_le_bytes());
        }
        Self(Xoshiro256PlusPlus::from_seed(state))
    }

    /// Any number, all exactly as likely.
    pub(crate) fn next(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// A number from 0 to `bound - 1`, all exactly as likely (Lemire's method).
    #[inline]
    pub(crate) fn below(&mut self, bound: usize) -> usize {
        let bound = bound as u64;
        loop {
            let product = u128::from(self.0.next_u64()) * u128::from(bound);
            let fraction = product as u64;
            // The first test nearly always passes, and spares the division in the second.
            if fraction >= bound || fraction >= bound.wrapping_neg() % bound {
                return (product >> 64) as usize;
            }
        }
    }
}
