//! A game that was left, as its file has it.

use std::time::{Duration, SystemTime};

use serde::{Deserialize, Serialize};

use super::timed_game::{Aid, TimedGame};
use crate::replay::TimedMove;
use crate::{Cell, Difficulty, Error, Game};

/// This is stored data. Times are in milliseconds.
#[derive(Serialize, Deserialize)]
pub struct LeftGame {
    /// The word of [`Game::save`], which carries the version.
    saved: String,
    difficulty: Option<String>,
    time: u64,
    ranked: bool,
    /// If it is not ranked: whether that is for more than a known board.
    #[serde(default)]
    helped: bool,
    /// In Unix time.
    began: Option<u64>,
    moves: Vec<(u64, String)>,
    /// The row and the column of each question mark.
    #[serde(default)]
    marks: Vec<(u32, u32)>,
    automatic_flags: Option<u64>,
}

impl LeftGame {
    /// That of `game` as it stands.
    pub fn of(game: &TimedGame) -> Self {
        let written = |timed: &TimedMove| (milliseconds(timed.time), timed.chosen.to_string());
        let began = game
            .began
            .and_then(|began| began.duration_since(SystemTime::UNIX_EPOCH).ok());
        Self {
            saved: game.game().save(),
            difficulty: game.difficulty().map(|one| one.to_string()),
            time: milliseconds(game.clock.elapsed()),
            ranked: game.aid == Aid::None,
            helped: game.aid == Aid::Help,
            began: began.map(milliseconds),
            moves: game.moves().iter().map(written).collect(),
            marks: game
                .marks
                .iter()
                .map(|mark| (mark.row(), mark.col()))
                .collect(),
            automatic_flags: game.automatic_flags,
        }
    }

    /// The game, with its clock stopped.
    pub fn into_game(self) -> Result<TimedGame, Box<dyn std::error::Error + Send + Sync>> {
        let read = |(time, chosen): (u64, String)| {
            chosen
                .parse()
                .map(|chosen| TimedMove::new(Duration::from_millis(time), chosen))
        };
        let aid = self.aid();
        let difficulty = self.difficulty.map(|name| name.parse()).transpose()?;
        let mut game = TimedGame::resumed(
            as_puzzle(Game::restore(&self.saved)?, difficulty)?,
            difficulty,
            self.moves.into_iter().map(read).collect::<Result<_, _>>()?,
            Duration::from_millis(self.time),
        );
        game.began = self
            .began
            .and_then(|began| SystemTime::UNIX_EPOCH.checked_add(Duration::from_millis(began)));
        (game.aid, game.automatic_flags) = (aid, self.automatic_flags);
        game.marks = self
            .marks
            .into_iter()
            .map(|(row, col)| Cell::new(row, col))
            .collect();
        Ok(game)
    }

    /// What its player has had.
    pub fn aid(&self) -> Aid {
        match (self.ranked, self.helped) {
            (true, _) => Aid::None,
            (false, false) => Aid::KnownBoard,
            (false, true) => Aid::Help,
        }
    }

    /// With the time that another window has spent on the game, if that is more.
    pub fn with_time_of(mut self, other: &Self) -> Self {
        self.time = self.time.max(other.time);
        self
    }

    /// Whether this is the `earlier` game, or that game after more moves.
    pub fn goes_on_from(&self, earlier: &Self) -> bool {
        self.began == earlier.began
            && !earlier.moves.is_empty()
            && self.moves.starts_with(&earlier.moves)
    }
}

/// A stored puzzle that has no mines yet may have its `difficulty` only beside its save.
fn as_puzzle(mut game: Game, difficulty: Option<Difficulty>) -> Result<Game, Error> {
    let (Err(_), Some(settings), Some(seed)) = (game.layout(), game.settings(), game.seed()) else {
        return Ok(game);
    };
    let undone = std::iter::from_fn(|| game.redo().ok()).count();
    let mut puzzle = Game::new(settings.with_difficulty(difficulty)?, seed);
    puzzle.play_all(&Vec::from_iter(game.history()))?;
    (0..undone).try_for_each(|_| puzzle.undo().map(drop))?;
    Ok(puzzle)
}

/// As times are stored.
pub fn milliseconds(time: Duration) -> u64 {
    time.as_millis().try_into().unwrap_or(u64::MAX)
}
