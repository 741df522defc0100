use std::fmt;
use std::str::FromStr;

use super::notation::{GridError, read_grid, write_grid};
use super::{Cell, OffBoard, Size, SizeError};

/// Where the mines are, and so every safe cell's number.
///
/// ```
/// use demine::{Cell, Layout};
///
/// let layout: Layout = "x../..x".parse()?;
/// assert!(layout.is_mine(Cell::new(1, 1)));
/// assert_eq!(layout.number(Cell::new(1, 2)), Some(2));
/// assert_eq!(layout.solution(), "x21/12x");
/// # Ok::<(), demine::LayoutError>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Layout {
    size: Size,
    mines: u32,
    /// 1 for a mine and 0 for a safe cell, in reading order, between two margins of zeros that let
    /// every cell read its neighbours at the same eight distances.
    marks: Box<[u8]>,
    /// The solution in reading order: [`Layout::MINE`] or a digit.
    symbols: Box<[u8]>,
}

/// Text or cells that are not a layout.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum LayoutError {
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
    /// A character stands for neither a mine nor a safe cell.
    #[error(
        "cell {cell} is {found:?}; a layout has x for a mine, and . or its number for a safe cell"
    )]
    #[non_exhaustive]
    UnknownSymbol {
        /// Where it is.
        cell: Cell,
        /// The character.
        found: char,
    },
    /// A number disagrees with the mines around it.
    #[error("cell {cell} says {found}, but the mines around it make it {expected}")]
    #[non_exhaustive]
    WrongNumber {
        /// Where it is.
        cell: Cell,
        /// The number written.
        found: u8,
        /// The number of mines around the cell.
        expected: u8,
    },
    /// The spaces around the rows may be safe cells, as they are in Exercism's boards.
    #[error("the spaces may be cells or padding; write . for a safe cell, or remove them")]
    AmbiguousSpaces,
    /// A mine is not on the board.
    #[error("a mine is off the board: {0}")]
    MineOffBoard(OffBoard),
    /// A mine is listed more than once.
    #[error("the mine at {0} is listed twice")]
    MineTwice(Cell),
}

impl Layout {
    /// A mine's character in the notation.
    pub const MINE: u8 = b'x';

    /// The layout with a mine on each of `mines`, and nowhere else.
    pub fn new(size: Size, mines: impl IntoIterator<Item = Cell>) -> Result<Self, LayoutError> {
        let mut layout = Self::empty(size);
        layout.lay(|marks| {
            for mine in mines {
                size.check(mine).map_err(LayoutError::MineOffBoard)?;
                if std::mem::replace(&mut marks[size.index(mine)], 1) == 1 {
                    return Err(LayoutError::MineTwice(mine));
                }
            }
            Ok(())
        })?;
        Ok(layout)
    }

    /// The layout without mines.
    pub(crate) fn empty(size: Size) -> Self {
        let area = size.area() as usize;
        Self {
            size,
            mines: 0,
            marks: vec![0; area + 2 * margin(size)].into(),
            symbols: vec![b'0'; area].into(),
        }
    }

    /// The layout with a mine at each place in reading order for which `is_mine` holds.
    pub(crate) fn from_fn(size: Size, mut is_mine: impl FnMut(usize) -> bool) -> Self {
        let mut layout = Self::empty(size);
        layout.lay(|marks| {
            for (index, mark) in marks.iter_mut().enumerate() {
                *mark = u8::from(is_mine(index));
            }
        });
        layout
    }

    /// Lays the mines anew, without allocating: `place` gets a 0 for every cell in reading order,
    /// and writes a 1 for each mine.
    pub(crate) fn lay<T>(&mut self, place: impl FnOnce(&mut [u8]) -> T) -> T {
        let marks = &mut self.marks[margin(self.size)..][..self.symbols.len()];
        marks.fill(0);
        let outcome = place(marks);
        self.count_neighbours();
        outcome
    }

    /// Works out the solution from the marks, in loops that compile to vector instructions.
    fn count_neighbours(&mut self) {
        let (cols, area) = (self.size.cols() as usize, self.symbols.len());
        let (marks, symbols) = (&*self.marks, &mut self.symbols[..area]);

        // The marks of a cell and those above and below it, for the column to the cell's left (0),
        // its own (1) or the one to its right (2).
        let column = |shift: usize| {
            let [above, level, below] =
                [0, cols, 2 * cols].map(|row| &marks[row + shift..][..area]);
            move |index: usize| above[index] + level[index] + below[index]
        };
        let (left, middle, right) = (column(0), column(1), column(2));
        for (index, symbol) in symbols.iter_mut().enumerate() {
            *symbol = b'0' + left(index) + middle(index) + right(index);
        }

        // At the ends of a row, that has counted cells from the far side of the board.
        for first in (0..area).step_by(cols) {
            let last = first + cols - 1;
            symbols[first] -= left(first);
            symbols[last] -= right(last);
        }

        let marks = &marks[margin(self.size)..][..area];
        for (symbol, &mark) in symbols.iter_mut().zip(marks) {
            *symbol = if mark == 0 { *symbol } else { Self::MINE };
        }
        let count = |few: &[u8]| u32::from(few.iter().sum::<u8>());
        self.mines = marks.chunks(128).map(count).sum();
    }

    /// The board's size.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The number of mines.
    pub fn mines(&self) -> u32 {
        self.mines
    }

    /// The cells that hold a mine, in reading order.
    pub fn mine_cells(&self) -> impl Iterator<Item = Cell> {
        self.size.cells().filter(|&cell| self.is_mine(cell))
    }

