//! An analysis as `demine analyze --json` prints it, and as the protocol's `analyze` does.

use serde::{Serialize, Serializer};

use crate::Cell;
use crate::solver::{Analysis, Candidate, Density};

impl Serialize for Analysis {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (rows, cols) = (self.size().rows(), self.size().cols());
        let chances = |row| {
            (1..=cols)
                .map(|col| self.probability(Cell::new(row, col)))
                .collect()
        };
        let probability = self
            .probabilities()
            .map(|_| (1..=rows).map(chances).collect());
        AnalysisJson {
            probability,
            safe: self.safe(),
            certain_mines: self.certain_mines(),
            wrong_flags: self.wrong_flags(),
            ..AnalysisJson::without_cells(self)
        }
        .serialize(serializer)
    }
}

/// The keys of an analysis.
#[derive(Serialize)]
pub struct AnalysisJson<'a> {
    rows: u32,
    cols: u32,
    mines: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    density: Option<f64>,
    exact: bool,
    layouts_log10: Option<f64>,
    probability: Option<Vec<Vec<Option<f64>>>>,
    safe: &'a [Cell],
    certain_mines: &'a [Cell],
    wrong_flags: &'a [Cell],
    best: Option<BestJson>,
    win_estimate: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    candidates: Option<Vec<CandidateJson>>,
}

#[derive(Serialize)]
struct CandidateJson {
    row: u32,
    col: u32,
    safety: f64,
    win_estimate: f64,
}

#[derive(Serialize)]
struct BestJson {
    row: u32,
    col: u32,
    safety: f64,
    win_chance: Option<f64>,
}

impl<'a> AnalysisJson<'a> {
    /// With null for `probability`, and no certain cells.
    pub fn without_cells(analysis: &'a Analysis) -> Self {
        let (rows, cols) = (analysis.size().rows(), analysis.size().cols());

        let candidate = |step: &Candidate| CandidateJson {
            row: step.cell.row(),
            col: step.cell.col(),
            safety: step.safety,
            win_estimate: step.win_estimate,
        };
        Self {
            rows,
            cols,
            mines: analysis.mines(),
            density: analysis.density().map(Density::get),
            exact: analysis.is_exact(),
            layouts_log10: analysis.layouts_log10(),
            probability: None,
            safe: &[],
            certain_mines: &[],
            wrong_flags: &[],
            best: analysis.best().map(|best| BestJson {
                row: best.cell.row(),
                col: best.cell.col(),
                safety: best.safety,
                win_chance: best.win_chance,
            }),
            win_estimate: analysis.win_estimate(),
            candidates: analysis
                .lists_candidates
                .then(|| analysis.candidates().iter().map(candidate).collect()),
        }
    }
}
