//! The layers of the networks: the policy is a multilayer perceptron, and the value network and the
//! estimator are message-passing graph networks.

use super::ops::OpList;
use super::ops::Term::{Broadcast, Linear, MaxPool, Relu, Residual, SumPool};
use crate::solver::network::input::EdgeType::{
    CellToRegion, Diagonal, Orthogonal, RegionToBoard, RegionToCell,
};
use crate::solver::network::input::NodeType::{Board, Cell, Region};
use crate::solver::network::input::{
    BoardFeatures, CellFeatures, ContextFeatures, RegionFeatures, ScaleFeatures,
};
use crate::solver::network::math::exp;

/// The policy's score is a bonus in hundredths of the best safety, which keeps it near 1.
pub const BONUS_PER_SAFETY: f32 = 100.0;
/// What a unit of the value network's score is worth. A small one lets training move the value finely.
const LOG_VALUE_PER_SCORE: f32 = 0.1;

/// The sizes in which networks may differ. A width is a multiple of 32.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape {
    /// The units in each layer of the policy.
    pub policy_width: usize,
    /// The units in each layer of the value network.
    pub value_width: usize,
    /// How often the value network's cells take in their neighbours.
    pub message_passes: usize,
    /// The units in each layer of the estimator.
    pub estimator_width: usize,
}

/// Scores each candidate cell from its own features and the board's.
pub fn policy(shape: Shape) -> OpList {
    let (mut net, width) = (OpList::new(0), shape.policy_width);
    let board = net.input(Board, BoardFeatures::LEN);
    let cell = net.input(Cell, CellFeatures::LEN);
    let shared = net.layer(Board, width, &[Linear(board)]);
    let first = net.layer(Cell, width, &[Broadcast(shared), Linear(cell), Relu]);
    let second = net.layer(Cell, width, &[Linear(first), Relu]);
    net.readout(second);
    net
}

/// Scores a position against others like it.
pub fn value(shape: Shape, first_row: usize) -> OpList {
    graph_network(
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
    graph_network(
        OpList::new(first_row),
        board_features,
        shape.estimator_width,
        MESSAGE_PASSES,
    )
}

/// What is known of the board is handed down to its regions and their cells. Each cell takes in its
/// neighbours, and what the cells see is pooled up again.
fn graph_network(
    mut net: OpList,
    board_features: usize,
    width: usize,
    message_passes: usize,
) -> OpList {
    // Each sum is scaled by about one over its usual number of terms, which keeps it near 1.
    const PER_NEIGHBOUR: f32 = 0.5;
    const PER_CELL: f32 = 0.125;
    const PER_REGION: f32 = 0.5;
    let board_in = net.input(Board, board_features);
    let region_in = net.input(Region, RegionFeatures::LEN);
    let cell_in = net.input(Cell, CellFeatures::LEN + ContextFeatures::LEN);

    let to_regions = net.layer(Board, width, &[Linear(board_in)]);
    let region = net.layer(
        Region,
        width,
        &[Linear(region_in), Broadcast(to_regions), Relu],
    );
    let to_cells = net.layer(Region, width, &[Linear(region)]);
    let from_region = SumPool(to_cells, RegionToCell, 1.0);
    let mut cell = net.layer(Cell, width, &[Linear(cell_in), from_region, Relu]);

    for _ in 0..message_passes {
        let beside = net.layer(Cell, width, &[SumPool(cell, Orthogonal, PER_NEIGHBOUR)]);
        let diagonal = net.layer(Cell, width, &[SumPool(cell, Diagonal, PER_NEIGHBOUR)]);
        let terms = [
            Residual(cell),
            Linear(cell),
            Linear(beside),
            Linear(diagonal),
            Relu,
        ];
        cell = net.layer(Cell, width, &terms);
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
