//! Mines that the player has been told of, as after a lost life.

use super::Game;
use crate::{Cell, Error};

#[derive(Clone, Default)]
pub(super) struct KnownMines {
    cells: Vec<Cell>,
    /// For each, how many of the game's steps came before the player knew of it.
    since: Vec<usize>,
}

impl Game {
    /// Tells the player that `cell` is a mine, as a game with lives does when one is lost. From then on hints,
    /// proofs and reviews take that as a fact, and the mine never moves.
    ///
    /// The board does not change. The mine stays known through an undo and a save, but not after a restart.
    ///
    /// ```
    /// use demine::solver::{Level, Player};
    /// use demine::{Cell, Game, Layout, Move, Rules};
    ///
    /// let mut game = Game::load("x..".parse::<Layout>()?, Rules::Classic);
    /// game.play_all(&[Move::Step(Cell::new(1, 2)), Move::Step(Cell::new(1, 1))])?;
    /// game.reveal_mine(Cell::new(1, 1))?;
    /// game.undo()?;
    /// let hint = game.hint(&mut Player::new(Level::Strong))?;
    /// assert_eq!(hint.to_string(), "step 1 3  # the 1 at 1 2 has all its mines");
    /// # Ok::<(), demine::Error>(())
    /// ```
    pub fn reveal_mine(&mut self, cell: Cell) -> Result<(), Error> {
        self.reveal_after(cell, self.history.past_steps().count())
    }

    /// The mines that have been [revealed](Game::reveal_mine), in that order.
    pub fn known_mines(&self) -> &[Cell] {
        &self.known_mines.cells
    }

    pub(super) fn reveal_after(&mut self, cell: Cell, steps: usize) -> Result<(), Error> {
        if !self.layout()?.is_mine(self.size().check(cell)?) {
            return Err(Error::NotAMine(cell));
        }
        if !self.known_mines().contains(&cell) {
            self.known_mines.cells.push(cell);
            self.known_mines.since.push(steps);
        }
        Ok(())
    }

    /// Each known mine, with the number of steps that were made without knowing of it.
    pub(crate) fn reveals(&self) -> impl ExactSizeIterator<Item = (Cell, usize)> {
        let KnownMines { cells, since } = &self.known_mines;
        cells.iter().copied().zip(since.iter().copied())
    }

    /// After a step is taken back, the next one is made knowing of them all.
    pub(super) fn keep_known_mines(&mut self) {
        if !self.known_mines.since.is_empty() {
            let steps = self.history.past_steps().count();
            self.known_mines
                .since
                .iter_mut()
                .for_each(|since| *since = steps.min(*since));
        }
    }
}
