//! Telling the rows of a grid from the titles around it.
//!
//! Skipping a damaged row would silently give another board, while taking a title for a row only
//! gives an error. So every doubt is settled in favour of a row.

use super::Notation;
use crate::formats::error::Result;
use crate::formats::text::{
    Kind, Line, Lines, after_fence, cells, is_prose, is_separator, width, without_comment,
};

impl Notation {
    /// What the line after the next `skipped` ones is.
    pub fn classify(&self, lines: &mut Lines, skipped: usize) -> Result<Option<Kind>> {
        let is_cell = |found| self.is_cell(found);
        let Some(line) = lines.peek(skipped)? else {
            return Ok(None);
        };
        if let Some(filler) = self.filler(line) {
            return Ok(Some(filler));
        }
        if self.is_fence(line) {
            let cause = "only a language's name may follow a code fence; move the rest to a line of its own";
            return Err(line.place().error(cause));
        }
        let text = without_setting(self.without_comment(line).text);
        if self.is_rule(text) {
            return Ok(Some(Kind::Title));
        } else if cells(text).all(is_cell) {
            return Ok(Some(Kind::Row));
        }
        let text = text.trim().to_owned();
        let below = lines
            .peek(skipped + 1)?
            .map(|line| without_comment(line.span()).text);
        let below = below
            .filter(|below| cells(below).all(|one| is_cell(one) || "-_".contains(one)))
            .map_or(0, width);
        let (is_row, otherwise) = match &text {
            text if text.starts_with('#') => {
                (is_row_of_hashes(text, below, is_cell), Kind::Comment)
            }
            text if is_prose(text, is_cell) => (hides_a_row(text, below, is_cell), Kind::Title),
            text => (
                width(text) == below || !text.chars().all(|one| "-_~".contains(one)),
                Kind::Title,
            ),
        };
        Ok(Some(if is_row { Kind::Row } else { otherwise }))
    }

    /// As [`Kind::of_filler`], unless the legend makes a row of what looks like a comment.
    pub fn filler(&self, line: &Line) -> Option<Kind> {
        Kind::of_filler(&line.text).filter(|_| !self.names_all(line))
    }

    pub(super) fn is_fence(&self, line: &Line) -> bool {
        after_fence(&line.text).is_some() && !self.names_all(line)
    }
}

/// A one-line board or position without the `start=`, `mines=` or `cut=` that may follow it.
fn without_setting(text: &str) -> &str {
    let small = text.to_ascii_lowercase();
    let settings = ["start=", "mines=", "cut="]
        .into_iter()
        .filter_map(|key| small.find(key));
    let rows = settings.min().map(|end| &text[..end]);
    rows.filter(|rows| width(rows) > 0).unwrap_or(text)
}

/// Some programs draw cells as #, so `# . . x` above a row of four is no comment.
fn is_row_of_hashes(text: &str, below: usize, is_cell: impl Fn(char) -> bool + Copy) -> bool {
    let known = cells(text).filter(|&one| is_cell(one)).count();
    if known == 0 || text.trim_start_matches('#').starts_with(is_separator) {
        // Where cells are set apart, as this one would be, none is a number of several digits.
        let is_long_number = |word| is_number(word) && width(word) > 1 && !word.contains('.');
        return width(text) == below && !words(text).any(is_long_number);
    }
    width(text) == below || 2 * known > width(text) || hides_a_row(text, below, is_cell)
}

/// Whether a line with words in it has a whole board too, or may be a row as wide as that `below`:
/// with a slip of the finger, a label, a remark, or a spreadsheet's `#N/A` in place of a cell.
fn hides_a_row(text: &str, below: usize, is_cell: impl Fn(char) -> bool + Copy) -> bool {
    let text = text.trim_start_matches("**").trim_end_matches("**");
    let is_cells = |word: &str| cells(word).all(is_cell) && !is_figure(word);
    let known = cells(text).filter(|&one| is_cell(one)).count();
    let letters = cells(text).filter(|&one| one.is_alphabetic() && !is_cell(one));
    // One dot among many letters is punctuation.
    let has_marks =
        text.trim_matches('*').matches(['.', '*']).count() > usize::from(letters.count() >= 4);
    let is_slip = width(text) == below && has_marks;

    let is_kept = |found: char| is_cell(found) || is_separator(found);
    let before = &text[..text.len() - text.trim_start_matches(is_kept).len()];
    let after = &text[text.trim_end_matches(is_kept).len()..];
    let around = width(before) + width(after);
    // A short number at the end is usual in a title.
    let is_caption = width(before) == 0 && !after.contains(['.', '-']) && 2 * known <= width(text);
    let has_words_added = around >= 2 && (around..=around + 1).contains(&below) && !is_caption;

    let ends_in_figure = |last| is_figure(last) || is_number(last) && width(last) > width(after);
    let is_board =
        |word: &str| word.contains('/') && is_cells(word) && !word.trim_matches('/').is_empty();
    let lone_cells = words(text).filter(|word| width(word) == 1 && is_cells(word));
    is_slip
        || (has_words_added && !words(text).last().is_some_and(ends_in_figure))
        || words(text).any(is_board)
        || lone_cells.count() > (words(text).count() / 2).max(2)
}

/// Whether `word` is a number, or numbers that are joined, as in a size or a date.
fn is_number(word: &str) -> bool {
    let (word, is_digit) = (word.trim_matches(['#', '(', ')', ':']), |one: char| {
        one.is_ascii_digit()
    });
    word.starts_with(is_digit) && word.ends_with(is_digit)
}

/// Whether `word` is a number that can be neither a top row nor a whole board.
fn is_figure(word: &str) -> bool {
    let is_no_board = match word.split_once('/') {
        // A cell of the top row has five neighbours at most.
        None => width(word) > 1 && word.contains(['6', '7', '8', '9']),
        Some((top, _)) => {
            let is_ragged = word.split('/').any(|row| row.len() != top.len());
            !word.contains('.') && (is_ragged || !word.contains(['x', 'X', '*', '-']))
        }
    };
    is_number(word) && is_no_board
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(is_separator).filter(|word| !word.is_empty())
}
