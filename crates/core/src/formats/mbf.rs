//! The Minesweeper Board Format: width, height, a 16-bit mine count, then `x` and `y` of each mine.

use std::io::{self, Read};

use encoding_rs::{Encoding, UTF_8};

use super::ReadError;
use super::bytes::Bytes;
use super::error::Result;
use crate::{Cell, Layout, LayoutError, Size};

pub(super) const HEADER: usize = 4;

/// The bytes of the largest board, full of mines.
const LONGEST: usize = HEADER + 2 * (Size::MAX_SIDE * Size::MAX_SIDE) as usize;

/// What is wrong with a board's bytes, and at which of them, from 0.
pub(super) struct ByteFault {
    pub offset: usize,
    pub cause: String,
}

/// The bytes of the board that `bytes` start, as far as they tell.
pub(super) fn length(bytes: &[u8]) -> usize {
    match *bytes {
        [_, _, high, low, ..] => HEADER + 2 * usize::from(u16::from_be_bytes([high, low])),
        _ => HEADER,
    }
}

/// Whether `bytes` are the header of a board that has room for its mines.
pub(super) fn is_header(bytes: &[u8]) -> bool {
    let [width @ 1..=255, height @ 1..=255, _, _] = *bytes else {
        return false;
    };
    length(bytes) <= HEADER + 2 * usize::from(width) * usize::from(height)
}

/// The board at the start of `bytes`.
pub(super) fn decode(bytes: &[u8]) -> std::result::Result<Layout, ByteFault> {
    let fault = |offset, cause| ByteFault { offset, cause };
    let [width, height, _, _, ref pairs @ ..] = *bytes else {
        let cause = "the mbf header of 4 bytes is cut off";
        return Err(fault(bytes.len(), cause.to_owned()));
    };
    let size = Size::new(height.into(), width.into()).map_err(|error| {
        fault(
            usize::from(width != 0),
            format!("in the mbf header, {error} (text in UTF-16 needs its byte-order mark)"),
        )
    })?;
    let mines = (length(bytes) - HEADER) / 2;
    if mines > size.area() as usize {
        let cause = format!("the mbf header says {mines} mines, on a board of {size}");
        return Err(fault(2, cause));
    }
    let mut listed = 0;
    let cells = pairs.chunks_exact(2).take(mines).map(|pair| {
        listed += 1;
        Cell::new(u32::from(pair[1]) + 1, u32::from(pair[0]) + 1)
    });
    let layout = Layout::new(size, cells)
        .map_err(|error: LayoutError| fault(HEADER + 2 * (listed - 1), error.to_string()))?;
    if listed < mines {
        let cause =
            format!("the board is cut off after {listed} mines; its mbf header says {mines}");
        return Err(fault(bytes.len(), cause));
    }
    Ok(layout)
}

/// Whether `bytes` are boards and nothing else. If they are only the start of a file, the last may be cut off.
pub(super) fn are_boards(mut bytes: &[u8], is_start: bool) -> bool {
    while let Some(rest) = bytes.get(length(bytes)..) {
        if decode(bytes).is_err() {
            return false;
        }
        bytes = rest;
    }
    bytes.is_empty() || is_start
}

pub(super) fn encode(layout: &Layout) -> Vec<u8> {
    let size = layout.size();
    let mut bytes = vec![size.cols() as u8, size.rows() as u8];
    bytes.extend((layout.mines() as u16).to_be_bytes());
    for mine in layout.mine_cells() {
        bytes.extend([mine.col() as u8 - 1, mine.row() as u8 - 1]);
    }
    bytes
}

/// Whether a file is MBF rather than text. MBF has no magic number, but has bytes that text has not.
pub(super) fn starts(bytes: &mut Bytes<impl Read>) -> io::Result<bool> {
    let is_control = |byte: &&u8| **byte < b' ' && !b"\t\n\r\x0c\x1b".contains(byte);
    let head = bytes.peek(HEADER)?;
    let is_utf16 = Encoding::for_bom(head).is_some_and(|(encoding, _)| encoding != UTF_8);
    if !is_utf16 && head.iter().take(HEADER).any(|byte| is_control(&byte)) {
        return Ok(true);
    }
    // What is left is a board of over 2,300 mines, or one whose sides spell a byte-order mark.
    let wanted = length(head);
    let [width, height, ..] = *head else {
        return Ok(false);
    };
    if wanted > LONGEST.min(HEADER + 2 * usize::from(width) * usize::from(height)) {
        return Ok(false);
    }
    let head = bytes.peek(wanted + 1)?;
    let is_whole = head.len() == wanted && decode(head).is_ok();
    Ok(is_whole || (!is_utf16 && head.iter().take(512).filter(is_control).count() >= 4))
}

/// The next board of a file, which may be several joined together.
///
/// What follows a board is checked too, since bytes that are left over mean a wrong mine count.
pub(super) fn read(bytes: &mut Bytes<impl Read>) -> Result<Option<Layout>> {
    let start = bytes.taken();
    let error = |offset: usize, cause| ReadError::Binary {
        byte: start + offset as u64 + 1,
        cause,
    };
    let end = length(bytes.peek(HEADER)?);
    let next_length = length(bytes.peek(end + HEADER)?.get(end..).unwrap_or_default());
    let ahead = bytes.peek(end + next_length)?;
    if ahead.is_empty() {
        return match start {
            0 => Err(error(0, "the file ends without a board".to_owned())),
            _ => Ok(None),
        };
    }
    let layout = decode(ahead).map_err(|fault| error(fault.offset, fault.cause))?;
    if ahead.len() > end
        && let Err(fault) = decode(&ahead[end..])
    {
        let cause = format!(
            "the {} mines of the mbf header end before this byte, and no other board follows: {}",
            layout.mines(),
            fault.cause
        );
        return Err(error(end, cause));
    }
    bytes.consume(end);
    Ok(Some(layout))
}
