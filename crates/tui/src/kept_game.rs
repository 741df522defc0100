//! A person's game, and where it is kept.

use std::ops::{Deref, DerefMut};
use std::path::PathBuf;

use anyhow::Context;
use demine_core::play::TimedGame;
use demine_core::solver::View;
use demine_core::{Game, Move, Seed, Settings};

/// A game with its clock, and with what the store knows of it.
#[derive(Clone)]
pub struct KeptGame {
    timed: TimedGame,
    /// Where it was kept last.
    pub(crate) file: Option<PathBuf>,
    /// The moves with which it last ended.
    pub(crate) ending: Vec<Move>,
}

impl KeptGame {
    /// A game on a board that nobody has seen.
    pub fn random(settings: Settings) -> anyhow::Result<Self> {
        Ok(TimedGame::unseen(settings, random_seed()?).into())
    }

    /// A game from a position, on mines that are drawn for it.
    pub(crate) fn from_position(view: View) -> anyhow::Result<Self> {
        Ok(Self::known(Game::from_position(view, random_seed()?)?))
    }

    /// A game on a board that the player may have seen before.
    pub fn known(game: Game) -> Self {
        TimedGame::known(game).into()
    }
}

impl From<TimedGame> for KeptGame {
    fn from(timed: TimedGame) -> Self {
        Self {
            timed,
            file: None,
            ending: Vec::new(),
        }
    }
}

impl Deref for KeptGame {
    type Target = TimedGame;

    fn deref(&self) -> &TimedGame {
        &self.timed
    }
}

impl DerefMut for KeptGame {
    fn deref_mut(&mut self) -> &mut TimedGame {
        &mut self.timed
    }
}

fn random_seed() -> anyhow::Result<Seed> {
    getrandom::u64()
        .map(Seed::new)
        .context("the system gave no random number")
}
