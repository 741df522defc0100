//! The commands for bot authors.

mod advice;
mod bot;
mod check_bot;
mod ending;
mod entrants;
mod flags;
mod logs;
mod progress;
mod replay;
mod report;
mod run;

use std::process::ExitCode;

pub use logs::Logs;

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
        let ran = match self {
            Self::Arena(args) => args.run(),
            Self::Report(args) => args.run().map(|()| ExitCode::SUCCESS),
            Self::Replay(args) => args.run().map(|()| ExitCode::SUCCESS),
            Self::Bot(args) => args.run().map(|()| ExitCode::SUCCESS),
            Self::CheckBot(args) => args.run(),
        };
        ran.map_err(advice::with_advice)
    }
}
