//! Reading the boards of a file one after another, whatever their format.

use std::io::Read;

use super::error::{Result, TextPlace};
use super::text::{Kind, Line, Lines, classify, is_bare_link};
use super::{Format, ReadError};
use super::{exercism, json, layout, mbf, mbf_hex, position, pttacg, rawvf, tatham, uva};
use crate::{Board, Layout};

/// The boards of a file, read one at a time in constant memory.
///
/// The format is told from the content. A file without a board is an error, and nothing follows
/// an error.
///
/// ```
/// use demine::formats::BoardReader;
///
/// let file = "# two boards\nx../... start=2,3\n03 02 00 01 02 00\n";
/// let boards = BoardReader::new(file.as_bytes()).collect::<Result<Vec<_>, _>>()?;
/// assert_eq!(boards[1].to_string(), "..x/...");
/// # Ok::<(), demine::formats::ReadError>(())
/// ```
pub struct BoardReader<R> {
    lines: Lines<R>,
    /// The format that all further boards must have.
    format: Option<Format>,
    previous: Option<Previous>,
    skipped_spaces: Option<SkippedSpaces>,
    is_done: bool,
}

/// What the board before the next one was like.
#[derive(Clone, Copy)]
struct Previous {
    format: Format,
    is_joined: bool,
    /// A board without a zero has no space, and so reads as a layout even in an Exercism file.
    may_be_exercism: bool,
}

/// Rows of spaces that were skipped as empty lines, but that Exercism would read as boards.
struct SkippedSpaces {
    place: TextPlace,
    /// The board, if it is the only one and has several rows.
    mine_free: Option<Layout>,
}

/// What was found above a board.
#[derive(Clone, Copy, Default)]
struct Above {
    /// Whether anything at all lies between it and the board before.
    has_gap: bool,
    has_comment: bool,
    /// The first title that is a URL alone.
    link: Option<TextPlace>,
}

impl Above {
    /// Refuses a URL without a board, if a board next to it is in a `format` that may be a URL.
    fn check_link(self, format: Format) -> Result<()> {
        match (self.link, format) {
            (Some(link), Format::Pttacg | Format::Tatham) => Err(link.error(
                "this URL holds no board, and may be cut off; if it is a title, start it with #",
            )),
            _ => Ok(()),
        }
    }
}

impl<R: Read> BoardReader<R> {
    /// A reader that tells the format from the content.
    pub fn new(source: R) -> Self {
        Self {
            lines: Lines::new(source),
            format: None,
            previous: None,
            skipped_spaces: None,
            is_done: false,
        }
    }

    /// A reader that takes every board to be in `format`.
    pub fn with_format(source: R, format: Format) -> Self {
        let format = Some(format);
        Self {
            format,
            ..Self::new(source)
        }
    }

    fn read(&mut self) -> Result<Option<Board>> {
        if self.previous.is_some_and(|previous| previous.is_joined)
            && let Some(line) = self.lines.peek(0)?
            && let Some(board) = layout::read_as_written(&line.text)
        {
            self.lines.take()?;
            return Ok(Some(board));
        }
        match self.previous.map(|previous| previous.format) {
            None if self.format.is_none() && mbf::starts(self.lines.bytes())? => {
                self.format = Some(Format::Mbf);
            }
            Some(Format::Rawvf) => {
                self.format = Some(Format::Rawvf);
                rawvf::skip_events(&mut self.lines)?;
            }
            Some(Format::Uva) => self.format = Some(Format::Uva),
            _ => {}
        }
        let Some((format, above)) = self.find_board()? else {
            return self.finish();
        };
        let may_be_exercism = format == Format::Exercism
            || (format == Format::Layout && exercism::may_start(&mut self.lines)?);
        if may_be_exercism {
            self.refuse_skipped_spaces()?;
        }
        self.skipped_spaces = None;
        let is_layout = matches!(format, Format::Layout | Format::Solution);
        let is_joined = is_layout && self.lines.peek(0)?.is_some_and(layout::is_joined);
        let board = self.read_as(format, is_joined, above);
        self.previous = Some(Previous {
            format,
            is_joined,
            may_be_exercism,
        });
        board
    }

    /// Skips to where the next board starts.
    fn find_board(&mut self) -> Result<Option<(Format, Above)>> {
        let mut above = Above::default();
        if self.format == Some(Format::Mbf) {
            let has_more = !self.lines.bytes().peek(1)?.is_empty();
            return Ok(has_more.then_some((Format::Mbf, above)));
        }
        let mut is_among_spaces = false;
        while let Some(kind) = classify(&mut self.lines, layout::is_cell)? {
            let place = self.lines.place();
            let next = self.lines.peek(0)?;
            let is_spaces = next.is_some_and(|line| exercism::is_all_spaces(&line.text));
            let is_link = kind == Kind::Title && next.is_some_and(|line| is_bare_link(line.span()));
            let format = match kind {
                Kind::Blank if is_spaces && !is_among_spaces => self.board_at_spaces(above)?,
                Kind::Blank | Kind::Comment => None,
                Kind::Title | Kind::Row => self.board_at_content(kind)?,
            };
            if let Some(format) = format {
                above.check_link(format)?;
                return Ok(Some((format, above)));
            }
            if kind == Kind::Title && self.previous.is_some() && !above.has_gap {
                return Err(place.error("this line is not a board; start a comment with #"));
            }
            above.link = above.link.or(is_link.then_some(place));
            if let Some(previous) = self.previous {
                above.check_link(previous.format)?;
            }
            is_among_spaces = is_spaces;
            above.has_gap = true;
            above.has_comment |= kind == Kind::Comment;
            self.lines.take()?;
        }
        Ok(None)
    }

