//! Beginning a game on a layout that is given.

use super::history::Effect;
use super::{Game, Origin};
use crate::{Board, Error, Layout, Rules};

impl Game {
    /// A game on a given layout, whose mines never move; a start cell is stepped on at once.
    pub fn load(board: impl Into<Board>, rules: Rules) -> Self {
        let board = board.into();
        let start = board.start();
        Self::on_layout(board.into_layout(), rules, Origin::Loaded { start })
    }

    /// A game whose mines lie already.
    pub(super) fn on_layout(layout: Layout, rules: Rules, origin: Origin) -> Self {
        let mut game = Self::untouched(layout, rules, origin);
        game.field.survey(&game.layout);
        game.step_on_start();
        game
    }

    /// This step is part of the board, so it is no click and cannot be taken back.
    pub(super) fn step_on_start(&mut self) {
        if let Some(start) = self.start() {
            self.carry_out(start, Effect::Step);
            self.history.clear();
        }
    }

    /// The layout, with the cell from which it keeps the rules' promise: the [start cell](Game::start),
    /// or else the [first step](Game::first_step).
    pub fn board(&self) -> Result<Board, Error> {
        let start = self.start().or(self.first_step());
        Ok(Board::started(self.layout()?.clone(), start))
    }

    /// A game on the same layout, as it was before the first of its moves, if the mines are laid.
    pub(crate) fn at_its_beginning(&self) -> Option<Self> {
        let board = Board::started(self.layout().ok()?.clone(), self.start());
        Some(Self::load(board, self.rules))
    }
}
