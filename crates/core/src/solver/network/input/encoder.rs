//! Encoding a position as a network's input graph: cells, their regions, and the board.

use super::cell::CellFeatures;
use super::features::features;
use super::graph::{EdgeType, InputGraph, NodeType};
use super::observation::Observation;
use super::pattern;
use super::planes::Planes;
use super::regions::Regions;
use crate::solver::grid::{DIRECTIONS, Grid, Map, Spot};
use crate::solver::knowledge::{Fact, Knowledge, POCKET_NEIGHBOURS};
use crate::solver::network::math::{Row, larger, saturate, smaller};

const NO_NODE: u16 = u16::MAX;
/// A cell counts as among its region's safest up to this much more risk.
const NEAR_SAFEST: f32 = 0.05;

features! {
    /// Where a cell lies, and what is around it.
    pub struct ContextFeatures {
        is_on_edge,
        nearness_to_edge,
        nearness_to_corner,
        /// Of its unknown neighbours that are no nodes themselves.
        outer_fifty_fifties,
        outer_perimeter,
        constraints,
        is_nearly_safe,
        nearness_to_safest_in_region,
    }
}

features! {
    /// What is known of a region. An amount saturates at what is `few`, `some` or `many`.
    pub struct RegionFeatures {
        bias,
        few_cells,
        some_cells,
        many_cells,
        share_of_cells,
        few_floating_cells,
        some_floating_cells,
        many_floating_cells,
        few_mines,
        some_mines,
        density,
        has_safe_cell,
        few_safe_cells,
        lowest_chance,
        has_safest_cell,
        perimeter_per_cell,
        few_edge_cells,
        corners,
        pair_fifty_fifties,
        block_fifty_fifties,
        little_mine_variance,
        some_mine_variance,
    }
}

/// What the nodes of a region add up to.
#[derive(Clone, Copy, Debug, Default)]
struct RegionTotals {
    safe: f32,
    on_frontier: f32,
    /// Of the frontier's cells: their mines, and the variance of that.
    mines: f32,
    variance: f32,
    best_safety: f32,
    perimeter: f32,
    on_edge: f32,
    in_corner: f32,
    pairs: f32,
    blocks: f32,
}

/// A cell that the network looks at: one in a pocket, on the frontier, safe with something to tell, or asked about.
#[derive(Clone, Copy, Debug)]
struct CellNode {
    spot: Spot,
    region: u16,
    /// How far it is from the nearest edge, and along that from the nearest corner.
    to_edge: u32,
    to_corner: u32,
}

/// Encodes positions, and keeps its memory from one to the next.
#[derive(Clone, Debug, Default)]
pub struct Encoder {
    spots: Vec<Spot>,
    cells: Vec<CellNode>,
    node_at: Map<u16>,
    regions: Regions,
    totals: Vec<RegionTotals>,
}

impl Encoder {
    /// Makes `graph` that of a position which has an unknown cell, and from which `planes` were filled.
    /// The `board` node's features are given, and any `candidates`, which get nodes wherever they lie.
    #[inline(always)]
    pub fn encode(
        &mut self,
        position: &Observation,
        planes: &Planes,
        board: Row,
        candidates: impl Iterator<Item = Spot>,
        graph: &mut InputGraph,
    ) {
        let (known, frontier) = (position.known(), position.marginals().frontier());
        graph.clear();
        graph.add_node(NodeType::Board, board);
        self.regions.find(
            known,
            frontier.clues.iter().copied().chain(known.safe_cells()),
        );
        self.choose_cells(position, candidates);
        self.totals.clear();
        self.totals
            .resize(self.regions.sizes.len(), RegionTotals::default());
        for cell in &self.cells {
            self.totals[usize::from(cell.region)].add(position, planes, cell);
        }
        for (region, (totals, &size)) in (0..).zip(self.totals.iter_mut().zip(&self.regions.sizes))
        {
            let features = totals.finish(known, planes, size as f32);
            graph.add_node(NodeType::Region, Row::padded(&features.values()));
            graph.add_edge(EdgeType::RegionToBoard, region, 0);
        }
        for node in 0..self.cells.len() as u16 {
            self.add_cell(position, planes, node, graph);
        }
    }