    /// Whether `cell` is on the board and holds a mine.
    #[inline]
    pub fn is_mine(&self, cell: Cell) -> bool {
        self.symbol(cell) == Some(Self::MINE)
    }

    /// The number of mines around a safe cell, or `None` for a mine or a cell off the board.
    #[inline]
    pub fn number(&self, cell: Cell) -> Option<u8> {
        let symbol = self.symbol(cell).filter(|&symbol| symbol != Self::MINE)?;
        Some(symbol - b'0')
    }

    /// The mines as `x` and every safe cell's number, with the rows joined by `/`.
    pub fn solution(&self) -> String {
        let mut text = String::with_capacity(self.symbols.len() + self.size.rows() as usize);
        write_grid(&mut text, self.size, &self.symbols, |symbol| symbol)
            .expect("a solution is ASCII, and a String takes any amount");
        text
    }

    /// The solution in reading order: [`Layout::MINE`] or an ASCII digit for each cell.
    pub fn symbols(&self) -> &[u8] {
        &self.symbols
    }

    #[inline]
    fn symbol(&self, cell: Cell) -> Option<u8> {
        let on_board = self.size.contains(cell);
        on_board.then(|| self.symbols[self.size.index(cell)])
    }
}

/// The distance in reading order from a cell to its farthest neighbour.
const fn margin(size: Size) -> usize {
    size.cols() as usize + 1
}

impl FromStr for Layout {
    type Err = LayoutError;

    /// Reads rows that are joined by `/` or by line ends, and checks any numbers among them.
    fn from_str(text: &str) -> Result<Self, LayoutError> {
        let translate = |symbol| match symbol {
            b'x' | b'X' | b'*' => Some(Self::MINE),
            b'.' | b'0'..=b'8' => Some(symbol),
            _ => None,
        };
        let (size, written) = read_grid(text, translate).map_err(|error| match error {
            GridError::Size(error) => LayoutError::Size(error),
            GridError::MixedJoints => LayoutError::MixedJoints,
            GridError::EmptyRow { row } => LayoutError::EmptyRow { row },
            GridError::RaggedRow {
                row,
                found,
                expected,
            } => LayoutError::RaggedRow {
                row,
                found,
                expected,
            },
            GridError::UnknownSymbol { cell, found } => LayoutError::UnknownSymbol { cell, found },
        })?;
        let layout = Self::from_fn(size, |index| written[index] == Self::MINE);
        for (index, (&found, &expected)) in written.iter().zip(&layout.symbols).enumerate() {
            if found != b'.' && found != expected {
                return Err(LayoutError::WrongNumber {
                    cell: size.cell(index),
                    found: found - b'0',
                    expected: expected - b'0',
                });
            }
        }
        if spaces_may_be_cells(text, &layout) {
            return Err(LayoutError::AmbiguousSpaces);
        }
        Ok(layout)
    }
}

/// Whether the spaces that were skipped in reading `text` as `layout` may have been safe cells:
/// it has no others, or it is in Exercism's characters and its numbers are right that way too.
fn spaces_may_be_cells(text: &str, layout: &Layout) -> bool {
    const SPACES: [char; 2] = [' ', '\u{a0}'];
    let is_exercism = || {
        !text.contains(['x', 'X', '.', '0']) && text.replace(SPACES, "0").parse::<Layout>().is_ok()
    };
    text.contains(SPACES) && (layout.mines == layout.size.area() || is_exercism())
}

impl fmt::Display for Layout {
    /// Writes `x` for a mine and `.` for a safe cell, with the rows joined by `/`.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let hide_number = |symbol| if symbol == Self::MINE { symbol } else { b'.' };
        write_grid(f, self.size, &self.symbols, hide_number)
    }
}

impl fmt::Debug for Layout {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Layout({self})")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn solution(text: &str) -> String {
        text.parse::<Layout>().unwrap().solution()
    }

    fn refusal(text: &str) -> String {
        text.parse::<Layout>().unwrap_err().to_string()
    }

    #[test]
    fn a_number_counts_the_mines_in_all_eight_neighbours() {
        assert_eq!(solution("xxx/x.x/xxx"), "xxx/x8x/xxx");
    }

    #[test]
    fn a_mine_at_the_end_of_a_row_does_not_touch_the_other_end() {
        assert_eq!(solution("...x/..../x..."), "001x/1111/x100");
        assert_eq!(solution("x/././x"), "x/1/1/x");
    }

    #[test]
    fn a_safe_cell_is_a_dot_or_its_number() {
        assert_eq!(solution("X1.\n.1."), "x10/110");
    }

    #[test]
    fn a_wrong_number_is_named_with_its_cell() {
        assert_eq!(
            refusal("x2/11"),
            "cell 1 2 says 2, but the mines around it make it 1"
        );
    }

    #[test]
    fn a_list_of_mines_names_cells_of_the_board_once_each() {
        let size = Size::new(2, 2).unwrap();
        let (corner, outside) = (Cell::new(2, 2), Cell::new(2, 3));
        assert_eq!(Layout::new(size, [corner]).unwrap().to_string(), "../.x");
        assert_eq!(
            Layout::new(size, [corner, corner]),
            Err(LayoutError::MineTwice(corner))
        );
        let refusal = Layout::new(size, [outside]).unwrap_err().to_string();
        assert_eq!(
            refusal,
            "a mine is off the board: column 3 is not between 1 and 2"
        );
    }
}
