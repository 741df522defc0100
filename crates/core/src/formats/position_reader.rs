//! Reading the positions of a file one after another.

use std::io::Read;

use super::bytes::Bytes;
use super::error::{Result, TextPlace};
use super::pasted::{Notation, Wanted};
use super::position::{PositionFile, WithTotal};
use super::text::Decoded;
use super::{Legend, ReadError};
use crate::Sides;

/// The positions of a file, each with the board's number of mines if the file gives it, read one at a
/// time in constant memory.
///
/// A file has one position in any format, or many, one a line with the rows joined by `/`. A file
/// without a position is an error, and nothing follows an error.
///
/// ```
/// use demine::formats::PositionReader;
///
/// let file = "# two positions\nF1./11.\n.1./... mines=1\n";
/// let positions = PositionReader::new(file.as_bytes()).collect::<Result<Vec<_>, _>>()?;
/// assert_eq!(positions[1], (".1./...".parse()?, Some(1)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct PositionReader<R> {
    /// What the first read opens.
    unopened: Option<(R, Notation)>,
    file: Option<PositionFile<Decoded<Bytes<R>>>>,
    positions_read: u64,
    is_done: bool,
}

impl<R: Read> PositionReader<R> {
    /// A reader that has read nothing yet.
    pub fn new(source: R) -> Self {
        Self {
            unopened: Some((source, Notation::of(Wanted::Position))),
            file: None,
            positions_read: 0,
            is_done: false,
        }
    }

    /// The same reader, before it has read anything, for grids whose symbols mean what `legend` says.
    #[must_use]
    pub fn with_legend(self, legend: Legend) -> Self {
        let unopened = self
            .unopened
            .map(|(source, notation)| (source, Notation { legend, ..notation }));
        Self { unopened, ..self }
    }

    /// The same, for positions that are [cut](crate::Position::with_cut) at these sides, besides any that they name.
    #[must_use]
    pub fn with_cut(self, cut: Sides) -> Self {
        let unopened = self
            .unopened
            .map(|(source, notation)| (source, Notation { cut, ..notation }));
        Self { unopened, ..self }
    }

    /// The line, counted from 1, on which the latest position began.
    pub fn line(&self) -> u64 {
        self.file.as_ref().map_or(1, |file| file.line)
    }

    /// The next position, which must be the file's last.
    pub fn only(mut self) -> std::result::Result<(crate::Position, Option<u32>), ReadError> {
        let position = self.next().transpose()?;
        if let Some(file) = self.file.as_mut().map(PositionFile::of_any_source)
            && file.has_one_a_line
            && file.skip_to_one_liner()?
        {
            let cause = "the position has ended, but another follows, and only one is wanted here";
            return Err(file.lines.place().error(cause));
        }
        position.ok_or_else(|| TextPlace::START.error("no position is left"))
    }

    fn read(&mut self) -> Result<Option<WithTotal>> {
        if let Some((source, notation)) = self.unopened.take() {
            let file = self
                .file
                .insert(PositionFile::open(source, notation)?)
                .of_any_source();
            return file
                .read_first()
                .and_then(|read| file.with_cut(read))
                .map(Some);
        }
        let Some(file) = self.file.as_mut().map(PositionFile::of_any_source) else {
            return Ok(None);
        };
        let has_more = file.has_one_a_line && file.skip_to_one_liner()?;
        // A file of one position may end in any text. Among many, it may be what is left of one.
        if has_more || self.positions_read > 1 {
            file.refuse_stray_text()?;
        }
        has_more
            .then(|| file.read_one_liner().and_then(|read| file.with_cut(read)))
            .transpose()
    }
}

impl<R: Read> Iterator for PositionReader<R> {
    type Item = std::result::Result<(crate::Position, Option<u32>), ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.is_done {
            return None;
        }
        let position = self.read().transpose();
        self.positions_read += 1;
        self.is_done = !matches!(position, Some(Ok(_)));
        position
    }
}

impl<R> std::fmt::Debug for PositionReader<R> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("PositionReader").finish_non_exhaustive()
    }
}
