use std::fmt;
use std::str::FromStr;

use super::notation::{GridError, read_grid, write_grid};
use super::{Cell, NotSides, OffBoard, Sides, Size, SizeError};

/// What a player sees of one cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "snake_case")
)]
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
    pub const fn symbol(self) -> u8 {
        match self {
            Self::Hidden => b'.',
            Self::Flag => b'F',
            Self::Open(number) => b'0' + number,
        }
    }

    /// The tile whose [`Tile::symbol`] this is.
    #[inline]
    pub(crate) const fn of(symbol: u8) -> Self {
        match symbol {
            b'.' => Self::Hidden,
            b'F' => Self::Flag,
            digit => Self::Open(digit - b'0'),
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
    pub(super) cut: Sides,
}

/// Text or values that are not a position.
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
    #[error(
        "cell {cell} is {found:?}; a position has one of . - ? # for hidden, F for a flag, and 0 to 8"
    )]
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
    /// The same for any other two of the characters for a hidden cell.
    #[error(
        "ambiguous: the position has both {first} and {second}, and some programs write one of \
         them for 0; use one of them for every hidden cell"
    )]
    #[non_exhaustive]
    TwoHiddenSymbols {
        /// The one that comes first.
        first: char,
        /// The other.
        second: char,
    },
    /// There are mines but no open cell, as in a layout.
    #[error("cell {cell} is 'x', and no cell is open; this is a layout, not a position")]
    #[non_exhaustive]
    IsLayout {
        /// The first mine.
        cell: Cell,
    },
    /// There are both `x` and hidden cells, but the numbers do not count the `x` as mines.
    #[error(
        "ambiguous: x is not a mine of a lost board, as the number at {cell} shows, so the other \
         hidden cells may be zeros; use one character for every hidden cell"
    )]
    #[non_exhaustive]
    NotALostBoard {
        /// The first such number.
        cell: Cell,
    },
    /// There is not one value for each cell.
    #[error("a board of {size} has {} cells, not {found}", size.area())]
    #[non_exhaustive]
    CellCount {
        /// The board's size.
        size: Size,
        /// The number of values.
        found: usize,
    },
    /// An open cell has more mines around it than any cell has neighbours.
    #[error("cell {cell} is open with {found}; a number is 0 to 8")]
    #[non_exhaustive]
    NumberTooHigh {
        /// Where it is.
        cell: Cell,
        /// Its number.
        found: u8,
    },
    /// A byte stands for no tile.
    #[error(
        "cell {cell} is {found}; a cell is its number, 0 to 8, or 9 for hidden or 10 for a flag"
    )]
    #[non_exhaustive]
    UnknownCode {
        /// Where it is.
        cell: Cell,
        /// The byte.
        found: u8,
    },
    /// The cell to be changed is not on the board.
    #[error(transparent)]
    OffBoard(#[from] OffBoard),
    /// What follows `cut=` names no sides.
    #[error(transparent)]
    Cut(#[from] NotSides),
    /// A counter is further below zero than the flags can have taken it.
    #[error("a counter cannot show {mines_left} with only {flags} of the cells flagged")]
    #[non_exhaustive]
    TooFewFlags {
        /// What the counter is said to show.
        mines_left: i32,
        /// The number of flags.
        flags: u32,
    },
    /// With the cells beyond its cuts, it would be larger than any board.
    #[error(
        "a position has at most 255 rows and 255 columns, with one counted beyond each side that is cut"
    )]
    TooLargeToCut,
}

/// Whether programs write `symbol` for a hidden cell.
fn is_hidden_symbol(symbol: u8) -> bool {
    matches!(symbol, b'.' | b'-' | b'?' | b'#')
}

/// A mine on a lost board, which was hidden while the game went on.
const SHOWN_MINE: u8 = b'x';

