//! The flags that several of the arena's commands take.

use std::time::Duration;

use clap::builder::TypedValueParser;
use demine_arena::{MAX_GAMES, MAX_RETRIES};

/// The longest time limit, in milliseconds: a day, which leaves room for a debugger.
const MAX_MILLISECONDS: u64 = 24 * 60 * 60 * 1000;

/// How programs are run, in a match and in a check.
#[derive(clap::Args)]
pub struct ProgramFlags {
    /// The time for each answer; a program that takes longer loses the game [default: 1000]
    #[arg(long, value_name = "MS", value_parser = milliseconds())]
    pub movetime: Option<Duration>,

    /// After an illegal answer, tell a program why and ask again, up to this many times a turn
    #[arg(long, value_name = "N", default_value_t = 0, value_parser = clap::value_parser!(u32).range(0..=i64::from(MAX_RETRIES)))]
    pub retries: u32,

    /// The time for a program to start and say umiok, and for each readyok
    #[arg(long, value_name = "MS", value_parser = milliseconds(), default_value = "10000")]
    pub startup: Duration,

    /// Show on standard error the lines to a program (>), from it (<) and on its standard error (!)
    #[arg(long)]
    pub trace: bool,
}

fn milliseconds() -> impl TypedValueParser<Value = Duration> {
    clap::value_parser!(u64)
        .range(1..=MAX_MILLISECONDS)
        .map(Duration::from_millis)
}

pub fn game_number() -> impl TypedValueParser<Value = u64> {
    clap::value_parser!(u64).range(1..=MAX_GAMES)
}
