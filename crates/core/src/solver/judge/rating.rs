//! The networks' estimates of the chance of winning a position, and with each of its steps.
//!
//! The estimator gives that of the position's open part. One ply of expectimax says how the steps compare, since the value
//! network is fitted to just that, and so gives each step its share of the position's chance.

use super::factors::Factoriser;
use crate::Rules;
use crate::solver::budget::{Meter, Spent};
use crate::solver::count::{Counted, Counter, Reduced};
use crate::solver::estimate::Estimate;
use crate::solver::grid::Spot;
use crate::solver::guess::{Expectimax, Iteration, SearchMemory, is_untouched, opening};
use crate::solver::network::input::Observation;
use crate::solver::network::{Evaluator, Networks, Role, ScoredStep};

/// An estimate stays this far from 1, and above 0. Only a proof may give those.
const LEAST_DOUBT: f64 = 1e-6;

/// What an estimate gets without a budget: enough to rate each number of a first step on the largest board,
/// and to find the factors of an ordinary position.
const FIRST_STEP_WORK: u64 = 10_000_000;
const ORDINARY_WORK: u64 = 1_000_000;

/// Rates positions and steps, and keeps its memory from one to the next.
#[derive(Clone, Debug)]
pub struct Rater {
    networks: Networks,
    search: SearchMemory,
    counter: Counter,
    factoriser: Factoriser,
}

impl Rater {
    pub fn new(networks: Networks) -> Self {
        Self {
            networks,
            search: SearchMemory::default(),
            counter: Counter::default(),
            factoriser: Factoriser::default(),
        }
    }

    pub fn networks(&self) -> &Networks {
        &self.networks
    }

    /// How often the strong player wins `position`. The `rules` matter only while nothing is open.
    pub fn win_estimate(&mut self, position: &mut Reduced, rules: Rules, meter: &mut Meter) -> f64 {
        if position.layouts().is_at_most(1) {
            return 1.0;
        }
        let opening = is_untouched(position.known())
            .then(|| self.after_the_first_step(position, rules, meter).ok());
        let direct = || {
            estimate(
                position,
                &mut self.factoriser,
                &mut self.search.evaluator,
                &self.networks,
                meter,
            )
        };
        doubted(opening.flatten().unwrap_or_else(direct))
    }

    /// The same for a position that could not be counted, on a board with `mines` in all.
    pub fn rough_win_estimate(&mut self, estimate: &Estimate, mines: u32, rules: Rules) -> f64 {
        let marginals = estimate.marginals();
        if marginals.known().unknown_cells() == 0 {
            return 1.0;
        }
        let (known, counter) = (&mut marginals.known().clone(), &mut Counter::default());
        let meter = &mut Meter::new(if is_untouched(known) {
            FIRST_STEP_WORK
        } else {
            ORDINARY_WORK
        });
        if let Ok(mut position) = Reduced::new(known, counter, mines, meter) {
            return self.win_estimate(&mut position, rules, meter);
        }
        let observation = Observation::of_estimate(estimate, mines);
        doubted(
            self.search
                .evaluator
                .win_estimate(self.networks.get(Role::Estimator), &observation),
        )
    }

    /// The `count` unknown cells that are likeliest to be the best steps: the policy's candidates in its
    /// order, and then the others by their safety.
    pub fn promising_steps(&mut self, position: &Counted, count: usize) -> Vec<Spot> {
        let mut candidates = Vec::new();
        self.search
            .evaluator
            .rank_root(self.networks.get(Role::Policy), position, &mut candidates);
        let mut spots: Vec<Spot> = candidates.iter().map(|candidate| candidate.spot).collect();
        if spots.len() < count {
            candidates.sort_unstable_by_key(|candidate| candidate.spot);
            let is_other = |spot: &Spot| {
                candidates
                    .binary_search_by_key(spot, |candidate| candidate.spot)
                    .is_err()
            };
            spots.extend(
                position
                    .marginals()
                    .by_safety()
                    .into_iter()
                    .filter(is_other),
            );
        }
        spots.truncate(count);
        spots
    }

    /// What each of the `rivals` wins, as a share of what the `best` step does. Once `meter` is spent, the
    /// rest are left out.
    pub fn shares(
        &mut self,
        position: &mut Counted,
        best: Spot,
        rivals: &[Spot],
        rules: Rules,
        meter: &mut Meter,
    ) -> Vec<(Spot, f64)> {
        let mut spots = vec![best];
        spots.extend(rivals.iter().filter(|&&rival| rival != best));
        let scores = if spots.len() > 1 {
            self.scores(position, &spots, rules, meter)
        } else {
            vec![1.0]
        };
        let share = |score: &f64| score / scores[0].max(f64::MIN_POSITIVE);
        spots.into_iter().zip(scores.iter().map(share)).collect()
    }

