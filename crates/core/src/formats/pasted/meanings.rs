//! What a grid's symbols may mean.

use super::shapes::Cell;
use super::{BLANK, Notation, Wanted};
use crate::formats::error::Result;

/// Besides those of our notation, a position's symbols have these meanings.
pub const QUESTION_MARK: u8 = b'?';
/// A flag that may as well be something else, and so has to fit the numbers.
pub const FOUND_MINE: u8 = b'*';

/// Each symbol of a grid, in the first cell that has it, with one of its meanings.
pub type Meanings = Vec<(Cell, u8)>;

impl Notation {
    pub(super) fn usual_spelling(&self, found: char) -> char {
        match (found, self.wanted) {
            _ if self.legend.meaning(found).is_some() => found,
            ('X' | '💣' | '💥', _) | ('*', Wanted::Layout) => 'x',
            ('f' | '🚩' | '⚑' | '❌', Wanted::Position) => 'F',
            _ => found,
        }
    }

    /// Whether `symbol` has its meaning whatever the other symbols are.
    pub(super) fn is_settled(&self, symbol: char) -> bool {
        matches!(symbol, '0'..='8' | 'F') || self.legend.meaning(symbol).is_some()
    }

    /// What a cell's symbol may mean. In a layout a blank is a zero if there are numbers.
    pub(super) fn meanings_of(&self, (place, symbol): Cell, has_numbers: bool) -> Result<Vec<u8>> {
        let is_pale = " .-_·□⬜⬛🟦".contains(symbol);
        let meanings: &[u8] = match (symbol, self.wanted, self.legend.meaning(symbol).flatten()) {
            (_, Wanted::Layout, Some(b'F')) => b"",
            (_, _, Some(meaning)) => &[meaning],
            ('0'..='8', ..) | ('F', Wanted::Position, _) | ('x', Wanted::Layout, _) => {
                &[symbol as u8]
            }
            (BLANK, Wanted::Layout, _) if has_numbers => b"0",
            (_, Wanted::Layout, _) if is_pale => b".",
            (_, Wanted::Layout, _) => b"",
            _ if is_pale => b".0",
            ('#' | 'H' | 'U' | '■' | '█' | '▓' | '▒' | '░', ..) => b".",
            ('?' | '❓', ..) => &[b'.', QUESTION_MARK],
            ('x', ..) => b".x",
            ('*', ..) => &[b'.', FOUND_MINE],
            _ => b"",
        };
        let notation = match self.wanted {
            _ if !meanings.is_empty() => return Ok(meanings.into()),
            Wanted::Layout => "a layout has x or * for a mine, and . or its number for a safe cell",
            Wanted::Position => "a position has . for hidden, F for a flag, and 0 to 8",
        };
        let cause = format_args!(
            "unknown character {symbol:?}; {notation}; start a title with # and a word"
        );
        Err(place.needing_legend(format_args!("{symbol}=."), cause))
    }

    /// Every way to give `symbols` their meanings, in which no two mean the same unless the legend says so.
    pub(super) fn all_meanings(&self, symbols: &[Cell]) -> Result<Vec<Meanings>> {
        let has_numbers = symbols.iter().any(|cell| cell.1.is_ascii_digit());
        let (settled, open): (Vec<Cell>, Vec<Cell>) =
            symbols.iter().partition(|cell| self.is_settled(cell.1));
        let mut ways = vec![Meanings::new()];
        for &cell in settled.iter().chain(&open) {
            let meanings = self.meanings_of(cell, has_numbers)?;
            let extend = |way: &Meanings| {
                let is_free = |meaning: &&u8| {
                    self.is_settled(cell.1) || way.iter().all(|taken| taken.1 != **meaning)
                };
                Vec::from_iter(
                    meanings
                        .iter()
                        .filter(is_free)
                        .map(|&meaning| [&way[..], &[(cell, meaning)]].concat()),
                )
            };
            ways = ways.iter().flat_map(extend).collect();
        }
        // Mines and marks lie among hidden cells, and `?` is hidden itself unless zeros are written as such.
        ways.retain(|way| {
            let has =
                |part: &[(Cell, u8)], wanted: &[u8]| part.iter().any(|one| wanted.contains(&one.1));
            let (given, chosen) = way.split_at(settled.len());
            self.wanted == Wanted::Layout
                || (has(way, b".") || !has(chosen, b"x*?"))
                    && (has(given, b"0") || !has(chosen, b"?"))
        });
        Ok(ways)
    }
}
