//! The lines that every text format skips: empty ones, comments and code fences.

use super::{Line, Lines, Span, cells, is_padding, is_separator};
use crate::formats::error::Result;

/// How many empty lines and comments are looked past for what follows them.
const LONGEST_GAP: usize = 8;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    /// An empty line, or a Markdown code fence.
    Blank,
    Comment,
    Title,
    Row,
}

impl Kind {
    /// What a line is when there is no need to tell a title from a row.
    pub fn of_filler(text: &str) -> Option<Self> {
        let text = text.trim_start_matches(is_padding);
        if text.is_empty() || after_fence(text).is_some_and(may_follow_fence) {
            return Some(Self::Blank);
        }
        let remark = text.strip_prefix('#')?.trim_start_matches('#');
        // A row that starts with # may have a remark of its own.
        let remark = remark
            .split_once(" # ")
            .filter(|_| !remark.starts_with(' '))
            .map_or(remark, |parts| parts.0);
        let is_set_off = remark.starts_with(is_separator) || remark.is_empty();
        // A spreadsheet's #N/A or #VALUE! at the start of a row is no comment.
        let is_tag = is_prose(remark, is_symbol) && !remark.contains([',', ';', '\t']);
        ((is_set_off && has_letter(remark)) || is_tag).then_some(Self::Comment)
    }
}

/// The rest of a line that starts with a Markdown code fence.
pub fn after_fence(text: &str) -> Option<&str> {
    let text = text.trim_start_matches(is_padding);
    let is_fence = text.starts_with("```") || text.starts_with("~~~");
    is_fence.then(|| text.trim_start_matches(['`', '~']))
}

/// Whether `text` is nothing, or starts with the name of a language and so not with a board.
fn may_follow_fence(text: &str) -> bool {
    let first = text.split(is_padding).find(|word| !word.is_empty());
    first.is_none_or(|word| {
        let is_byte = word.len() == 2 && word.chars().all(|one| one.is_ascii_hexdigit());
        let is_name = word.starts_with(|one: char| one.is_alphabetic() || one == '{');
        is_name && has_letter(word) && !is_byte && !word.contains(['/', '='])
    })
}

/// Whether `text` has two different letters that are not cells. One such letter, however often it
/// comes, is more likely another program's symbol for a cell.
pub fn is_prose(text: &str, is_cell: impl Fn(char) -> bool) -> bool {
    let mut letters = cells(text).filter(|&found| !is_cell(found));
    let is_undecoded = |found| found == char::REPLACEMENT_CHARACTER;
    let is_letter = |found: &char| found.is_alphabetic() || is_undecoded(*found);
    letters.find(is_letter).is_some_and(|first| {
        letters.any(|other| is_letter(&other) && (other != first || is_undecoded(other)))
    })
}

/// Whether a character is a cell in any of the grids that are read.
fn is_symbol(found: char) -> bool {
    found.is_ascii_digit() || ".-*xXFfHh?".contains(found)
}

fn has_letter(text: &str) -> bool {
    text.chars()
        .any(|one| one.is_alphabetic() && !is_symbol(one))
}

/// Whether a line is a URL and nothing else, or the start of one.
pub fn is_bare_link(line: Span) -> bool {
    let text = line.trim().text.trim_start_matches('<');
    let is_scheme = ["https://", "http://"]
        .iter()
        .any(|scheme| scheme.starts_with(text));
    is_scheme || (text.contains("://") && !text.contains(char::is_whitespace))
}

/// A row or a one-line board without the `# remark` that may follow it.
pub fn without_comment(line: Span) -> Span {
    let mut marks = line.text.match_indices('#').map(|(offset, _)| offset);
    match marks.find(|&offset| line.text[..offset].ends_with(char::is_whitespace)) {
        // No cell follows a setting such as `mines=9`.
        Some(offset)
            if has_letter(&line.text[offset..]) || line.text[..offset].contains("mines=") =>
        {
            line.split_at(offset).0
        }
        _ => line,
    }
}

/// The first line after the next `skipped` ones that is neither blank nor a comment, if it is near.
pub fn next_content<'a>(lines: &'a mut Lines, skipped: usize) -> Result<Option<&'a Line>> {
    for index in skipped..=skipped + LONGEST_GAP {
        match lines.peek(index)? {
            Some(line) if Kind::of_filler(&line.text).is_some() => {}
            _ => return lines.peek(index),
        }
    }
    Ok(None)
}
