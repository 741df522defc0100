//! Exercism's grids: `*` for a mine, and spaces that are cells.
//!
//! Everywhere else a space is only padding, so most of this file is about telling the two apart.

use super::Format;
use super::error::Result;
use super::grid::{Alphabet, SAFE, TextGrid};
use super::pasted::{Notation, Wanted};
use super::text::{Kind, Line, Lines, Span, next_content};
use crate::{Layout, Size};

const ALPHABET: Alphabet = Alphabet {
    translate: |found| match found {
        '*' => Some(Layout::MINE),
        ' ' | '\u{a0}' => Some(SAFE),
        '1'..='8' => Some(found as u8),
        _ => None,
    },
    legend: "an exercism board has * for a mine, and a space or its number for a safe cell",
};

/// Whether a line is a row without mines, which in any other format would be an empty line.
pub(super) fn is_all_spaces(text: &str) -> bool {
    !text.is_empty() && text.chars().all(is_space)
}

fn is_space(found: char) -> bool {
    (ALPHABET.translate)(found) == Some(SAFE)
}

fn is_row(text: &str) -> bool {
    is_all_spaces(text) || Kind::of_filler(text).is_none()
}

fn is_made_of_cells(text: &str) -> bool {
    let is_cell = |found| (ALPHABET.translate)(found).is_some();
    text.len() <= 2 * Size::MAX_SIDE as usize && text.chars().all(is_cell)
}

/// The lines from here to the next empty one, if they are all made of this format's characters.
fn peek_rows(lines: &mut Lines) -> Result<Option<Vec<Line>>> {
    let mut rows = Vec::new();
    while rows.len() <= Size::MAX_SIDE as usize {
        match lines.peek(rows.len())? {
            Some(line) if !is_row(&line.text) => break,
            Some(line) if is_made_of_cells(&line.text) => rows.push(line.clone()),
            Some(_) => return Ok(None),
            None => break,
        }
    }
    Ok(Some(rows))
}

/// Whether the rows that start here have only this format's characters, with or without a space.
pub(super) fn may_start(lines: &mut Lines) -> Result<bool> {
    Ok(peek_rows(lines)?.is_some())
}

/// Whether a board with a mine and a space in this format starts here.
pub(super) fn starts(lines: &mut Lines) -> Result<bool> {
    let Some(rows) = peek_rows(lines)? else {
        return Ok(false);
    };
    let has = |wanted: fn(char) -> bool| rows.iter().any(|row| row.text.contains(wanted));
    if !has(is_space) || !has(|found| found == '*') {
        return Ok(false);
    }
    // Numbers check a reading. Without them, the other one is a board of nothing but mines.
    let has_numbers = has(|found| found.is_ascii_digit());
    if has_numbers && to_layout(&rows).is_err() {
        return Ok(false);
    }
    if (has_numbers || looks_padded(&rows)) && reads_without_spaces(&rows) {
        return Err(rows[0].place().error_settled_by(
            &[Format::Exercism, Format::Layout],
            "ambiguous: the spaces may be cells or padding; \
             read the file as exercism if they are cells, and as layout if not",
        ));
    }
    Ok(true)
}

/// Whether `rows` are what indenting a board of mines, or setting its cells apart, would give.
fn looks_padded(rows: &[Line]) -> bool {
    let first = rows[0].text.as_str();
    let is_set_apart = first.split_whitespace().all(|word| word == "*") && !first.contains("  ");
    let is_even = is_set_apart || !first.trim().contains(is_space);
    is_even && rows.iter().all(|row| row.text == first) && (rows.len() > 1 || first == first.trim())
}

fn reads_without_spaces(rows: &[Line]) -> bool {
    let joined = Vec::from_iter(rows.iter().map(|row| &*row.text)).join("/");
    let notation = Notation {
        is_told: true,
        ..Notation::of(Wanted::Layout)
    };
    let reading = notation.read_joined(Span::new(rows[0].place(), &joined), true);
    reading.is_ok_and(|reading| reading.grid.rows() == rows.len())
}

/// The board without mines that starts here, if rows of spaces are all there is to it.
pub(super) fn peek_mine_free(lines: &mut Lines) -> Result<Option<Layout>> {
    let rows = peek_rows(lines)?.unwrap_or_default();
    let is_board = !rows.is_empty() && rows.iter().all(|row| is_all_spaces(&row.text));
    Ok(is_board.then(|| to_layout(&rows).ok()).flatten())
}

/// The size of the board that starts here, if it is a sound one.
pub(super) fn peek_size(lines: &mut Lines) -> Result<Option<Size>> {
    let rows = peek_rows(lines)?.filter(|rows| !rows.is_empty());
    Ok(rows.and_then(|rows| Some(to_layout(&rows).ok()?.size())))
}

pub(super) fn read(lines: &mut Lines) -> Result<Layout> {
    let mut grid = TextGrid::new(ALPHABET);
    while let Some(row) = lines.take_if(is_row)? {
        push(&mut grid, &row)?;
    }
    finish(grid)
}

/// Like [`read`], but refuses an empty line below that may be a row whose spaces were trimmed.
pub(super) fn read_untrimmed(lines: &mut Lines) -> Result<Layout> {
    let rows = peek_rows(lines)?.unwrap_or_default();
    let layout = read(lines)?;
    let shows_no_trimming =
        |row: &Line| row.text.ends_with(is_space) || row.text.contains(char::is_numeric);
    let gap = lines.place();
    if !rows.iter().any(shows_no_trimming)
        && lines.peek(0)?.is_some_and(|line| line.text.is_empty())
        && next_content(lines, 0)?.is_some_and(|line| is_made_of_cells(&line.text))
    {
        return Err(gap.error_settled_by(
            &[Format::Exercism],
            "ambiguous: this line may be a row whose spaces were trimmed, or lie between two \
             boards; fill it with spaces, or read the file as exercism to get two",
        ));
    }
    Ok(layout)
}

fn to_layout(rows: &[Line]) -> Result<Layout> {
    let mut grid = TextGrid::new(ALPHABET);
    for row in rows {
        push(&mut grid, row)?;
    }
    finish(grid)
}

fn push(grid: &mut TextGrid, row: &Line) -> Result<()> {
    grid.push_exact_row(row.span())
        .map_err(|error| error.adding("in an exercism board, spaces at the ends of a row count"))
}

fn finish(mut grid: TextGrid) -> Result<Layout> {
    // Among numbers, a space is a zero, and is checked as one.
    if grid.has_numbers() {
        grid.replace(SAFE, b'0');
    }
    grid.to_layout()
}
