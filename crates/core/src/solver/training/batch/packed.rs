//! An input graph as tables of 16-bit words, which take a fraction of its room.
//!
//! | a row for each | has |
//! |---|---|
//! | cell | 32 features, its pattern, its region, and links: 4 orthogonal, 4 diagonal, and 8 to clues |
//! | clue | its pattern, and 8 links to cells |
//! | region | 32 features |
//! | board | 32 features, and how many cells, clues and regions it has |
//!
//! Nodes are numbered within their graph. A link is one more than its node's number, or 0 for none.

use std::ops::{Add, Range};

use super::room::Room;
use crate::solver::network::input::NodeType::{Board, Cell, Clue, Region};
use crate::solver::network::input::{EdgeType, InputGraph, NodeType};
use crate::solver::network::math::{Row, UNITS};

/// Each table, with the words in its rows.
const TABLES: [(NodeType, usize); 4] = [
    (Cell, UNITS + 18),
    (Clue, 9),
    (Region, UNITS),
    (Board, UNITS + 3),
];
const CELL_PATTERN: usize = UNITS;
const CELL_REGION: usize = UNITS + 1;
const CLUE_PATTERN: usize = 0;
/// The columns that have the edges which end at a node.
const LINKS: [(EdgeType, NodeType, Range<usize>); 4] = [
    (EdgeType::Orthogonal, Cell, UNITS + 2..UNITS + 6),
    (EdgeType::Diagonal, Cell, UNITS + 6..UNITS + 10),
    (EdgeType::ClueToCell, Cell, UNITS + 10..UNITS + 18),
    (EdgeType::CellToClue, Clue, 1..9),
];
/// A feature is a whole number of these, between −16 and 16.
const FEATURE_UNIT: f32 = 1.0 / 2048.0;

/// Little-endian.
type Word = [u8; 2];

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PackedGraph {
    room: Room,
    words: Box<[Word]>,
}

impl Room {
    pub fn taken_by<'a>(graphs: impl IntoIterator<Item = &'a PackedGraph>) -> Self {
        let rooms = graphs.into_iter().map(PackedGraph::room);
        rooms.fold(Self::default(), Add::add)
    }
}

impl PackedGraph {
    pub fn of(graph: &InputGraph) -> Self {
        let room = Room(TABLES.map(|(nodes, _)| graph.count(nodes)));
        let words = vec![Word::default(); span(room, Board).end].into();
        let mut packed = Self { room, words };
        for nodes in [Cell, Region, Board] {
            for (row, features) in packed.rows_mut(nodes).zip(graph.nodes(nodes)) {
                write_features(row, features);
            }
        }
        for (nodes, column) in [(Cell, CELL_PATTERN), (Clue, CLUE_PATTERN)] {
            for (row, pattern) in packed.rows_mut(nodes).zip(graph.patterns(nodes)) {
                row[column] = pattern.to_le_bytes();
            }
        }
        let regions = graph.edges(EdgeType::CellToRegion);
        for (row, (_, region)) in packed.rows_mut(Cell).zip(regions) {
            row[CELL_REGION] = word(region);
        }
        for (edges, nodes, columns) in LINKS {
            let (table, width) = (&mut packed.words[span(room, nodes)], width(nodes));
            let mut links = vec![0u8; graph.count(nodes)];
            for (from, to) in graph.edges(edges) {
                table[to * width + columns.start + usize::from(links[to])] = word(from + 1);
                links[to] += 1;
            }
        }
        let board = &mut packed.words[span(room, Board)];
        board[UNITS..].copy_from_slice(&[Cell, Clue, Region].map(|nodes| word(graph.count(nodes))));
        packed
    }

    /// A board with nothing on it.
    #[cfg(test)]
    pub fn blank() -> Self {
        let mut graph = InputGraph::default();
        graph.add_node(Board, Row::ZERO);
        Self::of(&graph)
    }

    /// Makes `graph` the one that was packed, but for the rounding of its features.
    pub fn unpack(&self, graph: &mut InputGraph) {
        graph.clear();
        for nodes in [Cell, Region, Board] {
            for row in self.rows(nodes) {
                let feature = |unit: usize| f32::from(i16::from_le_bytes(row[unit])) * FEATURE_UNIT;
                graph.add_node(nodes, Row(std::array::from_fn(feature)));
            }
        }
        for (nodes, column) in [(Cell, CELL_PATTERN), (Clue, CLUE_PATTERN)] {
            for row in self.rows(nodes) {
                graph.add_pattern(nodes, u16::from_le_bytes(row[column]));
            }
        }
        for (cell, row) in (0..).zip(self.rows(Cell)) {
            let region = u16::from_le_bytes(row[CELL_REGION]);
            graph.add_edge(EdgeType::CellToRegion, cell, region);
            graph.add_edge(EdgeType::RegionToCell, region, cell);
        }
        for region in 0..self.count(Region) as u16 {
            graph.add_edge(EdgeType::RegionToBoard, region, 0);
        }
        for (edges, nodes, columns) in LINKS {
            for (to, row) in (0..).zip(self.rows(nodes)) {
                let links = row[columns.clone()].iter();
                for from in links.map_while(|&link| u16::from_le_bytes(link).checked_sub(1)) {
                    graph.add_edge(edges, from, to);
                }
            }
        }
    }

    pub fn room(&self) -> Room {
        self.room
    }

    pub fn count(&self, nodes: NodeType) -> usize {
        self.room.0[nodes as usize]
    }

    fn rows(&self, nodes: NodeType) -> impl Iterator<Item = &[Word]> {
        self.words[span(self.room, nodes)].chunks_exact(width(nodes))
    }

    fn rows_mut(&mut self, nodes: NodeType) -> impl Iterator<Item = &mut [Word]> {
        self.words[span(self.room, nodes)].chunks_exact_mut(width(nodes))
    }
}

fn width(nodes: NodeType) -> usize {
    TABLES[nodes as usize].1
}

/// Where the table of these `nodes` lies among all the words.
fn span(room: Room, nodes: NodeType) -> Range<usize> {
    let length = |table: usize| room.0[table] * TABLES[table].1;
    let start = (0..nodes as usize).map(length).sum();
    start..start + length(nodes as usize)
}

fn word(number: usize) -> Word {
    (number as u16).to_le_bytes()
}

fn write_features(row: &mut [Word], features: &Row) {
    row[..UNITS].copy_from_slice(&features.in_whole(FEATURE_UNIT).map(i16::to_le_bytes));
}
