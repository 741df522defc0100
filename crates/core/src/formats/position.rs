//! Finding the position in a file of any format.

use std::io::Read;

use super::bytes::Bytes;
use super::error::{Remedy, Result, TextPlace};
use super::pasted::{Legend, Notation, Wanted, hashes};
use super::preamble::Preamble;
use super::text::{Decoded, Kind, Line, Lines, LinesOf, Span, is_prose, next_content};
use super::text_boards::TextBoards;
use super::{
    Format, PositionReader, ReadError, analysis_link, dot_mine, layout, mbf, metasweeper,
    recording, tatham,
};
use crate::{Board, Game, Position, Rules, Sides};

const ANOTHER_ROW: &str = "the position has ended, but another row follows; \
    a file of many has one a line, with the rows joined by /";

/// Reads a position, and the board's number of mines if the file gives it.
///
/// ```
/// let (position, mines) = demine::formats::read_position("3x2x1\nF1H\n11H\n".as_bytes())?;
/// assert_eq!((position.to_string().as_str(), mines), ("F1./11.", Some(1)));
/// # Ok::<(), demine::formats::ReadError>(())
/// ```
pub fn read_position(source: impl Read) -> std::result::Result<(Position, Option<u32>), ReadError> {
    PositionReader::new(source).only()
}

/// A position, and the board's number of mines if that is given.
pub(super) type WithTotal = (Position, Option<u32>);

/// A file of one position in any format, or of many that each take one line.
pub(super) struct PositionFile<S: ?Sized> {
    notation: Notation,
    search: Search,
    /// Where the latest position began.
    pub line: u64,
    /// Whether the first position took one line, so that more may follow.
    pub has_one_a_line: bool,
    pub lines: LinesOf<S>,
}

impl<R: Read> PositionFile<Decoded<Bytes<R>>> {
    /// Refuses a binary file, as none of those is a position.
    pub fn open(source: R, notation: Notation) -> Result<Self> {
        let mut bytes = Bytes::new(source);
        if recording::peek_layouts(&mut bytes)?.is_some() {
            return Err(no_position(Format::Rawvf));
        } else if mbf::starts(&mut bytes)? {
            return Err(mbf::read(&mut bytes)
                .err()
                .unwrap_or(no_position(Format::Mbf)));
        }
        Ok(Self {
            lines: LinesOf::new(bytes),
            notation,
            search: Search::default(),
            line: 1,
            has_one_a_line: false,
        })
    }

    pub fn of_any_source(&mut self) -> &mut PositionFile<dyn Read + '_> {
        self
    }
}

