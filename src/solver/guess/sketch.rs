//! A counted position as the value network sees it: cells, regions and the board, each with its features.

use super::features::{CELL_FEATURES, Field, saturate};
use super::network::rows::{Row, larger, padded, smaller};
use super::regions::Regions;
use crate::solver::grid::{DIRECTIONS, Map, Spot};
use crate::solver::knowledge::{Fact, Knowledge};
use crate::solver::logic::Logic;

/// A kind of node.
#[derive(Clone, Copy, Debug)]
pub(super) enum Tier {
    /// The cells in nooks, on the frontier, or safe with something to tell.
    Cell,
    Region,
    Board,
}

/// A kind of link between nodes.
#[derive(Clone, Copy, Debug)]
pub(super) enum Tie {
    Side,
    Corner,
    CellToRegion,
    RegionToCell,
    RegionToBoard,
    BoardToRegion,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Sketch {
    nodes: [Vec<Row>; Tier::Board as usize + 1],
    links: [Vec<[u16; 2]>; Tie::BoardToRegion as usize + 1],
}

impl Sketch {
    #[inline(always)]
    pub fn nodes(&self, tier: Tier) -> &[Row] {
        &self.nodes[tier as usize]
    }

    /// Each link, as the node that it comes from and the one that it goes to.
    #[inline(always)]
    pub fn links(&self, tie: Tie) -> impl Iterator<Item = (usize, usize)> {
        self.links[tie as usize]
            .iter()
            .map(|&[from, to]| (from.into(), to.into()))
    }

    #[inline(always)]
    fn link(&mut self, tie: Tie, from: u16, to: u16) {
        self.links[tie as usize].push([from, to]);
    }
}

/// What the sketched cells of a region add up to.
#[derive(Clone, Copy, Debug, Default)]
struct Totals {
    safe: f32,
    on_frontier: f32,
    /// Of the frontier's cells: their mines, the variance of that, and the best safety.
    mines: f32,
    variance: f32,
    safety: f32,
    lacking: f32,
    on_edge: f32,
    in_corner: f32,
    pairs: f32,
    blocks: f32,
}

/// Draws sketches, and keeps its memory from one to the next.
#[derive(Clone, Debug, Default)]
pub(super) struct Sketcher {
    pub sketch: Sketch,
    spots: Vec<Spot>,
    node_at: Map<u16>,
    regions: Regions,
    totals: Vec<Totals>,
}

const NO_NODE: u16 = u16::MAX;
/// A cell counts as among its region's safest up to this much more risk.
const NEAR_SAFEST: f32 = 0.05;

impl Sketcher {
    /// Sketches a position that has an unknown cell, and from which `field` has been filled.
    #[inline(always)]
    pub fn draw(&mut self, logic: &Logic, field: &Field, mines: u32) {
        let (known, frontier) = (&logic.known, &logic.counter.frontier);
        self.sketch.nodes.iter_mut().for_each(Vec::clear);
        self.sketch.links.iter_mut().for_each(Vec::clear);
        self.sketch.nodes[Tier::Board as usize].push(padded(&field.board(logic, mines)));
        self.regions.find(
            known,
            frontier.clues.iter().copied().chain(known.safe_cells()),
        );
        self.choose_cells(logic);
        self.totals.clear();
        self.totals
            .resize(self.regions.sizes.len(), Totals::default());
        for node in 0..self.spots.len() as u16 {
            self.add_cell(logic, field, node);
        }
        for region in 0..self.totals.len() as u16 {
            self.add_region(known, field, region);
        }
        for &[node, region] in &self.sketch.links[Tie::CellToRegion as usize] {
            let safety = 1.0 - field.chance(self.spots[usize::from(node)]);
            let gap = larger(self.totals[usize::from(region)].safety - safety, 0.0);
            let [.., last] = &mut self.sketch.nodes[Tier::Cell as usize][usize::from(node)];
            *last = larger(1.0 - gap / NEAR_SAFEST, 0.0);
        }
    }

    #[inline(always)]
    fn choose_cells(&mut self, logic: &Logic) {
        let (known, frontier, spots) = (&logic.known, &logic.counter.frontier, &mut self.spots);
        spots.clear();
        known.list_nooks(spots);
        spots.retain(|&spot| !frontier.contains(spot));
        spots.extend(
            frontier
                .cells
                .iter()
                .filter(|&&spot| known.fact(spot) == Fact::Unknown),
        );
        spots.extend(
            known
                .safe_cells()
                .filter(|&spot| !known.unknown_around(spot).is_empty()),
        );
        self.node_at.reset(known.grid(), NO_NODE);
        for (node, &spot) in spots.iter().enumerate() {
            self.node_at[spot] = node as u16;
        }
    }