impl Position {
    /// A board on which nothing is open or flagged.
    pub fn hidden(size: Size) -> Self {
        let symbols = vec![Tile::Hidden.symbol(); size.area() as usize];
        Self {
            size,
            symbols,
            cut: Sides::NONE,
        }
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
    pub fn symbols(&self) -> &[u8] {
        &self.symbols
    }

    /// The same for writing; only a [`Tile::symbol`] may be stored.
    pub(crate) fn symbols_mut(&mut self) -> &mut [u8] {
        &mut self.symbols
    }

    /// `symbol` in its usual case, if it stands for a cell in any of the notations.
    pub(crate) fn written_symbol(symbol: u8) -> Option<u8> {
        match symbol {
            b'x' | b'X' => Some(SHOWN_MINE),
            _ if is_hidden_symbol(symbol) => Some(symbol),
            _ => Tile::from_symbol(symbol).map(Tile::symbol),
        }
    }

    /// The position of [written symbols](Self::written_symbol) in reading order, or the cell at
    /// which their notation comes into doubt.
    pub(crate) fn from_written(
        size: Size,
        mut symbols: Vec<u8>,
    ) -> Result<Self, (Cell, PositionError)> {
        // Bots and programs send our own notation at every move, so that is passed quickly.
        let is_foreign = |symbol: u8| {
            (symbol == b'-') | (symbol == b'?') | (symbol == b'#') | (symbol == SHOWN_MINE)
        };
        if symbols
            .iter()
            .fold(false, |any, &symbol| any | is_foreign(symbol))
        {
            check_hidden_symbols(size, &symbols)?;
            check_shown_mines(size, &symbols)?;
            for symbol in symbols.iter_mut().filter(|symbol| is_foreign(**symbol)) {
                *symbol = Tile::Hidden.symbol();
            }
        }
        Ok(Self {
            size,
            symbols,
            cut: Sides::NONE,
        })
    }

    /// The mine total of a game whose counter shows `mines_left`, which is the total less the flags.
    pub fn total_with(&self, mines_left: i32) -> Result<u32, PositionError> {
        let flags = self.flags().len() as u32;
        flags
            .checked_add_signed(mines_left)
            .ok_or(PositionError::TooFewFlags { mines_left, flags })
    }

    /// The hidden cells that one clue alone makes mines, in reading order.
    pub fn plain_mines(&self) -> impl Iterator<Item = Cell> {
        let cells = self.size.cells().zip(self.tiles());
        cells.filter_map(|(cell, tile)| {
            (tile == Tile::Hidden && self.is_a_plain_mine(cell)).then_some(cell)
        })
    }

    /// Whether `cell` is closed, and one clue alone makes it a mine.
    pub(crate) fn is_a_plain_mine(&self, cell: Cell) -> bool {
        let is_closed = |cell| matches!(self.tile(cell), Some(Tile::Hidden | Tile::Flag));
        let is_full = |clue| {
            let closed = || {
                self.size
                    .neighbours(clue)
                    .filter(|&other| is_closed(other))
                    .count()
            };
            matches!(self.tile(clue), Some(Tile::Open(number)) if usize::from(number) == closed())
        };
        self.cut.is_empty() && is_closed(cell) && self.size.neighbours(cell).any(is_full)
    }

    /// Whether any cell is open.
    pub(crate) fn is_begun(&self) -> bool {
        self.symbols.iter().any(u8::is_ascii_digit)
    }

    /// The flagged cells, in reading order.
    pub(crate) fn flags(&self) -> Vec<Cell> {
        let flag = Tile::Flag.symbol();
        if !self.symbols().contains(&flag) {
            return Vec::new();
        }
        let cells = self.size().cells().zip(self.symbols());
        cells
            .filter_map(|(cell, &symbol)| (symbol == flag).then_some(cell))
            .collect()
    }
}

/// Refuses two different characters for hidden cells.
fn check_hidden_symbols(size: Size, symbols: &[u8]) -> Result<(), (Cell, PositionError)> {
    let cells = size.cells().zip(symbols);
    let mut hidden = cells.filter(|&(_, &symbol)| is_hidden_symbol(symbol));
    let Some((_, &first)) = hidden.next() else {
        return Ok(());
    };
    let Some((cell, &second)) = hidden.find(|&(_, &symbol)| symbol != first) else {
        return Ok(());
    };
    let error = match (char::from(first), char::from(second)) {
        ('.', '-') | ('-', '.') => PositionError::MixedNotations,
        (first, second) => PositionError::TwoHiddenSymbols { first, second },
    };
    Err((cell, error))
}

/// Refuses an `x` unless it stands for every hidden cell, or for the mines of a lost board. Some
/// programs write `x` for hidden and `.` for 0, which only the numbers can tell from a lost board.
fn check_shown_mines(size: Size, symbols: &[u8]) -> Result<(), (Cell, PositionError)> {
    let Some(first) = symbols.iter().position(|&symbol| symbol == SHOWN_MINE) else {
        return Ok(());
    };
    if !symbols.iter().any(u8::is_ascii_digit) {
        let cell = size.cell(first);
        return Err((cell, PositionError::IsLayout { cell }));
    }
    if !symbols.iter().any(|&symbol| is_hidden_symbol(symbol)) {
        return Ok(());
    }
    let count_around = |cell, wanted| {
        let around = size.neighbours(cell);
        around
            .filter(|&other| symbols[size.index(other)] == wanted)
            .count()
    };
    // Other games leave the flags on the mines that were found.
    let is_wrong = |&(cell, symbol): &(Cell, &u8)| {
        let Some(Tile::Open(number)) = Tile::from_symbol(*symbol) else {
            return false;
        };
        let (shown, flags) = (
            count_around(cell, SHOWN_MINE),
            count_around(cell, Tile::Flag.symbol()),
        );
        !(shown..=shown + flags).contains(&usize::from(number))
    };
    match size.cells().zip(symbols).find(is_wrong) {
        Some((cell, _)) => Err((cell, PositionError::NotALostBoard { cell })),
        None => Ok(()),
    }
}

impl FromStr for Position {
    type Err = PositionError;

    /// Reads rows that are joined by `/` or by line ends. One of `.`, `-`, `?` and `#` stands for
    /// the hidden cells, and the `x` of a lost board is hidden too. ` cut=SIDES` may follow.
    fn from_str(text: &str) -> Result<Self, PositionError> {
        if text.contains('=')
            && let Some((rows, sides)) = text.split_once("cut=")
        {
            return rows.trim_end().parse::<Self>()?.with_cut(sides.parse()?);
        }
        let (size, symbols) =
            read_grid(text, Self::written_symbol).map_err(|error| match error {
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
        Self::from_written(size, symbols).map_err(|(_, error)| error)
    }
}

impl fmt::Display for Position {
    /// Writes the rows on one line, joined by `/`, and then any sides that are cut.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_grid(f, self.size, &self.symbols, |symbol| symbol)?;
        match self.cut {
            Sides::NONE => Ok(()),
            sides => write!(f, " cut={sides}"),
        }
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
