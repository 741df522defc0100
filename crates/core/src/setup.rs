//! A position with all else that is known of its game.

use crate::formats::{PositionFormat, WriteError, write_position};
use crate::solver::{Analysis, Impossible, Options, View, analyze_setup};
use crate::{Cell, Position, Rules};

/// A position to analyse or to edit. Unlike a [`View`], it owns the position and may lack the total.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Setup {
    /// What the board shows.
    pub position: Position,
    /// The mines on the whole board, flagged ones included.
    pub mines: Option<u32>,
    /// What they promise of a first step, and of a guess.
    pub rules: Rules,
    /// The cells that the player has been told are mines.
    pub known_mines: Vec<Cell>,
}

impl Setup {
    /// One whose first step nothing protects.
    pub fn new(position: Position, mines: Option<u32>) -> Self {
        Self {
            position,
            mines,
            rules: Rules::Kata,
            known_mines: Vec::new(),
        }
    }

    /// What a player needs, if the total is known.
    pub fn view(&self) -> Option<View<'_>> {
        Some(View::new(&self.position, self.mines?, self.rules).with_known_mines(&self.known_mines))
    }

    /// Its analysis, under its own rules in place of those of `options`.
    pub fn analyze(&self, options: Options) -> Result<Analysis, Impossible> {
        analyze_setup(
            &self.position,
            self.mines,
            &self.known_mines,
            &options.rules(self.rules),
        )
    }

    /// The position and the total on one line, without its end.
    pub fn to_text(&self, format: PositionFormat) -> Result<String, WriteError> {
        let mut line = Vec::new();
        write_position(&mut line, &self.position, self.mines, format)?;
        Ok(String::from_utf8_lossy(line.trim_ascii_end()).into_owned())
    }
}

impl From<View<'_>> for Setup {
    fn from(view: View) -> Self {
        Self {
            position: view.position().clone(),
            mines: Some(view.mines()),
            rules: view.rules(),
            known_mines: view.known_mines().to_vec(),
        }
    }
}
