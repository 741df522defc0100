//! The layers of the networks, which are message-passing graph networks.

use super::ops::Term::{Broadcast, Embed, Linear, MaxPool, Relu, Residual, SumPool};
use super::ops::{Layer, OpList, Term};
use super::role::Role;
use crate::solver::network::input::EdgeType::{
    CellToClue, CellToRegion, ClueToCell, Diagonal, Orthogonal, RegionToBoard, RegionToCell,
};
use crate::solver::network::input::NodeType::{Board, Cell, Clue, Region};
use crate::solver::network::input::{
    BoardFeatures, CELL_PATTERNS, CLUE_PATTERNS, CellFeatures, ContextFeatures, RegionFeatures,
    ScaleFeatures,
};
use crate::solver::network::math::{UNITS, exp};

/// The policy's score is a bonus in hundredths of the best safety, which keeps it near 1.
pub const BONUS_PER_SAFETY: f32 = 100.0;
/// What a unit of the value network's score is worth. A small one lets training move the value finely.
const LOG_VALUE_PER_SCORE: f32 = 0.1;

// Each sum is scaled by about one over its usual number of terms, which keeps it near 1.
const PER_NEIGHBOUR: f32 = 0.5;
const PER_CELL: f32 = 0.125;
const PER_REGION: f32 = 0.5;

/// From this many message passes on, a cell also takes in its clues and the pattern of what lies around it.
const PASSES_FOR_PATTERNS: usize = 2;
/// From this many on, the cells hear from the whole board half-way through.
const PASSES_FOR_A_SURVEY: usize = 4;

/// The sizes in which networks may differ.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape {
    /// The units in each layer: a multiple of 32.
    pub width: usize,
    /// How often the cells take in their neighbours.
    pub passes: usize,
}

/// The layers of a network, with all but the readout.
struct Trunk {
    net: OpList,
    width: usize,
    sees_patterns: bool,
    board_in: Layer,
    region: Layer,
    cell: Layer,
}

pub fn layers(role: Role, shape: Shape) -> OpList {
    let trunk = || {
        Trunk::new(
            shape,
            BoardFeatures::LEN,
            shape.passes >= PASSES_FOR_PATTERNS,
        )
    };
    match role {
        Role::Policy => score_cells(trunk()),
        Role::Value | Role::Teacher => score_position(trunk()),
        // Its input has no patterns.
        Role::Estimator => score_position(Trunk::new(
            shape,
            BoardFeatures::LEN + ScaleFeatures::LEN,
            false,
        )),
    }
}

impl Trunk {
    fn new(shape: Shape, board_features: usize, sees_patterns: bool) -> Self {
        let mut trunk = Self::hand_down(shape.width, board_features, sees_patterns);
        for pass in 0..shape.passes {
            let is_half_way = shape.passes >= PASSES_FOR_A_SURVEY && pass == shape.passes / 2;
            let survey = is_half_way.then(|| trunk.survey());
            trunk.pass_messages(survey);
        }
        trunk
    }

    /// Hands what is known of the board down to its regions, and on to their cells.
    fn hand_down(width: usize, board_features: usize, sees_patterns: bool) -> Self {
        let mut net = OpList::default();
        let board_in = net.input(Board, board_features);
        let region_in = net.input(Region, RegionFeatures::LEN);
        let cell_in = net.input(Cell, CellFeatures::LEN + ContextFeatures::LEN);
        let to_regions = net.layer(Board, width, &[Linear(board_in)]);
        let terms = [Linear(region_in), Broadcast(to_regions), Relu];
        let region = net.layer(Region, width, &terms);
        let to_cells = net.layer(Region, width, &[Linear(region)]);
        let mut terms = vec![Linear(cell_in), SumPool(to_cells, RegionToCell, 1.0)];
        if sees_patterns && width == UNITS {
            terms.push(Embed(CELL_PATTERNS));
        } else if sees_patterns {
            // A table of the full width would take a quarter of the weights.
            terms.push(Linear(net.layer(Cell, UNITS, &[Embed(CELL_PATTERNS)])));
        }
        terms.push(Relu);
        Self {
            cell: net.layer(Cell, width, &terms),
            net,
            width,
            sees_patterns,
            board_in,
            region,
        }
    }

    /// Each cell takes in its neighbours, its clues if it sees them, and any `other` message.
    fn pass_messages(&mut self, other: Option<Term>) {
        let (net, cell, width) = (&mut self.net, self.cell, self.width);
        let beside = net.layer(Cell, width, &[SumPool(cell, Orthogonal, PER_NEIGHBOUR)]);
        let diagonal = net.layer(Cell, width, &[SumPool(cell, Diagonal, PER_NEIGHBOUR)]);
        let mut terms = vec![
            Residual(cell),
            Linear(cell),
            Linear(beside),
            Linear(diagonal),
        ];
        if self.sees_patterns {
            let cells = net.layer(Clue, width, &[SumPool(cell, CellToClue, PER_NEIGHBOUR)]);
            let clue = net.layer(Clue, width, &[Linear(cells), Embed(CLUE_PATTERNS), Relu]);
            let message = net.layer(Clue, width, &[Linear(clue)]);
            terms.push(SumPool(message, ClueToCell, PER_NEIGHBOUR));
        }
        terms.extend(other.into_iter().chain([Relu]));
        self.cell = net.layer(Cell, width, &terms);
    }

    /// The best that each region's cells have to offer, which is what a step that tells nothing falls back on.
    fn best_of_regions(&mut self) -> Layer {
        let (net, width) = (&mut self.net, self.width);
        let cell_max = net.layer(Region, width, &[MaxPool(self.cell, CellToRegion)]);
        net.layer(
            Region,
            width,
            &[Linear(cell_max), Linear(self.region), Relu],
        )
    }

    /// A message to each cell, with the best of its region and the best of the board.
    fn survey(&mut self) -> Term {
        let best = self.best_of_regions();
        let (net, width) = (&mut self.net, self.width);
        let overall = net.layer(Board, width, &[MaxPool(best, RegionToBoard)]);
        let to_regions = net.layer(Board, width, &[Linear(overall)]);
        let to_cells = net.layer(Region, width, &[Linear(best), Broadcast(to_regions)]);
        SumPool(to_cells, RegionToCell, 1.0)
    }
}

/// Scores every cell as a step.
fn score_cells(mut trunk: Trunk) -> OpList {
    let best = trunk.best_of_regions();
    let (mut net, cell, width) = (trunk.net, trunk.cell, trunk.width);
    let to_cells = net.layer(Region, width, &[Linear(best)]);
    let from_region = SumPool(to_cells, RegionToCell, 1.0);
    let top = net.layer(Cell, width, &[Linear(cell), from_region, Relu]);
    net.readout(cell);
    net.readout(top);
    net
}

/// One score for the whole position: what the cells see is pooled by region, and then over the board.
fn score_position(trunk: Trunk) -> OpList {
    let Trunk {
        mut net,
        width,
        board_in,
        region,
        cell,
        ..
    } = trunk;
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

/// The chance of winning that a value network's score stands for. The small one is fitted only to be right
/// in proportion to that of similar positions, which is all that a choice of steps needs.
#[inline(always)]
pub fn value_of(score: f32) -> f64 {
    exp(LOG_VALUE_PER_SCORE * score)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_deep_estimator_asks_for_no_patterns_as_its_input_has_none() {
        let shape = Shape {
            width: UNITS,
            passes: PASSES_FOR_A_SURVEY,
        };
        assert!(layers(Role::Value, shape).sees_patterns);
        assert!(!layers(Role::Estimator, shape).sees_patterns);
    }
}
