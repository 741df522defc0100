//! The board of a RAW video file: `Key: value` lines, `Board:`, the rows, and then events.

use std::io::Read;

use super::error::Result;
use super::grid::{Alphabet, DeclaredSize, SAFE, TextGrid};
use super::text::{Line, Lines, Span};
use crate::Layout;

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
fn value<'a>(line: &'a Line, key: &str) -> Option<Span<'a>> {
    line.span().trim().after(key)?.after(":")
}

fn is_entry(text: &str) -> bool {
    text.len() <= LONGEST_ENTRY
        && text.contains(':')
        && text.trim().starts_with(char::is_alphabetic)
}

/// Whether the entries that start at the next line are the header of a video.
pub(super) fn starts(lines: &mut Lines<impl Read>) -> Result<bool> {
    let mut has_key = false;
    for index in 0..LONGEST_HEADER {
        let Some(line) = lines.peek(index)? else {
            break;
        };
        // A URL has a colon too, and a file of them is not to be looked through again and again.
        let is_url = index == 0 && line.text.contains("://");
        if is_url || !(is_entry(&line.text) || line.text.trim().is_empty()) {
            break;
        }
        if value(line, "RawVF_Version").is_some() || (has_key && value(line, "Board").is_some()) {
            return Ok(true);
        }
        has_key |= KEYS.iter().any(|key| value(line, key).is_some());
    }
    Ok(false)
}

pub(super) fn read(lines: &mut Lines<impl Read>) -> Result<Layout> {
    let mut numbers = [None; KEYS.len()];
    let board = loop {
        let Some(line) = lines.take()? else {
            return Err(lines
                .place()
                .error("the rawvf header is cut off before Board:"));
        };
        if value(&line, "Board").is_some() {
            break line.place();
        }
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
    let ((cols, size_place), (rows, _), (mines, mines_place)) = (given(0)?, given(1)?, given(2)?);
    let header = DeclaredSize::new(rows, cols, size_place)?;
    let starts_events = |line: &Line| value(line, "Events").is_some();
    let layout = TextGrid::below(header, ALPHABET, lines, starts_events)?.to_layout()?;
    if layout.mines() != mines {
        let cause = format!(
            "the header says {mines} mines, but the board has {}",
            layout.mines()
        );
        return Err(mines_place.error(cause));
    }
    Ok(layout)
}

/// Skips the events after a board, up to the header of any video that follows.
pub(super) fn skip_events(lines: &mut Lines<impl Read>) -> Result<()> {
    while let Some(line) = lines.peek(0)? {
        if KEYS.iter().any(|key| value(line, key).is_some()) {
            break;
        }
        lines.take()?;
    }
    Ok(())
}