    /// Adds a cell with all its features but the last, which needs its region's totals.
    #[inline(always)]
    fn add_cell(&mut self, logic: &Logic, field: &Field, node: u16) {
        let (known, grid) = (&logic.known, logic.known.grid());
        let spot = self.spots[usize::from(node)];
        let (chance, ring) = (field.chance(spot), known.unknown_around(spot));
        let is_safe = known.fact(spot) == Fact::Safe;
        let watchers = logic.counter.frontier.watchers(spot);
        let (cell, size) = (grid.cell(spot), grid.size());
        let down = (cell.row() - 1).min(size.rows() - cell.row());
        let across = (cell.col() - 1).min(size.cols() - cell.col());
        let (to_edge, to_corner) = (down.min(across), down.max(across));
        let (trapped, lacking) = self.link_neighbours(known, field, node);

        let mut features = padded(&field.cell(logic, spot));
        features[CELL_FEATURES..].copy_from_slice(&[
            f32::from(to_edge == 0),
            1.0 - saturate(to_edge as f32, 2.0),
            1.0 - saturate(to_corner as f32, 3.0),
            4.0 * smaller(trapped, 1.0),
            lacking as f32 / 8.0,
            watchers.len() as f32 / 3.0,
            1.0 - saturate(chance, 0.05),
            0.0,
        ]);
        self.sketch.nodes[Tier::Cell as usize].push(features);

        let unknown = grid.around(spot, ring).next().filter(|_| is_safe);
        let region = self.regions.of(unknown.unwrap_or(spot));
        self.sketch.link(Tie::CellToRegion, node, region);
        self.sketch.link(Tie::RegionToCell, region, node);
        let totals = &mut self.totals[usize::from(region)];
        if is_safe {
            totals.safe += 1.0;
            return;
        }
        if !watchers.is_empty() {
            totals.on_frontier += 1.0;
            totals.mines += chance;
            totals.variance += chance * (1.0 - chance);
            totals.safety = larger(totals.safety, 1.0 - chance);
        }
        totals.lacking += (8 - ring.len()) as f32;
        totals.on_edge += f32::from(to_edge == 0);
        totals.in_corner += f32::from(to_corner == 0);
        totals.pairs += field.traps.in_pair(grid, spot) / 2.0;
        totals.blocks += field.traps.in_block(grid, spot) / 4.0;
    }

    /// Links a cell to its sketched neighbours. Of its other unknown ones, returns the chances of being
    /// in a trap and the unknown neighbours that they lack, each added up.
    #[inline(always)]
    fn link_neighbours(&mut self, known: &Knowledge, field: &Field, node: u16) -> (f32, u32) {
        let (grid, spot) = (known.grid(), self.spots[usize::from(node)]);
        let (mut trapped, mut lacking) = (0.0, 0);
        for (direction, (down, right)) in DIRECTIONS.into_iter().enumerate() {
            let other = grid.neighbour(spot, direction);
            if self.node_at[other] != NO_NODE {
                let tie = if down * right == 0 {
                    Tie::Side
                } else {
                    Tie::Corner
                };
                self.sketch.link(tie, self.node_at[other], node);
            } else if known.fact(other) == Fact::Unknown {
                trapped += field.traps.in_pair(grid, other) + field.traps.in_block(grid, other);
                lacking += 8 - known.unknown_around(other).len();
            }
        }
        (trapped, lacking)
    }

    #[inline(always)]
    fn add_region(&mut self, known: &Knowledge, field: &Field, region: u16) {
        let size = self.regions.sizes[usize::from(region)] as f32;
        let totals = &mut self.totals[usize::from(region)];
        let floating = size - totals.on_frontier;
        if floating > 0.0 {
            totals.safety = larger(totals.safety, 1.0 - field.floating);
        }
        let mines = totals.mines + floating * field.floating;
        let variance = totals.variance + floating * field.floating * (1.0 - field.floating);
        self.sketch.nodes[Tier::Region as usize].push(padded(&[
            1.0,
            saturate(size, 3.0),
            saturate(size, 15.0),
            saturate(size, 80.0),
            size / known.unknown_cells() as f32,
            saturate(floating, 1.0),
            saturate(floating, 6.0),
            saturate(floating, 40.0),
            saturate(mines, 1.5),
            saturate(mines, 8.0),
            3.0 * mines / size,
            smaller(totals.safe, 1.0),
            saturate(totals.safe, 3.0),
            3.0 * (1.0 - totals.safety),
            f32::from(totals.safety >= 1.0 - field.lowest),
            totals.lacking / size / 4.0,
            saturate(totals.on_edge, 4.0),
            totals.in_corner / 2.0,
            2.0 * saturate(totals.pairs, 1.0),
            2.0 * saturate(totals.blocks, 1.0),
            saturate(variance, 1.0),
            saturate(variance, 5.0),
        ]));
        self.sketch.link(Tie::RegionToBoard, region, 0);
        self.sketch.link(Tie::BoardToRegion, 0, region);
    }
}
