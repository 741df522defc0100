//! The board of a RAW video file: `Key: value` lines, `Board:`, the rows, and then events.
//!
//! Some programs leave out `Mines`, or the line `Board:`. The other entries and the events are a
//! [recording](super::recording)'s.

use super::error::Result;
use super::grid::{Alphabet, DeclaredSize, SAFE, TextGrid};
use super::text::{Line, Lines, Span, next_content};
use crate::{Layout, Size};

const ALPHABET: Alphabet = Alphabet {
    translate: |found| match found {
        '*' => Some(Layout::MINE),
        '0' => Some(SAFE),
        _ => None,
    },
    legend: "a rawvf board has * for a mine and 0 for a safe cell",
};

const KEYS: [&str; 3] = ["Width", "Height", "Mines"];

/// How many lines, and how long ones, are looked through for the keys that mark this format.
const LONGEST_HEADER: usize = 200;
const LONGEST_ENTRY: usize = 10_000;

/// What follows `key` and its colon, if that is how the line starts.
pub(super) fn value<'a>(line: &'a Line, key: &str) -> Option<Span<'a>> {
    line.span().trim().after(key)?.after(":")
}

/// Whether the line is one of the entries that describe a board.
pub(super) fn has_board_key(line: &Line) -> bool {
    KEYS.iter().any(|key| value(line, key).is_some())
}

fn is_entry(text: &str) -> bool {
    text.len() <= LONGEST_ENTRY
        && text.contains(':')
        && text.trim().starts_with(char::is_alphabetic)
}

fn is_row(line: &Line) -> bool {
    let row = line.span().trim().text;
    !row.is_empty()
        && row
            .chars()
            .all(|found| (ALPHABET.translate)(found).is_some())
}

fn starts_events(line: &Line) -> bool {
    value(line, "Events").is_some()
}

/// Whether the rows after the next `skipped` lines can only be a video's, and not a solution
/// under a title: they have a 0 beside a mine, or events after them.
fn has_own_rows(lines: &mut Lines, skipped: usize) -> Result<bool> {
    let (mut has_mine, mut has_zero) = (false, false);
    for index in skipped..=skipped + Size::MAX_SIDE as usize {
        match lines.peek(index)? {
            Some(line) if is_row(line) && line.text.len() <= LONGEST_ENTRY => {
                has_mine |= line.text.contains('*');
                has_zero |= line.text.contains('0');
            }
            _ if has_mine && has_zero => return Ok(true),
            _ => {
                return Ok(
                    index > skipped && next_content(lines, index)?.is_some_and(starts_events)
                );
            }
        }
    }
    Ok(false)
}

/// Whether the entries that start at the next line are the header of a video.
pub(super) fn starts(lines: &mut Lines) -> Result<bool> {
    let mut has_key = false;
    for index in 0..LONGEST_HEADER {
        let Some(line) = lines.peek(index)? else {
            break;
        };
        // A URL has a colon too, and a file of them is not to be looked through again and again.
        let is_url = index == 0 && line.text.contains("://");
        if has_key && is_row(line) {
            return has_own_rows(lines, index);
        }
        if is_url || !(is_entry(&line.text) || line.text.trim().is_empty()) {
            break;
        }
        if value(line, "RawVF_Version").is_some() || (has_key && value(line, "Board").is_some()) {
            return Ok(true);
        }
        has_key |= has_board_key(line);
    }
    Ok(false)
}

pub(super) fn read(lines: &mut Lines) -> Result<Layout> {
    read_with(lines, |_| Ok(()))
}

/// The same, which also shows `read_entry` each line of the header.
pub(super) fn read_with(
    lines: &mut Lines,
    mut read_entry: impl FnMut(&Line) -> Result<()>,
) -> Result<Layout> {
    let mut numbers = [None; KEYS.len()];
    let board = loop {
        if lines.peek(0)?.is_some_and(is_row) {
            break lines.place();
        }
        let Some(line) = lines.take()? else {
            return Err(lines
                .place()
                .error("the rawvf header is cut off before the board"));
        };
        if starts_events(&line) {
            return Err(line
                .place()
                .error("the events start, but the rawvf header has no board"));
        }
        if value(&line, "Board").is_some() {
            break line.place();
        }
        read_entry(&line)?;
        for (key, number) in KEYS.iter().zip(&mut numbers) {
            if let Some(value) = value(&line, key)
                && number
                    .replace((value.only_number(key)?, value.trim().place))
                    .is_some()
            {
                return Err(line.place().error(format_args!("{key} is given twice")));
            }
        }
    };
    let given = |index: usize| {
        let cause = format_args!("the rawvf header above has no {}", KEYS[index]);
        numbers[index].ok_or_else(|| board.error(cause))
    };
    let ((cols, size_place), (rows, _)) = (given(0)?, given(1)?);
    let header = DeclaredSize::new(rows, cols, size_place)?;
    let layout = TextGrid::below(header, ALPHABET, lines, starts_events)?.to_layout()?;
    if let Some((mines, mines_place)) = numbers[2]
        && layout.mines() != mines
    {
        let cause = format!(
            "the header says {mines} mines, but the board has {}",
            layout.mines()
        );
        return Err(mines_place.error(cause));
    }
    Ok(layout)
}

/// Skips the events after a board, up to the header of any video that follows.
pub(super) fn skip_events(lines: &mut Lines) -> Result<()> {
    while let Some(line) = lines.peek(0)? {
        if has_board_key(line) {
            break;
        }
        lines.take()?;
    }
    Ok(())
}
