//! Incremental update: the knowledge of a position, from that of the one before it.

use super::impossible::Impossible;
use super::state::{Fact, Knowledge};
use crate::solver::grid::{CHUNK, chunk_mask, set_bits};
use crate::{Position, Tile};

/// Follows the positions of a game.
#[derive(Clone, Debug, Default)]
pub struct Tracker {
    /// What single constraints prove of `seen`, which does not depend on how it came about.
    known: Knowledge,
    /// The symbols of the last position, or none if the next must be read afresh.
    seen: Vec<u8>,
}

impl Tracker {
    pub fn known(&self) -> &Knowledge {
        &self.known
    }

    /// What single constraints prove of `position`. Anything more may only be supposed.
    pub fn follow(&mut self, position: &Position) -> Result<&mut Knowledge, Impossible> {
        let follows = position.size() == self.known.grid().size()
            && !self.seen.is_empty()
            && self.open_new_cells(position.symbols())
            && self.known.propagate().is_ok();
        if !follows {
            self.start_afresh(position).propagate()?;
        }
        self.seen.clear();
        self.seen.extend_from_slice(position.symbols());
        self.known.commit();
        Ok(&mut self.known)
    }

    /// The open cells of `position` and nothing more, for any use. The next position is read afresh too.
    pub fn start_afresh(&mut self, position: &Position) -> &mut Knowledge {
        self.seen.clear();
        self.known.read(position);
        &mut self.known
    }

    /// Opens the cells in which `symbols` differ from those seen, unless a change is no opening.
    fn open_new_cells(&mut self, symbols: &[u8]) -> bool {
        let known = &mut self.known;
        let size = known.grid().size();
        for (chunk, (old, new)) in self
            .seen
            .chunks(CHUNK)
            .zip(symbols.chunks(CHUNK))
            .enumerate()
        {
            for offset in set_bits(differences(old, new)) {
                let spot = known.grid().spot(size.cell(chunk * CHUNK + offset));
                match (known.fact(spot), Tile::from_symbol(new[offset])) {
                    (Fact::Unknown | Fact::Safe, Some(Tile::Open(number))) => {
                        known.open(spot, number)
                    }
                    (Fact::Open, _) | (_, Some(Tile::Open(_))) => return false,
                    _ => {}
                }
            }
        }
        true
    }
}

/// A bit for each place at which two chunks, or the shorter last ones, differ.
#[inline]
fn differences(old: &[u8], new: &[u8]) -> u64 {
    match (<&[u8; CHUNK]>::try_from(old), <&[u8; CHUNK]>::try_from(new)) {
        (Ok(old), Ok(new))
            if (0..CHUNK).fold(0, |any, offset| any | old[offset] ^ new[offset]) == 0 =>
        {
            0
        }
        (Ok(old), Ok(new)) => chunk_mask(|offset| old[offset] != new[offset]),
        _ if old == new => 0,
        _ => old
            .iter()
            .zip(new)
            .enumerate()
            .map(|(offset, (old, new))| u64::from(old != new) << offset)
            .sum(),
    }
}
