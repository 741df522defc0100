//! The endgame's transposition table, with Zobrist hashing of sets of layouts.

use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hasher};

use crate::splitmix;

/// A larger table is dropped between searches, since clearing it would cost more than a small search.
const KEPT_ENTRIES: usize = 1 << 14;
/// An entry with its share of the empty places, and of the old table while a new one is filled.
const BYTES_PER_ENTRY: usize = 48;

/// What a set of layouts is known by: the sum of a random number for each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ZobristKey(u64);

/// How many layouts of a set can be won.
#[derive(Clone, Copy, Debug)]
pub enum Wins {
    Exactly(u32),
    AtMost(u32),
}

#[derive(Clone, Debug, Default)]
pub struct TranspositionTable {
    zobrist: Vec<u64>,
    entries: HashMap<ZobristKey, Wins, BuildHasherDefault<IdentityHasher>>,
}

impl TranspositionTable {
    /// Forgets every set, and takes on sets of this many `layouts`.
    pub fn reset(&mut self, layouts: usize) {
        let fresh = self.zobrist.len() as u64..layouts as u64;
        self.zobrist
            .extend(fresh.map(|layout| splitmix::output(0, layout + 1)));
        if self.entries.capacity() > KEPT_ENTRIES {
            self.entries = HashMap::default();
        }
        self.entries.clear();
    }

    pub fn key(&self, set: &[u32]) -> ZobristKey {
        let numbers = set.iter().map(|&layout| self.zobrist[layout as usize]);
        ZobristKey(numbers.fold(0, u64::wrapping_add))
    }

    pub fn get(&self, key: ZobristKey) -> Option<Wins> {
        self.entries.get(&key).copied()
    }

    pub fn insert(&mut self, key: ZobristKey, wins: Wins) {
        self.entries.insert(key, wins);
    }

    pub fn bytes(&self) -> usize {
        self.entries.len() * BYTES_PER_ENTRY
    }
}

/// Passes on keys that are random already.
#[derive(Default)]
struct IdentityHasher(u64);

impl Hasher for IdentityHasher {
    fn write(&mut self, bytes: &[u8]) {
        self.0 = bytes
            .iter()
            .fold(self.0, |hash, &byte| hash.rotate_left(8) ^ u64::from(byte));
    }

    fn write_u64(&mut self, key: u64) {
        self.0 = key;
    }

    fn finish(&self) -> u64 {
        self.0
    }
}
