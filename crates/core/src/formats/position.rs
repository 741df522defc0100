//! Finding the position in a file, and reading the plain ones: a character for each cell.

use std::io::Read;

use super::error::{Result, TextPlace};
use super::grid::{Alphabet, TextGrid};
use super::preamble::Preamble;
use super::spreadsheet::Spreadsheet;
use super::text::{Kind, Line, Lines, Span, classify, is_blank_row, without_comment};
use super::{ReadError, analysis_link, dot_mine, hash_cells};
use crate::Position;

const PLAIN: Alphabet = Alphabet {
    translate: |found| u8::try_from(found).ok().and_then(Position::written_symbol),
    legend: "a position has one of . - ? # for hidden, F for a flag, and 0 to 8 \
             (start a .mine file with WIDTHxHEIGHTxMINES, and a title with # and a word)",
};

const ANOTHER_ROW: &str = "the position has ended, but another row follows; \
                           a file of many has one a line, with the rows joined by /";

/// Whether a character makes its line look like a row of a position, in any program's notation.
/// For `#`, that depends on the rest of the file.
fn is_cell(found: char) -> bool {
    found.is_ascii_digit() || ".-FfHh?xX*".contains(found)
}

/// Reads a position, and the board's number of mines if the file gives it.
///
/// ```
/// let (position, mines) = demine::formats::read_position("3x2x1\nF1H\n11H\n".as_bytes())?;
/// assert_eq!((position.to_string().as_str(), mines), ("F1./11.", Some(1)));
/// # Ok::<(), demine::formats::ReadError>(())
/// ```
pub fn read_position(source: impl Read) -> std::result::Result<(Position, Option<u32>), ReadError> {
    let mut file = PositionFile::new(source);
    let position = file.read_first()?;
    if file.has_one_a_line && file.skip_to_one_liner()? {
        let cause = "the position has ended, but another follows, and only one is wanted here";
        return Err(file.lines.place().error(cause));
    }
    Ok(position)
}

/// A position, and the board's number of mines if that is given.
pub(super) type WithTotal = (Position, Option<u32>);

/// A file of one position in any format, or of many that each take one line.
pub(super) struct PositionFile<R> {
    lines: Lines<R>,
    search: Search,
    /// Where the latest position began.
    pub line: u64,
    /// Whether the first position took one line, so that more may follow.
    pub has_one_a_line: bool,
}

impl<R: Read> PositionFile<R> {
    pub fn new(source: R) -> Self {
        Self {
            lines: Lines::new(source),
            search: Search::default(),
            line: 1,
            has_one_a_line: false,
        }
    }

    /// Reads the first position and, unless more may follow, checks the rest of the file.
    pub fn read_first(&mut self) -> Result<WithTotal> {
        let Self { lines, search, .. } = self;
        if !search.skip_to_rows(lines)? {
            self.line = search.link.as_ref().map_or(1, |link| link.place().line);
            return search.read_link(lines.place());
        }
        self.line = lines.place().line;
        if dot_mine::starts(lines)? {
            return dot_mine::read_position(lines).map(|(position, mines)| (position, Some(mines)));
        }
        let sheet = peek_spreadsheet(lines)?;
        self.has_one_a_line = sheet.is_none() && lines.peek(0)?.is_some_and(is_one_liner);
        let (grid, mines) = match &sheet {
            Some(sheet) => (
                sheet.read_position(PLAIN, search.preamble.last.as_ref(), lines)?,
                None,
            ),
            None => read_plain(lines)?,
        };
        let has_hashes = grid.find(hash_cells::HASH).is_some();
        if has_hashes {
            hash_cells::check_comment(search.preamble.last.as_ref(), &grid)?;
            hash_cells::check_comment(lines.peek(0)?, &grid)?;
        }
        search.hashes_are_cells = Some(has_hashes);
        if !self.has_one_a_line && search.skip_to_rows(lines)? {
            return Err(lines.place().error(ANOTHER_ROW));
        }
        if sheet.is_some() {
            search.preamble.refuse_blank_rows()?;
        }
        Ok((grid.to_position()?, mines))
    }

    /// Tells whether another position follows one that took a line.
    pub fn skip_to_one_liner(&mut self) -> Result<bool> {
        self.search = Search {
            hashes_are_cells: self.search.hashes_are_cells,
            follows_one_liner: true,
            ..Search::default()
        };
        let has_row = self.search.skip_to_rows(&mut self.lines)?;
        if has_row && !self.lines.peek(0)?.is_some_and(is_one_liner) {
            return Err(self.lines.place().error(ANOTHER_ROW));
        }
        Ok(has_row)
    }

    /// Refuses what that skipped, if it may have been meant as a position.
    pub fn refuse_stray_text(&self) -> Result<()> {
        let link = self.search.link.as_ref().map(Line::place);
        self.search.close_title.or(link).map_or(Ok(()), |place| {
            Err(place.error("this line is not a position joined by /; start a comment with #"))
        })
    }

    pub fn read_one_liner(&mut self) -> Result<WithTotal> {
        self.line = self.lines.place().line;
        let (grid, mines) = read_plain(&mut self.lines)?;
        Ok((grid.to_position()?, mines))
    }
}

