//! Expectimax with iterative deepening. Each number that a step may show is a chance node, counted
//! exactly, and the value network judges the leaves.

use super::strategy::{Iteration, Shortlist};
use crate::solver::budget::{Meter, Spent};
use crate::solver::count::{Counted, Counter};
use crate::solver::grid::Spot;
use crate::solver::knowledge::Knowledge;
use crate::solver::network::{Evaluator, Network, ScoredStep, sort_by_score};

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
    pub network: &'a Network,
    pub memory: &'a mut SearchMemory,
    pub iteration: Iteration,
}

/// Puts the best of the policy's `candidates` first. Each of the `iterations` looks deeper at fewer of
/// them, until one is left or the meter is spent.
pub fn deepen_iteratively(
    position: &mut Counted,
    candidates: &mut Vec<ScoredStep>,
    iterations: &[Iteration],
    (network, memory): (&Network, &mut SearchMemory),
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
            network,
            memory,
            iteration,
        };
        let scored = search.score(position, candidates, meter);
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
                .chance_node(position, (candidate.spot, candidate.safety), 1.0, meter)
                .ok()?;
            Some(())
        });
        scored.count()
    }

    /// The chance of winning after a step, in a position that arises with the chance `reach`.
    fn chance_node(
        &mut self,
        position: &mut Counted,
        (spot, safety): (Spot, f64),
        reach: f64,
        meter: &mut Meter,
    ) -> Result<f64, Spent> {
        let fewest = position.known().mines_around(spot);
        let most = fewest + position.known().unknown_around(spot).len();
        let (mut wins, mut unseen, mut latest) = (0.0, safety, 0.0);
        for number in fewest..=most {
            if let Some((chance, value)) =
                self.outcome(position, (spot, number as u8), reach, meter)?
            {
                wins += chance * value;
                unseen -= chance;
                latest = value;
                if unseen * reach < self.iteration.negligible_chance * safety {
                    break;
                }
            }
        }
        // The rare highest numbers are taken to be as good as the last one seen.
        Ok(wins + unseen.max(0.0) * latest)
    }

    /// The chance that a cell shows a number, and of winning then; `None` if it cannot show that.
    fn outcome(
        &mut self,
        position: &mut Counted,
        shown: (Spot, u8),
        reach: f64,
        meter: &mut Meter,
    ) -> Result<Option<(f64, f64)>, Spent> {
        let layouts = position.layouts();
        let mut counter = self.memory.spare_counters.pop().unwrap_or_default();
        let outcome = position.after(shown, &mut counter, meter, |mut next, meter| {
            let chance = next.layouts().ratio(layouts);
            Ok((chance, self.value(&mut next, reach * chance, meter)?))
        });
        self.memory.spare_counters.push(counter);
        outcome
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
                return self.chance_node(position, (spot, 1.0), reach, meter);
            }
        }
        Ok(self.memory.evaluator.value(self.network, position))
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
        evaluator.rank(self.network, position, replies);
        let tried = first..first + shortlist.of(&replies[first..]).len();
        let best = tried.into_iter().try_fold(0.0, |best: f64, index| {
            let ScoredStep { spot, safety, .. } = self.memory.replies[index];
            Ok(best.max(self.chance_node(position, (spot, safety), reach, meter)?))
        });
        self.memory.replies.truncate(first);
        best
    }
}

/// The safe cell whose number has the most to tell, unless there are too many for that to matter.
pub fn most_informative_safe_cell(known: &Knowledge) -> Option<Spot> {
    let few = known
        .safe_cells()
        .filter(|_| known.safe_count() <= MOST_SAFE_CELLS);
    few.max_by_key(|&spot| (known.unknown_around(spot).len(), spot))
}
