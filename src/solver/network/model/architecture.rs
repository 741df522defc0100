//! The layers of the networks. They are message-passing graph networks, but for a policy without message
//! passes, which is a multilayer perceptron.

use super::ops::Term::{Broadcast, Embed, Linear, MaxPool, Relu, Residual, SumPool};
use super::ops::{Layer, OpList, Term};
use crate::solver::network::input::EdgeType::{
    CellToClue, CellToRegion, ClueToCell, Diagonal, Orthogonal, RegionToBoard, RegionToCell,
};
use crate::solver::network::input::NodeType::{Board, Cell, Clue, Region};
use crate::solver::network::input::{
    BoardFeatures, CELL_PATTERNS, CLUE_PATTERNS, CellFeatures, ContextFeatures, RegionFeatures,
    ScaleFeatures,
};
use crate::solver::network::math::exp;

/// The policy's score is a bonus in hundredths of the best safety, which keeps it near 1.
pub const BONUS_PER_SAFETY: f32 = 100.0;
/// What a unit of the value network's score is worth. A small one lets training move the value finely.
const LOG_VALUE_PER_SCORE: f32 = 0.1;

// Each sum is scaled by about one over its usual number of terms, which keeps it near 1.
const PER_NEIGHBOUR: f32 = 0.5;
const PER_CELL: f32 = 0.125;
const PER_REGION: f32 = 0.5;

/// The sizes in which networks may differ. A width is a multiple of 32.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape {
    /// The units in each layer of the policy.
    pub policy_width: usize,
    /// How often the policy's cells take in their neighbours and their clues. With 0 it sees each candidate alone.
    pub policy_passes: usize,
    /// The units in each layer of the value network.
    pub value_width: usize,
    /// How often the value network's cells take in their neighbours.
    pub message_passes: usize,
    /// The units in each layer of the estimator.
    pub estimator_width: usize,
}

impl Shape {
    /// Whether the policy's input is the whole position, and not just the candidates.
    pub(in crate::solver) const fn has_graph_policy(self) -> bool {
        self.policy_passes > 0
    }
}

/// Scores cells as steps.
pub fn policy(shape: Shape) -> OpList {
    if shape.has_graph_policy() {
        graph_policy(shape)
    } else {
        perceptron(shape.policy_width)
    }
}

/// Scores each candidate cell from its own features and the board's.
fn perceptron(width: usize) -> OpList {
    let mut net = OpList::new(0);
    let board = net.input(Board, BoardFeatures::LEN);
    let cell = net.input(Cell, CellFeatures::LEN);
    let shared = net.layer(Board, width, &[Linear(board)]);
    let first = net.layer(Cell, width, &[Broadcast(shared), Linear(cell), Relu]);
    let second = net.layer(Cell, width, &[Linear(first), Relu]);
    net.readout(second);
    net
}

/// Scores every cell as a step. Each takes in its neighbours and its clues, and then the best that its
/// region has to offer, which is what a step that tells nothing falls back on.
fn graph_policy(shape: Shape) -> OpList {
    let (mut net, width) = (OpList::new(0), shape.policy_width);
    let Descent {
        region, mut cell, ..
    } = hand_down(&mut net, BoardFeatures::LEN, width, &[Embed(CELL_PATTERNS)]);
    for _ in 0..shape.policy_passes {
        cell = pass_messages(&mut net, cell, width, |net| {
            let cells = net.layer(Clue, width, &[SumPool(cell, CellToClue, PER_NEIGHBOUR)]);
            let clue = net.layer(Clue, width, &[Linear(cells), Embed(CLUE_PATTERNS), Relu]);
            let message = net.layer(Clue, width, &[Linear(clue)]);
            Some(SumPool(message, ClueToCell, PER_NEIGHBOUR))
        });
    }
    let cell_max = net.layer(Region, width, &[MaxPool(cell, CellToRegion)]);
    let pooled = net.layer(Region, width, &[Linear(cell_max), Linear(region), Relu]);
    let to_cells = net.layer(Region, width, &[Linear(pooled)]);
    let from_region = SumPool(to_cells, RegionToCell, 1.0);
    let top = net.layer(Cell, width, &[Linear(cell), from_region, Relu]);
    net.readout(cell);
    net.readout(top);
    net
}

