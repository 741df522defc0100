//! Our own notation: `x` for a mine, and `.` or its number for a safe cell.

use std::io::{self, Write};

use super::Format;
use super::error::Result;
use super::grid::SAFE;
use super::pasted::{LONGEST_ROW, Notation};
use super::preamble::Preamble;
use super::text::{
    Kind, Line, Lines, Span, cells, fields, is_blank_row, next_content, width, without_comment,
};
use crate::{Board, Cell, Layout, Size};

/// Whether `line` holds a whole board.
pub(super) fn is_joined(line: &Line) -> bool {
    without_comment(line.span()).text.contains('/')
}

/// The board on a line that is just as [`write_joined`] writes it, which large files mostly are.
/// This is many times quicker than [`read_joined`], to which it leaves everything else.
pub(super) fn read_as_written(line: &str) -> Option<Board> {
    let (rows, start) = line.split_once(' ').unwrap_or((line, ""));
    let stride = rows.find('/')? + 1;
    let side = |length: usize| u32::try_from(length).ok();
    let size = Size::new(side((rows.len() + 1) / stride)?, side(stride - 1)?).ok()?;
    let mut layout = Layout::empty(size);
    let mut is_clean = (rows.len() + 1) % stride == 0;
    layout.lay(|marks| {
        for (marks, row) in marks
            .chunks_mut(stride - 1)
            .zip(rows.as_bytes().chunks(stride))
        {
            for (mark, &symbol) in marks.iter_mut().zip(row) {
                *mark = u8::from(symbol == Layout::MINE);
                is_clean &= (symbol == Layout::MINE) | (symbol == SAFE);
            }
            is_clean &= row.get(stride - 1).is_none_or(|&end| end == b'/');
        }
    });
    let board = is_clean.then(|| Board::new(layout))?;
    if start.is_empty() {
        return Some(board);
    }
    let (row, col) = start.strip_prefix("start=")?.split_once(',')?;
    board
        .with_start(Cell::new(row.parse().ok()?, col.parse().ok()?))
        .ok()
}

/// Reads a board whose rows are joined by `/`, and the `start=R,C` that may follow.
pub(super) fn read_joined(line: &Line, notation: &Notation) -> Result<Board> {
    let text = notation.without_comment(line);
    let (rows, start) = match text.split_once("start") {
        Some((rows, start)) => (rows, Some(start)),
        None => (text, None),
    };
    let board = Board::new(
        notation
            .read_joined(rows, line.is_ended)?
            .grid
            .to_layout()?,
    );
    let Some(start) = start else {
        return Ok(board);
    };
    let cell = start.after("=").ok_or_else(|| start.expected("=ROW,COL"))?;
    let (row, rest) = cell.number("the start's row")?;
    let col = rest.only_number("the start's column")?;
    board
        .with_start(Cell::new(row, col))
        .map_err(|error| cell.error(format_args!("the start is off the board: {error}")))
}

/// A layout whose rows are lines of their own, and how they were written.
pub(super) struct LayoutRows {
    pub layout: Layout,
    pub has_blank_cells: bool,
    has_numbers: bool,
    /// The fields of a row, which are several in a spreadsheet.
    fields: usize,
}

/// Reads rows up to an empty line, a comment or one for which `ends` holds.
pub(super) fn read_rows(
    lines: &mut Lines,
    notation: &Notation,
    preamble: &Preamble,
    ends: fn(&str) -> bool,
) -> Result<LayoutRows> {
    let (count, place) = (notation.count_rows(lines, ends)?, lines.place());
    let rows = lines.ahead(count);
    let fields = fields(
        rows.first()
            .ok_or_else(|| place.error("the rows are missing"))?
            .span(),
    )
    .len();
    let is_own = |row: &Line| {
        row.text
            .bytes()
            .all(|found| matches!(found, b'x' | b'*' | b'.' | b'0'..=b'8'))
    };
    let has_numbers = rows
        .iter()
        .any(|row| row.text.contains(|found: char| found.is_ascii_digit()));
    // Our own notation needs no deciding, and large files mostly have it.
    if notation.legend.is_empty()
        && rows.iter().all(is_own)
        && let Ok(layout) = Vec::from_iter(rows.iter().map(|row| &*row.text))
            .join("/")
            .parse()
    {
        lines.skip(count);
        return Ok(LayoutRows {
            layout,
            has_blank_cells: false,
            has_numbers,
            fields,
        });
    }
    let below_blanks = (1..count)
        .find(|&index| is_blank_row(&rows[index - 1].text) && !is_blank_row(&rows[index].text));
    let above_blanks = below_blanks.map(|_| {
        rows.iter()
            .take_while(|row| !is_blank_row(&row.text))
            .count()
    });
    let reading = match (notation.take(lines, count, preamble), above_blanks) {
        // A blank row that cannot be cells lies between two boards.
        (Err(fault), Some(count)) => {
            let first = notation.take(lines, count, preamble).ok();
            first
                .filter(|first| !first.has_blank_cells())
                .ok_or(fault)?
        }
        (reading, _) => reading?,
    };
    Ok(LayoutRows {
        layout: reading.grid.to_layout()?,
        has_blank_cells: reading.has_blank_cells(),
        has_numbers: reading.grid.has_numbers(),
        fields,
    })
}

