//! Boards in and out: generating them, converting them, and opening their files.

mod bbbv;
mod convert;
mod generate;
mod input;
mod ordered;
mod output;

use std::process::ExitCode;

pub use input::{open_board, open_boards, open_position};

#[derive(clap::Subcommand)]
pub enum BoardsCommand {
    /// Deal layouts, with or without guesses, and write them in any format
    Generate(generate::GenerateArgs),
    /// Write the boards of a file in another format
    Convert(convert::ConvertArgs),
}

impl BoardsCommand {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        match self {
            Self::Generate(args) => args.run(),
            Self::Convert(args) => args.run(),
        }?;
        Ok(ExitCode::SUCCESS)
    }
}