impl PositionFile<dyn Read + '_> {
    /// Reads the first position and, unless more may follow, checks the rest of the file.
    pub fn read_first(&mut self) -> Result<WithTotal> {
        self.find_first().map_err(|fault| {
            let mut boards = TextBoards::new(self.lines.head(), None, Legend::default());
            let boards = boards.of_any_source();
            let has_numbers = self.lines.head().iter().any(u8::is_ascii_digit);
            match boards.read().ok().and(boards.latest_format()) {
                // These may be positions too.
                Some(Format::Mine | Format::Metasweeper) | None => fault,
                Some(Format::Layout) if has_numbers && !matches!(&fault, ReadError::Text { cause, .. } if cause.starts_with("unknown")) => fault,
                Some(format) => no_position(format),
            }
        })
    }

    fn find_first(&mut self) -> Result<WithTotal> {
        let Self {
            lines,
            search,
            notation,
            ..
        } = self;
        if !search.skip_to_rows(lines, notation)? {
            self.line = search.link.as_ref().map_or(1, |link| link.place().line);
            return search.read_link(lines.place());
        }
        self.line = lines.place().line;
        if metasweeper::starts(lines)? {
            return metasweeper::read(lines)?.into_position();
        }
        if dot_mine::starts(lines)? {
            return dot_mine::read_position(lines).map(|(position, mines)| (position, Some(mines)));
        }
        self.has_one_a_line = lines
            .peek(0)?
            .is_some_and(|line| is_one_liner(line, notation));
        if self.has_one_a_line {
            search.hashes_are_cells = Some(
                lines
                    .peek(0)?
                    .is_some_and(|line| notation.without_comment(line).text.contains('#')),
            );
            return self.read_one_liner();
        }
        let count = notation.count_rows(lines, |_| false)?;
        let has_hashes = lines
            .ahead(count)
            .iter()
            .any(|line| notation.without_comment(line).text.contains('#'));
        let reading = notation.take(lines, count, &search.preamble)?;
        if has_hashes {
            hashes::check_comment(search.preamble.last.as_ref(), reading.grid.cols())?;
            hashes::check_comment(lines.peek(0)?, reading.grid.cols())?;
        }
        (search.hashes_are_cells, search.preamble) = (Some(has_hashes), Preamble::default());
        if search.skip_to_rows(lines, notation)? {
            return Err(lines.place().error(ANOTHER_ROW));
        }
        if reading.has_blank_cells() {
            search.preamble.refuse_stray_blanks(true)?;
        }
        Ok((reading.to_position()?, None))
    }

    /// Tells whether another position follows one that took a line.
    pub fn skip_to_one_liner(&mut self) -> Result<bool> {
        self.search = Search {
            hashes_are_cells: self.search.hashes_are_cells,
            follows_one_liner: true,
            ..Search::default()
        };
        let starts_as_written =
            |line: &Line| is_usual(line.text.split(' ').next().unwrap_or_default(), b".-");
        if self.lines.peek(0)?.is_some_and(starts_as_written) {
            return Ok(true);
        }
        let has_row = self.search.skip_to_rows(&mut self.lines, &self.notation)?;
        if has_row
            && !self
                .lines
                .peek(0)?
                .is_some_and(|line| is_one_liner(line, &self.notation))
        {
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

    /// Reads rows that are joined by `/` and perhaps followed by `mines=N` or `cut=SIDES`, or a board with its start.
    pub fn read_one_liner(&mut self) -> Result<WithTotal> {
        let place = self.lines.place();
        let line = self
            .lines
            .take()?
            .ok_or_else(|| place.error("the rows are missing"))?;
        self.line = place.line;
        let text = self.notation.without_comment(&line);
        if is_tatham_id(text) {
            return opening(tatham::read(text)?, place);
        } else if text.split_once("start=").is_some() {
            let notation = Notation {
                wanted: Wanted::Layout,
                ..self.notation.clone()
            };
            return opening(layout::read_joined(&line, &notation)?, place);
        }
        let (rows, mines, cut) = with_settings(text)?;
        // A usual notation needs no deciding, and large files mostly have it.
        let own = rows.text.trim_end();
        let is_own =
            self.notation.legend.is_empty() && is_usual(own, b".-?#") && !own.ends_with('/');
        let position = match is_own.then(|| own.parse().ok()).flatten() {
            Some(position) => position,
            None => {
                let notation = Notation {
                    cut: self.notation.cut | cut,
                    ..self.notation.clone()
                };
                let is_ended = line.is_ended || rows.text.len() < text.text.len();
                notation.read_joined(rows, is_ended)?.to_position()?
            }
        };
        Ok((
            position.with_cut(cut).map_err(|fault| place.error(fault))?,
            mines,
        ))
    }

    /// `position`, cut also where the reader was told that it is.
    pub fn with_cut(&self, (position, mines): WithTotal) -> Result<WithTotal> {
        let sides = position.cut() | self.notation.cut;
        let part = position
            .with_cut(sides)
            .map_err(|fault| self.lines.place().error(fault));
        Ok((part?, mines))
    }
}

/// A one-line position without its settings, its total, and its cut.
fn with_settings(text: Span) -> Result<(Span, Option<u32>, Sides)> {
    fn before<'a>(text: Span<'a>, key: &str) -> Span<'a> {
        text.split_once(key).map_or(text, |(before, _)| before)
    }
    let value = |key, other| text.split_once(key).map(|(_, value)| before(value, other));
    let mines = value("mines=", "cut=").map(|mines| mines.only_number("the number of mines"));
    let cut = value("cut=", "mines=").map(|cut| cut.text.parse().map_err(|fault| cut.error(fault)));
    let rows = before(before(text, "mines="), "cut=");
    Ok((
        rows,
        mines.transpose()?,
        cut.transpose()?.unwrap_or_default(),
    ))
}

