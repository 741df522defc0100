//! Memoising the first guesses of a game, which recur in most games on the same board.

use std::collections::HashMap;

use super::step::Guess;
use crate::solver::count::Counted;
use crate::solver::knowledge::Fact;
use crate::{Rules, Size};

/// A position with more open cells than this seldom comes again.
const MOST_OPEN_CELLS: u32 = 24;
/// Half a megabyte, which any long match fills early on. The commonest positions come first, so a full
/// cache simply takes no more.
const MOST_POSITIONS: usize = 3500;

/// All that a guess depends on, for a given player: each known cell with what it needs, or [`MINE`].
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct OpeningKey(Box<[u32]>);

const MINE: u32 = 0xf;

#[derive(Clone, Debug, Default)]
pub struct OpeningCache {
    game: Option<(Size, u32, Rules)>,
    guesses: HashMap<OpeningKey, Guess>,
}

impl OpeningCache {
    /// The key of a position without a safe cell, if it is early enough to be kept. Another kind of game
    /// empties the cache.
    pub fn key(&mut self, position: &Counted, rules: Rules) -> Option<OpeningKey> {
        let known = position.known();
        if known.open_cells() + known.known_mines() > MOST_OPEN_CELLS {
            return None;
        }
        let game = Some((
            known.grid().size(),
            known.known_mines() + position.mines_left(),
            rules,
        ));
        if self.game != game {
            *self = Self {
                game,
                ..Self::default()
            };
        }
        let mut key = Vec::with_capacity((known.open_cells() + known.known_mines()) as usize);
        key.extend(
            known
                .cells(Fact::Open)
                .map(|clue| clue.0 << 4 | known.mines_needed(clue)),
        );
        key.extend(known.cells(Fact::Mine).map(|mine| mine.0 << 4 | MINE));
        Some(OpeningKey(key.into()))
    }

    pub fn get(&self, key: &OpeningKey) -> Option<Guess> {
        self.guesses.get(key).copied()
    }

    pub fn insert(&mut self, key: OpeningKey, guess: Guess) {
        if self.guesses.len() < MOST_POSITIONS {
            self.guesses.insert(key, guess);
        }
    }
}
