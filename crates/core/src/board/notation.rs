//! What the text of a layout and the text of a position have in common.

use std::fmt;

use super::{Cell, Size, SizeError};

const BYTE_ORDER_MARK: char = '\u{feff}';

/// Why text is not a grid of known symbols.
pub(super) enum GridError {
    Size(SizeError),
    MixedJoints,
    EmptyRow {
        row: u32,
    },
    RaggedRow {
        row: u32,
        found: usize,
        expected: usize,
    },
    UnknownSymbol {
        cell: Cell,
        found: char,
    },
}

/// The rows, without the padding, byte-order mark, empty lines and closing `/` around them.
fn split_rows(text: &str) -> Result<impl Iterator<Item = &str> + Clone, GridError> {
    let text = text.trim_start_matches(BYTE_ORDER_MARK).trim();
    // In a file, each line with a `/` is a board of its own.
    if text.contains('/') && (text.contains('\n') || text.contains('\r')) {
        return Err(GridError::MixedJoints);
    }
    let text = text.strip_suffix('/').unwrap_or(text);
    let lines = text.split('\n').filter(move |_| !text.is_empty());
    let rows = lines.flat_map(|line| line.trim_end_matches('\r').split(['/', '\r']));
    Ok(rows.map(str::trim))
}

/// Reads rows that are joined by `/` or by line ends, passing each character through `translate`.
pub(super) fn read_grid(
    text: &str,
    translate: impl Fn(u8) -> Option<u8>,
) -> Result<(Size, Vec<u8>), GridError> {
    let rows = split_rows(text)?;
    let side = |length: usize| u32::try_from(length).unwrap_or(u32::MAX);
    let mut count = 0;
    for line in rows.clone() {
        count += 1;
        if line.is_empty() {
            return Err(GridError::EmptyRow { row: side(count) });
        }
    }
    let expected = rows.clone().next().map_or(0, |row| row.chars().count());
    let size = Size::new(side(count), side(expected)).map_err(GridError::Size)?;
    let mut symbols = Vec::with_capacity(size.area() as usize);
    for (row, line) in (1..).zip(rows) {
        let found = line.chars().count();
        if found != expected {
            return Err(GridError::RaggedRow {
                row,
                found,
                expected,
            });
        }
        for (col, found) in (1..).zip(line.chars()) {
            let cell = Cell::new(row, col);
            let symbol = u8::try_from(found).ok().and_then(&translate);
            symbols.push(symbol.ok_or(GridError::UnknownSymbol { cell, found })?);
        }
    }
    Ok((size, symbols))
}

/// Writes the rows on one line, joined by `/`, passing each symbol through `translate`.
pub(super) fn write_grid(
    out: &mut impl fmt::Write,
    size: Size,
    symbols: &[u8],
    translate: impl Fn(u8) -> u8,
) -> fmt::Result {
    let mut line = [0; Size::MAX_SIDE as usize];
    for (index, row) in symbols.chunks(size.cols() as usize).enumerate() {
        let line = &mut line[..row.len()];
        for (written, &symbol) in line.iter_mut().zip(row) {
            *written = translate(symbol);
        }
        out.write_str(if index == 0 { "" } else { "/" })?;
        out.write_str(std::str::from_utf8(line).map_err(|_| fmt::Error)?)?;
    }
    Ok(())
}
