//! Finding each board in a text file, and telling its format.

use std::io::Read;

use super::error::{Result, TextPlace};
use super::pasted::{Legend, Notation, Wanted};
use super::preamble::Preamble;
use super::text::{Decoded, Kind, Line, LinesOf, Span};
use super::{
    Format, analysis_link, dot_mine, exercism, json, layout, mbf_hex, metasweeper, pttacg, rawvf,
    tatham, uva,
};
use crate::{Board, Layout, Size};

/// The boards of a text file, read one at a time.
pub(super) struct TextBoards<S: ?Sized> {
    /// The format that all further boards must have.
    format: Option<Format>,
    notation: Notation,
    previous: Option<Previous>,
    /// The line of the board before the next one, if its format is one that may be a URL.
    previous_link: Option<Line>,
    preamble: Preamble,
    skipped_spaces: Option<SkippedSpaces>,
    is_done: bool,
    lines: LinesOf<S>,
}

/// What the board before the next one was like.
#[derive(Clone, Copy)]
struct Previous {
    format: Format,
    size: Size,
    is_joined: bool,
    has_blank_cells: bool,
    /// A board without a zero has no space, and so reads as a layout even in an Exercism file.
    may_be_exercism: bool,
}

impl Previous {
    fn is_one_liner(self) -> bool {
        self.is_joined
            || matches!(
                self.format,
                Format::MbfHex | Format::Pttacg | Format::Tatham
            )
    }
}

/// Rows of spaces that were skipped as empty lines, but that Exercism would read as boards.
struct SkippedSpaces {
    place: TextPlace,
    /// The board, if it is the only one and has several rows.
    mine_free: Option<Layout>,
}

impl<R: Read> TextBoards<Decoded<R>> {
    /// Without a `format`, it is told from the content.
    pub fn new(source: R, format: Option<Format>, legend: Legend) -> Self {
        Self {
            notation: Notation {
                legend,
                is_told: format.is_some(),
                ..Notation::of(Wanted::Layout)
            },
            lines: LinesOf::new(source),
            format,
            previous: None,
            previous_link: None,
            preamble: Preamble::default(),
            skipped_spaces: None,
            is_done: false,
        }
    }

    pub fn of_any_source(&mut self) -> &mut TextBoards<dyn Read + '_> {
        self
    }
}

