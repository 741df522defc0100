//! What a user says that a grid's symbols mean.

use std::str::FromStr;

use super::BLANK;
use crate::formats::text::cells;

/// What the symbols of a pasted grid mean, in our notation: pairs such as `_=0 #=. *=F`.
///
/// A meaning is a digit, `.`, `F`, `x`, or nothing for a symbol that is no cell. A symbol may be a
/// word such as `-1`, if cells are set apart. `blank` is a spreadsheet's blank cell, or a space.
///
/// ```
/// use demine::formats::PositionReader;
///
/// let mut reader = PositionReader::new("_1o\n_1@\n".as_bytes()).with_legend("o=. @=F".parse()?);
/// assert_eq!(reader.next().unwrap()?.0.to_string(), "01./01F");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Legend(Vec<Entry>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Entry {
    word: String,
    /// The word's only symbol, or else a private character that stands in for it.
    symbol: char,
    meaning: Option<u8>,
}

/// Text that is not a [`Legend`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "{0:?} {1}; a legend has pairs such as _=0, whose right side is 0 to 8, ., F, x or nothing"
)]
pub struct NotALegend(String, &'static str);

impl FromStr for Legend {
    type Err = NotALegend;

    fn from_str(text: &str) -> Result<Self, NotALegend> {
        let mut legend = Self::default();
        let pairs = text
            .split_whitespace()
            .map(|pair| pair.trim_end_matches(','));
        for (pair, stand_in) in pairs.zip('\u{e000}'..) {
            let refusal = |cause| NotALegend(pair.to_owned(), cause);
            let (word, meaning) = pair.rsplit_once('=').ok_or_else(|| refusal("has no ="))?;
            let meaning = match meaning.as_bytes() {
                [] => None,
                &[meaning @ (b'0'..=b'8' | b'.' | b'F' | b'x')] => Some(meaning),
                _ => return Err(refusal("gives no meaning")),
            };
            let symbol = match Vec::from_iter(cells(word))[..] {
                _ if matches!(word, "blank" | "space") => BLANK,
                [] => return Err(refusal("names nothing that can be a cell")),
                [only] => only,
                _ => stand_in,
            };
            if legend.symbol_of(word).is_some() || legend.meaning(symbol).is_some() {
                return Err(refusal("names a symbol twice"));
            }
            let word = word.to_owned();
            legend.0.push(Entry {
                word,
                symbol,
                meaning,
            });
        }
        Ok(legend)
    }
}

impl Legend {
    pub(in crate::formats) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The one symbol that `word` is, if it is named.
    pub(super) fn symbol_of(&self, word: &str) -> Option<char> {
        Some(self.0.iter().find(|entry| entry.word == word)?.symbol)
    }

    /// Whether a character is a named symbol, or a part of one.
    pub(super) fn mentions(&self, found: char) -> bool {
        let is_part = |entry: &Entry| entry.symbol != BLANK && entry.word.contains(found);
        self.0.iter().any(is_part)
    }

    /// The meaning of `symbol`, if it is named.
    pub(super) fn meaning(&self, symbol: char) -> Option<Option<u8>> {
        Some(self.0.iter().find(|entry| entry.symbol == symbol)?.meaning)
    }
}