    /// The format of the board, if any, that starts with the next line, which is all spaces.
    fn board_at_spaces(&mut self, above: Above) -> Result<Option<Format>> {
        match self.format {
            Some(Format::Exercism) => return Ok(self.format),
            Some(_) => return Ok(None),
            None if exercism::starts(&mut self.lines)? => return Ok(Some(Format::Exercism)),
            None => {}
        }
        let follows_exercism = self
            .previous
            .is_some_and(|previous| previous.may_be_exercism);
        // An empty line would come before a board of its own.
        let is_padding = follows_exercism && !above.has_gap;
        if !is_padding && let Some(layout) = exercism::peek_mine_free(&mut self.lines)? {
            let is_clear = self.skipped_spaces.is_none() && layout.size().rows() > 1;
            self.skipped_spaces = Some(SkippedSpaces {
                place: self.lines.place(),
                mine_free: is_clear.then_some(layout),
            });
            if follows_exercism {
                self.refuse_skipped_spaces()?;
            }
        }
        Ok(None)
    }

    fn refuse_skipped_spaces(&self) -> Result<()> {
        self.skipped_spaces.as_ref().map_or(Ok(()), |spaces| {
            Err(spaces.place.error_settled_by(
                &[Format::Exercism],
                "ambiguous: these spaces may be empty lines or a board without mines; \
                 remove them, or read the file as exercism to get a board",
            ))
        })
    }

    /// The format of the board, if any, that starts with the next line, which has text.
    fn board_at_content(&mut self, kind: Kind) -> Result<Option<Format>> {
        let lines = &mut self.lines;
        let Some(line) = lines.peek(0)? else {
            return Ok(None);
        };
        let found = if json::starts(&line.text) {
            Format::Json
        } else if pttacg::starts(line.span()) {
            Format::Pttacg
        } else if tatham::starts(line.span()) {
            Format::Tatham
        } else if self.format.is_none_or(|format| format == Format::Uva) && uva::starts(lines)? {
            Format::Uva
        } else if self.format.is_none() && exercism::starts(lines)? {
            // Before hex, which a row such as `11 11` looks like. Hex never has a `*`.
            Format::Exercism
        } else if mbf_hex::starts(lines)? {
            Format::MbfHex
        } else if rawvf::starts(lines)? || (self.format == Some(Format::Rawvf)) {
            Format::Rawvf
        } else if kind == Kind::Title {
            return Ok(None);
        } else {
            Format::Layout
        };
        Ok(self.format.or(Some(found)))
    }

    fn read_as(&mut self, format: Format, is_joined: bool, above: Above) -> Result<Option<Board>> {
        let (is_told, lines) = (self.format.is_some(), &mut self.lines);
        let mut from_line =
            |read: fn(&Line) -> Result<Board>| lines.take()?.as_ref().map(read).transpose();
        let layout = match format {
            Format::Pttacg => return from_line(|line| pttacg::read(line.span()).map(Board::new)),
            Format::Tatham => return from_line(|line| tatham::read(line.span())),
            Format::Layout | Format::Solution if is_joined => {
                return from_line(layout::read_joined);
            }
            Format::Layout | Format::Solution => Some(self.read_rows(above)?),
            Format::Mbf => mbf::read(lines.bytes())?,
            Format::MbfHex => Some(mbf_hex::read(lines)?),
            Format::Uva => uva::read(lines)?,
            Format::Exercism if is_told => Some(exercism::read(lines)?),
            Format::Exercism => Some(exercism::read_untrimmed(lines)?),
            Format::Rawvf => Some(rawvf::read(lines)?),
            Format::Json => return Err(lines.place().error("json can be written but not read")),
        };
        Ok(layout.map(Board::new))
    }

    fn read_rows(&mut self, above: Above) -> Result<Layout> {
        let follows_one_liner = self.previous.is_some_and(|previous| {
            previous.is_joined
                || matches!(
                    previous.format,
                    Format::MbfHex | Format::Pttacg | Format::Tatham
                )
        });
        if follows_one_liner && !above.has_gap {
            let cause = "the file has one board a line, but this line is no whole board; \
                         a layout of one row ends in /";
            return Err(self.lines.place().error(cause));
        }
        // The first row of a solution may look like a .mine header too, such as 1x2x1.
        let may_be_position = self.lines.peek(0)?.is_some_and(position::is_mine_header);
        let grid = layout::read_rows(&mut self.lines, |_| false).map_err(|error| {
            if may_be_position {
                error.adding("a .mine file is a position, and does not say where the mines are")
            } else {
                error
            }
        })?;
        if self.format.is_none() {
            layout::check_gap(&grid, above.has_comment, &mut self.lines)?;
        }
        grid.to_layout()
    }

    /// The end of the file, which must have held a board.
    fn finish(&mut self) -> Result<Option<Board>> {
        self.is_done = true;
        if self.previous.is_some() {
            return Ok(None);
        }
        if let Some(layout) = self
            .skipped_spaces
            .as_mut()
            .and_then(|spaces| spaces.mine_free.take())
        {
            return Ok(Some(Board::new(layout)));
        }
        self.refuse_skipped_spaces()?;
        Err(self.lines.place().error("the file ends without a board"))
    }
}

impl<R: Read> Iterator for BoardReader<R> {
    type Item = std::result::Result<Board, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.is_done {
            return None;
        }
        let board = self.read().transpose();
        self.is_done |= !matches!(board, Some(Ok(_)));
        board
    }
}

impl<R> std::fmt::Debug for BoardReader<R> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("BoardReader").finish_non_exhaustive()
    }
}
