//! What a grid's symbols may mean.

use super::shapes::Sign;
use super::{Notation, Wanted};
use crate::formats::error::Result;

/// Besides those of our notation, a position's symbols have these meanings.
pub const QUESTION_MARK: u8 = b'?';
/// A flag that may as well be something else, and so has to fit the numbers.
pub const FOUND_MINE: u8 = b'*';

/// A symbol of a grid, in the first cell that has it, with one of its meanings.
#[derive(Clone, Copy)]
pub struct Choice {
    pub sign: Sign,
    pub meaning: u8,
}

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

    /// What a cell's symbol may mean. Among the numbers of a layout, only `.` is safe without being a zero.
    pub(super) fn meanings_of(
        &self,
        Sign { place, symbol }: Sign,
        has_numbers: bool,
    ) -> Result<Vec<u8>> {
        let is_pale = " .-_·□⬜⬛🟦".contains(symbol);
        let meanings: &[u8] = match (symbol, self.wanted, self.legend.meaning(symbol).flatten()) {
            (_, Wanted::Layout, Some(b'F')) => b"",
            (_, _, Some(meaning)) => &[meaning],
            ('0'..='8', ..) | ('F', Wanted::Position, _) | ('x', Wanted::Layout, _) => {
                &[symbol as u8]
            }
            (_, Wanted::Layout, _) if is_pale && has_numbers && symbol != '.' => b"0",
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
    pub(super) fn all_meanings(&self, signs: &[Sign]) -> Result<Vec<Vec<Choice>>> {
        let has_numbers = signs.iter().any(|sign| sign.symbol.is_ascii_digit());
        let (settled, open): (Vec<Sign>, Vec<Sign>) =
            signs.iter().partition(|sign| self.is_settled(sign.symbol));
        let mut ways = vec![Vec::new()];
        for &sign in settled.iter().chain(&open) {
            let meanings = self.meanings_of(sign, has_numbers)?;
            let extend = |way: &Vec<Choice>| {
                let is_free =
                    |&&meaning: &&u8| self.is_settled(sign.symbol) || !has(way, &[meaning]);
                let longer = |&meaning| [way, &[Choice { sign, meaning }][..]].concat();
                Vec::from_iter(meanings.iter().filter(is_free).map(longer))
            };
            ways = ways.iter().flat_map(extend).collect();
        }
        // Mines and marks lie among hidden cells, and `?` is hidden itself unless zeros are written as such.
        ways.retain(|way| {
            let (given, chosen) = way.split_at(settled.len());
            let hides_as_mine =
                |one: &Choice| "x*".contains(one.sign.symbol) && one.meaning == b'.';
            let may_have_marks = has(given, b"0") && !way.iter().any(hides_as_mine);
            self.wanted == Wanted::Layout
                || (has(way, b".") || !has(chosen, b"x*?"))
                    && (may_have_marks || !has(chosen, b"?"))
        });
        Ok(ways)
    }
}

fn has(choices: &[Choice], meanings: &[u8]) -> bool {
    choices.iter().any(|one| meanings.contains(&one.meaning))
}
