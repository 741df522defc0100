//! Reading the positions of a file one after another.

use std::io::Read;

use super::ReadError;
use super::error::Result;
use super::position::{PositionFile, WithTotal};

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
    file: PositionFile<R>,
    positions_read: u64,
    is_done: bool,
}

impl<R: Read> PositionReader<R> {
    /// A reader that has read nothing yet.
    pub fn new(source: R) -> Self {
        Self {
            file: PositionFile::new(source),
            positions_read: 0,
            is_done: false,
        }
    }

    /// The line, counted from 1, on which the latest position began.
    pub fn line(&self) -> u64 {
        self.file.line
    }

    fn read(&mut self) -> Result<Option<WithTotal>> {
        if self.positions_read == 0 {
            return self.file.read_first().map(Some);
        }
        let has_more = self.file.has_one_a_line && self.file.skip_to_one_liner()?;
        // A file of one position may end in any text. Among many, it may be what is left of one.
        if has_more || self.positions_read > 1 {
            self.file.refuse_stray_text()?;
        }
        has_more.then(|| self.file.read_one_liner()).transpose()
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
