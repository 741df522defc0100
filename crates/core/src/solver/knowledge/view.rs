//! What a player is shown.

use super::{Cause, Fact, Impossible, Knowledge};
use crate::{Cell, Position, Rules};

/// All that a player may know of a game. There is no way from here to the layout.
#[derive(Clone, Copy, Debug)]
pub struct View<'a> {
    position: &'a Position,
    mines: u32,
    rules: Rules,
    known_mines: &'a [Cell],
}

impl<'a> View<'a> {
    /// The view of `position` on a board with `mines` in all. The rules say how a first step is protected.
    pub fn new(position: &'a Position, mines: u32, rules: Rules) -> Self {
        Self {
            position,
            mines,
            rules,
            known_mines: &[],
        }
    }

    /// The same for a player who knows that these cells are mines, as after a lost life. Proofs take them
    /// as facts, and no step is on one.
    #[must_use]
    pub fn with_known_mines(self, known_mines: &'a [Cell]) -> Self {
        Self {
            known_mines,
            ..self
        }
    }

    /// Those mines.
    pub fn known_mines(&self) -> &'a [Cell] {
        self.known_mines
    }

    /// Refuses a position that is only a part of its board.
    pub(crate) fn check_whole(&self) -> Result<(), Impossible> {
        self.position
            .cut()
            .is_empty()
            .then_some(())
            .ok_or(Impossible::TotalOfAPart)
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

impl Knowledge {
    /// Knows the open cells and the known mines of `view`.
    pub fn of_view(view: View) -> Result<Self, Impossible> {
        let mut known = Self::of(view.position());
        known.learn_mines(view.known_mines())?;
        Ok(known)
    }

    /// Takes these cells for mines.
    pub fn learn_mines(&mut self, mines: &[Cell]) -> Result<(), Impossible> {
        for &cell in mines {
            let spot = self
                .grid()
                .size()
                .contains(cell)
                .then(|| self.grid().spot(cell));
            match spot.map(|spot| (spot, self.fact(spot))) {
                Some((spot, Fact::Unknown)) => self.settle(spot, Fact::Mine, Cause::Seen),
                Some((_, Fact::Mine)) => {}
                _ => return Err(Impossible::KnownMine(cell)),
            }
        }
        Ok(())
    }
}
