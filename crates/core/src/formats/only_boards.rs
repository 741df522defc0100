//! Telling a file of boards, which another may replace, from one that merely has a board in it.

use std::io::Read;

use super::text::{Kind, Lines, LinesOf, is_separator};
use super::{BoardReader, Format};

/// Whether `open` gives boards to its end, and no words but comments. A replay or a letter has more.
pub fn holds_only_boards<R: Read>(open: impl Fn() -> R) -> bool {
    let reads_whole = |mut boards: BoardReader<R>| {
        matches!(boards.next(), Some(Ok(_))) && boards.all(|board| board.is_ok())
    };
    let reads_as = |format| reads_whole(BoardReader::with_format(open(), format));
    let all_lines = |holds: fn(&str) -> bool| {
        let lines: &mut Lines = &mut LinesOf::new(open());
        std::iter::from_fn(|| lines.take().transpose())
            .all(|line| line.is_ok_and(|line| holds(&line.text)))
    };
    // What is written as JSON is not read, and some boards are read only once their format is named.
    all_lines(|text| text.starts_with(r#"{"rows":"#) && text.contains(r#""layout":"#))
        || reads_as(Format::Mbf)
        || all_lines(|text| !has_words(text))
            && (reads_whole(BoardReader::new(open()))
                || reads_as(Format::Layout)
                || reads_as(Format::Exercism))
}

fn has_words(line: &str) -> bool {
    let is_word = |word: &str| {
        let word = word.trim_matches(|found: char| found.is_ascii_punctuation());
        let is_cells = word
            .chars()
            .all(|found| found.is_ascii_hexdigit() || "xX".contains(found));
        word.chars().all(char::is_alphabetic) && !is_cells && word != "Field"
    };
    Kind::of_filler(line).is_none() && line.split(is_separator).any(is_word)
}
