//! The endgame's transposition table, in which a set is known by its undecided cells alone.
//!
//! So a pocket is searched once, however the rest of the board has turned out.

use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hasher};

use super::rows::{Fingerprint, Row, Rows};
use crate::splitmix;

/// A larger table is dropped between searches, since clearing it would cost more than a small search.
const KEPT_ENTRIES: usize = 1 << 14;
/// An entry with its share of the empty places, and of the old table while a new one is filled.
const BYTES_PER_ENTRY: usize = 48;

/// A hash of how the rows of a set differ, in which the mines that they share cancel out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct SetKey(u64);

impl SetKey {
    pub fn of(rows: &Rows, set: &[Row]) -> Self {
        let fingerprints = || set.iter().map(|&row| rows.fingerprint(row));
        let least = fingerprints().map(|one| one.mines).min().unwrap_or(0);
        let scrambled = |one: Fingerprint| splitmix::output(one.shape, one.mines - least + 1);
        Self(fingerprints().map(scrambled).fold(0, u64::wrapping_add))
    }
}

/// How many layouts of a set can be won.
#[derive(Clone, Copy, Debug)]
pub enum Wins {
    Exactly(u32),
    AtMost(u32),
}

#[derive(Clone, Debug, Default)]
pub struct TranspositionTable {
    entries: HashMap<SetKey, Wins, BuildHasherDefault<IdentityHasher>>,
}

impl TranspositionTable {
    /// Forgets every set.
    pub fn reset(&mut self) {
        if self.entries.capacity() > KEPT_ENTRIES {
            self.entries = HashMap::default();
        }
        self.entries.clear();
    }

    pub fn get(&self, key: SetKey) -> Option<Wins> {
        self.entries.get(&key).copied()
    }

    pub fn insert(&mut self, key: SetKey, wins: Wins) {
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
