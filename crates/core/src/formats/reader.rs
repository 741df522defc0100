//! Reading the boards of a file one after another, whatever their format.

use std::io::Read;

use super::bytes::Bytes;
use super::error::Result;
use super::text::Decoded;
use super::text_boards::TextBoards;
use super::{Format, Legend, ReadError, mbf, recording};
use crate::{Board, Layout};

/// The boards of a file, read one at a time in constant memory.
///
/// The format is told from the content, and a [replay](crate::replay) gives its layout. A file without a board is an error, and nothing follows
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
    /// `None` after the last board, or an error.
    source: Option<Source<R>>,
    legend: Legend,
}

enum Source<R> {
    /// Nothing has been read, so it may be text, MBF or a binary replay.
    Unknown(Bytes<R>),
    /// Nothing has been read of a file in this format.
    Told(Bytes<R>, Format),
    Mbf(Bytes<R>),
    Replays(std::vec::IntoIter<Result<Layout>>),
    Text(Box<TextBoards<Decoded<Bytes<R>>>>),
}

impl<R: Read> BoardReader<R> {
    /// A reader that tells the format from the content.
    pub fn new(source: R) -> Self {
        Self {
            source: Some(Source::Unknown(Bytes::new(source))),
            legend: Legend::default(),
        }
    }

    /// A reader that takes every board to be in `format`.
    pub fn with_format(source: R, format: Format) -> Self {
        Self {
            source: Some(Source::Told(Bytes::new(source), format)),
            legend: Legend::default(),
        }
    }

    /// The same reader, before it has read anything, for grids whose symbols mean what `legend` says.
    #[must_use]
    pub fn with_legend(self, legend: Legend) -> Self {
        Self { legend, ..self }
    }

    fn read_text(&mut self, bytes: Bytes<R>, format: Option<Format>) -> Result<Option<Board>> {
        let legend = std::mem::take(&mut self.legend);
        self.read(Source::Text(TextBoards::new(bytes, format, legend).into()))
    }

    fn read(&mut self, mut source: Source<R>) -> Result<Option<Board>> {
        let board = match source {
            Source::Unknown(mut bytes) => {
                return match recording::peek_layouts(&mut bytes)? {
                    Some(layouts) => self.read(Source::Replays(layouts.into_iter())),
                    None if mbf::starts(&mut bytes)? => self.read(Source::Mbf(bytes)),
                    None => self.read_text(bytes, None),
                };
            }
            Source::Told(bytes, Format::Mbf) => return self.read(Source::Mbf(bytes)),
            Source::Told(bytes, format) => return self.read_text(bytes, Some(format)),
            Source::Mbf(ref mut bytes) => mbf::read(bytes)?.map(Board::new),
            Source::Replays(ref mut layouts) => layouts.next().transpose()?.map(Board::new),
            Source::Text(ref mut boards) => boards.of_any_source().read()?,
        };
        self.source = board.is_some().then_some(source);
        Ok(board)
    }
}

impl<R: Read> Iterator for BoardReader<R> {
    type Item = std::result::Result<Board, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        let source = self.source.take()?;
        self.read(source).transpose()
    }
}

impl<R> std::fmt::Debug for BoardReader<R> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("BoardReader").finish_non_exhaustive()
    }
}
