//! What the text of a layout and the text of a position have in common.

use std::fmt;

use super::{Cell, Size, SizeError};

/// Why text is not a grid of known symbols.
pub(super) enum GridError {
    Size(SizeError),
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

/// Reads rows that are joined by `/` or by line ends, passing each character through `translate`.
pub(super) fn read_grid(
    text: &str,
    translate: impl Fn(u8) -> Option<u8>,
) -> Result<(Size, Vec<u8>), GridError> {
    let rows = text.split(['/', '\r', '\n']).map(str::trim);
    let rows = rows.filter(|row| !row.is_empty());
    let side = |length: usize| u32::try_from(length).unwrap_or(u32::MAX);
    let expected = rows.clone().next().map_or(0, |row| row.chars().count());
    let size = Size::new(side(rows.clone().count()), side(expected)).map_err(GridError::Size)?;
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
