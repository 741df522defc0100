//! `demine check-bot`.

use std::process::ExitCode;

use anyhow::{anyhow, bail};
use demine_arena::{
    Bot, DEFAULT_MOVETIME, Finding, Interrupt, TurnLimits, check_bot, with_quoted_lines,
};

use super::advice::naming_time_flags;
use super::ending::{exit_soon_after_a_signal, exit_status};
use super::flags::ProgramFlags;
use crate::stdout;

const EXAMPLES: &str = "\
The exit status is 1 if a check fails.

Examples:
  demine check-bot ./my-bot
  demine check-bot --trace 'python3 bot.py'";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct CheckBotArgs {
    /// The bot's command: in quotes as for the arena's --bot, or as separate words
    #[arg(value_name = "CMD", required = true)]
    command: Vec<String>,

    #[command(flatten)]
    programs: ProgramFlags,
}

impl CheckBotArgs {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        let text = match &self.command[..] {
            [whole] => whole.clone(),
            words => shlex::try_join(words.iter().map(String::as_str))?,
        };
        let Bot::Program(command) = text.parse().map_err(|why: String| anyhow!(why))? else {
            bail!("builtin is no program; the same player as one is 'demine bot'");
        };
        let ProgramFlags {
            movetime,
            retries,
            startup,
            trace,
        } = self.programs;
        let movetime = movetime.unwrap_or(DEFAULT_MOVETIME);
        let (interrupt, mut status) = (Interrupt::catch()?, ExitCode::SUCCESS);
        exit_soon_after_a_signal(&interrupt);
        let checked = check_bot(
            command,
            startup,
            TurnLimits { movetime, retries },
            trace,
            &interrupt,
            |Finding { check, failure }| {
                let Some((what, remedy)) = failure else {
                    return anyhow::Ok(stdout::print(format!("ok    {check}\n"))?);
                };
                status = ExitCode::FAILURE;
                let what = with_quoted_lines(&what, "          ");
                let finding = format!("FAIL  {check}: {what}\n      fix: {remedy}\n");
                Ok(stdout::print(naming_time_flags(&finding))?)
            },
        );
        exit_status(&interrupt).map_or(checked.map(|()| status), Ok)
    }
}
