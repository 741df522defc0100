//! What a player is shown.

use crate::{Position, Rules};

/// All that a player may know of a game. There is no way from here to the layout.
#[derive(Clone, Copy, Debug)]
pub struct View<'a> {
    position: &'a Position,
    mines: u32,
    rules: Rules,
}

impl<'a> View<'a> {
    /// The view of `position` on a board with `mines` in all. The rules say how a first step is protected.
    pub fn new(position: &'a Position, mines: u32, rules: Rules) -> Self {
        Self {
            position,
            mines,
            rules,
        }
    }

    /// What the board shows.
    pub fn position(&self) -> &'a Position {
        self.position
    }

    /// The mines on the whole board.
    pub fn mines(&self) -> u32 {
        self.mines
    }

    /// The rules of the game.
    pub fn rules(&self) -> Rules {
        self.rules
    }
}
