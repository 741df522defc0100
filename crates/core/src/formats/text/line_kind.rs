//! Telling the rows of a grid from the titles, comments and fences around it.
//!
//! Skipping a damaged row would silently give another board, while taking a title for a row only
//! gives an error. So every doubt is settled in favour of a row.

use std::io::Read;

use super::separators::is_padding;
use super::{Line, Lines, Span, is_separator};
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
        let is_set_off = remark.starts_with(is_separator) || remark.is_empty();
        // A spreadsheet's #N/A or #VALUE! at the start of a row is no comment.
        let is_tag = is_prose(remark, is_symbol) && !remark.contains([',', ';', '\t']);
        ((is_set_off && has_letter(remark)) || is_tag).then_some(Self::Comment)
    }
}

/// The rest of a line that starts with a Markdown code fence.
fn after_fence(text: &str) -> Option<&str> {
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

/// What the line after the next `skipped` ones is, in a file whose rows are made of characters
/// that pass `is_cell`.
pub fn classify(
    lines: &mut Lines<impl Read>,
    skipped: usize,
    is_cell: fn(char) -> bool,
) -> Result<Option<Kind>> {
    let Some(line) = lines.peek(skipped)? else {
        return Ok(None);
    };
    if let Some(filler) = Kind::of_filler(&line.text) {
        return Ok(Some(filler));
    }
    if after_fence(&line.text).is_some() {
        return Err(line.place().error(
            "only a language's name may follow a code fence; move the rest to a line of its own",
        ));
    }
    let text = without_setting(without_comment(line.span())).text;
    if cells(text).all(is_cell) {
        return Ok(Some(Kind::Row));
    }
    let text = text.to_owned();
    let below = lines
        .peek(skipped + 1)?
        .map(|line| without_comment(line.span()).text);
    let below = below
        .filter(|below| cells(below).all(is_cell))
        .unwrap_or("");
    Ok(Some(classify_doubtful(&text, below, is_cell)))
}

/// A one-line board or position without the `start=` or `mines=` that may follow it.
fn without_setting(line: Span) -> Span {
    let setting = line
        .split_once("start=")
        .or_else(|| line.split_once("mines="));
    let rows = setting.map(|(rows, _)| rows);
    rows.filter(|rows| width(rows.text) > 0).unwrap_or(line)
}

/// What a line is that has characters which are not cells, given the row `below` it, if any.
fn classify_doubtful(text: &str, below: &str, is_cell: fn(char) -> bool) -> Kind {
    let (count, known) = (width(text), cells(text).filter(|&one| is_cell(one)).count());
    let fits_below = count == width(below) || text.chars().count() == below.chars().count();
    let trimmed = text.trim_start();

    // Some programs draw cells as #, so `# . . x` above a row of four is no comment.
    if trimmed.starts_with('#') {
        let is_set_off = trimmed.trim_start_matches('#').starts_with(is_separator);
        // Where cells are set apart, as this one would be, none is a number of several digits.
        let is_long_number = |word| is_number(word) && width(word) > 1 && !word.contains('.');
        let is_row = if is_set_off || known == 0 {
            count == width(below) && !words(text).any(is_long_number)
        } else {
            count == width(below)
                || 2 * known > count
                || has_row_inside(text, width(below), is_cell)
        };
        return if is_row { Kind::Row } else { Kind::Comment };
    }

    let is_row = if is_prose(text, is_cell) {
        let after_label = caption_width(text, is_cell);
        if after_label.is_some() && words(text).any(is_figure) {
            return Kind::Title;
        }
        let may_be_labelled_row = text.contains('/')
            || after_label.is_none_or(|cells| (cells..=cells + 1).contains(&width(below)));
        let is_mostly_cells = 2 * known > count && may_be_labelled_row;
        let is_near_miss = fits_below && (2 * known == count || has_marks(text, is_cell));
        is_mostly_cells || is_near_miss || has_row_inside(text, width(below), is_cell)
    } else {
        let is_underline = cells(text).all(|found| "=-_~+".contains(found));
        fits_below || !is_underline
    };
    if is_row { Kind::Row } else { Kind::Title }
}

/// Whether `text` has a whole board in it, or is a row of `row_width` cells with words added or in
/// place of a cell, as with a label or a spreadsheet's `#N/A`.
fn has_row_inside(text: &str, row_width: usize, is_cell: fn(char) -> bool) -> bool {
    let is_mark = |found| matches!(found, '.' | '-');
    let is_board =
        |word: &str| word.contains('/') && word.contains(is_mark) && cells(word).all(is_cell);
    let lone_cells = words(text).filter(|word| width(word) == 1 && cells(word).all(is_cell));

    let is_kept = |found: char| is_cell(found) || is_separator(found);
    let before = &text[..text.len() - text.trim_start_matches(is_kept).len()];
    let after = &text[text.trim_end_matches(is_kept).len()..];
    let around = width(before) + width(after);
    // A number at the end is usual in a title, and so are stars around it.
    let is_title_like = (width(before) == 0 && !after.contains(is_mark)) || before == "**";
    let is_row = around >= 2 && (around..=around + 1).contains(&row_width) && !is_title_like;

    is_row || words(text).any(is_board) || lone_cells.count() > (words(text).count() / 2).max(2)
}

/// The width of what follows the first word, if `text` is a word and then words and numbers, such
/// as `Expert 30x16`.
fn caption_width(text: &str, is_cell: fn(char) -> bool) -> Option<usize> {
    let is_word = |word: &str| is_prose(word, is_cell) && !word.contains(is_digit);
    let mut words = words(text);
    let label = words.next().filter(|label| is_word(label))?;
    let is_caption = words.all(|word| is_number(word) || is_word(word));
    is_caption.then(|| width(text) - width(label))
}

/// Whether `word` is a number, or numbers that are joined, as in a size or a date.
fn is_number(word: &str) -> bool {
    let word = word.trim_matches(['#', '(', ')', ':']);
    word.starts_with(is_digit) && word.ends_with(is_digit)
}

/// Whether `word` is a number that can be neither a top row nor a whole board.
fn is_figure(word: &str) -> bool {
    let is_no_board = match word.split_once('/') {
        // A cell of the top row has five neighbours at most.
        None => width(word) > 1 && word.contains(['6', '7', '8', '9']),
        Some((top, _)) => {
            let is_ragged = word.split('/').any(|row| row.len() != top.len());
            let lacks_mines = word.chars().all(|one| is_digit(one) || one == '/')
                && word.contains(|one| matches!(one, '1'..='9'));
            (is_ragged && !word.contains('.')) || lacks_mines
        }
    };
    is_number(word) && is_no_board
}

/// Whether `text` has a `.` or `*` that is more likely a cell than punctuation, such as the one
/// dot of a file's name or the stars around a heading.
fn has_marks(text: &str, is_cell: fn(char) -> bool) -> bool {
    const MARKS: [char; 2] = ['.', '*'];
    let letters = text
        .chars()
        .filter(|&one| one.is_alphabetic() && !is_cell(one));
    let is_phrase = letters.count() >= 4 && text.trim_matches('*').matches(MARKS).count() <= 1;
    text.contains(MARKS) && !is_phrase
}

/// Whether `text` has two different letters that are not cells. One such letter, however often it
/// comes, is more likely another program's symbol for a cell.
fn is_prose(text: &str, is_cell: fn(char) -> bool) -> bool {
    let mut letters = text.chars().filter(|&found| !is_cell(found));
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

fn is_digit(found: char) -> bool {
    found.is_ascii_digit()
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(is_separator).filter(|word| !word.is_empty())
}

fn has_letter(text: &str) -> bool {
    text.chars()
        .any(|one| one.is_alphabetic() && !is_symbol(one))
}

fn cells(text: &str) -> impl Iterator<Item = char> {
    let is_cell = |found| !is_separator(found) && found != '"' && found != '/';
    text.chars().filter(move |&found| is_cell(found))
}

/// Whether a line is a URL and nothing else, or the start of one.
pub fn is_bare_link(line: Span) -> bool {
    let text = line.trim().text.trim_start_matches('<');
    let is_scheme = ["https://", "http://"]
        .iter()
        .any(|scheme| scheme.starts_with(text));
    is_scheme || (text.contains("://") && !text.contains(char::is_whitespace))
}

/// How many cells `text` would have as a row.
pub fn width(text: &str) -> usize {
    cells(text).count()
}

/// A row or a one-line board without the `# remark` that may follow it.
pub fn without_comment(line: Span) -> Span {
    let mut marks = line.text.match_indices('#').map(|(offset, _)| offset);
    match marks.find(|&offset| line.text[..offset].ends_with(char::is_whitespace)) {
        Some(offset) if has_letter(&line.text[offset..]) => line.split_at(offset).0,
        _ => line,
    }
}

/// The first line after the next `skipped` ones that is neither blank nor a comment, if it is near.
pub fn next_content(lines: &mut Lines<impl Read>, skipped: usize) -> Result<Option<&Line>> {
    for index in skipped..=skipped + LONGEST_GAP {
        match lines.peek(index)? {
            Some(line) if Kind::of_filler(&line.text).is_some() => {}
            _ => return lines.peek(index),
        }
    }
    Ok(None)
}
