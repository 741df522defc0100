//! Why a replay could not be made or written.

use std::io;

use crate::Error;
use crate::formats::recording::{LARGEST_FILE, ReplayFormat};

/// A game that is no replay, or a replay that could not be written. One that cannot be read gives a
/// [`ReadError`](crate::formats::ReadError).
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ReplayError {
    /// The destination failed.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// The format is only ever read.
    #[error("{0} can be read but not written")]
    ReadOnly(ReplayFormat),
    /// A move is off the board, or comes after the game's end.
    #[error("move {number} cannot be made: {refusal}")]
    #[non_exhaustive]
    Refused {
        /// The move's place among those given, from 1.
        number: usize,
        /// What the game said to it.
        refusal: Error,
    },
    /// The game ended before its first step, so its mines were never laid.
    #[error("the game has no first step, so its mines were never laid")]
    NotDealt,
    /// The game was won by flags on a board of nothing but mines.
    #[error("only steps win a replay, and this board has no safe cell")]
    NoSafeCell,
    /// The game is too long for a file.
    #[error("a replay lasts at most 11 days, and has at most {} MiB", LARGEST_FILE >> 20)]
    TooLong,
}