    /// Adds what only some networks look at to the latest `graph`: the clues, and the cells' patterns.
    #[inline(always)]
    pub fn add_patterns(&self, position: &Observation, graph: &mut InputGraph) {
        let known = position.known();
        for cell in &self.cells {
            graph.add_pattern(NodeType::Cell, pattern::of_cell(known, cell.spot));
        }
        let clues = position.marginals().frontier().clues.iter().copied();
        let constraints = clues.filter(|&clue| !known.unknown_around(clue).is_empty());
        for (node, clue) in (0..).zip(constraints) {
            graph.add_pattern(NodeType::Clue, pattern::of_clue(known, clue));
            for cell in known.grid().around(clue, known.unknown_around(clue)) {
                graph.add_edge(EdgeType::CellToClue, self.node_at[cell], node);
                graph.add_edge(EdgeType::ClueToCell, node, self.node_at[cell]);
            }
        }
    }

    /// The number of a cell's node in the latest graph.
    pub fn node_of(&self, spot: Spot) -> usize {
        self.node_at[spot].into()
    }

    #[inline(always)]
    fn choose_cells(&mut self, position: &Observation, candidates: impl Iterator<Item = Spot>) {
        let (known, marginals, spots) = (position.known(), position.marginals(), &mut self.spots);
        spots.clear();
        known.list_pockets(spots);
        spots.retain(|&spot| !marginals.frontier().contains(spot));
        spots.extend(marginals.frontier_cells());
        spots.extend(
            known
                .safe_cells()
                .filter(|&spot| !known.unknown_around(spot).is_empty()),
        );
        spots.extend(candidates.filter(|&spot| {
            !marginals.frontier().contains(spot)
                && known.unknown_around(spot).len() > POCKET_NEIGHBOURS
        }));
        self.node_at.reset(known.grid(), NO_NODE);
        self.cells.clear();
        for (node, &spot) in (0..).zip(&*spots) {
            self.node_at[spot] = node;
            let is_safe = known.fact(spot) == Fact::Safe;
            let neighbour = known.grid().around(spot, known.unknown_around(spot)).next();
            let region = self
                .regions
                .of(neighbour.filter(|_| is_safe).unwrap_or(spot));
            self.cells.push(CellNode::new(known.grid(), spot, region));
        }
    }

    #[inline(always)]
    fn add_cell(&self, position: &Observation, planes: &Planes, node: u16, graph: &mut InputGraph) {
        let CellNode {
            spot,
            region,
            to_edge,
            to_corner,
        } = self.cells[usize::from(node)];
        let (outer_fifty_fifties, outer_perimeter) =
            self.link_neighbours(position.known(), planes, node, graph);
        let chance = planes.chances[spot];
        let gap = larger(
            self.totals[usize::from(region)].best_safety - (1.0 - chance),
            0.0,
        );
        let context = ContextFeatures {
            is_on_edge: f32::from(to_edge == 0),
            nearness_to_edge: 1.0 - saturate(to_edge as f32, 2.0),
            nearness_to_corner: 1.0 - saturate(to_corner as f32, 3.0),
            outer_fifty_fifties: 4.0 * smaller(outer_fifty_fifties, 1.0),
            outer_perimeter: outer_perimeter as f32 / 8.0,
            constraints: position.marginals().frontier().constraints_on(spot).len() as f32 / 3.0,
            is_nearly_safe: 1.0 - saturate(chance, 0.05),
            nearness_to_safest_in_region: larger(1.0 - gap / NEAR_SAFEST, 0.0),
        };
        let mut features = Row::padded(&CellFeatures::of(position, planes, spot).values());
        features.0[CellFeatures::LEN..].copy_from_slice(&context.values());
        graph.add_node(NodeType::Cell, features);
        graph.add_edge(EdgeType::CellToRegion, node, region);
        graph.add_edge(EdgeType::RegionToCell, region, node);
    }