    /// A number for each of `spots` that is in proportion to its chance of winning.
    fn scores(
        &mut self,
        position: &mut Counted,
        spots: &[Spot],
        rules: Rules,
        meter: &mut Meter,
    ) -> Vec<f64> {
        self.search.evaluator.focus(position);
        if is_untouched(position.known()) && rules.opens_a_zero() {
            let after_a_zero = |&spot: &Spot| self.after_a_zero(position, spot, meter).ok();
            return spots.iter().map_while(after_a_zero).collect();
        }
        let step = |&spot: &Spot| ScoredStep { spot, score: 0.0 };
        let mut steps: Vec<_> = spots.iter().map(step).collect();
        let mut search = Expectimax {
            networks: &self.networks,
            memory: &mut self.search,
            iteration: Iteration::ONE_PLY,
        };
        let scored = search.score(position, &mut steps, meter);
        steps[..scored].iter().map(|step| step.score).collect()
    }

    /// The estimator knows only positions with an open cell, so this takes the mean over the first number.
    fn after_the_first_step(
        &mut self,
        position: &mut Counted,
        rules: Rules,
        meter: &mut Meter,
    ) -> Result<f64, Spent> {
        let grid = position.known().grid();
        let spot = grid.spot(opening::first_step(grid.size(), rules));
        if rules.opens_a_zero() {
            return self.after_a_zero(position, spot, meter);
        }
        let mut won = 0.0;
        let add = |_, chance: f64, estimate: f64| won += chance * estimate;
        self.for_each_estimate(position, spot, 0.0, meter, add)?;
        let safety = position.safety(spot);
        Ok(if rules.protects_first_step() && safety > 0.0 {
            won / safety
        } else {
            won
        })
    }

    fn after_a_zero(
        &mut self,
        position: &mut Counted,
        spot: Spot,
        meter: &mut Meter,
    ) -> Result<f64, Spent> {
        let Self {
            networks,
            search,
            counter,
            factoriser,
        } = self;
        let after = position.after((spot, 0), counter, meter, |next, meter| {
            Ok(estimate(
                &mut reduced(next, meter)?,
                factoriser,
                &mut search.evaluator,
                networks,
                meter,
            ))
        });
        Ok(after?.unwrap_or_default())
    }

    /// As [`Counted::for_each_number`], with the estimate of each position in its place.
    pub fn for_each_estimate(
        &mut self,
        position: &mut Counted,
        spot: Spot,
        negligible: f64,
        meter: &mut Meter,
        mut visit: impl FnMut(u8, f64, f64),
    ) -> Result<f64, Spent> {
        let Self {
            networks,
            search,
            counter,
            factoriser,
        } = self;
        let rate = |number, chance, next: Counted, meter: &mut Meter| {
            visit(
                number,
                chance,
                estimate(
                    &mut reduced(next, meter)?,
                    factoriser,
                    &mut search.evaluator,
                    networks,
                    meter,
                ),
            );
            Ok(())
        };
        position.for_each_number(spot, negligible, counter, meter, rate)
    }
}

/// A position that a step leads to, ready to be estimated.
fn reduced<'a>(position: Counted<'a>, meter: &mut Meter) -> Result<Reduced<'a>, Spent> {
    meter.spend(Evaluator::work(&position))?;
    position.reduce(meter).map_err(|_| Spent)
}

/// The exact factors times the estimator's chance for the rest, or past the `meter` its chance for the whole.
fn estimate(
    position: &mut Reduced,
    factoriser: &mut Factoriser,
    evaluator: &mut Evaluator,
    networks: &Networks,
    meter: &mut Meter,
) -> f64 {
    let mut rate = |open: &mut Reduced, _: &mut Meter| {
        evaluator.win_estimate(networks.get(Role::Estimator), &Observation::of(open))
    };
    // A deadline that has passed must not cost an ordinary position its factors.
    let mut least = Meter::new(ORDINARY_WORK);
    let meter = if meter.left() < ORDINARY_WORK || meter.is_late() {
        &mut least
    } else {
        meter
    };
    match factoriser.with_open_part(position, meter, &mut rate) {
        Ok((factor, rest)) => factor * rest,
        Err(Spent) => rate(position, meter),
    }
}

pub fn doubted(chance: f64) -> f64 {
    chance.clamp(f64::MIN_POSITIVE, 1.0 - LEAST_DOUBT)
}
