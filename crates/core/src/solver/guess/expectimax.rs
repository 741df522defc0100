//! Expectimax with iterative deepening. Each number that a step may show is a chance node, counted
//! exactly, and the value network judges the leaves.

use super::strategy::{Iteration, Shortlist};
use crate::solver::budget::{Meter, Spent};
use crate::solver::count::{Counted, Counter};
use crate::solver::grid::Spot;
use crate::solver::knowledge::Knowledge;
use crate::solver::network::{Evaluator, Networks, Role, ScoredStep, sort_by_score};

/// Each ply counts as this much less likely to be reached, so that even a line of certainties ends.
const DECAY_PER_PLY: f64 = 0.4;
/// With more safe cells than this, what one of them shows hardly changes the value.
const MOST_SAFE_CELLS: u32 = 9;
/// With more than 2 to this power layouts, deepening finds nothing that the network has not seen.
const MOST_ENTROPY_TO_DEEPEN: f32 = 200.0;

/// The memory of a search, which is kept from one to the next.
#[derive(Clone, Debug, Default)]
pub struct SearchMemory {
    pub evaluator: Evaluator,
    /// The candidates of each position on the line being searched, one list after another.
    replies: Vec<ScoredStep>,
    /// Each ply borrows one, so that the counts of the positions before it still hold.
    #[expect(clippy::vec_box, reason = "they are moved in and out at every node")]
    spare_counters: Vec<Box<Counter>>,
}

/// One iteration of the search.
pub struct Expectimax<'a> {
    pub networks: &'a Networks,
    pub memory: &'a mut SearchMemory,
    pub iteration: Iteration,
}

/// Puts the best of the policy's `candidates` first. Each of the `iterations` looks deeper at fewer of
/// them, until one is left or the meter is spent.
pub fn deepen_iteratively(
    position: &mut Counted,
    candidates: &mut Vec<ScoredStep>,
    iterations: &[Iteration],
    (networks, memory): (&Networks, &mut SearchMemory),
    meter: &mut Meter,
) {
    let is_early = position.layouts().rough_log2() > MOST_ENTROPY_TO_DEEPEN;
    for &iteration in iterations {
        let rivals = iteration.candidates.of(candidates).len();
        if rivals < 2 || is_early && iteration.deepening.is_some() {
            break;
        }
        candidates.truncate(rivals);
        let mut search = Expectimax {
            networks,
            memory,
            iteration,
        };
        let priors: Vec<f64> = candidates.iter().map(|rival| rival.score).collect();
        let scored = search.score(position, candidates, meter);
        for (candidate, prior) in candidates[..scored].iter_mut().zip(&priors) {
            let deficit = 1.0 - prior / priors[0].max(f64::MIN_POSITIVE);
            candidate.score *= 1.0 - iteration.prior_weight * deficit;
        }
        sort_by_score(&mut candidates[..scored]);
        if scored < rivals {
            break;
        }
    }
}

impl Expectimax<'_> {
    /// Gives `candidates` their chances of winning as scores, and returns how many the meter allowed.
    pub fn score(
        &mut self,
        position: &mut Counted,
        candidates: &mut [ScoredStep],
        meter: &mut Meter,
    ) -> usize {
        let scored = candidates.iter_mut().map_while(|candidate| {
            candidate.score = self
                .chance_node(position, candidate.spot, 1.0, meter)
                .ok()?;
            Some(())
        });
        scored.count()
    }

    /// The chance of winning after a step, in a position that arises with the chance `reach`.
    fn chance_node(
        &mut self,
        position: &mut Counted,
        spot: Spot,
        reach: f64,
        meter: &mut Meter,
    ) -> Result<f64, Spent> {
        let negligible = self.iteration.negligible_chance / reach;
        let mut counter = self.memory.spare_counters.pop().unwrap_or_default();
        let (mut wins, mut latest) = (0.0, 0.0);
        let add = |_, chance, mut next: Counted, meter: &mut Meter| {
            latest = self.value(&mut next, reach * chance, meter)?;
            wins += chance * latest;
            Ok(())
        };
        let unseen = position.for_each_number(spot, negligible, &mut counter, meter, add);
        self.memory.spare_counters.push(counter);
        // The rare highest numbers are taken to be as good as the last one seen.
        Ok(wins + unseen? * latest)
    }

    /// The chance of winning a position: searched if it is likely enough to arise, and else a leaf.
    fn value(
        &mut self,
        position: &mut Counted,
        reach: f64,
        meter: &mut Meter,
    ) -> Result<f64, Spent> {
        meter.spend(Evaluator::work(position))?;
        let known = position.known();
        if let Some(deepening) = self.iteration.deepening
            && reach >= deepening.least_reach
            && known.unknown_cells() > 0
        {
            let reach = reach * DECAY_PER_PLY;
            if !known.has_safe_cell() {
                return self.max_node(position, deepening.replies, reach, meter);
            }
            if let Some(spot) = most_informative_safe_cell(known) {
                return self.chance_node(position, spot, reach, meter);
            }
        }
        Ok(self
            .memory
            .evaluator
            .value(self.networks.get(Role::Value), position))
    }

    /// The chance of winning with the best of the policy's leading guesses.
    fn max_node(
        &mut self,
        position: &mut Counted,
        shortlist: Shortlist,
        reach: f64,
        meter: &mut Meter,
    ) -> Result<f64, Spent> {
        let SearchMemory {
            evaluator, replies, ..
        } = &mut *self.memory;
        let first = replies.len();
        evaluator.rank(self.networks.get(Role::Policy), position, replies);
        let tried = first..first + shortlist.of(&replies[first..]).len();
        let best = tried.into_iter().try_fold(0.0, |best: f64, index| {
            let spot = self.memory.replies[index].spot;
            Ok(best.max(self.chance_node(position, spot, reach, meter)?))
        });
        self.memory.replies.truncate(first);
        best
    }
}

/// The safe cell whose number has the most to tell, unless there are too many for that to matter.
fn most_informative_safe_cell(known: &Knowledge) -> Option<Spot> {
    let few = known
        .safe_cells()
        .filter(|_| known.safe_count() <= MOST_SAFE_CELLS);
    few.max_by_key(|&spot| (known.unknown_around(spot).len(), spot))
}
