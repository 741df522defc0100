//! Boards in and out: generating them, converting them, counting their clicks, and opening their files.

mod clicks;
mod convert;
mod generate;
mod input;
mod mine_total;
mod output;

mod playable;
mod positions;

use std::process::ExitCode;

use input::open_boards;
pub use input::{LegendFlag, open as open_input};
pub use mine_total::{DensityFlag, MineTotalFlags, PartFlags};
pub use playable::{board_to_play, boards_to_play};
pub use positions::{FiledPosition, MoveFlag, PositionFlags};

#[derive(clap::Subcommand)]
pub enum BoardsCommand {
    /// Deal layouts, with or without guesses, and write them in any format
    Generate(generate::GenerateArgs),
    /// Write the boards or the position of a file in another format
    Convert(convert::ConvertArgs),
    /// Print the fewest steps, flags and chords that clear a board
    Clicks(clicks::ClicksArgs),
}

impl BoardsCommand {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        match self {
            Self::Generate(args) => args.run(),
            Self::Convert(args) => args.run(),
            Self::Clicks(args) => args.run(),
        }?;
        Ok(ExitCode::SUCCESS)
    }
}
