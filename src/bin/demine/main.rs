//! The `demine` command: arguments, terminal and files.

mod arena;
mod bench;
mod boards;
mod game_flags;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::Parser;

use game_flags::GameFlags;

/// The exit status for wrong flags, a file that cannot be read, and the like.
const EXIT_TROUBLE: u8 = 2;

/// A Minesweeper engine: rules, exact analysis, a strong player and a bot arena
#[derive(Parser)]
#[command(name = "demine", version, args_conflicts_with_subcommands = true)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,

    #[command(flatten)]
    game: GameFlags,
}

#[derive(clap::Subcommand)]
enum Command {
    #[command(flatten)]
    Boards(boards::Command),
    #[command(flatten)]
    Arena(arena::Command),
    /// Measure the player's speed, and fingerprint its decisions
    Bench(bench::Args),
}

fn main() -> ExitCode {
    let cli = Cli::parse();
    let outcome = match cli.command {
        None => cli.game.settings().map(|_| ExitCode::SUCCESS),
        Some(Command::Boards(command)) => command.run(),
        Some(Command::Arena(command)) => command.run(),
        Some(Command::Bench(args)) => args.run(),
    };
    outcome.unwrap_or_else(|error| {
        if is_closed_output(&error) {
            return ExitCode::SUCCESS;
        }
        complain(format_args!("{error:#}"));
        ExitCode::from(EXIT_TROUBLE)
    })
}

/// Whether the reader of standard output has gone, as `head` does once it has enough.
fn is_closed_output(error: &anyhow::Error) -> bool {
    error.chain().any(|cause| {
        let kind = match cause.downcast_ref::<serde_json::Error>() {
            Some(error) => error.io_error_kind(),
            None => cause.downcast_ref::<io::Error>().map(io::Error::kind),
        };
        kind == Some(io::ErrorKind::BrokenPipe)
    })
}

/// Writes a message to standard error. If that is closed too, nobody is left to tell.
fn complain(message: impl std::fmt::Display) {
    let _ = writeln!(io::stderr(), "demine: {message}");
}
