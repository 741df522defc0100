//! A game as one word. `docs/formats.md` defines the format, which is stored data.

mod bytes;
mod read;
mod word;
mod write;

use super::Game;
use crate::Error;

impl Game {
    /// The whole game as one word of ASCII: its settings, seed, layout, board, history and counts.
    ///
    /// Every later release restores it. It does not hide the layout from whoever reads it.
    ///
    /// ```
    /// use demine::{Cell, Game, Preset, Rules, Seed};
    ///
    /// let mut game = Game::new(Preset::Beginner.settings(Rules::Modern)?, Seed::new(7));
    /// game.step(Cell::new(5, 5))?;
    /// let mut again = Game::restore(&game.save())?;
    /// assert_eq!(again.position(), game.position());
    /// again.undo()?;
    /// assert_eq!(again.open_cells(), 0);
    /// # Ok::<(), demine::Error>(())
    /// ```
    pub fn save(&self) -> String {
        word::seal(write::contents(self))
    }

    /// The game that [`Game::save`] wrote. White space around the word is ignored, and any other
    /// change to it is refused.
    pub fn restore(saved: &str) -> Result<Self, Error> {
        Ok(read::game(&word::unseal(saved)?)?)
    }
}
