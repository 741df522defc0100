//! The position of a request.

use demine_core::formats::position_in_text;
use demine_core::solver::View;
use demine_core::{ErrorKind, Rules, Setup, Sides};

use crate::arguments::{Arguments, cell, malformed};
use crate::exchange::Failure;

impl Arguments<'_> {
    /// The position in the bytes, with all that the values say of it.
    pub fn setup(&self) -> Result<Setup, Failure> {
        let (position, own) = position_in_text(
            self.bytes_as_text()?,
            self.named("cut")?.unwrap_or(Sides::NONE),
        )
        .map_err(malformed)?;
        let left = self.get("minesLeft", "a whole number", |value| {
            value.as_i64()?.try_into().ok()
        })?;
        let known_mines = self.get("knownMines", "a list of cells", |value| {
            value.as_array()?.iter().map(cell).collect()
        })?;
        Ok(Setup {
            mines: left
                .map(|left| position.total_with(left))
                .transpose()?
                .or(self.count("mines")?)
                .or(own),
            rules: self.named("rules")?.unwrap_or(Rules::Kata),
            known_mines: known_mines.unwrap_or_default(),
            position,
        })
    }
}

pub fn view_of(setup: &Setup) -> Result<View<'_>, Failure> {
    setup.view().ok_or_else(|| {
        Failure::new(
            ErrorKind::BadMineCount,
            "that needs a whole board with its mine total",
        )
    })
}