impl LayoutRows {
    /// Refuses a gap below that may as well lie inside one board as between two: the empty lines of a
    /// double-spaced file, a stray one, any in a spreadsheet, or a comment among the rows of a board
    /// that has none above it.
    pub fn check_gap(&self, has_comment: bool, lines: &mut Lines) -> Result<()> {
        let (gap, size) = (lines.place(), self.layout.size());
        let Some(below) = next_content(lines, 0)?.filter(|line| self.would_take(line.span()))
        else {
            return Ok(());
        };
        // Numbers would be wrong beside a mine across the gap.
        let has_mine_at_gap = below.text.contains(['x', 'X', '*'])
            || self
                .layout
                .mine_cells()
                .any(|mine| mine.row() == size.rows());
        let is_doubtful = match lines.peek(0)?.and_then(|line| Kind::of_filler(&line.text)) {
            _ if self.has_numbers && (self.fields == 1 || has_mine_at_gap) => false,
            Some(Kind::Comment) => !has_comment && !self.has_numbers,
            _ => self.fields > 1 || size.rows() == 1 || self.has_odd_piece_below(lines)?,
        };
        match is_doubtful {
            true => Err(gap.error_settled_by(
                &[Format::Layout],
                "ambiguous: this line may lie inside one board or between two; \
                 remove it, or read the file as layout to get two",
            )),
            false => Ok(()),
        }
    }

    fn would_take(&self, row: Span) -> bool {
        let is_wide_enough = match self.has_blank_cells {
            true => fields(row).len() == self.fields,
            false => width(row.text) == self.layout.size().cols() as usize,
        };
        is_wide_enough
            && !row.text.contains('/')
            && cells(row.text).all(|found| "xX*.012345678".contains(found))
    }

    /// Whether such rows follow after empty lines, without being the next of a set of boards: they are
    /// more or fewer than these, or one of the two pieces has no mine.
    fn has_odd_piece_below(&self, lines: &mut Lines) -> Result<bool> {
        let is_empty = |line: &Line| line.span().trim().text.is_empty();
        let (mut first, own_rows) = (0, self.layout.size().rows() as usize);
        while lines.peek(first)?.is_some_and(is_empty) {
            first += 1;
        }
        let (mut rows, mut has_mine) = (0, false);
        while rows <= own_rows
            && let Some(line) = lines.peek(first + rows)?
            && line.text.len() <= LONGEST_ROW
            && Kind::of_filler(&line.text).is_none()
        {
            let row = without_comment(line.span());
            if !self.would_take(row) || row.text.contains(|found: char| found.is_ascii_digit()) {
                return Ok(false);
            }
            has_mine |= row.text.contains(['x', 'X', '*']);
            rows += 1;
        }
        let is_next_of_a_set = rows == own_rows && has_mine && self.layout.mines() > 0;
        Ok(rows > 0 && !is_next_of_a_set)
    }
}

/// Writes the board on one line.
pub(super) fn write_joined(out: &mut impl Write, board: &Board) -> io::Result<()> {
    let layout = board.layout();
    let closing = if layout.size().rows() == 1 { "/" } else { "" };
    write!(out, "{layout}{closing}")?;
    match board.start() {
        Some(start) => writeln!(out, " start={},{}", start.row(), start.col()),
        None => writeln!(out),
    }
}

/// Writes the solution one row a line, with `mine` and `zero` for those two kinds of cell.
pub(super) fn write_solution(
    out: &mut impl Write,
    layout: &Layout,
    mine: u8,
    zero: u8,
) -> io::Result<()> {
    let mut text = Vec::with_capacity(2 * layout.symbols().len());
    for row in layout.symbols().chunks(layout.size().cols() as usize) {
        text.extend(row.iter().map(|&symbol| match symbol {
            Layout::MINE => mine,
            b'0' => zero,
            number => number,
        }));
        text.push(b'\n');
    }
    out.write_all(&text)
}
