//! What is to be shown, apart from how it looks and where it goes.

use std::time::Duration;

use demine_core::drawing::CellFinding;
pub use demine_core::play::{Remark, sentence};
use demine_core::{Cell, Face, Status};

use super::keys::Intent;

pub struct Scene<'a> {
    pub title: String,
    /// It takes the place of the board.
    pub menu: Option<Menu>,
    /// The mines less the flags, if the total is known.
    pub mines_left: Option<i64>,
    /// For the face.
    pub status: Status,
    pub time: Option<Duration>,
    pub square: Box<dyn Fn(Cell) -> Square + 'a>,
    pub gauge: Option<Gauge>,
    pub remarks: Vec<Remark>,
    /// What the key bar offers, the most needed first.
    pub offers: &'static [Intent],
}

/// Lines to choose one of.
pub struct Menu {
    pub title: &'static str,
    /// The columns' titles, and then those lines.
    pub table: String,
    pub selected: usize,
}

/// What one cell shows.
#[derive(Clone, Copy)]
pub struct Square {
    pub face: Face,
    /// Whether it has a question mark.
    pub is_marked: bool,
    pub heat: Option<Heat>,
    pub spotlight: Option<Spotlight>,
}

/// What the heat map says of a closed cell.
#[derive(Clone, Copy)]
pub enum Heat {
    Found(CellFinding),
    /// The chance of a mine, which all cells that touch no clue share.
    Floating(f64),
}

/// Why a cell is pointed out.
#[derive(Clone, Copy, PartialEq)]
pub enum Spotlight {
    /// A proof uses it.
    Clue,
    Safe,
    Mine,
    /// It is the best step.
    Best,
    /// The next move of a replay is on it.
    Next,
    /// That move is a mistake, or the number cannot be.
    Wrong,
}

/// A bar under the board.
pub struct Gauge {
    pub label: String,
    /// From 0 to 1.
    pub share: f64,
}

impl From<Face> for Square {
    fn from(face: Face) -> Self {
        Self {
            face,
            is_marked: false,
            heat: None,
            spotlight: None,
        }
    }
}

pub fn failure(error: impl Into<anyhow::Error>) -> Remark {
    Remark::Bad(sentence(format!("{:#}", error.into())))
}
