//! An analysis put together again, for an interface that has stored what one said.

use super::analysis::{Analysis, CellChances};
use super::conclusion::{Best, Candidate, Conclusion};
use super::density::Density;
use crate::solver::estimate::Precision;
use crate::{Cell, Size};

/// What the methods of an [`Analysis`] gave.
#[derive(Clone, Debug)]
#[expect(missing_docs, reason = "each is named after its method")]
pub struct AnalysisParts {
    pub size: Size,
    pub mines: Option<u32>,
    pub density: Option<Density>,
    pub is_exact: bool,
    pub layouts_log10: Option<f64>,
    pub probabilities: Vec<f64>,
    pub safe: Vec<Cell>,
    pub certain_mines: Vec<Cell>,
    pub wrong_flags: Vec<Cell>,
    /// The cell, its safety and its `win_chance`.
    pub best: Option<(Cell, f64, Option<f64>)>,
    pub win_estimate: Option<f64>,
    /// Each cell, its safety and its `win_estimate`.
    pub candidates: Vec<(Cell, f64, f64)>,
    pub are_candidates_exact: bool,
}

impl AnalysisParts {
    /// The analysis, unless the chances or the steps do not fit its board.
    pub fn assemble(self) -> Option<Analysis> {
        let best = self.best.map(|(cell, safety, win_chance)| Best {
            cell,
            safety,
            win_chance,
        });
        let candidate = |(cell, safety, win_estimate)| Candidate {
            cell,
            safety,
            win_estimate,
        };
        let candidates: Vec<_> = self.candidates.into_iter().map(candidate).collect();
        let mut steps = (candidates.iter().map(|step| step.cell)).chain(best.map(|step| step.cell));
        let cells_with_chances =
            usize::from(self.mines.is_some() || self.density.is_some()) * self.size.area() as usize;
        let fits = self.probabilities.len() == cells_with_chances
            && steps.all(|cell| self.size.contains(cell));
        fits.then_some(Analysis {
            size: self.size,
            mines: self.mines,
            density: self.density,
            precision: match self.is_exact {
                true => Precision::Exact,
                false => Precision::Estimated,
            },
            layouts_log10: self.layouts_log10,
            chances: CellChances(self.probabilities),
            safe: self.safe,
            certain_mines: self.certain_mines,
            wrong_flags: self.wrong_flags,
            lists_candidates: !candidates.is_empty(),
            conclusion: Conclusion {
                best,
                win_estimate: self.win_estimate,
                candidates,
                are_candidates_exact: self.are_candidates_exact,
            },
        })
    }
}
