//! The `.mine` files of other solvers: `WIDTHxHEIGHTxMINES` above a position. A saved game also
//! marks its mines, and so holds a layout too.

use super::error::Result;
use super::grid::{Alphabet, DeclaredSize, SAFE, TextGrid};
use super::text::{Kind, Line, Lines, Span, next_content, width, without_comment};
use crate::{Layout, Position, Tile};

const LEGEND: &str =
    "a .mine file has H, h, ?, m or I for hidden, F, M or O for a flag, and 0 to 8";

const POSITION: Alphabet = Alphabet {
    translate: |found| match found {
        '0'..='8' => Some(found as u8),
        'H' | 'h' | '?' | 'm' | 'I' => Some(Tile::Hidden.symbol()),
        'F' | 'M' | 'O' => Some(Tile::Flag.symbol()),
        _ => None,
    },
    legend: LEGEND,
};

const LAYOUT: Alphabet = Alphabet {
    translate: |found| match found {
        '0'..='8' => Some(found as u8),
        'm' | 'M' => Some(Layout::MINE),
        _ => (POSITION.translate)(found).map(|_| SAFE),
    },
    legend: LEGEND,
};

/// The three numbers of a line that is three numbers joined by `x`.
fn header_numbers(line: Span) -> Option<[Span; 3]> {
    let mut rest = without_comment(line).trim();
    let mut numbers = [rest; 3];
    for (index, number) in numbers.iter_mut().enumerate() {
        if index > 0 {
            rest = ["x", "×"].iter().find_map(|times| rest.after(times))?;
        }
        let start = rest.split_while(char::is_whitespace).1;
        (*number, rest) = start.split_while(|found| found.is_ascii_digit());
        if number.text.is_empty() {
            return None;
        }
    }
    rest.text.is_empty().then_some(numbers)
}

/// Whether the next line is a header, and not a top row that looks like one, such as `1x2x1`.
pub(super) fn starts(lines: &mut Lines) -> Result<bool> {
    let row_width = |line: &Line| width(without_comment(line.span()).text);
    let Some(line) = lines.peek(0)? else {
        return Ok(false);
    };
    let Some([cols, _, _]) = header_numbers(line.span()) else {
        return Ok(false);
    };
    let cells = row_width(line);
    let says_its_own_width = cols.text.parse() == Ok(cells);
    // A top row that starts with its own width, as 12x3210012x2 does, needs a mine below it.
    let is_second_row = |below: &Line| {
        let has_mine = without_comment(below.span()).text.contains(['x', 'X', '*']);
        row_width(below) == cells && (has_mine || !says_its_own_width)
    };
    Ok(!lines.peek(1)?.is_some_and(is_second_row))
}

/// Like [`starts`], but in a file of layouts, where `1x2x1` alone is a board of one row.
pub(super) fn starts_layout(lines: &mut Lines) -> Result<bool> {
    if !starts(lines)? {
        return Ok(false);
    }
    let is_content = |line: &Line| Kind::of_filler(&line.text).is_none();
    let is_own_row = |line: &Line| {
        let is_cell = |&found: &char| (POSITION.translate)(found).is_some();
        line.text.contains(char::is_alphabetic)
            && line.text.chars().filter(is_cell).count() == width(&line.text)
    };
    Ok(lines.peek(1)?.is_some_and(is_content) || next_content(lines, 1)?.is_some_and(is_own_row))
}

/// What the first line says.
struct MineHeader {
    size: DeclaredSize,
    mines: u32,
}

fn read_header(lines: &mut Lines) -> Result<MineHeader> {
    let (place, line) = (lines.place(), lines.take()?);
    let Some([cols, rows, mines]) = line.as_ref().and_then(|line| header_numbers(line.span()))
    else {
        return Err(place.error("expected the WIDTHxHEIGHTxMINES of a .mine file"));
    };
    let (width, height) = (
        cols.only_number("the width")?,
        rows.only_number("the height")?,
    );
    Ok(MineHeader {
        mines: mines.only_number("the number of mines")?,
        size: DeclaredSize::new(height, width, cols.place)?,
    })
}

/// The position, and its mine total.
pub(super) fn read_position(lines: &mut Lines) -> Result<(Position, u32)> {
    let header = read_header(lines)?;
    let grid = TextGrid::below(header.size, POSITION, lines, |_| false)?;
    Ok((grid.to_position_by(Tile::of), header.mines))
}

pub(super) fn read_layout(lines: &mut Lines) -> Result<Layout> {
    let MineHeader { size, mines } = read_header(lines)?;
    let grid = TextGrid::below(size, LAYOUT, lines, |_| false)?;
    let marked = grid.count(Layout::MINE);
    if marked != mines as usize {
        return Err(size.place.error(format_args!(
            "the header says {mines} mines, but {marked} are marked m or M; \
             a .mine file is a position, and holds a layout only if it marks every mine"
        )));
    }
    grid.to_layout()
}

/// Skips the text below the rows, up to an empty line or the header of a file that was joined on.
pub(super) fn skip_remarks(lines: &mut Lines) -> Result<()> {
    let is_remark =
        |line: &Line| !line.text.trim().is_empty() && header_numbers(line.span()).is_none();
    while lines.peek(0)?.is_some_and(is_remark) {
        lines.take()?;
    }
    Ok(())
}
