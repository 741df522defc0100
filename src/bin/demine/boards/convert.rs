//! `demine convert`: the boards or the position of a file in another format.

use std::path::PathBuf;

use anyhow::ensure;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use demine::Board;
use demine::formats::{Format, PositionFormat};

use super::input::open_boards;
use super::mine_total::MineTotalFlags;
use super::output::{BoardOutput, print_position};
use super::positions::PositionFlags;
use crate::game_flags::format_parser;

const EXAMPLES: &str = "\
Examples:
  demine convert board.mbf                   print the solution
  demine convert board.txt --to pttacg       make a link to the ZiNi calculator
  demine convert boards.txt --to json        add each board's 3BV and openings
  demine convert game.mine --to analysis-link
                                             make a link that opens a position in JSMinesweeper";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct ConvertArgs {
    /// A file of one or more layouts, or of a position; - is standard input
    file: PathBuf,

    /// The file's format [default: told from its content]
    #[arg(long, value_name = "FORMAT", ignore_case = true, value_parser = format_parser(Format::is_readable))]
    from: Option<Format>,

    /// The format to write. For position and analysis-link, the file is read as a position
    #[arg(long, value_name = "FORMAT", default_value = "solution", ignore_case = true, value_parser = target_parser())]
    to: Target,

    #[command(flatten)]
    total: MineTotalFlags,
    #[command(flatten)]
    reading: PositionFlags,
}

#[derive(Clone, Copy)]
enum Target {
    Layouts(Format),
    Position(PositionFormat),
}

fn target_parser() -> impl TypedValueParser<Value = Target> {
    let layouts = Format::ALL.iter().filter(|format| format.is_writable());
    let positions = PositionFormat::ALL.iter().map(|format| format.name());
    let names = layouts.map(|format| format.name()).chain(positions);
    PossibleValuesParser::new(names).try_map(|name| {
        let position = name.parse().map(Target::Position);
        position.or_else(|_| name.parse().map(Target::Layouts))
    })
}

impl ConvertArgs {
    pub fn run(self) -> anyhow::Result<()> {
        match self.to {
            Target::Layouts(format) => {
                ensure!(
                    !self.total.is_given() && self.reading.before.number.is_none(),
                    "--mines, --mines-left, --preset, --cut and --move are for a position, but --to {format} writes layouts"
                );
                copy(
                    open_boards(&self.file, self.from, &self.reading.legend)?,
                    format,
                )
            }
            Target::Position(format) => {
                ensure!(
                    self.from.is_none(),
                    "--from is for layouts, but --to {format} writes a position"
                );
                let filed = self.reading.open(&self.file, self.total, None)?;
                print_position(&filed.position, filed.mines, format)
            }
        }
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
