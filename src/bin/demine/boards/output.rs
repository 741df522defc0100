//! Writing boards and positions to standard output.

use std::io::{self, BufWriter, IsTerminal, Write};

use anyhow::bail;
use demine::formats::{BoardWriter, Format, PositionFormat, WriteError, write_position};
use demine::{Board, Position};

use crate::messages::complain;
use crate::stdout::Stdout;

pub struct BoardOutput {
    writer: BoardWriter<BufWriter<Stdout>>,
    format: Format,
    has_dropped_start: bool,
    has_given_caveat: bool,
}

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
        Ok(Self {
            writer: BoardWriter::new(out, format),
            format,
            has_dropped_start: false,
            has_given_caveat: false,
        })
    }

    pub fn write(&mut self, board: &Board) -> anyhow::Result<()> {
        if let Some(start) = board.start()
            && !self.format.keeps_start()
            && !std::mem::replace(&mut self.has_dropped_start, true)
        {
            complain(format_args!(
                "note: {} leaves out the start cell {start}; layout, tatham and json keep it",
                self.format
            ));
        }
        if let Some(caveat) = self.writer.caveat(board)
            && !std::mem::replace(&mut self.has_given_caveat, true)
        {
            complain(format_args!("note: {caveat}"));
        }
        match self.writer.write(board) {
            // Unwrapped, so that a closed pipe is recognised.
            Err(WriteError::Io(error)) => Err(error.into()),
            outcome => Ok(outcome?),
        }
    }

    pub fn flush(&mut self) -> anyhow::Result<()> {
        Ok(self.writer.flush()?)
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
