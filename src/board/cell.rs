use std::fmt;

/// A place on a board: row first, counted from 1.
///
/// A cell may lie off any given board; [`Size::contains`](crate::Size::contains) tells.
///
/// ```
/// let cell = demine::Cell::new(3, 1);
/// assert_eq!((cell.row(), cell.col()), (3, 1));
/// assert_eq!(cell.to_string(), "3 1");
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
