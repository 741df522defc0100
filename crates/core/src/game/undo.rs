//! Taking moves back, making them again, and starting over.

use super::history::Effect;
use super::{Game, Move, Status};
use crate::Error;

impl Game {
    /// Takes back the latest move that changed the board, even one that ended the game.
    ///
    /// The layout stays, so a first step is then protected only on [the same cell](Game::first_step).
    /// As many moves as the board has cells, and 1,000 more, can be taken back in a row.
    ///
    /// ```
    /// use demine::{Cell, Game, Layout, Rules, Status};
    ///
    /// let mut game = Game::load("x..".parse::<Layout>()?, Rules::Classic);
    /// assert_eq!(game.step(Cell::new(1, 1))?, Status::Lost);
    /// assert_eq!(game.undo()?, Status::Playing);
    /// assert_eq!(game.redo()?, Status::Lost);
    /// # Ok::<(), demine::Error>(())
    /// ```
    pub fn undo(&mut self) -> Result<Status, Error> {
        let latest = self.history.take_back().ok_or(Error::NothingToUndo)?;
        self.field.forget_changes();
        match latest.effect {
            Effect::Flag => self.pull_flag(latest.cell()),
            Effect::Unflag => self.plant_flag(latest.cell()),
            Effect::Step | Effect::Chord(_) => {
                if self.status == Status::Lost {
                    self.field.note_loss_as_changed(&self.layout);
                }
                let mut stepped_on = latest.stepped_on(self.size());
                if let Some(first) = stepped_on.find(|&cell| !self.layout.is_mine(cell)) {
                    self.field.close_back_to(first);
                }
                self.keep_known_mines();
            }
        }
        self.resume();
        self.undos = self.undos.saturating_add(1);
        Ok(self.status)
    }

    /// Makes again the move that [`Game::undo`] last took back, unless another has changed the board since.
    pub fn redo(&mut self) -> Result<Status, Error> {
        let chosen = self.history.take_undone().ok_or(Error::NothingToRedo)?;
        self.field.forget_changes();
        if let Some(effect) = self.effect_of(chosen) {
            self.carry_out(chosen.cell(), effect);
        }
        Ok(self.status)
    }

    /// Whether there is a move to take back.
    pub fn can_undo(&self) -> bool {
        !self.history.undoable().is_empty()
    }

    /// Whether there is a move to make again.
    pub fn can_redo(&self) -> bool {
        !self.history.undone().is_empty()
    }

    /// The moves that [`Game::undo`] can take back, oldest first.
    pub fn history(&self) -> impl DoubleEndedIterator<Item = Move> + ExactSizeIterator {
        self.history.undoable().iter().map(|past| past.chosen())
    }

    /// Begins the same layout again, with no history and no clicks, wherever the next first step goes.
    ///
    /// A [start cell](Game::start) is stepped on at once, as it was when the board was loaded, and a game
    /// [from a position](Game::from_position) goes back to that.
    ///
    /// ```
    /// use demine::{Cell, Game, Preset, Rules, Seed};
    ///
    /// let mut game = Game::new(Preset::Beginner.settings(Rules::Classic)?, Seed::new(7));
    /// game.step(Cell::new(1, 1))?;
    /// let layout = game.layout()?.clone();
    /// game.restart();
    /// game.step(Cell::new(9, 9))?;
    /// assert_eq!(game.layout()?, &layout);
    /// # Ok::<(), demine::Error>(())
    /// ```
    pub fn restart(&mut self) {
        self.clear_the_board();
        self.set_up();
    }
}
