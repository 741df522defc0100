//! How much work a game is, and how much has gone into it.

use std::time::Duration;

use super::Game;
use super::minefield::{FLAG, HIDDEN};
use crate::Error;

/// A game's statistics.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Stats {
    /// The layout's [3BV](crate::Layout::bbbv).
    pub bbbv: u32,
    /// How much of that is [solved](crate::Layout::solved).
    pub bbbv_solved: u32,
    /// The layout's [openings](crate::Layout::openings).
    pub openings: u32,
    /// [`Game::clicks`].
    pub clicks: u64,
    /// [`Game::undos`].
    pub undos: u64,
}

impl Stats {
    /// The solved 3BV for each click, if there was one. Ranked players call it IOE.
    pub fn efficiency(&self) -> Option<f64> {
        (self.clicks > 0).then(|| f64::from(self.bbbv_solved) / self.clicks as f64)
    }

    /// 3BV/s, for a game that took `time`, if that is not zero.
    pub fn bbbv_per_second(&self, time: Duration) -> Option<f64> {
        (!time.is_zero()).then(|| f64::from(self.bbbv_solved) / time.as_secs_f64())
    }
}

impl Game {
    /// The statistics so far, once the mines are laid.
    ///
    /// ```
    /// use demine::{Cell, Game, Layout, Rules};
    ///
    /// let mut game = Game::load("..x.x".parse::<Layout>()?, Rules::Classic);
    /// game.step(Cell::new(1, 1))?;
    /// let stats = game.stats()?;
    /// assert_eq!((stats.bbbv_solved, stats.bbbv, stats.clicks), (1, 2, 1));
    /// # Ok::<(), demine::Error>(())
    /// ```
    pub fn stats(&self) -> Result<Stats, Error> {
        let layout = self.layout()?;
        let effort = layout.effort();
        let solved = layout.solved(|cell| !matches!(self.field.symbol(cell), HIDDEN | FLAG));
        Ok(Stats {
            bbbv: effort.bbbv,
            bbbv_solved: solved.bbbv,
            openings: effort.openings,
            clicks: self.clicks,
            undos: self.undos,
        })
    }

    /// The moves that the game has accepted, even those that did nothing or were taken back. A start
    /// cell is none, and nor is an undo or a redo.
    pub fn clicks(&self) -> u64 {
        self.clicks
    }

    /// How many times a move has been taken back.
    pub fn undos(&self) -> u64 {
        self.undos
    }
}
