//! Spreadsheets that leave one kind of cell blank.
//!
//! Blank cells stand for the kind that has no character in the sheet. Where every kind has one,
//! they are margins, which the readers of ordinary rows skip.

use std::io::Read;

use super::error::Result;
use super::grid::{Alphabet, TextGrid};
use super::text::{DelimitedRows, Kind, Line, Lines, Span, fields, is_blank_row, next_content};
use super::{Format, layout};
use crate::Layout;

const MINES: &str = "xX*";
const NUMBERS: &str = "123456789";
const HIDDEN: &str = ".-?#";
/// The flags of a position, and the mines of a lost board.
const MARKED: &str = "FfxX";

/// A sheet, and the character that its blank cells stand for.
pub(super) struct Spreadsheet {
    sheet: DelimitedRows,
    blank: char,
}

impl Spreadsheet {
    /// The layout that starts at the next line, if its blank cells are safe cells. Blank edges
    /// that may as well be zeros are taken for margins if the format `is_told`.
    pub fn peek_layout(lines: &mut Lines<impl Read>, is_told: bool) -> Result<Option<Self>> {
        let sheet = DelimitedRows::peek(lines, layout::is_cell)?;
        let Some(sheet) = sheet.filter(|sheet| sheet.has(MINES) && !sheet.has(".0")) else {
            return Ok(None);
        };
        if !sheet.has(NUMBERS) {
            return Ok(Some(Self { sheet, blank: '.' }));
        }
        let zeros = Self { sheet, blank: '0' };
        if !zeros.sheet.has_only_margins() {
            return Ok(Some(zeros));
        }
        let as_zeros = zeros.to_grid(layout::ALPHABET);
        if is_told || as_zeros.and_then(|grid| grid.to_layout()).is_err() {
            return Ok(None);
        }
        Err(zeros.sheet.first_blank().error_settled_by(
            &[Format::Layout],
            "ambiguous: the blank cells may be zeros or a margin; \
             write 0 in them, or read the file as layout to leave them out",
        ))
    }

    /// The position that starts at the next line, if its blank cells are hidden cells or zeros.
    pub fn peek_position(
        lines: &mut Lines<impl Read>,
        is_cell: fn(char) -> bool,
    ) -> Result<Option<Self>> {
        let Some(sheet) = DelimitedRows::peek(lines, is_cell)? else {
            return Ok(None);
        };
        let refuse = |readings: &str| {
            Err(sheet.first_blank().error(format_args!(
                "ambiguous: the blank cells may be {readings}; \
                 write . in every hidden cell, and 0 in every zero"
            )))
        };
        // A zero opens all its neighbours, which rules out many a reading.
        let may_be_zeros = !sheet.has_blank_beside(HIDDEN) && !sheet.has_blank_beside(MARKED);
        let may_be_hidden = !sheet.has_blank_beside("0");
        let may_be_margins = sheet.has_only_margins();
        let blank = match (sheet.has(HIDDEN), sheet.has("0")) {
            (true, true) => None,
            (true, false) => match (may_be_zeros, may_be_margins) {
                (true, true) => return refuse("zeros or a margin"),
                (true, false) => Some('0'),
                (false, true) => None,
                (false, false) => return refuse("zeros or hidden"),
            },
            // Without flags, the margins would leave a position in which every cell is open.
            (false, true) => match (may_be_hidden, may_be_margins && sheet.has(MARKED)) {
                (true, true) => return refuse("hidden or a margin"),
                (false, true) => None,
                (_, false) => Some('.'),
            },
            (false, false) if sheet.has(NUMBERS) || sheet.has(MARKED) => {
                return refuse("zeros or hidden");
            }
            (false, false) => None,
        };
        Ok(blank.map(|blank| Self { sheet, blank }))
    }

