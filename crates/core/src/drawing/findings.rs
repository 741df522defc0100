//! What the grid and the heat map both say of a position, and of each cell.

use crate::solver::Analysis;
use crate::text::{count, percent};
use crate::{Cell, Position, Sides, Tile};

/// A position and its analysis, in the terms in which people are shown them.
#[derive(Clone, Copy)]
pub struct Findings<'a> {
    /// What was analysed.
    pub position: &'a Position,
    /// What was found.
    pub analysis: &'a Analysis,
}

/// What is known of one cell.
#[derive(Clone, Copy, PartialEq)]
pub enum CellFinding {
    /// It shows this number.
    Open(u8),
    /// Proved safe.
    Safe,
    /// Safe, and flagged.
    WrongFlag,
    /// Proved a mine.
    Mine,
    /// A mine, and flagged.
    RightFlag,
    /// A mine with this chance.
    Risky(f64),
    /// The clues do not decide it, and there is no mine total or density to give it a chance.
    Undecided,
}

impl Findings<'_> {
    /// What is known of `cell`.
    pub fn about(self, cell: Cell) -> CellFinding {
        let is_among = |cells: &[Cell]| cells.binary_search(&cell).is_ok();
        let (is_safe, is_mine) = (
            is_among(self.analysis.safe()),
            is_among(self.analysis.certain_mines()),
        );
        match self.position.tile(cell) {
            Some(Tile::Open(number)) => CellFinding::Open(number),
            Some(Tile::Flag) if is_safe => CellFinding::WrongFlag,
            Some(Tile::Flag) if is_mine => CellFinding::RightFlag,
            _ if is_safe => CellFinding::Safe,
            _ if is_mine => CellFinding::Mine,
            _ => self
                .analysis
                .probability(cell)
                .map_or(CellFinding::Undecided, CellFinding::Risky),
        }
    }

    /// Whether the best step is on `cell`.
    pub fn is_best(self, cell: Cell) -> bool {
        self.analysis.best().is_some_and(|best| best.cell == cell)
    }

    /// The size, the mines, and how many layouts fit.
    pub fn summary(self) -> String {
        let size = self.position.size();
        let Some(mines) = self.analysis.mines() else {
            let cut = match self.position.cut() {
                Sides::NONE => String::new(),
                Sides::ALL => ", cut on all sides".to_owned(),
                sides => format!(
                    ", cut at the {}",
                    Vec::from_iter(sides.names()).join(" and ")
                ),
            };
            let estimated = if self.analysis.is_exact() {
                ""
            } else {
                ", estimated chances"
            };
            return match self.analysis.density() {
                Some(density) => format!(
                    "{size}{cut}, taking {} of cells for mines{estimated}",
                    percent(density.get(), 1)
                ),
                None => format!("{size}{cut}, mine total unknown"),
            };
        };
        let mines = count(mines, "mine");
        match self
            .analysis
            .layouts_log10()
            .filter(|_| self.analysis.is_exact())
        {
            Some(log) if log < 0.1 => format!("{size}, {mines}, 1 layout"),
            Some(log) if log < 9.0 => format!("{size}, {mines}, {:.0} layouts", 10f64.powf(log)),
            Some(log) => format!("{size}, {mines}, 10^{log:.1} layouts"),
            None => format!("{size}, {mines}, estimated chances"),
        }
    }

    /// The best step with its figures, if there is one.
    pub fn advice(self) -> Option<String> {
        let best = self.analysis.best()?;
        let step = self.step(best.cell, best.safety);
        Some(match (best.win_chance, self.analysis.win_estimate()) {
            (Some(chance), _) => format!("{step}, wins {} with perfect play", percent(chance, 1)),
            (None, Some(chance)) => format!("{step}, wins {}", estimated(chance)),
            (None, None) => step,
        })
    }

    /// The chance of winning, and that in words, which say if it is an estimate.
    pub fn chance_of_winning(self) -> Option<(f64, String)> {
        let (chance, best) = (self.analysis.win_estimate()?, self.analysis.best());
        let about = if best.is_none_or(|best| best.win_chance.is_some()) {
            ""
        } else {
            "about "
        };
        Some((
            chance,
            format!("Chance of winning: {about}{}", percent(chance, 1)),
        ))
    }

    /// Each of the candidates with its figures.
    pub fn candidates(self) -> impl Iterator<Item = String> {
        self.analysis.candidates().iter().map(move |candidate| {
            let wins = match self.analysis.are_candidates_exact() {
                true => percent(candidate.win_estimate, 1),
                false => estimated(candidate.win_estimate),
            };
            format!(
                "{}, wins {wins}",
                self.step(candidate.cell, candidate.safety)
            )
        })
    }

    fn step(self, cell: Cell, safety: f64) -> String {
        if safety == 1.0 && matches!(self.about(cell), CellFinding::Risky(_)) {
            return format!("step {cell}, safe by the rules");
        }
        let safety = if self.analysis.is_exact() {
            percent(safety, 1)
        } else {
            estimated(safety)
        };
        format!("step {cell}, {safety} safe")
    }
}

/// A chance that is an estimate, unless it is the certainty that only a proof gives.
fn estimated(chance: f64) -> String {
    let about = if chance == 1.0 { "" } else { "about " };
    format!("{about}{}", percent(chance, 1))
}
