use std::fmt;
use std::str::FromStr;

/// A place on a board: row first, counted from 1.
///
/// A cell may lie off any given board; [`Size::contains`](crate::Size::contains) tells.
///
/// ```
/// let cell = demine::Cell::new(3, 1);
/// assert_eq!((cell.row(), cell.col()), (3, 1));
/// assert_eq!(cell.to_string(), "3 1");
/// assert_eq!("3,1".parse(), Ok(cell));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    row: u32,
    col: u32,
}

impl Cell {
    /// The cell in `row` and `col`, both counted from 1.
    pub const fn new(row: u32, col: u32) -> Self {
        Self { row, col }
    }

    /// The row, counted from 1 at the top.
    pub const fn row(self) -> u32 {
        self.row
    }

    /// The column, counted from 1 at the left.
    pub const fn col(self) -> u32 {
        self.col
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.row, self.col)
    }
}

/// Text that is not a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a cell is a row and a column, as in '3 1' or '3,1'")]
#[non_exhaustive]
pub struct NotACell;

impl FromStr for Cell {
    type Err = NotACell;

    /// Reads a row and a column, parted by white space or a comma.
    fn from_str(text: &str) -> Result<Self, NotACell> {
        let text = text.trim();
        let parts = text
            .split_once(',')
            .or(text.split_once(char::is_whitespace));
        let (row, col) = parts.ok_or(NotACell)?;
        let number = |word: &str| word.trim().parse().map_err(|_| NotACell);
        Ok(Self::new(number(row)?, number(col)?))
    }
}
