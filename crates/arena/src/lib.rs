//! Runs bots on the same boards, logs their games, and says who is better.

mod adviser;
mod bot;
mod chart;
mod check;
mod deal;
mod error;
mod error_output;
mod exam;
pub mod fuzz;
mod lateness;
mod log;
mod logged_game;
mod outcome;
mod platform;
mod process;
mod program;
mod referee;
mod results;
mod review;
mod run;
mod shard;
mod stats;

use std::time::Duration;

pub use adviser::Adviser;
pub use bot::{Bot, CommandLine, Fumble, Function};
pub use chart::draw;
pub use check::{Finding, check_bot};
use demine_core::text::shortened;
pub use error::{ArenaError, LineError};
pub use error_output::with_quoted_lines;
pub use lateness::TimeLimit;
pub use log::{KeepMoves, records_that_count};
pub use logged_game::{GameSearch, LoggedGame, ShowBoards};
pub use outcome::Outcome;
pub use platform::thread_time;
pub use process::{Interrupt, Outlet};
pub use program::TurnLimits;
pub use results::{Fault, Leaderboard, MatchResults, Standings, Stop, Summary};
pub use run::{Boards, Games, LogPlan, Match, MatchProgress, Plan, Spool};
pub use shard::Shard;
pub use stats::{Adjusted, LuckFit, Millionths, PairTally, Score, Split, Sprt, SprtVerdict, Z_95};

/// The most games in a match, and so the highest number of a game.
pub const MAX_GAMES: u64 = 1_000_000_000_000;
/// The most bots in a match, and in the logs of one report.
const MAX_BOTS: usize = 100;
/// The most times in one turn that a program may be asked again.
pub const MAX_RETRIES: u32 = 100;
/// The time that a program has for each answer, unless another is given.
pub const DEFAULT_MOVETIME: Duration = Duration::from_secs(1);

/// The time that a program has to start, unless another is given.
pub const DEFAULT_STARTUP: Duration = Duration::from_secs(10);

/// The start of a line of a bot's or of a log, printable and in quotes.
fn quote(line: &[u8]) -> String {
    format!("\"{}\"", shortened(line, 200))
}

fn check_bot_count(bots: usize) -> Result<(), String> {
    if (1..=MAX_BOTS).contains(&bots) {
        return Ok(());
    }
    Err(format!("a match has 1 to {MAX_BOTS} bots, not {bots}"))
}