    /// Takes a position's rows, given the line directly `above` them. It refuses the numbers of
    /// rows and columns, which would pass for open cells.
    pub fn read_position(
        &self,
        alphabet: Alphabet,
        above: Option<&Line>,
        lines: &mut Lines<impl Read>,
    ) -> Result<TextGrid> {
        let has_blank_corner = |headings: &Line| {
            self.has_the_columns_of(headings)
                && !is_blank_row(&headings.text)
                && fields(headings.span())
                    .next()
                    .is_some_and(|corner| corner.text.is_empty())
        };
        if self.sheet.has_numbered_columns()
            || (above.is_some_and(has_blank_corner) && self.sheet.has_numbered_rows(0))
        {
            return Err(lines.place().error(
                "ambiguous: the rows or the columns seem to be numbered; \
                 remove the numbers, or if they are cells, fill in the blank ones",
            ));
        }
        self.read(alphabet, above, lines)
    }

    fn read(
        &self,
        alphabet: Alphabet,
        above: Option<&Line>,
        lines: &mut Lines<impl Read>,
    ) -> Result<TextGrid> {
        if let Some(above) = above.filter(|above| self.has_the_columns_of(above)) {
            check_title(above, alphabet, lines)?;
        }
        let mut grid = self.to_grid(alphabet)?;
        for _ in 0..self.sheet.height() {
            lines.take()?;
        }
        let is_row = |text: &str| is_blank_row(text) || Kind::of_filler(text).is_none();
        let Some(line) = lines.take_if(is_row)? else {
            return Ok(grid);
        };
        let cause = "a spreadsheet with blank cells has one character to a cell, \
                     and ends at an empty line";
        let fault = grid
            .push_row(line.span())
            .map_err(|error| error.adding(cause));
        Err(fault.err().unwrap_or_else(|| line.place().error(cause)))
    }

    /// Takes a layout's rows, given the line directly `above` them. Unless the format `is_told`, it
    /// refuses a gap that may lie inside the board.
    pub fn read_layout(
        &self,
        above: Option<&Line>,
        is_told: bool,
        lines: &mut Lines<impl Read>,
    ) -> Result<Layout> {
        let grid = self.read(layout::ALPHABET, above, lines)?;
        if grid.has_numbers() {
            let hint = "among numbers, a blank cell is a 0";
            return grid.to_layout().map_err(|error| error.adding(hint));
        }
        let gap = lines.place();
        let is_row = |line: &Line| {
            self.has_the_columns_of(line) && fields(line.span()).all(|one| one.text.len() <= 1)
        };
        if !is_told && next_content(lines, 0)?.is_some_and(is_row) {
            return Err(layout::doubtful_gap(gap));
        }
        grid.to_layout()
    }

    fn has_the_columns_of(&self, line: &Line) -> bool {
        !line.text.is_empty() && fields(line.span()).count() == self.sheet.width()
    }

    fn to_grid(&self, alphabet: Alphabet) -> Result<TextGrid> {
        let mut grid = TextGrid::new(alphabet);
        for row in self.sheet.filled_rows(self.blank) {
            let end = row[row.len() - 1].0.plus(1);
            grid.push_cells(row, end)
                .map_err(|error| error.adding("in this spreadsheet, blank cells count"))?;
        }
        Ok(grid)
    }
}

/// Refuses a `title` in the same sheet as the rows below it, if it hides where they start.
fn check_title(title: &Line, alphabet: Alphabet, lines: &mut Lines<impl Read>) -> Result<()> {
    let is_cell = |found| (alphabet.translate)(found).is_some();
    // A spreadsheet writes #N/A and the like in place of a cell.
    let may_be_cell = |field: Span| {
        let is_error = field.text.starts_with('#') && !field.text.contains(char::is_lowercase);
        is_error || (field.text.len() == 1 && field.text.chars().all(is_cell))
    };
    if Kind::of_filler(&title.text).is_none() && fields(title.span()).any(may_be_cell) {
        return Err(title.place().error(
            "ambiguous: this line may be a title or a damaged row; start a title with # and a word",
        ));
    }
    match lines.peek(0)? {
        Some(row) if is_blank_row(&row.text) => Err(row.place().error(
            "ambiguous: this blank row may belong to the board or set it off from its title; \
             remove the title or the row",
        )),
        _ => Ok(()),
    }
}
