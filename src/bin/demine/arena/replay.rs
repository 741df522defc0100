//! `demine replay`.

use std::io::{BufWriter, Write};

use demine::replay::ReplayFormat;
use demine::solver::Budget;
use demine_arena::ShowBoards;

use super::flags::game_number;
use super::logs::Logs;
use crate::game_flags::choice_of;
use crate::review::{print_replay, writable_format};
use crate::stdout::Stdout;
use crate::terminal;

const EXAMPLES: &str = "\
The output is a script for the line protocol, with everything but the moves in comments.

Examples:
  demine replay match.jsonl --game 731 --bot my-bot
  demine replay match.jsonl --game 731 | grep needless
  demine replay match.jsonl --game 731 --bot my-bot --to evf > game.evf";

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

    /// When to show the board: before every move, before every guess, or never
    #[arg(long, value_name = "WHEN", default_value = "guesses", value_parser = choice_of(&[("all", ShowBoards::All), ("guesses", ShowBoards::Guesses), ("none", ShowBoards::None)]))]
    boards: ShowBoards,

    /// Allow each game this many times the default work and memory (a few seconds and 1 GiB), past which risks are estimated or unknown; 0 only estimates
    #[arg(long, value_name = "FACTOR", default_value_t = 1)]
    budget: u32,

    /// Print one JSON object a line, one for each bot
    #[arg(long, conflicts_with = "boards")]
    json: bool,

    /// Write the game to standard output as a replay file, which ranked players' tools can show
    #[arg(long, value_name = "FORMAT", ignore_case = true, value_parser = writable_format(), conflicts_with_all = ["boards", "budget", "json"])]
    to: Option<ReplayFormat>,
}

impl ReplayArgs {
    pub fn run(self) -> anyhow::Result<()> {
        let bot = self.bot.as_deref();
        if let Some(format) = self.to {
            return print_replay(&self.logs.replay(self.game, bot)?, format);
        }
        let games = self.logs.games(self.game, bot)?;
        let budget = Budget::times(self.budget);
        let mut out = BufWriter::new(Stdout::open());
        for (earlier, replay) in games.iter().enumerate() {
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
