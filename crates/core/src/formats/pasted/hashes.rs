//! Positions with `#` for a hidden cell, whose rows must be told from comments.
//!
//! A line such as `#####` or `# 16 30` is a comment above a position in another notation. In a
//! file whose position has a `#`, or that has no other, only a `#` with a word is one.

use super::Notation;
use crate::formats::analysis_link;
use crate::formats::error::Result;
use crate::formats::text::{Kind, Line, Lines, is_separator, width, without_comment};

/// How far the rest of the file is looked through. Past that, a doubt is settled for a row.
const MOST_LINES_AHEAD: usize = 4096;
const MOST_BYTES_AHEAD: usize = 1 << 20;

/// Whether a line that would be a comment in other notations is a row in this one.
pub fn may_be_row(line: &Line) -> bool {
    Kind::of_filler(&line.text).is_none() || is_one_liner(line)
}

/// Whether a line is a whole position in this notation, followed by `mines=`.
pub fn is_one_liner(line: &Line) -> bool {
    let is_part = |found| is_separator(found) || "#/Ff012345678".contains(found);
    let rows = ["mines=", "cut="]
        .iter()
        .filter_map(|key| line.span().split_once(key))
        .map(|(rows, _)| rows.text)
        .min_by_key(|rows| rows.len());
    rows.is_some_and(|rows| rows.chars().all(is_part) && width(rows) > 1)
}

/// Whether a line is rows of one length in this notation, joined by `/`.
pub fn is_joined(line: &Line) -> bool {
    let rows = line.text.trim().trim_end_matches('/');
    let is_row = |row: &str| {
        Some(row.len()) == rows.find('/') && row.chars().all(|found| "#Ff012345678".contains(found))
    };
    is_one_liner(line) || rows.split('/').all(is_row)
}

/// Whether the first rows ahead that are no comments have a `#`, or there are none.
pub fn are_ahead(lines: &mut Lines, notation: &Notation) -> Result<bool> {
    let (mut bytes, mut is_among_rows, mut has_link) = (0, false, false);
    for index in 0..MOST_LINES_AHEAD {
        let kind = notation.classify(lines, index)?;
        let Some(line) = lines.peek(index)? else {
            return Ok(!is_among_rows && !has_link);
        };
        if is_among_rows && Kind::of_filler(&line.text).is_some() {
            return Ok(false);
        }
        let is_link = kind != Some(Kind::Comment) && analysis_link::starts(line.span());
        has_link |= is_link;
        is_among_rows |= kind == Some(Kind::Row) && !is_link;
        let row = without_comment(line.span()).text;
        bytes += line.text.len();
        if (is_among_rows && row.contains('#')) || bytes > MOST_BYTES_AHEAD {
            break;
        }
        // Another notation has shown itself, or the position was all on this line.
        if is_among_rows && (row.contains(['.', '-', '?', 'H', '/', '='])) {
            return Ok(false);
        }
    }
    Ok(true)
}

/// Refuses a comment next to a grid of `cols` columns that may be a row of it with a stray letter.
pub fn check_comment(neighbour: Option<&Line>, cols: usize) -> Result<()> {
    let is_comment = |line: &&Line| Kind::of_filler(&line.text) == Some(Kind::Comment);
    match neighbour.filter(is_comment) {
        Some(line) if width(&line.text) == cols && line.text.matches('#').count() > 1 => {
            Err(line.place().error(
                "ambiguous: this line may be a comment or a damaged row; \
                 set a comment off with an empty line",
            ))
        }
        _ => Ok(()),
    }
}
