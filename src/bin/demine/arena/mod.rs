//! The commands for bot authors.

mod bot;
mod check_bot;
mod entrants;
mod logs;
mod progress;
mod replay;
mod report;
mod run;

use std::io::{self, Write};
use std::process::ExitCode;
use std::time::Duration;

use clap::builder::TypedValueParser;
use demine::arena::{Interrupt, MAX_GAMES, Summary};

/// The longest time limit, in milliseconds: a day, which leaves room for a debugger.
const MAX_MILLISECONDS: u64 = 24 * 60 * 60 * 1000;

#[derive(clap::Subcommand)]
pub enum ArenaCommand {
    /// Run bots on the same boards, and say who is better
    Arena(Box<run::ArenaArgs>),
    /// Merge and sum up arena logs
    Report(report::ReportArgs),
    /// Show one game of an arena log move by move, with each step's risk
    Replay(replay::ReplayArgs),
    /// Play as a UMI bot on standard input and output
    Bot(bot::BotArgs),
    /// Try a bot on the UMI protocol, and say what to fix
    CheckBot(check_bot::CheckBotArgs),
}

impl ArenaCommand {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        match self {
            Self::Arena(args) => args.run(),
            Self::Report(args) => args.run().map(|()| ExitCode::SUCCESS),
            Self::Replay(args) => args.run().map(|()| ExitCode::SUCCESS),
            Self::Bot(args) => args.run().map(|()| ExitCode::SUCCESS),
            Self::CheckBot(args) => args.run(),
        }
    }
}

/// How programs are run, in a match and in a check.
#[derive(clap::Args)]
struct ProgramFlags {
    /// The time for each answer; a program that takes longer loses the game [default: 1000]
    #[arg(long, value_name = "MS", value_parser = milliseconds())]
    movetime: Option<Duration>,

    /// The time for a program to start and say umiok
    #[arg(long, value_name = "MS", value_parser = milliseconds(), default_value = "10000")]
    startup: Duration,

    /// Show on standard error the lines to a program (>), from it (<) and on its standard error (!)
    #[arg(long)]
    trace: bool,
}

fn milliseconds() -> impl TypedValueParser<Value = Duration> {
    clap::value_parser!(u64)
        .range(1..=MAX_MILLISECONDS)
        .map(Duration::from_millis)
}

fn game_number() -> impl TypedValueParser<Value = u64> {
    clap::value_parser!(u64).range(1..=MAX_GAMES)
}

fn print_summary(summary: &Summary, json: bool) -> anyhow::Result<()> {
    let text = if json {
        serde_json::to_string(summary)? + "\n"
    } else {
        summary.to_string()
    };
    Ok(io::stdout().write_all(text.as_bytes())?)
}

/// The exit status with which shells report a signal, if one came.
fn exit_status(interrupt: &Interrupt) -> Option<ExitCode> {
    interrupt
        .signal()
        .map(|signal| ExitCode::from(128 + signal))
}
