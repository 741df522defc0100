//! The numbered boards of a seed, as they are dealt for a file.

use super::Seed;
use crate::{Board, Cell, Difficulty, Error, Layout, Rules, Settings};

/// The boards that a seed deals, each around the same first step.
#[derive(Clone, Copy, Debug)]
pub struct BoardSeries {
    /// The size, the mines and the rules.
    pub settings: Settings,
    /// The grade of every board, if they are puzzles.
    pub difficulty: Option<Difficulty>,
    /// The seed of board 1.
    pub seed: Seed,
    /// The start cell. Without one, rules that protect the first step take the centre.
    pub start: Option<Cell>,
}

impl BoardSeries {
    /// The rules whose promise a board of `difficulty` keeps.
    pub fn rules_for(difficulty: Difficulty) -> Rules {
        match difficulty {
            Difficulty::Guess => Rules::Modern,
            _ => Rules::NoGuess,
        }
    }

    /// Board `number`, counted from 1, and the steps that any search for it took.
    pub fn deal(&self, number: u64) -> (Result<Board, Error>, u64) {
        let (settings, size) = (self.settings, self.settings.size());
        let start_matters = settings.rules().protects_first_step();
        let start = self.start.or(start_matters.then_some(size.centre()));
        let (seed, first_step) = (
            self.seed.for_board(number),
            start.unwrap_or(Cell::new(1, 1)),
        );
        let (layout, search_steps) = match self.difficulty.zip(settings.mines()) {
            Some((difficulty, mines)) => {
                Layout::deal_puzzle_with_work(size, mines, difficulty, seed, first_step)
            }
            None => Layout::deal_with_work(settings, seed, first_step),
        };
        let board = layout.map(Board::new).and_then(|board| match start {
            Some(start) => Ok(board.with_start(start)?),
            None => Ok(board),
        });
        (board, search_steps)
    }
}
