use std::io;
use std::path::PathBuf;

/// Why a match cannot start or go on, or why logs cannot be reported on.
#[derive(Debug, thiserror::Error)]
pub enum ArenaError {
    /// What was asked for contradicts itself, or the logs.
    #[error("{0}")]
    Request(String),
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
        why: String,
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
    pub(super) fn cannot(action: impl ToString) -> impl FnOnce(io::Error) -> Self {
        move |cause| Self::System {
            action: action.to_string(),
            cause,
        }
    }
}
