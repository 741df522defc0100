use std::io;
use std::path::PathBuf;

use demine_core::Seed;
use demine_core::text::printable;

use super::Outcome;

/// Why a match cannot start or go on, or why logs cannot be reported on.
#[derive(Debug, thiserror::Error)]
pub enum ArenaError {
    /// What was asked for contradicts itself, or the logs.
    #[error("{0}")]
    Request(String),
    /// A sequential test was asked of this many bots.
    #[error("a sequential test compares two bots, not {0}")]
    SprtBotCount(usize),
    /// One game was asked for, of boards that no other run has.
    #[error("a single game needs a seed, since it is a part of the match that a seed deals")]
    GameWithoutSeed,
    /// A shard was asked for, of boards that no other run has.
    #[error("a shard needs a seed, since it is a part of the match that a seed deals")]
    ShardWithoutSeed,
    /// A new log was asked for in this file, which holds something.
    #[error("{} already exists, and a log is never overwritten", .0.display())]
    LogExists(PathBuf),
    /// A signal came while the reader of this log was taking nothing more.
    #[error("the log {} lacks its last games, since its reader had paused", .0.display())]
    LogAbandoned(PathBuf),
    /// A game cannot be replayed.
    #[error("the log did not keep the moves of game {game}")]
    MovesNotKept {
        /// Its number.
        game: u64,
        /// The match's seed, unless its boards came from a file.
        seed: Option<Seed>,
    },
    /// A review was asked of logs that have games, but the moves of none.
    #[error("no game can be reviewed, since no moves were kept")]
    NothingToReview,
    /// A bot's program did not start, or did not finish the handshake.
    #[error("the bot `{command}` {why}")]
    BotStart {
        /// The bot as it was given.
        command: String,
        /// What it did instead.
        why: String,
    },
    /// A board could not be made or read.
    #[error("board {game}: {why}")]
    Board {
        /// Its number.
        game: u64,
        /// The cause.
        why: String,
    },
    /// A line of a log is damaged, or disagrees with an earlier one.
    #[error("{}, line {line}: {why}", path.display())]
    Log {
        /// The log.
        path: PathBuf,
        /// The line, counted from 1.
        line: u64,
        /// What is wrong with it.
        why: LineError,
    },
    /// The system refused something.
    #[error("cannot {action}: {cause}")]
    System {
        /// What was tried.
        action: String,
        /// The refusal.
        cause: io::Error,
    },
    /// The run was asked to stop.
    #[error("interrupted")]
    Stopped,
}

impl ArenaError {
    /// For `map_err`: wraps the system's refusal to do `action`.
    pub(crate) fn cannot(action: impl ToString) -> impl FnOnce(io::Error) -> Self {
        move |cause| Self::System {
            action: action.to_string(),
            cause,
        }
    }
}

/// What is wrong with a line of a log.
#[derive(Debug, thiserror::Error)]
pub enum LineError {
    /// An earlier line gave the same game of a bot of the same name another result.
    #[error("game {game} of '{}' has two results, {before} before and {here} here", printable(.bot))]
    TwoResults {
        /// The game's number.
        game: u64,
        /// The bot's name.
        bot: String,
        /// The result on the earlier line.
        before: Outcome,
        /// The result on this one.
        here: Outcome,
    },
    /// Anything else, in words.
    #[error("{}", printable(.0))]
    Other(String),
}

impl From<ArenaError> for LineError {
    fn from(error: ArenaError) -> Self {
        Self::Other(error.to_string())
    }
}

impl From<String> for LineError {
    fn from(why: String) -> Self {
        Self::Other(why)
    }
}
