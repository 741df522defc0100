//! From a row as it was typed or exported to its cells.

use super::Span;
use super::separators::is_separator;
use crate::formats::error::{Result, TextPlace};

/// The commas, semicolons and tabs of a row: the marks of a spreadsheet's columns.
#[derive(Clone, Copy, Default)]
pub struct Margins {
    before_cells: usize,
    in_all: usize,
}

impl Margins {
    /// Whether two rows have the same columns but their cells in different ones, so that some
    /// column was left empty in one of them.
    pub fn is_shifted_from(self, other: Self) -> bool {
        self.in_all == other.in_all && self.before_cells != other.before_cells
    }
}

/// Passes each cell of `row` to `visit`, and refuses spacing that may hide or split a cell.
pub fn split_cells(
    row: Span,
    mut visit: impl FnMut(TextPlace, char) -> Result<()>,
) -> Result<Margins> {
    let mut margins = Margins::default();
    let mut previous: Option<char> = None;
    let (mut is_quoted, mut is_spaced) = (false, false);
    // The separators since the previous cell, and how many of them mark columns.
    let (mut gap, mut column_marks) = (0, 0);
    let mut long_number = None;
    for (place, found) in row.chars() {
        if found == '"' {
            is_quoted = !is_quoted;
        } else if is_separator(found) && !is_quoted {
            let marks_column = usize::from(matches!(found, ',' | ';' | '\t'));
            margins.in_all += marks_column;
            column_marks += marks_column;
            gap += 1;
        } else {
            visit(place, found)?;
            match previous {
                None => margins.before_cells = column_marks,
                Some(_) if column_marks > 1 => {
                    return Err(place.error("the cell before this one is empty"));
                }
                Some(_) if gap > 0 => is_spaced = true,
                Some(previous) if previous.is_ascii_digit() || found.is_ascii_digit() => {
                    long_number.get_or_insert(place);
                }
                Some(_) => {}
            }
            (previous, gap, column_marks) = (Some(found), 0, 0);
        }
    }
    // Other programs write 10 or -1 for a cell, or a space for a zero.
    match long_number {
        Some(place) if is_spaced => Err(place.error(
            "this cell touches the one before it, but others in the row are set apart; \
             a cell is one character, and never a space",
        )),
        _ => Ok(margins),
    }
}
