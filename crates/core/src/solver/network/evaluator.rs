//! Inference: asking the networks about a position.

use super::candidates::{MoveGenerator, ScoredStep, sort_by_score};
use super::input::{BoardFeatures, Crop, Encoder, InputGraph, Observation, Planes, ScaleFeatures};
use super::math::{Row, sigmoid};
use super::model::{Activations, BONUS_PER_SAFETY, Network, value_of};
use crate::solver::count::Counted;
use crate::solver::grid::Spot;
use crate::solver::knowledge::Knowledge;

/// The work of an evaluation: for the board's own layers, for each spot's planes, and for each cell's layers.
const WORK_PER_BOARD: usize = 2000;
const WORK_PER_SPOT: usize = 3;
const WORK_PER_CELL: usize = 300;

/// Where the policy's output has a step's bonus, and the score that it is added to.
#[derive(Clone, Copy, Debug)]
pub struct StepNode {
    pub node: usize,
    /// The step's safety, as a share of the best.
    pub base_score: f64,
}

/// The memory of inference, which is kept from one position to the next.
#[derive(Clone, Debug, Default)]
pub struct Evaluator {
    planes: Planes,
    crop: Crop,
    generator: MoveGenerator,
    encoder: Encoder,
    graph: InputGraph,
    activations: Activations,
}

impl Evaluator {
    /// The work of valuing `position`.
    pub fn work(position: &Counted) -> usize {
        WORK_PER_BOARD
            + WORK_PER_SPOT * position.known().grid().len()
            + WORK_PER_CELL * position.marginals().frontier().cells.len()
    }

    /// A value network's chance of winning `position`.
    pub fn value(&mut self, network: Network, position: &Counted) -> f64 {
        if position.known().unknown_cells() == 0 {
            return 1.0;
        }
        encode_for_value(self, &Observation::of(position), network.list.sees_patterns);
        value_of(self.activations.run(network, &self.graph)[0])
    }

    /// The estimator's chance of winning `position`, whose frontier must hold no settled cell.
    pub fn win_estimate(&mut self, network: Network, position: &Observation) -> f64 {
        if position.known().unknown_cells() == 0 {
            return 1.0;
        }
        let ceiling = encode_for_estimator(self, position);
        let logit = self.activations.run(network, &self.graph)[0];
        f64::from(ceiling) * sigmoid(logit)
    }

    /// The estimator's input for such a position with an unknown cell, and what its chance is a share of.
    #[cfg(feature = "training")]
    pub fn estimator_input(&mut self, position: &Observation) -> (&InputGraph, f32) {
        let ceiling = encode_for_estimator(self, position);
        (&self.graph, ceiling)
    }

    /// Makes `candidates` those of a search's first position, the policy's favourite first.
    pub fn rank_root(
        &mut self,
        network: Network,
        position: &Counted,
        candidates: &mut Vec<ScoredStep>,
    ) {
        self.focus(position);
        candidates.clear();
        self.rank_filled(network, &Observation::of(position), candidates);
    }

    /// Makes `position` the first of a search, which sets the crop of all that follow it.
    pub fn focus(&mut self, position: &Counted) {
        let position = &Observation::of(position);
        fill_planes(&mut self.planes, position);
        self.crop = Crop::of(position, &self.planes);
    }

    /// Adds to `candidates` those of a position further on in the search, the policy's favourite first.
    pub fn rank(&mut self, network: Network, position: &Counted, candidates: &mut Vec<ScoredStep>) {
        let position = &Observation::of(position);
        fill_planes(&mut self.planes, position);
        self.rank_filled(network, position, candidates);
    }

    /// A value network's input for a position that has an unknown cell.
    #[cfg(feature = "training")]
    pub fn value_input(&mut self, position: &Counted) -> &InputGraph {
        encode_for_value(self, &Observation::of(position), true);
        &self.graph
    }

    /// The policy's input, and where it has `steps`, just after it has ranked them among other candidates.
    #[cfg(feature = "training")]
    pub fn policy_input(
        &self,
        position: &Counted,
        steps: &[ScoredStep],
    ) -> (&InputGraph, Vec<StepNode>) {
        let locate = |step: &ScoredStep| self.locate(position.known(), step.spot);
        (&self.graph, steps.iter().map(locate).collect())
    }

    fn rank_filled(
        &mut self,
        network: Network,
        position: &Observation,
        candidates: &mut Vec<ScoredStep>,
    ) {
        let first = candidates.len();
        self.generator.list(&self.planes, position, candidates);
        let candidates = &mut candidates[first..];
        if let [only] = candidates {
            only.score = 1.0;
            return;
        }
        encode_for_policy(self, position, candidates);
        self.activations.run(network, &self.graph);
        for candidate in candidates.iter_mut() {
            let step = self.locate(position.known(), candidate.spot);
            let bonus = self.activations.scores[step.node];
            candidate.score = step.base_score + f64::from(bonus) / f64::from(BONUS_PER_SAFETY);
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

    fn locate(&self, known: &Knowledge, spot: Spot) -> StepNode {
        let best_safety = f64::from(self.planes.best_safety()).max(f64::MIN_POSITIVE);
        StepNode {
            node: self.encoder.node_of(spot),
            base_score: f64::from(self.planes.net_safety(known, spot)) / best_safety,
        }
    }
}

#[multiversion::multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
fn fill_planes(planes: &mut Planes, position: &Observation) {
    planes.fill(position);
}

#[multiversion::multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
fn encode_for_value(evaluator: &mut Evaluator, position: &Observation, with_patterns: bool) {
    let Evaluator {
        planes,
        crop,
        encoder,
        graph,
        ..
    } = evaluator;
    fill_planes(planes, position);
    let board = Row::padded(&BoardFeatures::of(position, planes, crop).values());
    encoder.encode(position, planes, board, std::iter::empty(), graph);
    if with_patterns {
        encoder.add_patterns(position, graph);
    }
}

/// Also returns what the estimator's chance is a share of: the safety of the safest step that tells anything.
#[multiversion::multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
fn encode_for_estimator(evaluator: &mut Evaluator, position: &Observation) -> f32 {
    let Evaluator {
        planes,
        encoder,
        graph,
        ..
    } = evaluator;
    fill_planes(planes, position);
    let mut board = Row::padded(&BoardFeatures::of(position, planes, &Crop::default()).values());
    board.0[BoardFeatures::LEN..].copy_from_slice(&ScaleFeatures::of(position, planes).values());
    encoder.encode(position, planes, board, std::iter::empty(), graph);
    let known = position.known();
    if known
        .safe_cells()
        .any(|spot| !known.unknown_around(spot).is_empty())
    {
        1.0
    } else {
        planes.best_safety()
    }
}

#[multiversion::multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
fn encode_for_policy(evaluator: &mut Evaluator, position: &Observation, candidates: &[ScoredStep]) {
    let Evaluator {
        planes,
        crop,
        encoder,
        graph,
        ..
    } = evaluator;
    let board = Row::padded(&BoardFeatures::of(position, planes, crop).values());
    let spots = candidates.iter().map(|candidate| candidate.spot);
    encoder.encode(position, planes, board, spots, graph);
    encoder.add_patterns(position, graph);
}
