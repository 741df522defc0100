//! What an analysis concludes from its chances: the best step, the chance of winning, and the runners-up.

use std::collections::BTreeSet;

use super::options::Options;
use crate::Cell;
use crate::solver::budget::Meter;
use crate::solver::count::{Marginals, Reduced};
use crate::solver::estimate::{Estimate, Precision};
use crate::solver::guess::{Guess, Strategy, Turn};
use crate::solver::judge::{
    Basis, Evaluation, Judge, Question, Rater, Share, doubted, promises_a_win,
};
use crate::solver::knowledge::Fact;

/// The step to take next.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Best {
    /// Where to step.
    pub cell: Cell,
    /// The chance that the step is safe, which is 1 only where that is proved or the rules make it so.
    pub safety: f64,
    /// The chance of winning with perfect play from here, if that was searched to the end. That takes few
    /// enough [layouts](Options::endgame_layouts) and enough [budget](Options::budget).
    pub win_chance: Option<f64>,
}

/// One of the best steps.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Candidate {
    /// Where to step.
    pub cell: Cell,
    /// The chance that the step is safe, which is 1 only where that is proved or the rules make it so.
    pub safety: f64,
    /// The chance of winning with this step, its own risk included. It is never above that of the best.
    pub win_estimate: f64,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Conclusion {
    pub best: Option<Best>,
    pub win_estimate: Option<f64>,
    pub candidates: Vec<Candidate>,
    pub are_candidates_exact: bool,
}

impl Conclusion {
    pub fn of_counted(
        position: &mut Reduced,
        options: &Options,
        judge: &mut Judge,
        meter: &mut Meter,
    ) -> Self {
        let known = position.known();
        if !known.has_safe_cell() && known.unknown_cells() == 0 {
            return Self::finished();
        }
        let networks = judge.rater.networks().clone();
        let turn = Turn {
            rules: options.rules,
            strategy: &Strategy::of(options.level),
            networks: &networks,
            deadline: meter.deadline(),
        };
        let guesses = options.candidates.saturating_sub(known.safe_count()) as usize;
        // Without a safe cell the best step is a candidate in any case.
        let is_only_the_best = guesses == 1 && !known.has_safe_cell();
        let question = Question::Leaders(if is_only_the_best { 0 } else { guesses });
        let found = judge.evaluate(position, question, options.endgame_layouts, &turn, meter);
        Self::of(&found, position.marginals(), options)
    }

    /// That of a position on a board with `mines` in all.
    pub fn of_estimate(
        estimate: &Estimate,
        mines: u32,
        options: &Options,
        rater: &mut Rater,
    ) -> Self {
        let marginals = estimate.marginals();
        let safe = Guess::safe(marginals.known());
        if safe.is_none() && marginals.known().unknown_cells() == 0 {
            return Self::finished();
        }
        let best = safe.unwrap_or_else(|| Guess::by_estimate(estimate, options.rules));
        let found = match promises_a_win(options.rules, best) {
            true => Evaluation::of_a_sure_win(best, Question::Leaders(0), marginals),
            false => {
                let win_estimate = rater
                    .rough_win_estimate(estimate, mines, options.rules)
                    .min(best.safety);
                Evaluation {
                    best,
                    win_estimate,
                    shares: Vec::new(),
                }
            }
        };
        Self::of(&found, marginals, options)
    }

    /// That under rules which forgive forced guesses, where logic wins for sure. The candidates are the steps that
    /// keep it so: the safe cells, or if there are none, any that may be safe.
    pub fn without_luck(marginals: Marginals, precision: Precision, options: &Options) -> Self {
        let (known, is_exact) = (marginals.known(), precision == Precision::Exact);
        let steps = match known.has_safe_cell() {
            true => Vec::from_iter(known.cells(Fact::Safe)),
            false if known.unknown_cells() == 0 => return Self::finished(),
            false => {
                let (first, mut steps) = (
                    Guess::unsearched(marginals, options.rules).spot,
                    marginals.by_safety(),
                );
                steps.sort_by_key(|&spot| spot != first);
                steps
            }
        };
        let win_estimate = if is_exact { 1.0 } else { doubted(1.0) };
        let safety = if known.has_safe_cell() {
            1.0
        } else {
            win_estimate
        };
        let mut cells = steps
            .into_iter()
            .map(|spot| known.grid().cell(spot))
            .peekable();
        let best = cells.peek().map(|&cell| Best {
            cell,
            safety,
            win_chance: is_exact.then_some(1.0),
        });
        let candidates = cells.map(|cell| Candidate {
            cell,
            safety,
            win_estimate,
        });
        Self {
            best,
            win_estimate: Some(win_estimate),
            candidates: candidates.take(options.candidates as usize).collect(),
            are_candidates_exact: is_exact,
        }
    }

    /// Only mines are left.
    fn finished() -> Self {
        Self {
            win_estimate: Some(1.0),
            ..Self::default()
        }
    }

    /// The candidates are the best step, the safe cells, those that were rated, and last any by their safety alone.
    fn of(found: &Evaluation, marginals: Marginals, options: &Options) -> Self {
        let (known, best, wanted) = (marginals.known(), found.best, options.candidates as usize);
        let safety = |spot| match known.fact(spot) {
            Fact::Safe => 1.0,
            _ => {
                Guess::at(marginals, spot)
                    .protected_by(known, options.rules)
                    .safety
            }
        };
        let as_good = |spot| Share {
            spot,
            of_best: 1.0,
            basis: Basis::Search,
        };
        let by_safety = |spot| Share::by_safety(spot, safety(spot), best.safety);
        let unrated = std::iter::once_with(|| marginals.by_safety())
            .flatten()
            .map(by_safety);
        let mut seen = BTreeSet::new();
        let steps = [best.spot]
            .into_iter()
            .chain(known.cells(Fact::Safe))
            .map(as_good);
        let steps = steps.chain(found.shares.iter().copied()).chain(unrated);
        let steps = Vec::from_iter(steps.filter(|step| seen.insert(step.spot)).take(wanted));
        let mut ceiling = found.win_estimate;
        let candidate = |step: &Share| {
            let chance = (found.win_estimate * step.of_best).min(safety(step.spot));
            ceiling = ceiling.min(chance.max(f64::MIN_POSITIVE));
            Candidate {
                cell: known.grid().cell(step.spot),
                safety: safety(step.spot),
                win_estimate: ceiling,
            }
        };
        Self {
            best: Some(Best {
                cell: known.grid().cell(best.spot),
                safety: best.safety,
                win_chance: best.win_chance,
            }),
            win_estimate: Some(found.win_estimate),
            are_candidates_exact: best.win_chance.is_some()
                && steps.iter().all(|step| step.basis == Basis::Search),
            candidates: steps.iter().map(candidate).collect(),
        }
    }
}
