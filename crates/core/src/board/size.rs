use std::fmt;

use super::Cell;

/// The rows and columns of a board, each from 1 to [`Size::MAX_SIDE`].
///
/// ```
/// let expert = demine::Size::new(16, 30)?;
/// assert_eq!(expert.area(), 480);
/// # Ok::<(), demine::SizeError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Size {
    rows: u8,
    cols: u8,
}

/// A number of rows or columns that no board can have.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a board has 1 to 255 rows and 1 to 255 columns, not {rows} by {cols}")]
pub struct SizeError {
    rows: u32,
    cols: u32,
}

/// A cell that is not on the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{line} {found} is not between 1 and {last}")]
pub struct OffBoard {
    line: &'static str,
    found: u32,
    last: u32,
}

impl Size {
    /// The most rows, and the most columns, of any board.
    pub const MAX_SIDE: u32 = 255;

    /// The size with `rows` rows and `cols` columns.
    pub const fn new(rows: u32, cols: u32) -> Result<Self, SizeError> {
        if rows == 0 || cols == 0 || rows > Self::MAX_SIDE || cols > Self::MAX_SIDE {
            return Err(SizeError { rows, cols });
        }
        Ok(Self {
            rows: rows as u8,
            cols: cols as u8,
        })
    }

    /// The number of rows.
    pub const fn rows(self) -> u32 {
        self.rows as u32
    }

    /// The number of columns.
    pub const fn cols(self) -> u32 {
        self.cols as u32
    }

    /// The number of cells.
    pub const fn area(self) -> u32 {
        self.rows() * self.cols()
    }

    /// Whether `cell` is on a board of this size.
    #[inline]
    pub const fn contains(self, cell: Cell) -> bool {
        cell.row().wrapping_sub(1) < self.rows() && cell.col().wrapping_sub(1) < self.cols()
    }

    /// Passes a cell that is on the board, and says what is wrong with one that is not.
    #[inline]
    pub const fn check(self, cell: Cell) -> Result<Cell, OffBoard> {
        if self.contains(cell) {
            return Ok(cell);
        }
        let (line, found, last) = if cell.row() == 0 || cell.row() > self.rows() {
            ("row", cell.row(), self.rows())
        } else {
            ("column", cell.col(), self.cols())
        };
        Err(OffBoard { line, found, last })
    }

    /// The middle cell; where there are several, the first in reading order.
    pub const fn centre(self) -> Cell {
        Cell::new(self.rows().div_ceil(2), self.cols().div_ceil(2))
    }

    /// Every cell in reading order: the top row first, left to right.
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        (1..=self.rows()).flat_map(move |row| (1..=self.cols()).map(move |col| Cell::new(row, col)))
    }

    /// The up to eight cells of the board that touch `cell`, in reading order.
    pub fn neighbours(self, cell: Cell) -> impl Iterator<Item = Cell> {
        let around = |line: u32| line.saturating_sub(1)..=line.saturating_add(1);
        around(cell.row())
            .flat_map(move |row| around(cell.col()).map(move |col| Cell::new(row, col)))
            .filter(move |&other| other != cell && self.contains(other))
    }

    /// The place in reading order, from 0, of a cell that is on the board.
    #[inline]
    pub const fn index(self, cell: Cell) -> usize {
        ((cell.row() - 1) * self.cols() + cell.col() - 1) as usize
    }

    /// The cell whose place in reading order is `index`. Past the area, it is off the board.
    #[inline]
    pub const fn cell(self, index: usize) -> Cell {
        let index = index as u32;
        Cell::new(index / self.cols() + 1, index % self.cols() + 1)
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} by {}", self.rows, self.cols)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_side_is_1_to_255_cells_long() {
        assert!(Size::new(1, 255).is_ok());
        assert!(Size::new(0, 9).is_err());
        assert!(Size::new(9, 256).is_err());
    }

    #[test]
    fn a_corner_has_three_neighbours() {
        let size = Size::new(3, 4).unwrap();
        let around: Vec<_> = size.neighbours(Cell::new(1, 4)).collect();
        assert_eq!(around, [Cell::new(1, 3), Cell::new(2, 3), Cell::new(2, 4)]);
    }

    #[test]
    fn indices_follow_reading_order() {
        let size = Size::new(3, 4).unwrap();
        for (index, cell) in size.cells().enumerate() {
            assert_eq!((size.index(cell), size.cell(index)), (index, cell));
        }
    }
}
