//! UVa problem 10189: fields of `*` and `.` under `ROWS COLS` in, numbered solutions out.

use std::io::{self, Write};

use super::error::Result;
use super::grid::{Alphabet, DeclaredSize, SAFE, TextGrid};
use super::layout;
use super::pasted::{Notation, Wanted};
use super::preamble::Preamble;
use super::text::{Line, Lines, Span, is_separator, next_content, without_comment};
use crate::Layout;

const ALPHABET: Alphabet = Alphabet {
    translate: |found| match found {
        '*' | 'x' | 'X' => Some(Layout::MINE),
        '.' => Some(SAFE),
        _ => None,
    },
    legend: "a uva field has * for a mine and . for a safe cell",
};

/// The rows and the columns, if the line is two numbers.
fn two_numbers(line: &Line) -> Option<[Span<'_>; 2]> {
    let is_number = |word: &Span| word.text.bytes().all(|byte| byte.is_ascii_digit());
    let mut words = without_comment(line.span()).trim().words().map(Span::trim);
    let rows = words.next().filter(is_number)?;
    let cols = words.next().filter(is_number)?;
    words.next().is_none().then_some([rows, cols])
}

/// Whether a line is the `Field #k:` above a solution.
pub(super) fn is_caption(text: &str) -> bool {
    let number = text.trim_matches(is_separator).strip_prefix("Field #");
    number.is_some_and(|number| number.trim_end_matches(':').parse::<u64>().is_ok())
}

/// Whether a field starts at the next line.
pub(super) fn starts(lines: &mut Lines) -> Result<bool> {
    let Some(line) = lines.peek(0)? else {
        return Ok(false);
    };
    let Some([rows, cols]) = two_numbers(line) else {
        return Ok(is_caption(&line.text));
    };
    // Two numbers may also start hex, or be the first row of a solution with its cells set apart.
    let may_be_row = rows.text.len() == 1 && cols.text.len() == 1;
    Ok(next_content(lines, 1)?.is_none_or(|below| {
        let words: Vec<_> = below.span().words().take(3).collect();
        let is_solution = may_be_row && words.len() == 2 && !below.text.contains('.');
        !is_solution && !below.text.contains(|found: char| found.is_ascii_digit())
    }))
}

/// The next field, or `None` at the `0 0` that ends the file.
pub(super) fn read(lines: &mut Lines) -> Result<Option<Layout>> {
    let Some(line) = lines.take()? else {
        return Ok(None);
    };
    if is_caption(&line.text) {
        while lines.take_if(|text| text.trim().is_empty())?.is_some() {}
        let notation = Notation {
            is_told: true,
            ..Notation::of(Wanted::Layout)
        };
        return Ok(Some(
            layout::read_rows(lines, &notation, &Preamble::default(), is_caption)?.layout,
        ));
    }
    let Some([rows, cols]) = two_numbers(&line) else {
        return Err(line.span().trim().expected("a uva field's ROWS COLS"));
    };
    let (rows, cols) = (
        rows.only_number("the rows")?,
        cols.only_number("the columns")?,
    );
    if (rows, cols) == (0, 0) {
        return Ok(None);
    }
    let header = DeclaredSize::new(rows, cols, line.place())?;
    let grid = TextGrid::below(header, ALPHABET, lines, |line| two_numbers(line).is_some())?;
    grid.to_layout().map(Some)
}

/// Writes the solution of the field with this `number`, counted from 1.
pub(super) fn write(out: &mut impl Write, layout: &Layout, number: u64) -> io::Result<()> {
    writeln!(out, "Field #{number}:")?;
    layout::write_solution(out, layout, b'*', b'0')
}
