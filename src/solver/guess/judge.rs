//! Asking the networks about a counted position.

use super::effort::Cut;
use super::features::Field;
use super::network::{Weights, policy, value};
use super::sketch::{Sketch, Sketcher};
use crate::solver::grid::Spot;
use crate::solver::knowledge::{Fact, NOOK};
use crate::solver::logic::Logic;

/// A cell is a candidate only with this share of the best safety.
const LEAST_SAFETY: f32 = 0.85;

/// A step worth a closer look.
#[derive(Clone, Copy, Debug)]
pub(super) struct Candidate {
    pub spot: Spot,
    pub safety: f64,
    /// Its worth, in a unit of which only the ratios among a position's candidates matter.
    pub worth: f64,
}

/// Describes positions to the networks, and keeps the latest description.
#[derive(Clone, Debug, Default)]
pub(super) struct Judge {
    pub field: Field,
    sketcher: Sketcher,
    layers: value::Layers,
}

impl Judge {
    /// The work of judging the counted position.
    pub fn steps(&self, logic: &Logic) -> usize {
        2000 + logic.known.grid().len() * 3 + 300 * logic.counter.frontier.cells.len()
    }

    /// The estimated chance of winning the counted position, whose certain cells are settled.
    pub fn win_chance(&mut self, weights: &Weights, logic: &Logic, mines: u32) -> f64 {
        if logic.known.unknown_cells() == 0 {
            return 1.0;
        }
        self.sketch(logic, mines);
        value::run(weights, &self.sketcher.sketch, &mut self.layers)
    }

    /// What the value network is shown of such a position, if it has an unknown cell.
    pub fn sketch(&mut self, logic: &Logic, mines: u32) -> &Sketch {
        draw_sketch(self, logic, mines);
        &self.sketcher.sketch
    }

    /// Adds the position's candidates to `candidates`, the most promising first.
    pub fn rank(
        &mut self,
        weights: &Weights,
        logic: &Logic,
        mines: u32,
        candidates: &mut Vec<Candidate>,
    ) {
        let first = candidates.len();
        list_candidates(self, weights, logic, mines, candidates);
        sort(&mut candidates[first..]);
    }
}

/// Sorts the best first, and equals in reading order.
pub(super) fn sort(candidates: &mut [Candidate]) {
    candidates.sort_unstable_by(|one, other| {
        other
            .worth
            .total_cmp(&one.worth)
            .then(one.spot.cmp(&other.spot))
    });
}

/// The sorted `candidates` that make the `cut`.
pub(super) fn rivals(candidates: &[Candidate], cut: Cut) -> &[Candidate] {
    let is_close =
        |candidate: &&Candidate| candidate.worth >= candidates[0].worth * (1.0 - cut.margin);
    &candidates[..candidates
        .iter()
        .take(cut.width)
        .take_while(is_close)
        .count()]
}

#[multiversion::multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
fn draw_sketch(judge: &mut Judge, logic: &Logic, mines: u32) {
    judge.field.fill(logic);
    judge.sketcher.draw(logic, &judge.field, mines);
}

#[multiversion::multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
fn list_candidates(
    judge: &mut Judge,
    weights: &Weights,
    logic: &Logic,
    mines: u32,
    candidates: &mut Vec<Candidate>,
) {
    let (known, frontier, field) = (&logic.known, &logic.counter.frontier, &mut judge.field);
    field.fill(logic);
    let first = candidates.len();
    let is_safe_enough = |safety: f32| safety >= LEAST_SAFETY * (1.0 - field.lowest);
    let mut add = |spot| {
        candidates.push(Candidate {
            spot,
            safety: 1.0 - logic.counter.chance(spot),
            worth: 0.0,
        })
    };
    for &spot in &frontier.cells {
        if known.fact(spot) == Fact::Unknown && is_safe_enough(field.net_safety(known, spot)) {
            add(spot);
        }
    }
    if is_safe_enough(1.0 - logic.counter.odds.floating as f32) {
        // Away from the clues, cells with the same unknown neighbours are much alike, so one stands for all.
        let mut ring_is_taken = [false; 256];
        for spot in logic.floating_cells() {
            let ring = known.unknown_around(spot);
            let is_new = !std::mem::replace(&mut ring_is_taken[usize::from(ring.0)], true);
            if is_new
                || ring.len() <= NOOK
                || known
                    .grid()
                    .around(spot, ring)
                    .any(|other| frontier.contains(other))
            {
                add(spot);
            }
        }
    }
    let base = policy::base(weights, &field.board(logic, mines));
    let best_safety = f64::from(1.0 - field.lowest).max(f64::MIN_POSITIVE);
    for candidate in &mut candidates[first..] {
        let bonus = policy::run(weights, &base, &field.cell(logic, candidate.spot)).bonus;
        candidate.worth = f64::from(field.net_safety(known, candidate.spot)) / best_safety
            + f64::from(bonus) / 100.0;
    }
    let top = candidates[first..]
        .iter()
        .map(|candidate| candidate.worth)
        .fold(f64::MIN, f64::max);
    candidates[first..]
        .iter_mut()
        .for_each(|candidate| candidate.worth += 1.0 - top);
}
