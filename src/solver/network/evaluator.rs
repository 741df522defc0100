//! Inference: asking the networks about a position.

use super::candidates::{MoveGenerator, ScoredStep, sort_by_score};
use super::input::{
    BoardFeatures, CellFeatures, Crop, Encoder, InputGraph, NodeType, Observation, Planes,
    ScaleFeatures,
};
use super::math::{Row, sigmoid};
use super::model::{Activations, BONUS_PER_SAFETY, Network, value_of};
use crate::solver::count::Counted;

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
    /// Those of the candidates in the policy's latest input.
    step_nodes: Vec<StepNode>,
    activations: Activations,
}

impl Evaluator {
    /// The work of valuing `position`.
    pub fn work(position: &Counted) -> usize {
        WORK_PER_BOARD
            + WORK_PER_SPOT * position.known().grid().len()
            + WORK_PER_CELL * position.marginals().frontier().cells.len()
    }

    /// The value network's chance of winning `position`.
    pub fn value(&mut self, network: &Network, position: &Counted) -> f64 {
        if position.known().unknown_cells() == 0 {
            return 1.0;
        }
        encode_for_value(self, &Observation::of(position));
        value_of(
            self.activations
                .run(&network.value, &network.weights, &self.graph)[0],
        )
    }

    /// The estimator's chance of winning `position`, whose frontier must hold no settled cell.
    pub fn win_estimate(&mut self, network: &Network, position: &Observation) -> f64 {
        if position.known().unknown_cells() == 0 {
            return 1.0;
        }
        let ceiling = encode_for_estimator(self, position);
        let logit = self
            .activations
            .run(&network.estimator, &network.weights, &self.graph)[0];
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
        network: &Network,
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
    pub fn rank(
        &mut self,
        network: &Network,
        position: &Counted,
        candidates: &mut Vec<ScoredStep>,
    ) {
        let position = &Observation::of(position);
        fill_planes(&mut self.planes, position);
        self.rank_filled(network, position, candidates);
    }

    /// The value network's input for a position that has an unknown cell.
    #[cfg(feature = "training")]
    pub fn value_input(&mut self, position: &Counted) -> &InputGraph {
        encode_for_value(self, &Observation::of(position));
        &self.graph
    }

    /// The policy's input, and where it has the `chosen` ones of the position's candidates.
    #[cfg(feature = "training")]
    pub fn policy_input(
        &mut self,
        network: &Network,
        position: &Counted,
        chosen: &[ScoredStep],
    ) -> (&InputGraph, Vec<StepNode>) {
        let (position, mut candidates) = (&Observation::of(position), Vec::new());
        fill_planes(&mut self.planes, position);
        self.generator.list(&self.planes, position, &mut candidates);
        self.encode_for_policy(network, position, &candidates);
        let locate = |step: &ScoredStep| {
            let index = candidates.iter().position(|it| it.spot == step.spot);
            self.step_nodes[index.expect("a chosen step is a candidate")]
        };
        (&self.graph, chosen.iter().map(locate).collect())
    }

    fn rank_filled(
        &mut self,
        network: &Network,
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
        self.encode_for_policy(network, position, candidates);
        self.activations
            .run(&network.policy, &network.weights, &self.graph);
        for (candidate, step) in candidates.iter_mut().zip(&self.step_nodes) {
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

    fn encode_for_policy(
        &mut self,
        network: &Network,
        position: &Observation,
        candidates: &[ScoredStep],
    ) {
        let is_graph = network.shape.has_graph_policy();
        if is_graph {
            encode_with_candidates(self, position, candidates);
        } else {
            encode_candidates_alone(self, position, candidates);
        }
        let best_safety = f64::from(self.planes.best_safety()).max(f64::MIN_POSITIVE);
        let locate = |(index, &ScoredStep { spot, .. })| StepNode {
            node: if is_graph {
                self.encoder.node_of(spot)
            } else {
                index
            },
            base_score: f64::from(self.planes.net_safety(position.known(), spot)) / best_safety,
        };
        self.step_nodes.clear();
        self.step_nodes
            .extend(candidates.iter().enumerate().map(locate));
    }
}

#[multiversion::multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
fn fill_planes(planes: &mut Planes, position: &Observation) {
    planes.fill(position);
}

#[multiversion::multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
fn encode_for_value(evaluator: &mut Evaluator, position: &Observation) {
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
}

/// Also returns what the estimator's chance is a share of: the safety of the safest step.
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
    if position.known().has_safe_cell() {
        1.0
    } else {
        planes.best_safety()
    }
}

#[multiversion::multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
fn encode_with_candidates(
    evaluator: &mut Evaluator,
    position: &Observation,
    candidates: &[ScoredStep],
) {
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

#[multiversion::multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
fn encode_candidates_alone(
    evaluator: &mut Evaluator,
    position: &Observation,
    candidates: &[ScoredStep],
) {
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
