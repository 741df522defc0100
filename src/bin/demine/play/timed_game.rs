//! A game as a person plays it: against the clock, and with a record of when each move was made.

use std::time::Duration;

use demine::replay::{Replay, ReplayError, TimedMove};
use demine::{Board, Cell, Difficulty, Error, Game, Layout, Move, Settings, Tile};

use super::stopwatch::Stopwatch;
use crate::game_flags::random_seed;

#[derive(Clone)]
pub struct TimedGame {
    game: Game,
    /// That of the puzzle which the first step deals, or has dealt.
    difficulty: Option<Difficulty>,
    /// The moves that led to the board as it stands.
    moves: Vec<TimedMove>,
    pub clock: Stopwatch,
    /// Whether its time may be a best time: the board was new to the player, who has had no help.
    pub is_ranked: bool,
}

impl TimedGame {
    pub fn random(settings: Settings, difficulty: Option<Difficulty>) -> anyhow::Result<Self> {
        Ok(Self {
            is_ranked: true,
            ..Self::known(Game::new(settings, random_seed()?), difficulty)
        })
    }

    /// A game on a board that the player may have seen before.
    pub fn known(game: Game, difficulty: Option<Difficulty>) -> Self {
        Self::resumed(game, difficulty, Vec::new(), Duration::ZERO)
    }

    /// The same, after `moves` and `time`.
    pub fn resumed(
        game: Game,
        difficulty: Option<Difficulty>,
        moves: Vec<TimedMove>,
        time: Duration,
    ) -> Self {
        Self {
            game,
            difficulty,
            moves,
            clock: Stopwatch::stopped_at(time),
            is_ranked: false,
        }
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn difficulty(&self) -> Option<Difficulty> {
        self.difficulty
    }

    pub fn moves(&self) -> &[TimedMove] {
        &self.moves
    }

    /// Whether it has begun and not ended, so that there is something to lose.
    pub fn is_under_way(&self) -> bool {
        (self.game.open_cells() > 0 || self.game.can_redo()) && !self.game.status().is_over()
    }

    /// The step on a start cell is a click too, as it solves some of the 3BV.
    pub fn clicks(&self) -> u64 {
        let start = u64::from(self.game.start().is_some());
        self.game.clicks().saturating_add(start)
    }

    /// Makes the first step for the player, whose time starts with the next.
    pub fn open_at(&mut self, start: Cell) -> Result<(), Error> {
        self.play(Move::Step(start))?;
        self.clock = Stopwatch::default();
        Ok(())
    }

    pub fn play(&mut self, chosen: Move) -> Result<(), Error> {
        match (chosen, self.difficulty, self.game.seed()) {
            (Move::Step(start), Some(difficulty), Some(seed))
                if self.game.position().tile(start) == Some(Tile::Hidden) =>
            {
                let (size, mines) = (self.game.size(), self.game.mines());
                let puzzle = Layout::deal_puzzle(size, mines, difficulty, seed, start)?;
                self.game = Game::load(Board::new(puzzle).with_start(start)?, self.game.rules());
                self.moves.clear();
            }
            _ => {
                self.game.play(chosen)?;
                if self.game.changes().len() > 0 {
                    self.note(chosen);
                }
            }
        }
        self.set_the_clock_going();
        Ok(())
    }

    pub fn undo(&mut self) -> Result<(), Error> {
        self.game.undo()?;
        self.moves.pop();
        self.is_ranked = false;
        self.set_the_clock_going();
        Ok(())
    }

    pub fn redo(&mut self) -> Result<(), Error> {
        self.game.redo()?;
        let redone = self.game.history().next_back();
        if let Some(chosen) = redone {
            self.note(chosen);
        }
        self.set_the_clock_going();
        Ok(())
    }

    /// The same layout from its beginning.
    pub fn restarted(&self) -> Self {
        let mut game = self.game.clone();
        game.restart();
        Self {
            is_ranked: self.is_ranked && game.layout().is_err(),
            ..Self::known(game, self.difficulty)
        }
    }

    pub fn to_replay(&self) -> Result<Replay, ReplayError> {
        Replay::from_game(&self.game, &self.moves)
    }

    fn note(&mut self, chosen: Move) {
        self.moves
            .push(TimedMove::new(self.clock.elapsed(), chosen));
    }

    /// It runs from the first step to the end, and the last move's time is the game's.
    fn set_the_clock_going(&mut self) {
        if self.game.status().is_over() {
            let time = self.moves.last().map(|last| last.time);
            self.clock = Stopwatch::stopped_at(time.unwrap_or_default());
        } else if self.game.open_cells() > 0 {
            self.clock.start();
        }
    }
}
