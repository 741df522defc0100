//! Replies as JSON: one object a line.

use std::io::{self, Write};

use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};

use super::command::HELP;
use super::reply::{Body, Reply};
use super::review_json::ReviewJson;
use super::{Picture, Refusal};
use crate::solver::{Analysis, Candidate, Deduction};
use crate::{Cell, Hint};

pub(super) fn write_line(out: &mut impl Write, object: &impl Serialize) -> io::Result<()> {
    serde_json::to_writer(&mut *out, object)?;
    out.write_all(b"\n")
}

impl Serialize for Reply<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let board = || Picture::of_game(self.game, self.notation);
        let mut object = serializer.serialize_map(None)?;
        object.serialize_entry("ok", &true)?;
        object.serialize_entry("status", self.game.status().name())?;
        match &self.body {
            Body::Nothing => {}
            Body::Board => object.serialize_entry("board", &board())?,
            Body::Changes(cells) => {
                let change = |&cell: &Cell| ChangedCell {
                    row: cell.row(),
                    col: cell.col(),
                    char: self.symbol(cell),
                };
                object.serialize_entry("changes", &cells.iter().map(change).collect::<Vec<_>>())?;
            }
            Body::Solution(layout) => {
                object.serialize_entry("solution", &Picture::of_solution(layout))?
            }
            Body::Status => {
                for (key, figure) in self.figures() {
                    object.serialize_entry(key, &figure)?;
                }
                object.serialize_entry("rules", self.game.rules().name())?;
                if let Some(seed) = self.game.seed() {
                    object.serialize_entry("seed", &seed.to_string())?;
                }
            }
            Body::Hint(hint) => {
                let proof = hint.reason().proof().iter().map(DeductionJson::from);
                object.serialize_entry("moves", &[hint.to_string()])?;
                object.serialize_entry("proof", &proof.collect::<Vec<_>>())?;
            }
            Body::Played(hints) => {
                object.serialize_entry(
                    "moves",
                    &hints.iter().map(Hint::to_string).collect::<Vec<_>>(),
                )?;
                object.serialize_entry("board", &board())?;
            }
            Body::Analysis(analysis) => {
                object.serialize_entry("analysis", &AnalysisJson::from(analysis))?
            }
            Body::Review(review) => object.serialize_entry("review", &ReviewJson::from(review))?,
            Body::Help => object.serialize_entry("help", HELP)?,
        }
        object.end()
    }
}

impl Serialize for Refusal {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut object = serializer.serialize_map(None)?;
        object.serialize_entry("ok", &false)?;
        object.serialize_entry("error", self.code.name())?;
        object.serialize_entry("message", &self.message)?;
        object.end()
    }
}

impl Serialize for Picture<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.rows().map(String::from_utf8_lossy))
    }
}

#[derive(Serialize)]
struct ChangedCell {
    row: u32,
    col: u32,
    char: char,
}

fn pairs(cells: &[Cell]) -> Vec<[u32; 2]> {
    cells.iter().map(|cell| [cell.row(), cell.col()]).collect()
}

#[derive(Serialize)]
struct DeductionJson {
    clues: Vec<[u32; 2]>,
    total: bool,
    safe: Vec<[u32; 2]>,
    mines: Vec<[u32; 2]>,
}

impl From<&Deduction> for DeductionJson {
    fn from(deduction: &Deduction) -> Self {
        Self {
            clues: pairs(&deduction.clues),
            total: deduction.total,
            safe: pairs(&deduction.safe),
            mines: pairs(&deduction.mines),
        }
    }
}

/// An analysis as `demine analyze --json` prints it, and as the protocol's `analyze` does.
#[derive(Serialize)]
pub struct AnalysisJson {
    rows: u32,
    cols: u32,
    mines: Option<u32>,
    exact: bool,
    layouts_log10: Option<f64>,
    probability: Option<Vec<Vec<Option<f64>>>>,
    safe: Vec<[u32; 2]>,
    certain_mines: Vec<[u32; 2]>,
    wrong_flags: Vec<[u32; 2]>,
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

impl From<&Analysis> for AnalysisJson {
    fn from(analysis: &Analysis) -> Self {
        let (rows, cols) = (analysis.size().rows(), analysis.size().cols());
        let chances = |row| {
            (1..=cols)
                .map(|col| analysis.probability(Cell::new(row, col)))
                .collect()
        };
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
            exact: analysis.is_exact(),
            layouts_log10: analysis.layouts_log10(),
            probability: analysis.mines().map(|_| (1..=rows).map(chances).collect()),
            safe: pairs(analysis.safe()),
            certain_mines: pairs(analysis.certain_mines()),
            wrong_flags: pairs(analysis.wrong_flags()),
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
