//! Writing boards one after another in any format.

use std::io::Write;

use super::{Format, WriteError, json, layout, mbf, mbf_hex, pttacg, tatham, uva};
use crate::{Board, Layout};

/// Writes boards to a file of one format, with whatever that format puts between them.
///
/// It makes many small writes, so give it a [`BufWriter`](std::io::BufWriter) rather than a file.
///
/// ```
/// use demine::Board;
/// use demine::formats::{BoardWriter, Format};
///
/// let mut file = Vec::new();
/// BoardWriter::new(&mut file, Format::Uva).write(&Board::new("x../...".parse()?))?;
/// assert_eq!(file, b"Field #1:\n*10\n110\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct BoardWriter<W> {
    out: W,
    format: Format,
    written: u64,
    /// What has been noted so far: a lost start cell, and a caveat.
    has_noted: [bool; 2],
}

impl<W: Write> BoardWriter<W> {
    /// A writer that has written nothing yet.
    pub fn new(out: W, format: Format) -> Self {
        Self {
            out,
            format,
            written: 0,
            has_noted: [false; 2],
        }
    }

    /// Writes `board`, and its start cell if the format [keeps](Format::keeps_start) one.
    pub fn write(&mut self, board: &Board) -> Result<(), WriteError> {
        let (out, layout) = (&mut self.out, board.layout());
        if self.written > 0 {
            match self.format {
                Format::Mbf => return Err(WriteError::SecondBoard),
                Format::Solution | Format::Uva | Format::Exercism => writeln!(out)?,
                _ => {}
            }
        }
        match self.format {
            Format::Layout => layout::write_joined(out, board),
            Format::Solution => layout::write_solution(out, layout, Layout::MINE, b'0'),
            Format::Mbf => out.write_all(&mbf::encode(layout)),
            Format::MbfHex => mbf_hex::write(out, layout),
            Format::Pttacg => pttacg::write(out, layout),
            Format::Tatham => tatham::write(out, board),
            Format::Uva => uva::write(out, layout, self.written + 1),
            Format::Exercism => layout::write_solution(out, layout, b'*', b' '),
            Format::Json => json::write(out, board),
            Format::Rawvf | Format::Mine | Format::Metasweeper => {
                return Err(WriteError::ReadOnly(self.format));
            }
        }?;
        self.written += 1;
        Ok(())
    }

    /// Why the program that the format comes from will not load `board`, if it will not. Such a
    /// board is written all the same, and is read back here.
    pub fn caveat(&self, board: &Board) -> Option<&'static str> {
        match self.format {
            Format::Tatham => tatham::caveat(board.layout()),
            Format::Pttacg => pttacg::caveat(board.layout()),
            _ => None,
        }
    }

    /// What the user should be told of writing `board`: that its start cell is lost, or a
    /// [caveat](Self::caveat). Each is told only for the first such board.
    pub fn notes(&mut self, board: &Board) -> impl Iterator<Item = String> + use<W> {
        let format = self.format;
        let lost = board
            .start()
            .filter(|_| !format.keeps_start() && !std::mem::replace(&mut self.has_noted[0], true));
        let caveat = self
            .caveat(board)
            .filter(|_| !std::mem::replace(&mut self.has_noted[1], true));
        let lost = lost.map(|start| {
            format!("{format} leaves out the start cell {start}; layout, tatham and json keep it")
        });
        lost.into_iter().chain(caveat.map(str::to_owned))
    }

    /// Flushes the destination.
    pub fn flush(&mut self) -> std::io::Result<()> {
        self.out.flush()
    }
}
