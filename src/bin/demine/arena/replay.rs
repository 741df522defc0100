//! `demine replay`.

use std::io::{BufWriter, Write};

use demine::arena::{GameSearch, ShowBoards};
use demine::solver::Budget;

use super::flags::game_number;
use super::logs::Logs;
use crate::stdout::Stdout;
use crate::terminal;

const EXAMPLES: &str = "\
The output is a script for the line protocol, with everything but the moves in comments.

Examples:
  demine replay match.jsonl --game 731 --bot my-bot
  demine replay match.jsonl --game 731 | grep needless";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct ReplayArgs {
    #[command(flatten)]
    logs: Logs,

    /// The game's number
    #[arg(long, value_name = "N", value_parser = game_number())]
    game: u64,

    /// The name of the bot whose game to show [default: each bot in turn]
    #[arg(long, value_name = "NAME")]
    bot: Option<String>,

    /// When to show the board
    #[arg(long, value_name = "WHEN", value_enum, default_value_t)]
    boards: ShowBoards,

    /// Allow each game this many times the default work and memory (a few seconds and 1 GiB), past which risks are estimated or unknown; 0 only estimates
    #[arg(long, value_name = "FACTOR", default_value_t = 1)]
    budget: u32,

    /// Print one JSON object a line, one for each bot
    #[arg(long, conflicts_with = "boards")]
    json: bool,
}

impl ReplayArgs {
    pub fn run(self) -> anyhow::Result<()> {
        let mut search = GameSearch::new(self.game, self.bot.as_deref());
        self.logs.each(|path, log| search.read(path, log))?;
        let budget = Budget::times(self.budget);
        let mut out = BufWriter::new(Stdout::open());
        for (earlier, replay) in search.games()?.iter().enumerate() {
            if self.json {
                replay.write_json(budget, &mut out)?;
            } else {
                out.write_all(if earlier > 0 { b"\n" } else { b"" })?;
                replay.write(budget, self.boards, terminal::look(), &mut out)?;
            }
        }
        Ok(out.flush()?)
    }
}
