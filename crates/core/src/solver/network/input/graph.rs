//! The input graph: nodes with their features, and the edges along which messages pass.

use crate::solver::network::math::Row;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NodeType {
    Cell,
    Clue,
    Region,
    /// The one node for the whole position.
    Board,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EdgeType {
    /// Between cells that share a side.
    Orthogonal,
    /// Between cells that share a corner.
    Diagonal,
    CellToClue,
    ClueToCell,
    CellToRegion,
    RegionToCell,
    RegionToBoard,
}

#[derive(Clone, Debug, Default)]
pub struct InputGraph {
    nodes: [Vec<Row>; NodeType::Board as usize + 1],
    patterns: [Vec<u16>; NodeType::Clue as usize + 1],
    edges: [Vec<[u16; 2]>; EdgeType::RegionToBoard as usize + 1],
}

impl InputGraph {
    #[inline(always)]
    pub fn clear(&mut self) {
        self.nodes.iter_mut().for_each(Vec::clear);
        self.patterns.iter_mut().for_each(Vec::clear);
        self.edges.iter_mut().for_each(Vec::clear);
    }

    #[inline(always)]
    pub fn nodes(&self, kind: NodeType) -> &[Row] {
        &self.nodes[kind as usize]
    }

    /// Those of the cells or of the clues. A clue has no other input.
    #[inline(always)]
    pub fn patterns(&self, kind: NodeType) -> &[u16] {
        &self.patterns[kind as usize]
    }

    #[inline(always)]
    pub fn count(&self, kind: NodeType) -> usize {
        match kind {
            NodeType::Clue => self.patterns(kind).len(),
            _ => self.nodes(kind).len(),
        }
    }

    #[inline(always)]
    pub fn add_pattern(&mut self, kind: NodeType, pattern: u16) {
        self.patterns[kind as usize].push(pattern);
    }

    /// Each edge, as the node that it comes from and the one that it goes to.
    #[inline(always)]
    pub fn edges(&self, kind: EdgeType) -> impl Iterator<Item = (usize, usize)> {
        self.edges[kind as usize]
            .iter()
            .map(|&[from, to]| (from.into(), to.into()))
    }

    #[inline(always)]
    pub fn add_node(&mut self, kind: NodeType, features: Row) {
        self.nodes[kind as usize].push(features);
    }

    #[inline(always)]
    pub fn add_edge(&mut self, kind: EdgeType, from: u16, to: u16) {
        self.edges[kind as usize].push([from, to]);
    }
}