impl TextBoards<dyn Read + '_> {
    /// The format of the latest board.
    pub fn latest_format(&self) -> Option<Format> {
        self.previous.map(|previous| previous.format)
    }

    /// The next board. Nothing may be read after an error or the end.
    pub fn read(&mut self) -> Result<Option<Board>> {
        if self.is_done {
            return Ok(None);
        }
        if self.previous.is_some_and(|previous| previous.is_joined)
            && self.notation.legend.is_empty()
            && let Some(line) = self.lines.peek(0)?
            && let Some(board) = layout::read_as_written(&line.text)
        {
            self.lines.take()?;
            return Ok(Some(board));
        }

        match self.previous.map(|previous| previous.format) {
            Some(Format::Rawvf) => {
                self.format = Some(Format::Rawvf);
                rawvf::skip_events(&mut self.lines)?;
            }
            Some(Format::Mine) => dot_mine::skip_remarks(&mut self.lines)?,
            Some(Format::Uva) => self.format = Some(Format::Uva),
            _ => {}
        }
        self.preamble = Preamble::default();
        let format = self.find_board()?;
        if self
            .previous
            .is_some_and(|previous| previous.has_blank_cells)
        {
            self.preamble.refuse_stray_blanks(format.is_none())?;
        }
        let Some(format) = format else {
            return self.finish();
        };
        let may_be_exercism = format == Format::Exercism
            || (format == Format::Layout && exercism::may_start(&mut self.lines)?);
        if may_be_exercism {
            if let Some(layout) = self.take_mine_free_above(format)? {
                return Ok(Some(Board::new(layout)));
            }
            self.refuse_skipped_spaces()?;
        }
        self.skipped_spaces = None;
        self.previous_link = None;
        let is_layout = matches!(format, Format::Layout | Format::Solution);
        let is_joined = is_layout && self.lines.peek(0)?.is_some_and(layout::is_joined);
        let (board, has_blank_cells) = match is_layout && !is_joined {
            true => self
                .read_rows()
                .map(|rows| (Some(Board::new(rows.layout)), rows.has_blank_cells))?,
            false => (self.read_as(format)?, false),
        };
        self.previous = board.as_ref().map(|board| Previous {
            format,
            size: board.layout().size(),
            is_joined,
            has_blank_cells,
            may_be_exercism,
        });
        Ok(board)
    }

    /// Skips to where the next board starts, and tells its format.
    fn find_board(&mut self) -> Result<Option<Format>> {
        let mut is_among_spaces = false;
        while let Some(kind) = self.notation.classify(&mut self.lines, 0)? {
            let next = self.lines.peek(0)?.map_or("", |line| &line.text);
            let is_spaces = exercism::is_all_spaces(next);
            let format = match kind {
                Kind::Blank if is_spaces && !is_among_spaces => self.board_at_spaces()?,

                Kind::Blank | Kind::Comment => None,
                Kind::Title | Kind::Row => self.board_at_content(kind)?,
            };
            if format.is_some() {
                return Ok(format);
            }
            self.skip_line(kind)?;
            is_among_spaces = is_spaces;
        }
        Ok(None)
    }

    /// Skips a line, unless the board before suggests that it is what is left of another.
    fn skip_line(&mut self, kind: Kind) -> Result<()> {
        if kind == Kind::Title && self.previous.is_some() && !self.preamble.has_gap() {
            let cause = "this line is not a board; start a comment with #";
            return Err(self.lines.place().error(cause));
        }
        if let Some(line) = self.lines.take()? {
            self.preamble.push(line, kind);
        }

        match &self.previous_link {
            Some(link) if kind == Kind::Title => self.preamble.refuse_cut_off_links(link, false),
            _ => Ok(()),
        }
    }

    /// The format of the board, if any, that starts with the next line, which is all spaces.
    fn board_at_spaces(&mut self) -> Result<Option<Format>> {
        match self.format {
            Some(Format::Exercism) => return Ok(self.format),
            Some(_) => return Ok(None),
            None if !self.notation.legend.is_empty() => return Ok(None),
            None if exercism::starts(&mut self.lines)? => return Ok(Some(Format::Exercism)),
            None => {}
        }
        let previous = self.previous.filter(|previous| previous.may_be_exercism);
        // An empty line would come before a board of its own.
        let is_padding = previous.is_some() && !self.preamble.has_gap();
        if !is_padding && let Some(layout) = exercism::peek_mine_free(&mut self.lines)? {
            let (size, is_clear) = (
                layout.size(),
                self.skipped_spaces.is_none() && layout.size().rows() > 1,
            );
            if is_clear
                && previous.is_some_and(|previous| {
                    previous.format == Format::Exercism && previous.size == size
                })
            {
                return Ok(Some(Format::Exercism));
            }
            self.skipped_spaces = Some(SkippedSpaces {
                place: self.lines.place(),
                mine_free: is_clear.then_some(layout),
            });
            if previous.is_some() {
                self.refuse_skipped_spaces()?;
            }
        }
        Ok(None)
    }

    /// The rows of spaces that were skipped, if the next board shows that they are one too: it is
    /// Exercism's, and of their size.
    fn take_mine_free_above(&mut self, format: Format) -> Result<Option<Layout>> {
        let skipped = self.skipped_spaces.as_ref();
        let Some(size) = skipped.and_then(|spaces| Some(spaces.mine_free.as_ref()?.size())) else {
            return Ok(None);
        };
        if format != Format::Exercism || exercism::peek_size(&mut self.lines)? != Some(size) {
            return Ok(None);
        }
        Ok(self
            .skipped_spaces
            .take()
            .and_then(|spaces| spaces.mine_free))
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
        let rows_above = self.previous.filter(|previous| !previous.is_one_liner());
        let width_above = rows_above.map(|previous| previous.size.cols() as usize);
        let lines = &mut self.lines;
        let Some(line) = lines.peek(0)? else {
            return Ok(None);
        };
        let found = if !self.notation.legend.is_empty() && kind == Kind::Row {
            Format::Layout
        } else if json::starts(&line.text) {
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
        } else if mbf_hex::starts_unspaced(lines, width_above)? {
            if self.format.is_none() && self.previous.is_none() {
                mbf_hex::refuse_lone_row(lines)?;
            }
            Format::MbfHex
        } else if dot_mine::starts_layout(lines)? {
            Format::Mine
        } else if metasweeper::starts(lines)? {
            Format::Metasweeper
        } else if rawvf::starts(lines)? || (self.format == Some(Format::Rawvf)) {
            Format::Rawvf
        } else if kind == Kind::Title {
            return Ok(None);
        } else if let Some(line) = lines
            .peek(0)?
            .filter(|line| analysis_link::starts(line.span()))
        {
            return Err(line
                .place()
                .error(format_args!("this link {}", analysis_link::IS_NO_LAYOUT)));
        } else {
            Format::Layout
        };
        Ok(self.format.or(Some(found)))
    }

    fn read_as(&mut self, format: Format) -> Result<Option<Board>> {
        let (is_told, lines) = (self.format.is_some(), &mut self.lines);
        let layout = match format {
            Format::Pttacg => return self.read_link(|line| pttacg::read(line).map(Board::new)),
            Format::Tatham => return self.read_link(tatham::read),
            Format::Layout | Format::Solution => {
                let read = |line: Line| layout::read_joined(&line, &self.notation);
                return lines.take()?.map(read).transpose();
            }
            Format::Metasweeper => Some(metasweeper::read(lines)?.into_layout()?),
            Format::Mine => Some(dot_mine::read_layout(lines)?),
            Format::Mbf => unreachable!("mbf is not text"),
            Format::MbfHex => Some(mbf_hex::read(lines)?),
            Format::Uva => uva::read(lines)?,
            Format::Exercism if is_told => Some(exercism::read(lines)?),
            Format::Exercism => Some(exercism::read_untrimmed(lines)?),
            Format::Rawvf => Some(rawvf::read(lines)?),
            Format::Json => return Err(lines.place().error("json can be written but not read")),
        };
        Ok(layout.map(Board::new))
    }

    /// Reads a board that is one line, and may be a URL.
    fn read_link(&mut self, read: fn(Span) -> Result<Board>) -> Result<Option<Board>> {
        let Some(line) = self.lines.take()? else {
            return Ok(None);
        };
        self.preamble
            .refuse_cut_off_links(&line, self.previous.is_none())?;
        read(self.previous_link.insert(line).span()).map(Some)
    }

    fn read_rows(&mut self) -> Result<layout::LayoutRows> {
        if self.previous.is_some_and(Previous::is_one_liner) && !self.preamble.has_gap() {
            let cause = "the file has one board a line, but this line is no whole board; \
                         a layout of one row ends in /";
            return Err(self.lines.place().error(cause));
        }
        let rows = layout::read_rows(&mut self.lines, &self.notation, &self.preamble, |_| false)?;
        if !self.notation.is_told {
            rows.check_gap(self.preamble.has_comment, &mut self.lines)?;
        }
        Ok(rows)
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
        Err(self.preamble.nothing_found(self.lines.place(), "board"))
    }
}
