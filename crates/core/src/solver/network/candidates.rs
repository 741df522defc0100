//! Move generation: the cells that are worth asking the policy about.

use super::input::{Observation, Planes};
use crate::solver::grid::{Neighbours, Spot, SpotSet};
use crate::solver::knowledge::POCKET_NEIGHBOURS;

/// A cell is a candidate only with this share of the best safety. Progress seldom makes up for more risk.
const LEAST_SAFETY: f32 = 0.85;

/// A step worth a closer look.
#[derive(Clone, Copy, Debug)]
pub struct ScoredStep {
    pub spot: Spot,
    /// In proportion to its chance of winning, as far as that is known, among a position's candidates.
    pub score: f64,
}

/// Sorts the best first, and equals in reading order.
pub fn sort_by_score(candidates: &mut [ScoredStep]) {
    candidates.sort_unstable_by(|one, other| {
        other
            .score
            .total_cmp(&one.score)
            .then(one.spot.cmp(&other.spot))
    });
}

/// Lists candidates, and keeps its memory from one position to the next.
#[derive(Clone, Debug, Default)]
pub struct MoveGenerator {
    rim: Vec<Spot>,
    chosen: SpotSet,
}

impl MoveGenerator {
    /// Adds the cells that are safe enough to `candidates`.
    pub fn list(
        &mut self,
        planes: &Planes,
        position: &Observation,
        candidates: &mut Vec<ScoredStep>,
    ) {
        let (known, marginals) = (position.known(), position.marginals());
        let is_safe_enough = |safety: f32| safety >= LEAST_SAFETY * planes.best_safety();
        let mut add = |spot| candidates.push(ScoredStep { spot, score: 0.0 });
        marginals
            .frontier_cells()
            .filter(|&spot| is_safe_enough(planes.net_safety(known, spot)))
            .for_each(&mut add);
        if is_safe_enough(1.0 - planes.floating) {
            choose_floating_cells(self, position);
            self.chosen.for_each(add);
        }
    }
}

/// Chooses those beside the frontier or in a pocket. The others are much alike if they have the same
/// unknown neighbours, so the first of each kind stands for all.
#[multiversion::multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
fn choose_floating_cells(generator: &mut MoveGenerator, position: &Observation) {
    let MoveGenerator { rim, chosen } = generator;
    let (known, marginals) = (position.known(), position.marginals());
    let floats = |spot: &Spot| !marginals.frontier().contains(*spot);
    chosen.reset(known.grid());
    for cell in marginals.frontier_cells() {
        for spot in known.grid().around(cell, known.unknown_around(cell)) {
            chosen.set(spot, floats(&spot));
        }
    }
    rim.clear();
    known.list_rim(rim);
    let mut is_taken = [false; 1 << u8::BITS];
    for spot in rim.iter().copied().filter(floats) {
        let unknown = known.unknown_around(spot);
        let is_new = !std::mem::replace(&mut is_taken[usize::from(unknown.0)], true);
        if is_new || unknown.len() <= POCKET_NEIGHBOURS {
            chosen.set(spot, true);
        }
    }
    let is_inland = |spot: &Spot| known.unknown_around(*spot) == Neighbours::ALL;
    if let Some(spot) = marginals.floating_cells().find(is_inland) {
        chosen.set(spot, true);
    }
}
