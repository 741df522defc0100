//! The search that the policy is taught to imitate.

use super::samples::PolicySample;
use crate::solver::budget::Meter;
use crate::solver::count::Reduced;
use crate::solver::endgame::Endgame;
use crate::solver::guess::{Expectimax, Iteration, SearchMemory};
use crate::solver::network::{Network, ScoredStep};

/// With no more layouts than this, the value network errs by more than steps differ, and beam search is cheap.
const BEAM_LAYOUTS: u32 = 4000;
const BEAM_WIDTH: usize = 1;
/// A position that needs more work than this gives no sample.
const WORK_PER_SAMPLE: u64 = 10_000_000;

#[derive(Default)]
pub struct Teacher {
    pub search: SearchMemory,
    endgame: Endgame,
}

impl Teacher {
    /// Rates some `candidates` of a position that the search's evaluator has in focus.
    pub fn sample(
        &mut self,
        network: &Network,
        position: &mut Reduced,
        mut candidates: Vec<ScoredStep>,
    ) -> Option<PolicySample> {
        let meter = &mut Meter::new(WORK_PER_SAMPLE);
        if position.layouts().is_at_most(BEAM_LAYOUTS) {
            let spots = candidates.iter().map(|step| step.spot).collect();
            let chances = self
                .endgame
                .beam_chances(position.count(), spots, BEAM_WIDTH, meter);
            for (step, chance) in candidates.iter_mut().zip(chances.ok()?) {
                step.score = chance;
            }
        } else {
            let mut search = Expectimax {
                network,
                memory: &mut self.search,
                iteration: Iteration::ONE_PLY,
            };
            let scored = search.score(position, &mut candidates, meter);
            (scored == candidates.len()).then_some(())?;
        }
        let scores = candidates.iter().map(|step| step.score);
        let best = scores.clone().fold(f64::MIN_POSITIVE, f64::max);
        let evaluator = &mut self.search.evaluator;
        let (graph, steps) = evaluator.policy_input(network, position, &candidates);
        Some(PolicySample {
            position: graph.clone(),
            steps,
            searched: scores.map(|score| (score / best) as f32).collect(),
            stake: best.min(1.0) as f32,
        })
    }
}
