//! What an analysis concludes from its chances: the best step, the chance of winning, and the runners-up.

use super::options::Options;
use crate::solver::count::{Marginals, Reduced};
use crate::solver::estimate::Estimate;
use crate::solver::grid::Spot;
use crate::solver::guess::{Guess, Guesser, Rater, Strategy, Turn};
use crate::{Cell, Rules};

/// This many more of the policy's candidates than were asked for are searched, since the search may
/// rank them otherwise.
const SPARE_CANDIDATES: usize = 8;

/// The step to take next.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Best {
    /// Where to step.
    pub cell: Cell,
    /// The chance that the step is safe, which is 1 only where that is proved.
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
    /// The chance that the step is safe, which is 1 only where that is proved.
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
    pub fn of_counted(position: &mut Reduced, options: &Options, rater: &mut Rater) -> Self {
        let safe = Guess::safe(position.known());
        if safe.is_none() && position.known().unknown_cells() == 0 {
            return Self::finished();
        }
        let (rules, budget, mut guesser) = (options.rules, options.budget, Guesser::default());
        let is_endgame = position.layouts().is_at_most(options.endgame_layouts);
        let solved = is_endgame
            .then(|| guesser.solve_endgame(position, rules, &mut budget.meter()))
            .flatten();
        let turn = Turn {
            rules,
            strategy: &Strategy::of(options.level),
            networks: rater.networks(),
            deadline: None,
        };
        let best = Guess {
            win_chance: solved.and_then(|guess| guess.win_chance),
            ..safe
                .or(solved)
                .unwrap_or_else(|| guesser.choose(position, &turn))
        };
        let win_estimate = best
            .win_chance
            .unwrap_or_else(|| rater.win_estimate(position, rules, &mut budget.meter()));
        let mut ranking = Ranking::new(position.marginals(), best, win_estimate, options);
        ranking.is_exact = solved.is_some();
        if ranking.is_short() && position.known().unknown_cells() > 0 {
            // One of them may be the best step itself.
            let wanted = ranking.missing() + 1;
            let exact = solved.and_then(|_| {
                guesser.rank_endgame(
                    position,
                    position.marginals().by_safety(),
                    wanted,
                    rules,
                    &mut budget.meter(),
                )
            });
            ranking.is_exact = exact.is_some();
            let rivals =
                exact.unwrap_or_else(|| searched_rivals(position, &ranking, options, rater));
            ranking.add(position.marginals(), rivals);
        }
        ranking.into_conclusion(position.marginals())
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
        let win_estimate = rater.rough_win_estimate(estimate, mines, options.rules);
        let mut ranking = Ranking::new(marginals, best, win_estimate, options);
        if ranking.is_short() {
            let by_safety = |spot| (spot, ranking.by_safety_alone(marginals, spot));
            let rivals = marginals.by_safety().into_iter().map(by_safety).collect();
            ranking.add(marginals, rivals);
        }
        ranking.into_conclusion(marginals)
    }

    /// Only mines are left.
    fn finished() -> Self {
        Self {
            win_estimate: Some(1.0),
            ..Self::default()
        }
    }
}

/// The promising steps with their chances of winning, as one ply of search compares them with the best.
fn searched_rivals(
    position: &mut Reduced,
    ranking: &Ranking,
    options: &Options,
    rater: &mut Rater,
) -> Vec<(Spot, f64)> {
    let mut spots = rater.promising_steps(position, ranking.missing() + SPARE_CANDIDATES);
    spots.retain(|&spot| spot != ranking.best.spot);
    spots.insert(0, ranking.best.spot);
    let scores = rater.scores(position, &spots, options.rules, &mut options.budget.meter());
    let chance = |(index, spot): (usize, Spot)| match scores.get(index) {
        Some(score) if scores[0] > 0.0 => (spot, ranking.win_estimate * score / scores[0]),
        _ => (spot, ranking.by_safety_alone(position.marginals(), spot)),
    };
    spots.into_iter().enumerate().map(chance).collect()
}

/// The best steps so far, each with its chance of winning.
struct Ranking {
    best: Guess,
    win_estimate: f64,
    wanted: usize,
    steps: Vec<(Guess, f64)>,
    is_exact: bool,
    rules: Rules,
}

impl Ranking {
    /// Starts with the safe cells, which are all as good as any step, or else with the `best` guess.
    fn new(marginals: Marginals, best: Guess, win_estimate: f64, options: &Options) -> Self {
        let wanted = options.candidates as usize;
        let mut safe: Vec<Spot> = marginals
            .known()
            .safe_cells()
            .filter(|_| wanted > 0)
            .collect();
        safe.sort_unstable();
        let others = safe.into_iter().skip(1).map(|spot| Guess { spot, ..best });
        let steps = [best]
            .into_iter()
            .chain(others)
            .map(|step| (step, win_estimate))
            .take(wanted)
            .collect();
        Self {
            best,
            win_estimate,
            wanted,
            steps,
            is_exact: false,
            rules: options.rules,
        }
    }

    fn missing(&self) -> usize {
        self.wanted - self.steps.len()
    }

    fn is_short(&self) -> bool {
        self.missing() > 0
    }

    /// The chance of winning with a step of which nothing is known but its safety.
    fn by_safety_alone(&self, marginals: Marginals, spot: Spot) -> f64 {
        self.win_estimate * self.step_on(marginals, spot).safety / self.best.safety
    }

    fn step_on(&self, marginals: Marginals, spot: Spot) -> Guess {
        Guess::at(marginals, spot).protected_by(marginals.known(), self.rules)
    }

    /// Fills up with the best of some unknown cells, given their chances of winning.
    fn add(&mut self, marginals: Marginals, rivals: Vec<(Spot, f64)>) {
        let rated = |(spot, chance): (Spot, f64)| {
            let step = self.step_on(marginals, spot);
            (
                step,
                chance
                    .min(step.safety)
                    .min(self.win_estimate)
                    .max(f64::MIN_POSITIVE),
            )
        };
        let mut rivals: Vec<_> = rivals
            .into_iter()
            .filter(|&(spot, _)| spot != self.best.spot)
            .map(rated)
            .collect();
        rivals.sort_by(|one, other| other.1.total_cmp(&one.1));
        rivals.truncate(self.missing());
        self.steps.extend(rivals);
    }

    fn into_conclusion(self, marginals: Marginals) -> Conclusion {
        let grid = marginals.known().grid();
        let candidate = |(step, win_estimate): (Guess, f64)| Candidate {
            cell: grid.cell(step.spot),
            safety: step.safety,
            win_estimate,
        };
        let Guess {
            spot,
            safety,
            win_chance,
        } = self.best;
        Conclusion {
            best: Some(Best {
                cell: grid.cell(spot),
                safety,
                win_chance,
            }),
            win_estimate: Some(self.win_estimate),
            candidates: self.steps.into_iter().map(candidate).collect(),
            are_candidates_exact: self.is_exact,
        }
    }
}
