//! A position with all else that is known of its game.

use crate::formats::{PositionFormat, WriteError, write_position};
use crate::solver::{Analysis, Impossible, Options, View, analyze};
use crate::{Position, Rules};

/// A position to analyse or to edit. Unlike a [`View`], it owns the position and may lack the total.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Setup {
    /// What the board shows.
    pub position: Position,
    /// The mines on the whole board, flagged ones included.
    pub mines: Option<u32>,
    /// They matter only while nothing is open.
    pub rules: Rules,
}

impl Setup {
    /// One whose first step nothing protects.
    pub fn new(position: Position, mines: Option<u32>) -> Self {
        Self {
            position,
            mines,
            rules: Rules::Kata,
        }
    }

    /// What a player needs, if the total is known.
    pub fn view(&self) -> Option<View<'_>> {
        Some(View::new(&self.position, self.mines?, self.rules))
    }

    /// Its analysis, under its own rules in place of those of `options`.
    pub fn analyze(&self, options: Options) -> Result<Analysis, Impossible> {
        analyze(&self.position, self.mines, &options.rules(self.rules))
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
        }
    }
}