/// The way past empty lines, comments and titles.
#[derive(Default)]
struct Search {
    preamble: Preamble,
    /// Known once a line has come that may be either a comment or a row.
    hashes_are_cells: Option<bool>,
    /// An analysis link is the position of a file without rows, and otherwise a title.
    link: Option<Line>,
    second_link: Option<TextPlace>,
    follows_one_liner: bool,
    /// A title that no empty line sets off from what is above it.
    close_title: Option<TextPlace>,
}

impl Search {
    /// Tells whether a row follows.
    fn skip_to_rows(&mut self, lines: &mut Lines<impl Read>) -> Result<bool> {
        while let Some(kind) = classify(lines, 0, is_cell)? {
            let next_is = |lines: &mut Lines<_>, wanted: fn(&Line) -> bool| {
                lines.peek(0).map(|line| line.is_some_and(wanted))
            };
            let is_link = matches!(kind, Kind::Title | Kind::Row)
                && next_is(lines, |line| analysis_link::starts(line.span()))?;
            let is_row = match kind {
                Kind::Blank => {
                    !self.preamble.ends_in_blank_row()
                        && next_is(lines, |line| is_blank_row(&line.text))?
                        && peek_spreadsheet(lines)?.is_some()
                }
                Kind::Comment => {
                    (self.follows_one_liner && next_is(lines, hash_cells::is_joined)?)
                        || (next_is(lines, hash_cells::may_be_row)?
                            && self.hashes_are_cells(lines)?)
                }
                Kind::Title => false,
                Kind::Row => !is_link,
            };
            if is_row {
                return Ok(true);
            }
            let Some(line) = lines.take()? else { break };
            if is_link && self.link.is_some() {
                self.second_link.get_or_insert(line.place());
            } else if is_link {
                self.link = Some(line.clone());
            }
            if kind == Kind::Title && !self.preamble.has_gap() {
                self.close_title = Some(line.place());
            }
            self.preamble.push(line, kind);
        }
        Ok(false)
    }

    fn hashes_are_cells(&mut self, lines: &mut Lines<impl Read>) -> Result<bool> {
        if self.hashes_are_cells.is_none() {
            self.hashes_are_cells = Some(hash_cells::are_ahead(lines, is_cell)?);
        }
        Ok(self.hashes_are_cells == Some(true))
    }

    /// The position of a file that has come to its `end` without a row.
    fn read_link(&self, end: TextPlace) -> Result<WithTotal> {
        let Some(link) = &self.link else {
            return Err(self.preamble.nothing_found(end, "position"));
        };
        let (position, mines) = analysis_link::read(link.span())?;
        match self.second_link {
            Some(place) => Err(place.error("another link follows; a file holds one link")),
            None => Ok((position, Some(mines))),
        }
    }
}

fn peek_spreadsheet(lines: &mut Lines<impl Read>) -> Result<Option<Spreadsheet>> {
    if lines.peek(0)?.is_some_and(hash_cells::is_one_liner) {
        return Ok(None);
    }
    Spreadsheet::peek_position(lines, |found| (PLAIN.translate)(found).is_some())
}

/// A line without its comment.
fn cells_of(line: &Line) -> Span<'_> {
    match hash_cells::is_one_liner(line) {
        true => line.span(),
        false => without_comment(line.span()),
    }
}

/// Whether a line is a whole position.
fn is_one_liner(line: &Line) -> bool {
    let cells = cells_of(line);
    cells.text.contains('/') || cells.split_once("mines=").is_some()
}

/// Reads rows on lines of their own, or joined by `/` and perhaps followed by `mines=N`.
fn read_plain(lines: &mut Lines<impl Read>) -> Result<(TextGrid, Option<u32>)> {
    let place = lines.place();
    let first = lines
        .take()?
        .ok_or_else(|| place.error("the rows are missing"))?;
    let text = cells_of(&first);
    if let Some((rows, mines)) = text.split_once("mines=") {
        let mines = mines.only_number("the number of mines")?;
        return Ok((TextGrid::joined(rows, true, PLAIN)?, Some(mines)));
    }
    if text.text.contains('/') {
        return Ok((TextGrid::joined(text, first.is_ended, PLAIN)?, None));
    }
    Ok((read_rows(&first, lines)?, None))
}

fn read_rows(first: &Line, lines: &mut Lines<impl Read>) -> Result<TextGrid> {
    let length = |row: &Line| row.text.chars().count();
    let indentation = |row: &Line| row.text.chars().take_while(|&found| found == ' ').count();
    let (mut are_equally_long, mut shifted) = (true, None);
    let mut grid = TextGrid::new(PLAIN);
    grid.push_row(without_comment(first.span()))?;
    while let Some(row) = lines.take_if(|text| Kind::of_filler(text).is_none())? {
        grid.push_row(without_comment(row.span()))?;
        are_equally_long &= length(&row) == length(first);
        if indentation(&row) != indentation(first) {
            shifted.get_or_insert(row.place());
        }
    }
    match shifted {
        Some(place) if are_equally_long && grid.find(b'0').is_none() => Err(place.error(
            "ambiguous: the spaces at the ends of the rows may be zeros; \
             write 0 for a zero, or remove them",
        )),
        _ => Ok(grid),
    }
}
