//! What is found out about one step.

use super::verdict::Verdict;
use crate::solver::count::Marginals;
use crate::solver::estimate::Precision;
use crate::solver::grid::Spot;
use crate::solver::judge::{Basis, Evaluation, Share};
use crate::solver::knowledge::Fact;
use crate::{Cell, Rules};

/// A forced guess that costs no more than this chance of winning is as good as the best.
pub const BEST_GUESS_MARGIN: f64 = 0.01;
/// How far the networks may be out on a guess, as a share of the best one's chance of winning.
const NETWORK_ERROR: f64 = 0.02;
/// A risk that need not be run costs something. An estimate puts that at no less than this share of it.
const LEAST_NEEDLESS_COST: f64 = 0.05;
/// Chances closer than this differ only by rounding.
const ROUNDING: f64 = 1e-9;

/// What the position before a step says of it. What the budget did not reach is `None`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Appraisal {
    /// The cell that was stepped on; of a chord's, the riskiest.
    pub cell: Cell,
    /// The chance that the move hit a mine, which is 0 or 1 only if that is proved or the rules make it so.
    pub risk: Option<f64>,
    /// Whether the risk is exact, and not an estimate.
    pub is_risk_exact: bool,
    /// What the step cost in chance of winning, against the best one.
    pub cost: Option<f64>,
    /// Whether the cost is exact, and not an estimate.
    pub is_cost_exact: bool,
    /// What the step was.
    pub verdict: Option<Verdict>,
    /// The nearest cell that was proved safe; or else the best step, if this one was worse.
    pub better: Option<Cell>,
    /// The first of the safest cells and its risk, if that was safer.
    pub safer: Option<(Cell, f64)>,
}

impl Appraisal {
    /// Whether the step was certainly unsafe, although another cell was proved safe. Its risk may still have
    /// been one that had to be run.
    pub fn was_avoidable(&self) -> bool {
        self.is_risk_exact && self.safe_cell().is_some()
    }

    /// The nearest cell that was proved safe, if the step was not.
    pub fn safe_cell(&self) -> Option<Cell> {
        self.better.filter(|_| matches!(self.safer, Some((_, 0.0))))
    }

    /// Whether it was a worse or a needless guess or a known mine, and cost something. A 50/50 that is taken
    /// early is none.
    pub fn is_mistake(&self) -> bool {
        let has_a_cost = self
            .cost
            .map_or(self.verdict == Some(Verdict::KnownMine), |cost| cost > 0.0);
        has_a_cost && self.verdict.is_some_and(Verdict::is_mistake)
    }

    pub(super) fn unknown(cell: Cell) -> Self {
        Self {
            cell,
            risk: None,
            is_risk_exact: false,
            cost: None,
            is_cost_exact: false,
            verdict: None,
            better: None,
            safer: None,
        }
    }

    pub(super) fn safe(cell: Cell) -> Self {
        Self {
            risk: Some(0.0),
            is_risk_exact: true,
            cost: Some(0.0),
            is_cost_exact: true,
            verdict: Some(Verdict::Safe),
            ..Self::unknown(cell)
        }
    }

    /// All that the chances alone say of a move with this `risk`, whose riskiest cell is `spot`.
    pub(super) fn by_risk(
        spot: Spot,
        risk: f64,
        marginals: Marginals,
        precision: Precision,
    ) -> Self {
        let (known, grid) = (marginals.known(), marginals.known().grid());
        let cell = grid.cell(spot);
        let safe = known.cells(Fact::Safe).next().map(|safe| grid.cell(safe));
        let nearest = known
            .cells(Fact::Safe)
            .min_by_key(|&safe| grid.squared_distance(safe, spot));
        let unknown = known
            .cells(Fact::Unknown)
            .map(|spot| (grid.cell(spot), marginals.chance(spot)));
        let safest = safe
            .map(|safe| (safe, 0.0))
            .or_else(|| unknown.min_by(|one, other| one.1.total_cmp(&other.1)));
        let verdict = match precision {
            _ if risk == 1.0 => Some(Verdict::KnownMine),
            Precision::Exact if safe.is_some() => Some(Verdict::NeedlessGuess),
            _ => None,
        };
        Self {
            risk: Some(risk),
            is_risk_exact: precision == Precision::Exact || risk == 1.0,
            verdict,
            better: nearest.map(|safe| grid.cell(safe)),
            safer: safest.filter(|&(_, least)| least == 0.0 || least < risk - ROUNDING),
            ..Self::unknown(cell)
        }
    }

    /// The same for a step that is not forced, under `rules` by which logic wins for sure: its risk is its cost.
    pub(super) fn without_luck(self, rules: Rules) -> Self {
        if self.verdict.is_none() {
            return self;
        }
        let risk = if rules == Rules::Strict {
            Some(1.0)
        } else {
            self.risk
        };
        Self {
            risk,
            cost: risk,
            is_cost_exact: true,
            ..self
        }
    }

    /// The same with its cost and its verdict, if the `evaluation` has reached the move.
    pub(super) fn with_cost(self, evaluation: &Evaluation, marginals: Marginals) -> Option<Self> {
        let (risk, win, grid) = (
            self.risk?,
            evaluation.win_estimate,
            marginals.known().grid(),
        );
        let (lost, basis) = share_lost(risk, evaluation.shares.first(), marginals)?;
        let is_estimate = basis == Basis::Estimate;
        let is_needless = self.verdict == Some(Verdict::NeedlessGuess);
        let least = if is_estimate && is_needless {
            LEAST_NEEDLESS_COST * risk
        } else {
            0.0
        };
        // A step that comes off leaves the player no worse off, so it cannot cost more than its risk.
        let cost = (win * lost.max(least)).min(risk);
        let doubt = if is_estimate {
            win * NETWORK_ERROR
        } else {
            0.0
        };
        let is_worse = cost - doubt > BEST_GUESS_MARGIN + ROUNDING;
        Some(Self {
            cost: Some(cost),
            is_cost_exact: basis == Basis::Search
                && (evaluation.best.win_chance.is_some() || lost == 0.0),
            verdict: self.verdict.or(Some(if is_worse {
                Verdict::WorseGuess
            } else {
                Verdict::BestGuess
            })),
            better: self
                .better
                .or(is_worse.then(|| grid.cell(evaluation.best.spot))),
            ..self
        })
    }
}

/// What a move with this `risk` gives away, as a share of the best step's chance of winning.
fn share_lost(risk: f64, rated: Option<&Share>, marginals: Marginals) -> Option<(f64, Basis)> {
    if risk == 1.0 {
        return Some((1.0, Basis::Search));
    }
    let &Share {
        spot,
        of_best,
        basis,
    } = rated?;
    // Only a search rates a whole chord. Else its riskiest cell was rated, and the others must be survived too.
    let others = (1.0 - risk) / marginals.safety(spot);
    Some(match basis != Basis::Search && others < 1.0 - ROUNDING {
        true => (1.0 - of_best * others, Basis::Estimate),
        false => (1.0 - of_best, basis),
    })
}
