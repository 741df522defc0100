//! What a move risked, as far as the position before it could tell.

use std::collections::HashSet;
use std::fmt;

use serde::Serialize;

use crate::solver::{Options, analyze};
use crate::{Cell, Game, Move, Tile};

/// The chance that a step hits a mine, and what else there was to step on.
#[derive(Clone, Copy, Serialize)]
pub struct Risk {
    /// For a chord, that of the riskiest cell that it steps on.
    risk: f64,
    exact: bool,
    /// False only if the move was proved safe.
    pub guess: bool,
    /// Whether it was a guess although some cell was proved safe.
    pub needless: bool,
    /// The safest cell, if that was safer.
    safer: Option<Safer>,
}

#[derive(Clone, Copy, Serialize)]
struct Safer {
    row: u32,
    col: u32,
    risk: f64,
}

/// Chances closer than this differ only by rounding.
const ROUNDING: f64 = 1e-9;

/// Weighs the moves of one game, in order.
#[derive(Default)]
pub struct Assessor {
    /// A cell that is proved safe stays so, which spares most moves an analysis.
    proved_safe: HashSet<Cell>,
}

impl Assessor {
    /// The risk of making `chosen` in `game`, unless it steps on nothing.
    pub fn assess(&mut self, game: &Game, chosen: Move) -> Option<Risk> {
        const SAFE: Risk = Risk {
            risk: 0.0,
            exact: true,
            guess: false,
            needless: false,
            safer: None,
        };
        let is_hidden = |&cell: &Cell| game.position().tile(cell) == Some(Tile::Hidden);
        let targets: Vec<_> = match chosen {
            Move::Step(cell) => vec![cell],
            Move::Chord(centre) => game.size().neighbours(centre).filter(is_hidden).collect(),
            Move::Flag(_) | Move::Unflag(_) => return None,
        };
        let mines_are_yet_to_be_laid = game.layout().is_err();
        if mines_are_yet_to_be_laid || self.all_safe(&targets) {
            return Some(SAFE);
        }
        let options = Options::default().best_step(false);
        let analysis = analyze(game.position(), Some(game.mines()), &options).ok()?;
        self.proved_safe.extend(analysis.safe());
        if self.all_safe(&targets) {
            return Some(SAFE);
        }
        let risk = targets
            .iter()
            .filter_map(|&cell| analysis.probability(cell))
            .fold(0.0, f64::max);
        let chances = game
            .size()
            .cells()
            .filter_map(|cell| Some((cell, analysis.probability(cell)?)));
        let safest = match analysis.safe().first() {
            Some(&cell) => Some((cell, 0.0)),
            None => chances
                .filter(|&(_, chance)| chance < risk - ROUNDING)
                .min_by(|(_, one), (_, other)| one.total_cmp(other)),
        };
        Some(Risk {
            risk,
            exact: analysis.is_exact(),
            guess: true,
            needless: !analysis.safe().is_empty(),
            safer: safest.map(|(cell, risk)| Safer {
                row: cell.row(),
                col: cell.col(),
                risk,
            }),
        })
    }

    fn all_safe(&self, cells: &[Cell]) -> bool {
        cells.iter().all(|cell| self.proved_safe.contains(cell))
    }
}

impl fmt::Display for Risk {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !self.guess {
            return f.write_str("risk 0%");
        }
        let about = if self.exact { "" } else { "about " };
        write!(f, "risk {about}{:.2}%, ", self.risk * 100.0)?;
        match self.safer {
            Some(Safer { row, col, .. }) if self.needless => {
                write!(f, "a needless guess: {row} {col} was safe")
            }
            Some(Safer { row, col, risk }) => {
                write!(f, "a guess; {row} {col} had {about}{:.2}%", risk * 100.0)
            }
            None => write!(f, "a guess"),
        }
    }
}