    /// Links a cell to its neighbours that are nodes. Of its other unknown ones, returns the chances of
    /// being in a 50/50 and the unknown neighbours that they lack, each added up.
    #[inline(always)]
    fn link_neighbours(
        &self,
        known: &Knowledge,
        planes: &Planes,
        node: u16,
        graph: &mut InputGraph,
    ) -> (f32, u32) {
        let (grid, spot) = (known.grid(), self.cells[usize::from(node)].spot);
        let (mut fifty_fifties, mut perimeter) = (0.0, 0);
        for (direction, (down, right)) in DIRECTIONS.into_iter().enumerate() {
            let other = grid.neighbour(spot, direction);
            if self.node_at[other] != NO_NODE {
                let kind = if down * right == 0 {
                    EdgeType::Orthogonal
                } else {
                    EdgeType::Diagonal
                };
                graph.add_edge(kind, self.node_at[other], node);
            } else if known.fact(other) == Fact::Unknown {
                fifty_fifties += planes.fifty_fifties.in_either(grid, other);
                perimeter += 8 - known.unknown_around(other).len();
            }
        }
        (fifty_fifties, perimeter)
    }
}

impl CellNode {
    #[inline(always)]
    fn new(grid: &Grid, spot: Spot, region: u16) -> Self {
        let (cell, size) = (grid.cell(spot), grid.size());
        let down = (cell.row() - 1).min(size.rows() - cell.row());
        let across = (cell.col() - 1).min(size.cols() - cell.col());
        Self {
            spot,
            region,
            to_edge: down.min(across),
            to_corner: down.max(across),
        }
    }
}

impl RegionTotals {
    #[inline(always)]
    fn add(&mut self, position: &Observation, planes: &Planes, cell: &CellNode) {
        let (known, spot) = (position.known(), cell.spot);
        if known.fact(spot) == Fact::Safe {
            self.safe += 1.0;
            return;
        }
        if position.marginals().frontier().contains(spot) {
            let chance = planes.chances[spot];
            self.on_frontier += 1.0;
            self.mines += chance;
            self.variance += chance * (1.0 - chance);
            self.best_safety = larger(self.best_safety, 1.0 - chance);
        }
        self.perimeter += (8 - known.unknown_around(spot).len()) as f32;
        self.on_edge += f32::from(cell.to_edge == 0);
        self.in_corner += f32::from(cell.to_corner == 0);
        // Each cell of a 50/50 brings its share of it.
        self.pairs += planes.fifty_fifties.in_pair(known.grid(), spot) / 2.0;
        self.blocks += planes.fifty_fifties.in_block(known.grid(), spot) / 4.0;
    }

    /// Takes in the floating cells of a region of `size`, and returns its features.
    #[inline(always)]
    fn finish(&mut self, known: &Knowledge, planes: &Planes, size: f32) -> RegionFeatures {
        let floating = size - self.on_frontier;
        if floating > 0.0 {
            self.best_safety = larger(self.best_safety, 1.0 - planes.floating);
        }
        let mines = self.mines + floating * planes.floating;
        let variance = self.variance + floating * planes.floating * (1.0 - planes.floating);
        RegionFeatures {
            bias: 1.0,
            few_cells: saturate(size, 3.0),
            some_cells: saturate(size, 15.0),
            many_cells: saturate(size, 80.0),
            share_of_cells: size / known.unknown_cells() as f32,
            few_floating_cells: saturate(floating, 1.0),
            some_floating_cells: saturate(floating, 6.0),
            many_floating_cells: saturate(floating, 40.0),
            few_mines: saturate(mines, 1.5),
            some_mines: saturate(mines, 8.0),
            density: 3.0 * mines / size,
            has_safe_cell: smaller(self.safe, 1.0),
            few_safe_cells: saturate(self.safe, 3.0),
            lowest_chance: 3.0 * (1.0 - self.best_safety),
            has_safest_cell: f32::from(self.best_safety >= planes.best_safety()),
            perimeter_per_cell: self.perimeter / size / 4.0,
            few_edge_cells: saturate(self.on_edge, 4.0),
            corners: self.in_corner / 2.0,
            pair_fifty_fifties: 2.0 * saturate(self.pairs, 1.0),
            block_fifty_fifties: 2.0 * saturate(self.blocks, 1.0),
            little_mine_variance: saturate(variance, 1.0),
            some_mine_variance: saturate(variance, 5.0),
        }
    }
}
