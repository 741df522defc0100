//! The one reader of grids that people type, export or paste.
//!
//! The rows are told from their `titles`, and lose their `frame`. They may fall into cells in several
//! `shapes`, and their symbols may have several `meanings`. The numbers decide which `reading` it is.

mod frame;
pub(super) mod hashes;
mod legend;
mod meanings;
mod reading;
mod shapes;
mod titles;

pub use legend::{Legend, NotALegend};
pub(super) use reading::Reading;
use shapes::Row;

use super::error::Result;
use super::preamble::Preamble;
use super::text::{Kind, Line, Lines, Span, cells, fields, is_blank_row, without_comment};
use crate::{Sides, Size};

/// The symbol of a blank cell.
const BLANK: char = ' ';

/// More lines than the largest board has, with its labels and a rule under each row.
pub(super) const MOST_LINES: usize = 2 * Size::MAX_SIDE as usize + 16;

/// No line is looked past that is longer than a row of long shortcodes, to bound the memory.
pub(super) const LONGEST_ROW: usize = 32 * Size::MAX_SIDE as usize;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Wanted {
    Layout,
    Position,
}

/// What a grid is to be read as, and what is known of its symbols.
#[derive(Clone)]
pub(super) struct Notation {
    pub wanted: Wanted,
    pub legend: Legend,
    /// Whether the user has named the format, and so said that gaps are no cells unless they must be.
    pub is_told: bool,
    /// The sides beyond which a position's numbers may count mines.
    pub cut: Sides,
}

impl Notation {
    pub fn of(wanted: Wanted) -> Self {
        Self {
            wanted,
            legend: Legend::default(),
            is_told: false,
            cut: Sides::NONE,
        }
    }

    /// Whether a character makes its line look like a row. For `#`, that depends on the whole file.
    pub fn is_cell(&self, found: char) -> bool {
        matches!(found, 'x' | 'X' | '*' | '.' | '0'..='9')
            || (self.wanted == Wanted::Position && "-FfHh?".contains(found))
            || self.legend.mentions(found)
    }

    /// Whether a line that looks like a comment or a code fence is all cells, by the legend.
    fn names_all(&self, line: &Line) -> bool {
        let is_named = |mark| self.legend.mentions(mark) && line.text.contains(mark);
        (is_named('#') || is_named('~')) && cells(&line.text).all(|found| self.is_cell(found))
    }

    pub fn without_comment<'a>(&self, line: &'a Line) -> Span<'a> {
        match self.names_all(line)
            || (self.wanted == Wanted::Position && hashes::is_one_liner(line))
        {
            true => line.span(),
            false => without_comment(line.span()),
        }
    }

    /// How many of the lines ahead are one grid: up to an empty one, a comment, or one that `ends` it.
    pub fn count_rows(&self, lines: &mut Lines, ends: fn(&str) -> bool) -> Result<usize> {
        let spaces_may_be_cells = self.spaces_may_be_cells()
            && lines
                .peek(0)?
                .is_some_and(|first| !first.text.contains([',', ';', '\t']));
        let (mut count, mut follows_blanks) = (0, false);
        while count < MOST_LINES
            && let Some(line) = lines.peek(count)?
        {
            let is_spaces =
                spaces_may_be_cells && !line.text.is_empty() && line.text.trim().is_empty();
            let (is_blank, is_long) = (
                is_spaces || is_blank_row(without_comment(line.span()).text),
                line.text.len() > LONGEST_ROW,
            );
            if !is_blank
                && (self.filler(line).is_some()
                    || ends(&line.text)
                    || self.is_fence(line)
                    || follows_blanks && self.classify(lines, count)? != Some(Kind::Row))
            {
                break;
            }
            (count, follows_blanks) = (count + 1, is_blank);
            if is_long {
                break;
            }
        }
        Ok(count)
    }

    fn spaces_may_be_cells(&self) -> bool {
        self.legend
            .meaning(BLANK)
            .map_or(self.wanted == Wanted::Position, |meaning| meaning.is_some())
    }

    /// Takes the next `count` lines, which are a grid below the `preamble`.
    pub fn take(&self, lines: &mut Lines, count: usize, preamble: &Preamble) -> Result<Reading> {
        let title_below = lines
            .peek(count)?
            .filter(|line| self.filler(line).is_none())
            .cloned();
        let missing = lines.place().error("the rows are missing");
        let own = lines.ahead(count);
        let is_sheet = own
            .first()
            .is_some_and(|first| first.text.contains([',', ';', '\t', '"']));
        let above = preamble.blank_rows.iter().filter(|line| {
            if is_sheet {
                is_blank_row(&line.text)
            } else {
                self.spaces_may_be_cells() && !is_blank_row(&line.text)
            }
        });
        let mut rows = Vec::from_iter(
            above
                .chain(own)
                .map(|line| Row::new(self.without_comment(line))),
        );
        let heading = preamble.heading.as_ref().map(Line::span);
        if let [only] = &rows[..] {
            rows = only.nested_rows().unwrap_or(rows);
        }
        let labels = self.drop_frame(&mut rows, heading);
        if rows.is_empty() {
            return Err(missing);
        }
        let reading = self.decide(&rows, &labels)?;
        if reading.has_blank_cells() && is_sheet && labels.is_empty() {
            preamble.refuse_stray_blanks(false)?;
            check_title(heading, &rows[0])?;
            check_title(title_below.as_ref().map(Line::span), &rows[rows.len() - 1])?;
        }
        lines.skip(count);
        Ok(reading)
    }

    /// Reads rows that are joined by `/` on one line, which may have been cut off unless it `is_ended`.
    pub fn read_joined(&self, text: Span, is_ended: bool) -> Result<Reading> {
        let (is_spaced, body) = (text.text.contains(" / "), text.trim());
        let closed = body
            .text
            .strip_suffix('/')
            .map(|_| text.split_at(text.text.rfind('/').unwrap_or(0)).0);
        if closed.is_some_and(|rows| rows.text.contains('/')) && !is_ended {
            return Err(body.split_at(body.text.len()).1.expected("another row"));
        }
        let parts = closed
            .unwrap_or(Span::new(text.place, text.text.trim_end()))
            .split(|found| found == '/');
        let rows = parts
            .take(MOST_LINES)
            .map(|row| Row::new(if is_spaced { row.trim() } else { row }));
        let rows = Vec::from_iter(rows);
        match rows.iter().position(|row| row.line.text.is_empty()) {
            Some(index) => Err(rows[index]
                .line
                .error(format_args!("row {} has no cells", index + 1))),
            None => self.decide(&rows, &[]),
        }
    }
}

/// Where blanks are cells, refuses a `title` in the same sheet that hides where the board ends.
fn check_title(title: Option<Span>, beside: &Row) -> Result<()> {
    let Some(title) = title.filter(|&title| fields(title).len() == beside.pieces.len()) else {
        return Ok(());
    };
    // A spreadsheet writes #N/A and the like in place of a cell.
    let may_be_cell = |field: &Span| {
        let text = field.trim().text;
        text.len() == 1 && "x*X.F-?012345678".contains(text)
            || text.starts_with('#') && !text.contains(char::is_lowercase)
    };
    if Kind::of_filler(title.text).is_none() && fields(title).iter().any(may_be_cell) {
        return Err(title.error(
            "ambiguous: this line may be a title or a damaged row; start a title with # and a word",
        ));
    }
    match beside.is_blank() {
        true => Err(beside.line.error(
            "ambiguous: this blank row may belong to the board or set it off from a title; remove the title or the row",
        )),
        false => Ok(()),
    }
}
