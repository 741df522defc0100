//! Position files: ours, Campo Minado's, and the `.mine` files of other solvers.

use std::io::Read;

use super::ReadError;
use super::error::Result;
use super::grid::{Alphabet, DeclaredSize, TextGrid};
use super::text::{Kind, Line, Lines, Span, classify, without_comment};
use crate::{Position, PositionError, Tile};

const HIDDEN: u8 = Tile::Hidden.symbol();
const DASH: u8 = b'-';

const PLAIN: Alphabet = Alphabet {
    translate: |found| match found {
        '.' | '-' | '0'..='8' => Some(found as u8),
        'F' | 'f' => Some(Tile::Flag.symbol()),
        _ => None,
    },
    legend: "a position has . or - for hidden, F for a flag, and 0 to 8 \
             (start a .mine file with WIDTHxHEIGHTxMINES, and a title with # and a word)",
};

const DOT_MINE: Alphabet = Alphabet {
    translate: |found| match found {
        '0'..='8' => Some(found as u8),
        'H' | 'h' | '?' | 'm' | 'I' => Some(HIDDEN),
        'F' | 'M' | 'O' => Some(Tile::Flag.symbol()),
        _ => None,
    },
    legend: "a .mine file has H, h, ?, m or I for hidden, F, M or O for a flag, and 0 to 8",
};

/// Whether a character makes its line look like a row of a position, in any program's notation.
fn is_cell(found: char) -> bool {
    found.is_ascii_digit() || ".-FfHh?xX*".contains(found)
}

/// Reads a position, and the board's number of mines if the file gives it.
///
/// ```
/// let (position, mines) = demine::formats::read_position("3x2x1\nF1H\n11H\n".as_bytes())?;
/// assert_eq!((position.to_string().as_str(), mines), ("F1./11.", Some(1)));
/// # Ok::<(), demine::formats::ReadError>(())
/// ```
pub fn read_position(source: impl Read) -> std::result::Result<(Position, Option<u32>), ReadError> {
    let lines = &mut Lines::new(source);
    skip_to_row(lines)?;
    let Some(first) = lines.take()? else {
        return Err(lines.place().error("the file ends without a position"));
    };
    if is_mine_header(&first) {
        let (header, mines) = read_mine_header(first.span())?;
        let grid = TextGrid::below(header, DOT_MINE, lines, |_| false)?;
        return Ok((grid.to_position(), Some(mines)));
    }
    let (mut grid, mines) = read_plain(&first, lines)?;
    if skip_to_row(lines)? {
        let cause = "the position has ended, but another row follows; a file holds one position";
        return Err(lines.place().error(cause));
    }
    if let (Some(_), Some(dash)) = (grid.find(HIDDEN), grid.find(DASH)) {
        return Err(dash.error(PositionError::MixedNotations));
    }
    grid.replace(DASH, HIDDEN);
    Ok((grid.to_position(), mines))
}

/// Skips empty lines, comments and titles, and tells whether a row follows.
fn skip_to_row(lines: &mut Lines<impl Read>) -> Result<bool> {
    while let Some(kind) = classify(lines, is_cell)? {
        if kind == Kind::Row {
            return Ok(true);
        }
        lines.take()?;
    }
    Ok(false)
}

/// Reads rows on lines of their own, or joined by `/` and perhaps followed by `mines=N`.
fn read_plain(first: &Line, lines: &mut Lines<impl Read>) -> Result<(TextGrid, Option<u32>)> {
    let text = without_comment(first.span());
    if let Some((rows, mines)) = text.split_once("mines=") {
        let mines = mines.only_number("the number of mines")?;
        return Ok((TextGrid::joined(rows, true, PLAIN)?, Some(mines)));
    }
    if text.text.contains('/') {
        return Ok((TextGrid::joined(text, first.is_ended, PLAIN)?, None));
    }
    let mut grid = TextGrid::new(PLAIN);
    grid.push_row(text)?;
    while let Some(line) = lines.take_if(|text| Kind::of_filler(text).is_none())? {
        grid.push_row(without_comment(line.span()))?;
    }
    Ok((grid, None))
}

/// Whether a line is three numbers joined by `x`.
pub(super) fn is_mine_header(line: &Line) -> bool {
    let text = without_comment(line.span()).trim().text;
    let is_number = |part: &str| !part.is_empty() && part.bytes().all(|byte| byte.is_ascii_digit());
    let parts = text.split(['x', 'X', '×']).map(str::trim);
    parts.clone().count() == 3 && parts.clone().all(is_number)
}

fn read_mine_header(line: Span) -> Result<(DeclaredSize, u32)> {
    let is_digit = |found: char| found.is_ascii_digit();
    let start = without_comment(line).trim();
    let (cols, rest) = start.number("the width")?;
    let (rows, rest) = rest
        .split_while(|found| !is_digit(found))
        .1
        .number("the height")?;
    let mines = rest
        .split_while(|found| !is_digit(found))
        .1
        .only_number("the number of mines")?;
    Ok((DeclaredSize::new(rows, cols, start.place)?, mines))
}
