//! Inference: asking the networks about a counted position.

use super::input::{BoardFeatures, CellFeatures, Crop, Encoder, InputGraph, NodeType, Planes};
use super::math::Row;
use super::model::{Activations, BONUS_PER_SAFETY, Network, value_of};
use crate::solver::count::Counted;
use crate::solver::grid::Spot;
use crate::solver::knowledge::POCKET_NEIGHBOURS;

/// A cell is a candidate only with this share of the best safety. Progress seldom makes up for more risk.
const LEAST_SAFETY: f32 = 0.85;

/// The work of an evaluation: for the board's own layers, for each spot's planes, and for each cell's layers.
const STEPS_PER_BOARD: usize = 2000;
const STEPS_PER_SPOT: usize = 3;
const STEPS_PER_CELL: usize = 300;

/// A step worth a closer look.
#[derive(Clone, Copy, Debug)]
pub struct Candidate {
    pub spot: Spot,
    pub safety: f64,
    /// In proportion to its chance of winning, as far as that is known, among a position's candidates.
    pub score: f64,
}

/// Sorts the best first, and equals in reading order.
pub fn sort_by_score(candidates: &mut [Candidate]) {
    candidates.sort_unstable_by(|one, other| {
        other
            .score
            .total_cmp(&one.score)
            .then(one.spot.cmp(&other.spot))
    });
}

/// The memory of inference, which is kept from one position to the next.
#[derive(Clone, Debug, Default)]
pub struct Evaluator {
    planes: Planes,
    crop: Crop,
    encoder: Encoder,
    graph: InputGraph,
    activations: Activations,
}

impl Evaluator {
    /// The work of valuing `position`.
    pub fn steps(position: &Counted) -> usize {
        STEPS_PER_BOARD
            + STEPS_PER_SPOT * position.known().grid().len()
            + STEPS_PER_CELL * position.marginals().frontier().cells.len()
    }

    /// The value network's chance of winning `position`.
    pub fn value(&mut self, network: &Network, position: &Counted) -> f64 {
        if position.known().unknown_cells() == 0 {
            return 1.0;
        }
        encode_position(self, position);
        value_of(
            self.activations
                .run(&network.value, &network.weights, &self.graph)[0],
        )
    }

    /// Makes `candidates` those of a search's first position, the policy's favourite first.
    pub fn rank_root(
        &mut self,
        network: &Network,
        position: &Counted,
        candidates: &mut Vec<Candidate>,
    ) {
        fill_planes(&mut self.planes, position);
        self.crop = Crop::of(position, &self.planes);
        candidates.clear();
        self.rank_filled(network, position, candidates);
    }

    /// Adds to `candidates` those of a position further on in the search, the policy's favourite first.
    pub fn rank(&mut self, network: &Network, position: &Counted, candidates: &mut Vec<Candidate>) {
        fill_planes(&mut self.planes, position);
        self.rank_filled(network, position, candidates);
    }

    /// The value network's input for a position that has an unknown cell.
    #[cfg(feature = "training")]
    pub fn value_input(&mut self, position: &Counted) -> &InputGraph {
        encode_position(self, position);
        &self.graph
    }

    /// The policy's input for some `candidates`, and the score of each before the policy's bonus.
    #[cfg(feature = "training")]
    pub fn policy_input(
        &mut self,
        position: &Counted,
        candidates: &[Candidate],
    ) -> (&InputGraph, Vec<f32>) {
        fill_planes(&mut self.planes, position);
        encode_candidates(self, position, candidates);
        let base = |candidate: &Candidate| self.base_score(position, candidate.spot) as f32;
        (&self.graph, candidates.iter().map(base).collect())
    }

    fn rank_filled(
        &mut self,
        network: &Network,
        position: &Counted,
        candidates: &mut Vec<Candidate>,
    ) {
        let first = candidates.len();
        list_candidates(&self.planes, position, candidates);
        let candidates = &mut candidates[first..];
        encode_candidates(self, position, candidates);
        self.activations
            .run(&network.policy, &network.weights, &self.graph);
        for (candidate, &bonus) in candidates.iter_mut().zip(&self.activations.scores) {
            candidate.score = self.base_score(position, candidate.spot)
                + f64::from(bonus) / f64::from(BONUS_PER_SAFETY);
        }
        let top = candidates
            .iter()
            .map(|candidate| candidate.score)
            .fold(f64::MIN, f64::max);
        candidates
            .iter_mut()
            .for_each(|candidate| candidate.score += 1.0 - top);
        sort_by_score(candidates);
    }

    /// A step's safety as a share of the best.
    fn base_score(&self, position: &Counted, spot: Spot) -> f64 {
        let best_safety = f64::from(self.planes.best_safety()).max(f64::MIN_POSITIVE);
        f64::from(self.planes.net_safety(position.known(), spot)) / best_safety
    }
}

#[multiversion::multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
fn fill_planes(planes: &mut Planes, position: &Counted) {
    planes.fill(position);
}

#[multiversion::multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
fn encode_position(evaluator: &mut Evaluator, position: &Counted) {
    let Evaluator {
        planes,
        crop,
        encoder,
        graph,
        ..
    } = evaluator;
    fill_planes(planes, position);
    encoder.encode(position, planes, crop, graph);
}

#[multiversion::multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
fn encode_candidates(evaluator: &mut Evaluator, position: &Counted, candidates: &[Candidate]) {
    let Evaluator {
        planes,
        crop,
        graph,
        ..
    } = evaluator;
    graph.clear();
    let board = BoardFeatures::of(position, planes, crop);
    graph.add_node(NodeType::Board, Row::padded(&board.values()));
    for candidate in candidates {
        let cell = CellFeatures::of(position, planes, candidate.spot);
        graph.add_node(NodeType::Cell, Row::padded(&cell.values()));
    }
}

/// Move generation: adds the cells that are safe enough to `candidates`.
#[multiversion::multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
fn list_candidates(planes: &Planes, position: &Counted, candidates: &mut Vec<Candidate>) {
    let (known, marginals) = (position.known(), position.marginals());
    let is_safe_enough = |safety: f32| safety >= LEAST_SAFETY * planes.best_safety();
    let mut add = |spot| {
        candidates.push(Candidate {
            spot,
            safety: marginals.safety(spot),
            score: 0.0,
        })
    };
    for spot in marginals.frontier_cells() {
        if is_safe_enough(planes.net_safety(known, spot)) {
            add(spot);
        }
    }
    if !is_safe_enough(1.0 - planes.floating) {
        return;
    }
    // Away from the clues, cells with the same unknown neighbours are much alike, so one stands for all.
    let mut is_taken = [false; 1 << u8::BITS];
    for spot in marginals.floating_cells() {
        let unknown = known.unknown_around(spot);
        let is_new = !std::mem::replace(&mut is_taken[usize::from(unknown.0)], true);
        if is_new
            || unknown.len() <= POCKET_NEIGHBOURS
            || known
                .grid()
                .around(spot, unknown)
                .any(|other| marginals.frontier().contains(other))
        {
            add(spot);
        }
    }
}
