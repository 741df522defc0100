//! Writing boards and positions to standard output.

use std::io::{self, BufWriter, IsTerminal, Write};

use anyhow::bail;
use demine::formats::{BoardWriter, Format, PositionFormat, WriteError, write_position};
use demine::{Board, Position};

use crate::messages::complain;
use crate::stdout::Stdout;

pub struct BoardOutput(BoardWriter<BufWriter<Stdout>>);

impl BoardOutput {
    /// Refuses, before anything is written, a format that cannot take what is coming.
    pub fn new(format: Format, has_many_boards: bool) -> anyhow::Result<Self> {
        if has_many_boards && !format.holds_many() {
            bail!(WriteError::SecondBoard);
        }
        if format == Format::Mbf && io::stdout().is_terminal() {
            bail!("mbf is binary; redirect the output to a file, or pass --to mbf-hex");
        }
        let out = BufWriter::with_capacity(1 << 16, Stdout::open());
        Ok(Self(BoardWriter::new(out, format)))
    }

    pub fn write(&mut self, board: &Board) -> anyhow::Result<()> {
        for note in self.0.notes(board) {
            complain(format_args!("note: {note}"));
        }
        match self.0.write(board) {
            // Unwrapped, so that a closed pipe is recognised.
            Err(WriteError::Io(error)) => Err(error.into()),
            outcome => Ok(outcome?),
        }
    }

    pub fn flush(&mut self) -> anyhow::Result<()> {
        Ok(self.0.flush()?)
    }
}

pub fn print_position(
    position: &Position,
    mines: Option<u32>,
    format: PositionFormat,
) -> anyhow::Result<()> {
    let mut out = BufWriter::new(Stdout::open());
    match write_position(&mut out, position, mines, format) {
        Ok(()) => Ok(out.flush()?),
        Err(WriteError::Io(error)) => Err(error.into()),
        Err(error @ WriteError::NoMineTotal) => bail!("{error}; pass --mines or --preset"),
        Err(error) => Err(error.into()),
    }
}
