//! What a move risked, as far as the position before it could tell.

use std::collections::HashSet;
use std::fmt;

use serde::Serialize;

use crate::solver::{Analysis, Budget, Prover, SharedBudget};
use crate::text::percent;
use crate::{Cell, Game, Move, Tile};

/// The chance that a step hits a mine, and what else there was to step on.
#[derive(Clone, Copy, Serialize)]
pub struct Risk {
    /// For a chord, that of the riskiest cell that it steps on. `None` once the budget is spent.
    risk: Option<f64>,
    exact: bool,
    /// False only if the move was proved safe.
    guess: bool,
    /// Whether it was certainly a guess, although some cell was proved safe.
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

/// What is known of a step.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Standing {
    Safe,
    Guess,
    /// A full count might have proved it safe.
    Estimated,
    Unknown,
}

/// Chances closer than this differ only by rounding.
const ROUNDING: f64 = 1e-9;

impl Risk {
    const SAFE: Self = Self {
        risk: Some(0.0),
        exact: true,
        guess: false,
        needless: false,
        safer: None,
    };

    const UNKNOWN: Self = Self {
        risk: None,
        exact: false,
        guess: true,
        ..Self::SAFE
    };

    /// The risk of stepping on `targets`, not all of which `analysis` proves safe.
    fn of_unproved(targets: &[Cell], analysis: &Analysis) -> Self {
        let risk = targets
            .iter()
            .filter_map(|&cell| analysis.probability(cell))
            .fold(0.0, f64::max);
        let cells = analysis.size().cells();
        let chances = cells.filter_map(|cell| Some((cell, analysis.probability(cell)?)));
        let safest = match analysis.safe().first() {
            Some(&cell) => Some((cell, 0.0)),
            None => chances
                .filter(|&(_, chance)| chance < risk - ROUNDING)
                .min_by(|(_, one), (_, other)| one.total_cmp(other)),
        };
        let mut found = Self {
            risk: Some(risk),
            exact: analysis.is_exact(),
            guess: true,
            needless: false,
            safer: safest.map(|(cell, risk)| Safer {
                row: cell.row(),
                col: cell.col(),
                risk,
            }),
        };
        found.needless = found.standing() == Standing::Guess && !analysis.safe().is_empty();
        found
    }

    pub fn standing(self) -> Standing {
        match self.risk {
            None => Standing::Unknown,
            Some(_) if !self.guess => Standing::Safe,
            Some(risk) if self.exact || risk == 1.0 => Standing::Guess,
            Some(_) => Standing::Estimated,
        }
    }

    /// `chance` in percent, marked if it is an estimate.
    fn written(self, chance: f64) -> String {
        let about = if self.exact || chance == 1.0 {
            ""
        } else {
            "about "
        };
        format!("{about}{}", percent(chance, 2))
    }
}

impl fmt::Display for Risk {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(risk) = self.risk else {
            return f.write_str("risk unknown");
        };
        write!(f, "risk {}", self.written(risk))?;
        f.write_str(match self.standing() {
            Standing::Guess if self.needless => ", a needless guess",
            Standing::Guess => ", a guess",
            Standing::Estimated => ", perhaps a guess",
            Standing::Safe | Standing::Unknown => "",
        })?;
        let separator = if self.needless { ':' } else { ';' };
        match self.safer {
            Some(Safer {
                row,
                col,
                risk: 0.0,
            }) => write!(f, "{separator} {row} {col} was safe"),
            Some(Safer { row, col, risk }) => write!(f, "; {row} {col} had {}", self.written(risk)),
            None => Ok(()),
        }
    }
}

/// Weighs every move of one game, in order and within one budget.
pub struct Assessor {
    budget: SharedBudget,
    /// It follows the game, and proves most steps safe at no cost to the budget.
    prover: Prover,
    /// A cell that an analysis has proved safe stays so.
    proved_safe: HashSet<Cell>,
}

impl Assessor {
    /// An assessor of `game` from its present position on.
    pub fn new(game: &Game, budget: Budget) -> Self {
        let mut assessor = Self {
            budget: SharedBudget::new(budget),
            prover: Prover::new(game.size(), game.mines()),
            proved_safe: HashSet::new(),
        };
        assessor.look_at(game, game.size().cells());
        assessor
    }

    /// The risk of making `chosen` in `game`, unless it steps on nothing.
    pub fn assess(&mut self, game: &Game, chosen: Move) -> Option<Risk> {
        self.look_at(game, game.changes());
        let targets = game.cells_stepped_on(chosen);
        if targets.is_empty() {
            return None;
        }
        let mines_are_yet_to_be_laid = game.layout().is_err();
        if mines_are_yet_to_be_laid || self.all_safe(game, &targets) {
            return Some(Risk::SAFE);
        }
        let analysis = self.budget.analyze(game.position(), game.mines());
        let Some(analysis) = analysis.expect("a game's own layout fits its position") else {
            return Some(Risk::UNKNOWN);
        };
        self.proved_safe.extend(analysis.safe());
        Some(match self.all_safe(game, &targets) {
            true => Risk::SAFE,
            false => Risk::of_unproved(&targets, &analysis),
        })
    }

    /// Tells the prover the numbers among `cells`.
    fn look_at(&mut self, game: &Game, cells: impl Iterator<Item = Cell>) {
        for cell in cells {
            let index = game.size().index(cell);
            if let Some(Tile::Open(number)) = game.position().tile(cell)
                && !self.prover.is_open(index)
            {
                self.prover.open(index, number);
            }
        }
    }

    fn all_safe(&mut self, game: &Game, cells: &[Cell]) -> bool {
        cells.iter().all(|&cell| {
            self.prover.is_plainly_safe(game.size().index(cell)) || self.proved_safe.contains(&cell)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_proof_is_written_as_0_or_100_percent() {
        let written = |risk, exact| {
            let safer = Some(Safer {
                row: 1,
                col: 2,
                risk: 1e-9,
            });
            Risk {
                risk: Some(risk),
                exact,
                safer,
                ..Risk::UNKNOWN
            }
            .to_string()
        };
        assert_eq!(
            written(1.0 - 1e-9, true),
            "risk 99.99%, a guess; 1 2 had 0.01%"
        );
        assert_eq!(
            written(1e-6, false),
            "risk about 0.01%, perhaps a guess; 1 2 had about 0.01%"
        );
        assert_eq!(
            written(1.0, false),
            "risk 100%, a guess; 1 2 had about 0.01%"
        );
    }
}
