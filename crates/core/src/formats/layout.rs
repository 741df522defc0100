//! Our own notation: `x` for a mine, and `.` or its number for a safe cell.

use std::io::{self, Read, Write};

use super::error::{Result, TextPlace};
use super::grid::{Alphabet, SAFE, TextGrid};
use super::text::{
    Kind, LONGEST_ROW, Line, Lines, Span, fields, is_separator, next_content, without_comment,
};
use super::{Format, ReadError};
use crate::{Board, Cell, Layout, Size};

pub(super) const ALPHABET: Alphabet = Alphabet {
    translate: |found| match found {
        'x' | 'X' | '*' => Some(Layout::MINE),
        '.' | '0'..='8' => Some(found as u8),
        _ => None,
    },
    legend: "a layout has x or * for a mine, and . or its number for a safe cell \
             (start a title with # and a word)",
};

const GAPS_MAY_BE_CELLS: &str =
    "ambiguous: the board has nothing but mines, and its gaps may be safe cells; write . in them";

/// Whether a character makes its line look like a row of a layout.
pub(super) fn is_cell(found: char) -> bool {
    matches!(found, 'x' | 'X' | '*' | '.' | '0'..='9')
}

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
pub(super) fn read_joined(line: &Line) -> Result<Board> {
    let text = without_comment(line.span());
    let (rows, start) = match text.split_once("start") {
        Some((rows, start)) => (rows, Some(start)),
        None => (text, None),
    };
    let grid = TextGrid::joined(rows, line.is_ended, ALPHABET)?;
    if grid.is_all_mines() && has_gaps_in_rows(rows.text) {
        return Err(rows.error(format_args!("{GAPS_MAY_BE_CELLS}, or remove them")));
    }
    let board = Board::new(grid.to_layout()?);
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

/// Whether rows that are joined have separators other than a space on each side of a `/`.
fn has_gaps_in_rows(rows: &str) -> bool {
    rows.trim_matches(' ')
        .replace(" / ", "/")
        .contains(is_separator)
}

/// Reads rows on lines of their own, up to an empty line, a comment or one for which `ends` holds.
///
/// Rows of nothing but mines may have been meant with their gaps as safe cells. They are refused
/// unless the format `is_told`, and even then if their gaps differ.
pub(super) fn read_rows(
    lines: &mut Lines<impl Read>,
    is_told: bool,
    ends: fn(&str) -> bool,
) -> Result<TextGrid> {
    let mut grid = TextGrid::new(ALPHABET);
    let mut spacing = MineSpacing::default();
    while let Some(line) = lines.take_if(|text| Kind::of_filler(text).is_none() && !ends(text))? {
        let row = without_comment(line.span());
        grid.push_row(row)?;
        if grid.is_all_mines() {
            spacing.note(row);
        }
    }
    if grid.rows() == 0 {
        return Err(lines.place().error("the rows are missing"));
    }
    match (spacing.uneven, spacing.padded) {
        _ if !grid.is_all_mines() => Ok(grid),
        (Some(place), _) => Err(place.error(
            "these rows hold nothing but mines, unevenly spaced; \
             write . for a safe cell, or * for a mine if the spaces are cells",
        )),
        (None, Some(place)) if !is_told => Err(place.error_settled_by(
            &[Format::Layout],
            format_args!("{GAPS_MAY_BE_CELLS}, or read the file as layout to leave them out"),
        )),
        (None, _) => Ok(grid),
    }
}

/// Notices the gaps in rows of mines alone.
#[derive(Default)]
struct MineSpacing {
    first: Option<Vec<bool>>,
    /// The first row that is spaced differently from the first.
    uneven: Option<TextPlace>,
    /// The first row with a blank cell, or with a space that is not beside a comma.
    padded: Option<TextPlace>,
}

impl MineSpacing {
    fn note(&mut self, row: Span) {
        let gaps = row.text.trim_end().chars().map(is_separator);
        match &self.first {
            None => self.first = Some(gaps.collect()),
            Some(first) if first.iter().copied().eq(gaps) => {}
            Some(_) => self.uneven = self.uneven.or(Some(row.place)),
        }
        let is_padded = match fields(row).count() {
            1 => row.text.contains(is_separator),
            _ => fields(row).any(|field| field.text.is_empty()),
        };
        self.padded = self.padded.or(is_padded.then_some(row.place));
    }
}

/// Refuses a gap after `grid` that may as well lie inside one board as between two: the empty
/// lines of a double-spaced file, a stray one, or a comment among the rows of a board that has
/// none above it. Numbers leave no doubt, as they would be wrong at the gap.
pub(super) fn check_gap(
    grid: &TextGrid,
    has_comment: bool,
    lines: &mut Lines<impl Read>,
) -> Result<()> {
    let gap = lines.place();
    if grid.has_numbers()
        || !next_content(lines, 0)?.is_some_and(|line| grid.would_take(&line.text))
    {
        return Ok(());
    }
    let is_doubtful = match lines.peek(0)?.and_then(|line| Kind::of_filler(&line.text)) {
        Some(Kind::Comment) => !has_comment,
        _ => grid.rows() == 1 || has_odd_piece_below(grid, lines)?,
    };
    if is_doubtful {
        Err(doubtful_gap(gap))
    } else {
        Ok(())
    }
}

/// Whether rows like those of `grid` follow after empty lines, without being the next of a set of
/// boards: they are more or fewer than its own, or one of the two pieces has no mine.
fn has_odd_piece_below(grid: &TextGrid, lines: &mut Lines<impl Read>) -> Result<bool> {
    let is_empty = |line: &Line| line.span().trim().text.is_empty();
    let mut first = 0;
    while lines.peek(first)?.is_some_and(is_empty) {
        first += 1;
    }
    let (mut rows, mut has_mine) = (0, false);
    while rows <= grid.rows()
        && let Some(line) = lines.peek(first + rows)?
        && line.text.len() <= LONGEST_ROW
        && Kind::of_filler(&line.text).is_none()
    {
        let row = without_comment(line.span()).text;
        if !grid.would_take(row)
            || row.contains(|found: char| found == '/' || found.is_ascii_digit())
        {
            return Ok(false);
        }
        has_mine |= row.contains(['x', 'X', '*']);
        rows += 1;
    }
    let is_next_of_a_set = rows == grid.rows() && has_mine && grid.find(Layout::MINE).is_some();
    Ok(rows > 0 && !is_next_of_a_set)
}

/// The error for a `gap` between rows that may be of one board or of two.
pub(super) fn doubtful_gap(gap: TextPlace) -> ReadError {
    gap.error_settled_by(
        &[Format::Layout],
        "ambiguous: this line may lie inside one board or between two; \
         remove it, or read the file as layout to get two",
    )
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