/// Scores a position against others like it.
pub fn value(shape: Shape, first_row: usize) -> OpList {
    position_network(
        OpList::new(first_row),
        BoardFeatures::LEN,
        shape.value_width,
        shape.message_passes,
    )
}

/// Gives the logit of winning a position, if the safest step comes off.
pub fn estimator(shape: Shape, first_row: usize) -> OpList {
    const MESSAGE_PASSES: usize = 1;
    let board_features = BoardFeatures::LEN + ScaleFeatures::LEN;
    position_network(
        OpList::new(first_row),
        board_features,
        shape.estimator_width,
        MESSAGE_PASSES,
    )
}

/// The first layers of every graph network.
struct Descent {
    board_in: Layer,
    region: Layer,
    cell: Layer,
}

/// Hands what is known of the board down to its regions, and on to their cells, which add `more` terms.
fn hand_down(net: &mut OpList, board_features: usize, width: usize, more: &[Term]) -> Descent {
    let board_in = net.input(Board, board_features);
    let region_in = net.input(Region, RegionFeatures::LEN);
    let cell_in = net.input(Cell, CellFeatures::LEN + ContextFeatures::LEN);
    let to_regions = net.layer(Board, width, &[Linear(board_in)]);
    let terms = [Linear(region_in), Broadcast(to_regions), Relu];
    let region = net.layer(Region, width, &terms);
    let to_cells = net.layer(Region, width, &[Linear(region)]);
    let terms = [Linear(cell_in), SumPool(to_cells, RegionToCell, 1.0)];
    let cell = net.layer(Cell, width, &[&terms, more, &[Relu]].concat());
    Descent {
        board_in,
        region,
        cell,
    }
}

/// Each cell takes in its neighbours, and any `other` message.
fn pass_messages(
    net: &mut OpList,
    cell: Layer,
    width: usize,
    other: impl FnOnce(&mut OpList) -> Option<Term>,
) -> Layer {
    let beside = net.layer(Cell, width, &[SumPool(cell, Orthogonal, PER_NEIGHBOUR)]);
    let diagonal = net.layer(Cell, width, &[SumPool(cell, Diagonal, PER_NEIGHBOUR)]);
    let mut terms = vec![
        Residual(cell),
        Linear(cell),
        Linear(beside),
        Linear(diagonal),
    ];
    terms.extend(other(net).into_iter().chain([Relu]));
    net.layer(Cell, width, &terms)
}

/// One score for the whole position: what the cells see is pooled by region, and then over the board.
fn position_network(
    mut net: OpList,
    board_features: usize,
    width: usize,
    message_passes: usize,
) -> OpList {
    let Descent {
        board_in,
        region,
        mut cell,
    } = hand_down(&mut net, board_features, width, &[]);
    for _ in 0..message_passes {
        cell = pass_messages(&mut net, cell, width, |_| None);
    }

    let cell_sum = net.layer(Region, width, &[SumPool(cell, CellToRegion, PER_CELL)]);
    let cell_max = net.layer(Region, width, &[MaxPool(cell, CellToRegion)]);
    let pooled = net.layer(
        Region,
        width,
        &[Linear(cell_sum), Linear(cell_max), Linear(region), Relu],
    );
    let region = net.layer(Region, width, &[Residual(pooled), Linear(pooled), Relu]);

    let all_cells = net.layer(Board, width, &[SumPool(cell_sum, RegionToBoard, 1.0)]);
    let region_sum = net.layer(Board, width, &[SumPool(region, RegionToBoard, PER_REGION)]);
    let region_max = net.layer(Board, width, &[MaxPool(region, RegionToBoard)]);
    let board = net.layer(
        Board,
        width,
        &[
            Linear(region_sum),
            Linear(region_max),
            Linear(board_in),
            Relu,
        ],
    );
    let top = net.layer(Board, width, &[Linear(board), Relu]);

    // Separate risks multiply, so their logarithms are added up straight from the sums as well.
    for layer in [board_in, all_cells, region_sum, board, top] {
        net.readout(layer);
    }
    net
}

/// The chance of winning that the value network's score stands for. It is fitted to be right in
/// proportion to that of similar positions, which is all that a choice of steps needs.
#[inline(always)]
pub fn value_of(score: f32) -> f64 {
    exp(LOG_VALUE_PER_SCORE * score)
}
