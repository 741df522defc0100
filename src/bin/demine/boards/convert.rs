//! `demine convert`: the boards of a file in another format.

use std::path::PathBuf;

use demine::Board;
use demine::formats::Format;

use super::open_boards;
use super::output::BoardOutput;
use crate::game_flags::format_parser;

const EXAMPLES: &str = "\
Examples:
  demine convert board.mbf                   print the solution
  demine convert board.txt --to pttacg       make a link to the ZiNi calculator
  demine convert boards.txt --to json        add each board's 3BV and openings";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct ConvertArgs {
    /// A file of one or more layouts; - is standard input
    file: PathBuf,

    /// The file's format [default: told from its content]
    #[arg(long, value_name = "FORMAT", ignore_case = true, value_parser = format_parser(Format::is_readable))]
    from: Option<Format>,

    /// The format to write
    #[arg(long, value_name = "FORMAT", default_value = "solution", ignore_case = true, value_parser = format_parser(Format::is_writable))]
    to: Format,
}

impl ConvertArgs {
    pub fn run(self) -> anyhow::Result<()> {
        copy(open_boards(&self.file, self.from)?, self.to)
    }
}

/// Writes `boards` to standard output. Those before a damaged one are still written.
pub fn copy(
    mut boards: impl Iterator<Item = anyhow::Result<Board>>,
    format: Format,
) -> anyhow::Result<()> {
    let looked_ahead = if format.holds_many() { 0 } else { 2 };
    let first: Vec<_> = boards
        .by_ref()
        .take(looked_ahead)
        .collect::<Result<_, _>>()?;
    let mut output = BoardOutput::new(format, first.len() > 1)?;
    let mut all = first.into_iter().map(Ok).chain(boards);
    let outcome = all.try_for_each(|board| output.write(&board?));
    outcome.and(output.flush())
}
