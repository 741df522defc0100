//! Mines as a string of digits, each for a few cells in reading order, high bit first.

use super::error::Result;
use super::text::Span;
use crate::{Layout, Size};

/// A bitmap's number of cells to a digit.
#[derive(Clone, Copy)]
pub(super) struct Bitmap {
    cells_per_digit: usize,
}

impl Bitmap {
    pub const HEX: Self = Self { cells_per_digit: 4 };
    pub const BASE_32: Self = Self { cells_per_digit: 5 };

    fn radix(self) -> u32 {
        1 << self.cells_per_digit
    }

    pub fn decode(self, text: Span, size: Size) -> Result<Layout> {
        let cells = self.cells(text, size)?;
        Ok(Layout::from_fn(size, |index| cells[index]))
    }

    /// The bit of each cell, in reading order.
    pub fn cells(self, text: Span, size: Size) -> Result<Vec<bool>> {
        let (area, radix) = (size.area() as usize, self.radix());
        let needed = area.div_ceil(self.cells_per_digit);
        let takes = format_args!("a board of {size} takes {needed} digits");
        let mut cells = Vec::with_capacity(needed * self.cells_per_digit);
        for (place, found) in text.chars() {
            let Some(digit) = found.to_digit(radix) else {
                let cause = format_args!("unknown character {found:?} in a base-{radix} bitmap");
                return Err(place.error(cause));
            };
            if cells.len() >= area {
                return Err(place.error(format_args!("the bitmap is too long; {takes}")));
            }
            cells.extend(
                (0..self.cells_per_digit)
                    .rev()
                    .map(|bit| digit >> bit & 1 == 1),
            );
            if cells.iter().skip(area).any(|&is_mine| is_mine) {
                return Err(place.error("the bitmap's last digit has a mine off the board"));
            }
        }
        if cells.len() < area {
            let found = cells.len() / self.cells_per_digit;
            let cause = format_args!("the bitmap is cut off after {found} digits; {takes}");
            return Err(text.end().error(cause));
        }
        cells.truncate(area);
        Ok(cells)
    }

    pub fn encode(self, layout: &Layout) -> String {
        let digit = |cells: &[u8]| {
            let bit = |index| u32::from(cells.get(index) == Some(&Layout::MINE));
            let value = (0..self.cells_per_digit).fold(0, |value, index| 2 * value + bit(index));
            char::from_digit(value, self.radix())
        };
        let groups = layout.symbols().chunks(self.cells_per_digit);
        groups.filter_map(digit).collect()
    }
}
