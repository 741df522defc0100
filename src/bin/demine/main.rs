//! The `demine` command: arguments, terminal and files.

mod analyze;
mod arena;
mod arguments;
mod bench;
mod boards;
mod game_flags;
mod jobs;
mod line_protocol;
mod manual;
mod messages;

mod play;
mod problems;
mod review;
mod solve;
mod stdout;
mod svg_target;
mod terminal;

use std::process::ExitCode;

use clap::{CommandFactory, Parser};
use messages::{EXIT_TROUBLE, complain};

const EXAMPLES: &str = "\
Examples:
  demine --preset beginner                       play line by line, or on the whole screen with play
  echo 'step 1 2' | demine --seed 7              one move on a 10x10 kata board
  printf 'load x../...\\nstep 2 3\\n' | demine     play a layout of your own
  echo help | demine                             list the protocol's commands
  demine solve --preset expert                   watch the built-in player
  demine analyze position.txt --mines 99         each cell's chance of a mine
  demine arena --bot builtin --games 1000        measure a bot

Exit status:
  0, or 1 if a piped command was refused other than with game-over,
  or 2 for wrong flags or a file that cannot be read or written";

/// A Minesweeper engine: rules, exact analysis, a strong player and a bot arena
///
/// Without a subcommand, demine reads commands such as `step 1 2` from standard input. It answers
/// each with `ok STATUS` or `error CODE MESSAGE`, any further lines, and one empty line. A cell is a
/// row and a column, counted from 1. A game is already dealt: 10x10 under kata rules, unless the
/// game flags say otherwise. A preset uses modern rules unless others are named.
#[derive(Parser)]
#[command(name = "demine", bin_name = "demine", version, args_conflicts_with_subcommands = true, max_term_width = 100, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Option<CliCommand>,

    #[command(flatten)]
    protocol: line_protocol::ProtocolArgs,
}

#[derive(clap::Subcommand)]
enum CliCommand {
    /// Play on the whole screen, watch a replay, or edit a position
    Play(Box<play::PlayArgs>),
    /// Let the built-in player play a game, and explain each move
    Solve(solve::SolveArgs),
    /// Find a position's certain cells, chances of a mine and best step
    Analyze(analyze::AnalyzeArgs),
    /// Give the statistics of recorded games, what each guess cost, and what to practise
    Review(review::ReviewArgs),
    /// Make problems by pattern, of guesses, or from the mistakes in replays
    Problems(problems::ProblemsArgs),
    #[command(flatten)]
    Boards(boards::BoardsCommand),
    #[command(flatten)]
    Arena(arena::ArenaCommand),
    /// Measure the player's speed, and fingerprint its decisions
    Bench(bench::BenchArgs),
    #[command(flatten)]
    Manual(manual::ManualCommand),
}

fn main() -> ExitCode {
    run().unwrap_or_else(|error| {
        // A command that has a failure to report does not let a closed output end it this way.
        if stdout::is_closed(&error) {
            return ExitCode::SUCCESS;
        }
        complain(format_args!("{error:#}"));
        ExitCode::from(EXIT_TROUBLE)
    })
}

fn run() -> anyhow::Result<ExitCode> {
    let cli: Cli = match arguments::parse() {
        Ok(cli) => cli,
        Err(answer) => {
            let status = if answer.use_stderr() { EXIT_TROUBLE } else { 0 };
            arguments::show(answer)?;
            return Ok(status.into());
        }
    };
    match cli.command {
        None => cli.protocol.run(),
        Some(CliCommand::Play(args)) => args.run(),
        Some(CliCommand::Solve(args)) => args.run(),
        Some(CliCommand::Analyze(args)) => args.run(),
        Some(CliCommand::Review(args)) => args.run(),
        Some(CliCommand::Problems(args)) => args.run(),
        Some(CliCommand::Boards(command)) => command.run(),
        Some(CliCommand::Arena(command)) => command.run(),
        Some(CliCommand::Bench(args)) => args.run(),
        Some(CliCommand::Manual(command)) => command.run(Cli::command()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_argument_definitions_are_consistent() {
        Cli::command().debug_assert();
    }
}
