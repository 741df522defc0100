use std::fmt;
use std::str::FromStr;

use super::notation::{GridError, read_grid, write_grid};
use super::{Cell, Size, SizeError};

/// What a player sees of one cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Tile {
    /// Not yet open.
    Hidden,
    /// Not yet open, and flagged.
    Flag,
    /// Open, with this many mines around it.
    Open(u8),
}

impl Tile {
    /// The tile's character in the notation: `.`, `F` or a digit.
    pub(crate) const fn symbol(self) -> u8 {
        match self {
            Self::Hidden => b'.',
            Self::Flag => b'F',
            Self::Open(number) => b'0' + number,
        }
    }

    /// The tile that `symbol` stands for, in either notation and either case.
    pub(crate) const fn from_symbol(symbol: u8) -> Option<Self> {
        match symbol {
            b'.' | b'-' => Some(Self::Hidden),
            b'F' | b'f' => Some(Self::Flag),
            b'0'..=b'8' => Some(Self::Open(symbol - b'0')),
            _ => None,
        }
    }
}

/// What a player sees of a board. It holds nothing about where the mines are.
///
/// ```
/// use demine::{Cell, Position, Tile};
///
/// let position: Position = "F1./11./...".parse()?;
/// assert_eq!(position.tile(Cell::new(1, 2)), Some(Tile::Open(1)));
/// # Ok::<(), demine::PositionError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    size: Size,
    /// Each tile's [`Tile::symbol`], so that writing a position out is a copy.
    symbols: Vec<u8>,
}

/// Text that is not a position.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PositionError {
    /// There are no cells, or too many.
    #[error(transparent)]
    Size(#[from] SizeError),
    /// Both `/` and line ends come between rows, as in a file of several boards.
    #[error("the rows are joined both by / and by line ends; give one board, with one of the two")]
    MixedJoints,
    /// A row is empty, as between two boards.
    #[error("row {row} has no cells")]
    #[non_exhaustive]
    EmptyRow {
        /// The row, counted from 1.
        row: u32,
    },
    /// A row is not as long as the first.
    #[error("row {row} has {found} cells, but row 1 has {expected}")]
    #[non_exhaustive]
    RaggedRow {
        /// The row, counted from 1.
        row: u32,
        /// Its length.
        found: usize,
        /// The length of the first row.
        expected: usize,
    },
    /// A character stands for no tile.
    #[error("cell {cell} is {found:?}; a position has . or - for hidden, F for a flag, and 0 to 8")]
    #[non_exhaustive]
    UnknownSymbol {
        /// Where it is.
        cell: Cell,
        /// The character.
        found: char,
    },
    /// Both characters for a hidden cell are used, so one of them may mean something else.
    #[error(
        "ambiguous: the position has both . and -, and some programs write one of them for 0; \
         use one of them for every hidden cell"
    )]
    MixedNotations,
}

impl Position {
    /// A board on which nothing is open or flagged.
    pub fn hidden(size: Size) -> Self {
        let symbols = vec![Tile::Hidden.symbol(); size.area() as usize];
        Self { size, symbols }
    }

    /// The board's size.
    pub fn size(&self) -> Size {
        self.size
    }

    /// What `cell` shows, or `None` if it is off the board.
    #[inline]
    pub fn tile(&self, cell: Cell) -> Option<Tile> {
        let index = self.size.contains(cell).then(|| self.size.index(cell))?;
        Tile::from_symbol(self.symbols[index])
    }

    /// Every tile's symbol, in reading order.
    pub(crate) fn symbols(&self) -> &[u8] {
        &self.symbols
    }

    /// The same for writing; only a [`Tile::symbol`] may be stored.
    pub(crate) fn symbols_mut(&mut self) -> &mut [u8] {
        &mut self.symbols
    }
}

impl FromStr for Position {
    type Err = PositionError;

    /// Reads rows that are joined by `/` or by line ends.
    fn from_str(text: &str) -> Result<Self, PositionError> {
        let translate = |symbol| Tile::from_symbol(symbol).map(Tile::symbol);
        let (size, symbols) = read_grid(text, translate).map_err(|error| match error {
            GridError::Size(error) => PositionError::Size(error),
            GridError::MixedJoints => PositionError::MixedJoints,
            GridError::EmptyRow { row } => PositionError::EmptyRow { row },
            GridError::RaggedRow {
                row,
                found,
                expected,
            } => PositionError::RaggedRow {
                row,
                found,
                expected,
            },
            GridError::UnknownSymbol { cell, found } => {
                PositionError::UnknownSymbol { cell, found }
            }
        })?;
        if text.contains('-') && text.contains('.') {
            return Err(PositionError::MixedNotations);
        }
        Ok(Self { size, symbols })
    }
}

impl fmt::Display for Position {
    /// Writes the rows on one line, joined by `/`.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_grid(f, self.size, &self.symbols, |symbol| symbol)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn refusal(text: &str) -> String {
        text.parse::<Position>().unwrap_err().to_string()
    }

    #[test]
    fn both_notations_and_both_row_separators_read_the_same() {
        let position: Position = "f1-\r\n11-\r\n".parse().unwrap();
        assert_eq!(position.to_string(), "F1./11.");
    }

    #[test]
    fn a_short_row_is_named() {
        assert_eq!(refusal(".../.."), "row 2 has 2 cells, but row 1 has 3");
    }

    #[test]
    fn an_unknown_character_is_named_with_its_cell() {
        assert!(refusal("../.9").starts_with("cell 2 2 is '9'"));
    }
}
