//! A layout whose mines can be added and removed one at a time.

use crate::{Layout, Size};

/// Cells are given by their place in reading order.
pub(super) struct Draft {
    size: Size,
    is_mine: Vec<bool>,
    /// The mines around each cell, whether or not it is one itself.
    numbers: Vec<u8>,
    mines: u32,
}

impl Draft {
    pub fn new(layout: &Layout) -> Self {
        let area = layout.symbols().len();
        let mut draft = Self {
            size: layout.size(),
            is_mine: vec![false; area],
            numbers: vec![0; area],
            mines: 0,
        };
        for (cell, &symbol) in layout.symbols().iter().enumerate() {
            if symbol == Layout::MINE {
                draft.toggle(cell);
            }
        }
        draft
    }

    pub fn cells(&self) -> std::ops::Range<usize> {
        0..self.is_mine.len()
    }

    pub fn mines(&self) -> u32 {
        self.mines
    }

    pub fn is_mine(&self, cell: usize) -> bool {
        self.is_mine[cell]
    }

    pub fn number(&self, cell: usize) -> u8 {
        self.numbers[cell]
    }

    /// The cells that touch `cell`.
    pub fn around(&self, cell: usize) -> impl Iterator<Item = usize> + use<> {
        let (area, cols) = (self.is_mine.len(), self.size.cols() as usize);
        let col = cell % cols;
        let (left, right) = (usize::from(col > 0), usize::from(col + 1 < cols));
        let (mut cells, mut count) = ([0; 9], 0);
        for middle in [cell.wrapping_sub(cols), cell, cell + cols] {
            if middle < area {
                for other in middle - left..middle + right + 1 {
                    cells[count] = other;
                    count += usize::from(other != cell);
                }
            }
        }
        cells.into_iter().take(count)
    }

    /// Takes the mine from a cell that has one, and puts one on a cell that has none.
    pub fn toggle(&mut self, cell: usize) {
        self.is_mine[cell] ^= true;
        let change = if self.is_mine[cell] { 1 } else { -1 };
        self.mines = self.mines.wrapping_add_signed(change.into());
        for other in self.around(cell) {
            self.numbers[other] = self.numbers[other].wrapping_add_signed(change);
        }
    }

    pub fn copy_to(&self, layout: &mut Layout) {
        layout.lay(|marks| {
            for (mark, &is_mine) in marks.iter_mut().zip(&self.is_mine) {
                *mark = u8::from(is_mine);
            }
        });
    }
}