/// Whether `text` is rows of numbers, flags and `hidden` cells, joined by `/`.
fn is_usual(text: &str, hidden: &[u8]) -> bool {
    let is_cell = |found: u8| matches!(found, b'/' | b'F' | b'0'..=b'8') || hidden.contains(&found);
    text.contains('/')
        && text.bytes().all(is_cell)
        && text.bytes().any(|found| hidden.contains(&found))
}

/// What the step on a board's start cell shows.
fn opening(board: Board, place: TextPlace) -> Result<WithTotal> {
    let game = Game::load(board, Rules::Classic);
    match game.open_cells() {
        0 if game.start().is_some() => {
            Err(place.error("this layout's start cell is a mine, so it opens no position"))
        }
        0 => Err(no_position(Format::Tatham)),
        _ => Ok((game.position().clone(), Some(game.mines()))),
    }
}

/// The error for a file that holds a layout in `format`, where any replay counts as RAWVF.
fn no_position(format: Format) -> ReadError {
    match format {
        Format::Rawvf => TextPlace::START.needing(
            Remedy::Move,
            "this is a replay, which has a position before each of its moves",
        ),
        _ => TextPlace::START.error(format_args!(
            "this is a layout{}, not a position; with a start cell it would give its opening",
            if format == Format::Layout {
                String::new()
            } else {
                format!(" in the format {format}")
            }
        )),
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
    fn skip_to_rows(&mut self, lines: &mut Lines, notation: &Notation) -> Result<bool> {
        while let Some(kind) = notation.classify(lines, 0)? {
            let next_is = |lines: &mut Lines, wanted: fn(&Line) -> bool| {
                lines.peek(0).map(|line| line.is_some_and(wanted))
            };
            let is_link = matches!(kind, Kind::Title | Kind::Row)
                && next_is(lines, |line| analysis_link::starts(line.span()))?;
            let is_row = match kind {
                Kind::Blank => false,
                Kind::Comment => {
                    (self.follows_one_liner && next_is(lines, hashes::is_joined)?)
                        || (next_is(lines, hashes::may_be_row)?
                            && self.hashes_are_cells(lines, notation)?)
                }
                Kind::Title => {
                    metasweeper::starts(lines)?
                        || (next_is(lines, |line| is_tatham_id(line.span()))?
                            && (self.follows_one_liner
                                || self.hashes_are_cells.is_none()
                                    && !has_rows_below(lines, notation)?))
                }
                Kind::Row => !is_link,
            };
            if is_row {
                return Ok(true);
            }
            // Skipping it would make the board end where it does not.
            if kind == Kind::Title
                && next_is(lines, |line| line.text.trim_start().starts_with("cut="))?
            {
                return Err(lines
                    .place()
                    .error("cut= follows the rows on their line, where they are joined by /"));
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

    fn hashes_are_cells(&mut self, lines: &mut Lines, notation: &Notation) -> Result<bool> {
        if self.hashes_are_cells.is_none() {
            self.hashes_are_cells = Some(hashes::are_ahead(lines, notation)?);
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

/// A row such as `01F##` is none.
fn is_tatham_id(line: Span) -> bool {
    line.text.contains(':') && tatham::starts(line)
}

/// Whether rows follow the next line, which is then their title.
fn has_rows_below(lines: &mut Lines, notation: &Notation) -> Result<bool> {
    let is_row = |line: &Line| {
        !is_tatham_id(line.span()) && !is_prose(&line.text, |found| notation.is_cell(found))
    };
    Ok(next_content(lines, 1)?.is_some_and(is_row))
}

/// Whether a line is a whole position.
fn is_one_liner(line: &Line, notation: &Notation) -> bool {
    let cells = notation.without_comment(line);
    let has_setting = |key| cells.split_once(key).is_some();
    cells.text.contains('/') || has_setting("mines=") || has_setting("cut=") || is_tatham_id(cells)
}
