//! The rows of a spreadsheet, with its blank cells in their places.

use std::io::Read;
use std::ops::Range;

use super::separators::is_padding;
use super::{Line, Lines, Span, without_comment};
use crate::Size;
use crate::formats::error::{Result, TextPlace};

/// One more row or column than a board may have, so that the surplus is seen and refused.
const LONGEST_SIDE: usize = Size::MAX_SIDE as usize + 1;

/// No line is looked past that is longer than a row with generous padding, to bound the memory.
pub const LONGEST_ROW: usize = 32 * LONGEST_SIDE;

/// The pieces between commas or semicolons, or if there are none, between tabs; without padding.
pub fn fields(line: Span) -> impl Iterator<Item = Span> {
    let has_commas = line.text.contains([',', ';']);
    let is_delimiter = move |found| matches!(found, ',' | ';') || (found == '\t' && !has_commas);
    let mut rest = Some(line);
    std::iter::from_fn(move || {
        let (field, after) = rest?.split_while(|found| !is_delimiter(found));
        rest = (!after.text.is_empty()).then(|| after.split_at(1).1);
        Some(unquoted(field))
    })
}

/// A field without its padding, but for spaces that share its quotes with other characters.
fn unquoted(field: Span) -> Span {
    let inside = field
        .after("\"")
        .map(|rest| rest.split_while(|found| found != '"'));
    match inside {
        Some((text, rest)) if !text.trim().text.is_empty() && rest.trim().text.is_empty() => text,
        _ => field.trim(),
    }
}

/// Whether a line is a spreadsheet's row of nothing but blank cells.
pub fn is_blank_row(text: &str) -> bool {
    text.chars().all(is_padding) && text.contains([',', ';', '\t', '"'])
}

/// A cell's place, and its character unless it is blank.
type SheetCell = (TextPlace, Option<char>);

/// Lines ahead in which every field is one cell or blank, and some field is blank.
pub struct DelimitedRows {
    rows: Vec<Vec<SheetCell>>,
}

impl DelimitedRows {
    /// The sheet that starts at the next line, if one does.
    pub fn peek(lines: &mut Lines<impl Read>, is_cell: fn(char) -> bool) -> Result<Option<Self>> {
        let mut rows = Vec::new();
        while rows.len() < LONGEST_SIDE
            && let Some(line) = lines.peek(rows.len())?
            && let Some(row) = read_row(line, is_cell)
        {
            rows.push(row);
            if line.text.len() > LONGEST_ROW {
                break;
            }
        }
        let sheet = Self { rows };
        Ok(sheet.find_blank().map(|_| sheet))
    }

    pub fn height(&self) -> usize {
        self.rows.len()
    }

    /// The cells of the first row.
    pub fn width(&self) -> usize {
        self.rows[0].len()
    }

    /// Each row's cells with their places, and `blank` for those that have no character.
    pub fn filled_rows(&self, blank: char) -> impl Iterator<Item = Vec<(TextPlace, char)>> {
        let fill = move |&(place, found): &SheetCell| (place, found.unwrap_or(blank));
        (self.rows.iter()).map(move |row| row.iter().map(fill).collect())
    }

    /// Where the first blank cell is.
    pub fn first_blank(&self) -> TextPlace {
        self.find_blank().expect("a sheet has a blank cell")
    }

    fn find_blank(&self) -> Option<TextPlace> {
        let blank = self.rows.iter().flatten().find(|entry| entry.1.is_none());
        blank.map(|&(place, _)| place)
    }

    /// Whether any cell is one of the characters of `wanted`.
    pub fn has(&self, wanted: &str) -> bool {
        let mut found = self.rows.iter().flatten().filter_map(|entry| entry.1);
        found.any(|found| wanted.contains(found))
    }

    /// Whether the blank cells are only whole rows, and columns at the sides of the rows between.
    pub fn has_only_margins(&self) -> bool {
        let is_full = |row: &[SheetCell]| row[filled(row)].iter().all(|entry| entry.1.is_some());
        let are_aligned = |pair: &[Vec<SheetCell>]| {
            let (upper, lower) = (filled(&pair[0]), filled(&pair[1]));
            upper.is_empty() || lower.is_empty() || upper == lower
        };
        self.rows.iter().all(|row| is_full(row)) && self.rows.windows(2).all(are_aligned)
    }

    /// Whether the top row numbers the columns, after a blank corner or for too long to be chance.
    pub fn has_numbered_columns(&self) -> bool {
        const LONGEST_BY_CHANCE: usize = 4;
        match &self.rows[0][..] {
            [(_, None), labels @ ..] => counts_up(labels) && self.has_numbered_rows(1),
            labels => labels.len() > LONGEST_BY_CHANCE && counts_up(labels),
        }
    }

    /// Whether the first column numbers the rows after the first `skipped` ones.
    pub fn has_numbered_rows(&self, skipped: usize) -> bool {
        let labels: Vec<_> = self.rows.iter().skip(skipped).map(|row| row[0]).collect();
        counts_up(&labels)
    }

    /// Whether a blank cell is next to one of the characters of `wanted`.
    pub fn has_blank_beside(&self, wanted: &str) -> bool {
        let around = |line: usize| line.saturating_sub(1)..=line + 1;
        let is_wanted = |row: usize, col: usize| {
            let found = self.rows.get(row).and_then(|row| row.get(col)?.1);
            found.is_some_and(|found| wanted.contains(found))
        };
        self.rows.iter().enumerate().any(|(row, entries)| {
            let mut blanks = (0..entries.len()).filter(|&col| entries[col].1.is_none());
            blanks.any(|col| around(row).any(|row| around(col).any(|col| is_wanted(row, col))))
        })
    }
}

/// Whether several cells count up from 0 or from 1.
fn counts_up(labels: &[SheetCell]) -> bool {
    let numbers = || labels.iter().map(|entry| entry.1?.to_digit(10));
    let counts_from = |first: u32| numbers().eq((first..).map(Some).take(labels.len()));
    labels.len() > 1 && (counts_from(0) || counts_from(1))
}

/// The columns from a row's first character to its last.
fn filled(row: &[SheetCell]) -> Range<usize> {
    let is_filled = |entry: &SheetCell| entry.1.is_some();
    let end = row.iter().rposition(is_filled).map_or(0, |last| last + 1);
    row.iter().position(is_filled).unwrap_or(0)..end
}

fn read_row(line: &Line, is_cell: fn(char) -> bool) -> Option<Vec<SheetCell>> {
    if line.text.chars().all(is_padding) && !is_blank_row(&line.text) {
        return None;
    }
    let entry = |field: Span| {
        let mut chars = field.text.chars();
        let found = chars.next();
        (chars.next().is_none() && found.is_none_or(is_cell)).then_some((field.place, found))
    };
    let fields = fields(without_comment(line.span()));
    fields.take(LONGEST_SIDE).map(entry).collect()
}
