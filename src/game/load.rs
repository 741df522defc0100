//! Beginning a game on a layout that is given.

use super::history::Deed;
use super::{Game, Origin};
use crate::{Board, Layout, Rules};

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
            self.carry_out(start, Deed::Step);
            self.history.clear();
        }
    }

    /// A game on the same layout, as it was before the first of its moves, if the mines are laid.
    pub(crate) fn at_its_beginning(&self) -> Option<Self> {
        let board = Board::new(self.layout().ok()?.clone());
        let board = match self.start() {
            Some(start) => board.with_start(start).ok()?,
            None => board,
        };
        Some(Self::load(board, self.rules))
    }
}
