//! Playing a game again from its record.

use super::{Game, Move, Origin, Status};
use crate::{Board, Error, Seed, Settings};

/// For a record that has a game's moves and its latest layout. It gives the same game in any release, whichever
/// guesses that would forgive and however it would draw.
pub trait Recorded {
    /// The game that `seed` dealt, before its first move, on the [board](Game::board) that it had at its end.
    fn dealt_as(settings: Settings, seed: Seed, board: Board) -> Self;

    /// Makes a move on the mines as they lie.
    fn play_as_recorded(&mut self, chosen: Move) -> Result<Status, Error>;
}

impl Recorded for Game {
    fn dealt_as(settings: Settings, seed: Seed, board: Board) -> Self {
        let origin = Origin::Dealt(settings, seed, board.start());
        Self::on_layout(board.into_layout(), settings.rules(), origin, None)
    }

    fn play_as_recorded(&mut self, chosen: Move) -> Result<Status, Error> {
        self.make(chosen, false)
    }
}
