//! A network as a static computation graph: a list of operations on activations.
//!
//! An activation has one [`Row`](crate::solver::network::math::Row) for each node of one type. A wider
//! layer is several activations, so any width runs on the same fixed-size vector code.

use std::ops::Range;

use crate::solver::network::input::{EdgeType, NodeType};
use crate::solver::network::math::UNITS;

/// One operation. Activations are given by their number, and weights by their rows.
#[derive(Clone, Debug, PartialEq)]
pub enum Op {
    /// Starts an activation with the features of these nodes.
    Input(NodeType),
    /// Starts an activation with zeros. The operations up to the next start change it.
    Zeros(NodeType),
    /// Adds an activation times a matrix.
    Linear {
        from: usize,
        weights: Range<usize>,
    },
    /// Adds the row of weights that each node's pattern picks.
    Embed {
        nodes: NodeType,
        weights: Range<usize>,
    },
    /// Adds an activation as it is.
    Residual {
        from: usize,
    },
    /// Adds the board's one row to that of every node.
    Broadcast {
        from: usize,
    },
    /// Adds the rows at the other ends of each node's edges, times `scale`.
    SumPool {
        from: usize,
        edges: EdgeType,
        scale: f32,
    },
    /// Takes the highest values among those rows.
    MaxPool {
        from: usize,
        edges: EdgeType,
    },
    Relu,
    /// Adds the dot product of each node's row with one row of weights to the node's score.
    Readout {
        from: usize,
        weights: usize,
    },
}

#[derive(Clone, Debug, Default)]
pub struct OpList {
    pub ops: Vec<Op>,
    /// The rows of weights that it uses.
    pub rows: usize,
    pub activations: usize,
    /// Whether its input must have the clues, and the cells' patterns.
    pub sees_patterns: bool,
}

/// A finished layer.
#[derive(Clone, Copy, Debug)]
pub struct Layer {
    first_activation: usize,
    units: usize,
}

/// What a layer adds up.
#[derive(Clone, Copy, Debug)]
pub enum Term {
    Linear(Layer),
    /// A row from a table of this many patterns.
    Embed(usize),
    Residual(Layer),
    Broadcast(Layer),
    SumPool(Layer, EdgeType, f32),
    MaxPool(Layer, EdgeType),
    /// Not a term: sets what is negative so far to zero.
    Relu,
}

impl Layer {
    /// Each of its activations, with the units that it holds.
    fn activations(self) -> impl Iterator<Item = (usize, usize)> {
        let starts = (0..self.units).step_by(UNITS);
        (self.first_activation..).zip(starts.map(move |start| UNITS.min(self.units - start)))
    }
}

impl OpList {
    /// The first `features` of each of these `nodes`.
    pub fn input(&mut self, nodes: NodeType, features: usize) -> Layer {
        let layer = Layer {
            first_activation: self.activations,
            units: features,
        };
        self.ops.push(Op::Input(nodes));
        self.activations += 1;
        layer
    }

    /// A layer of `units` for each of these `nodes`. Only a linear term may come from another width.
    pub fn layer(&mut self, nodes: NodeType, units: usize, terms: &[Term]) -> Layer {
        let layer = Layer {
            first_activation: self.activations,
            units,
        };
        for slice in 0..units / UNITS {
            self.ops.push(Op::Zeros(nodes));
            self.activations += 1;
            terms
                .iter()
                .for_each(|&term| self.add_term(term, nodes, slice));
        }
        layer
    }

    /// Adds a linear function of `layer` to the score of each of its nodes.
    pub fn readout(&mut self, layer: Layer) {
        for (from, _) in layer.activations() {
            let weights = self.take_weights(1).start;
            self.ops.push(Op::Readout { from, weights });
        }
    }

    fn add_term(&mut self, term: Term, nodes: NodeType, slice: usize) {
        let of = |layer: Layer| layer.first_activation + slice;
        let op = match term {
            Term::Linear(layer) => {
                for (from, inputs) in layer.activations() {
                    let weights = self.take_weights(inputs);
                    self.ops.push(Op::Linear { from, weights });
                }
                return;
            }
            Term::Embed(patterns) => {
                self.sees_patterns = true;
                let weights = self.take_weights(patterns);
                Op::Embed { nodes, weights }
            }
            Term::Residual(layer) => Op::Residual { from: of(layer) },
            Term::Broadcast(layer) => Op::Broadcast { from: of(layer) },
            Term::SumPool(layer, edges, scale) => Op::SumPool {
                from: of(layer),
                edges,
                scale,
            },
            Term::MaxPool(layer, edges) => Op::MaxPool {
                from: of(layer),
                edges,
            },
            Term::Relu => Op::Relu,
        };
        self.ops.push(op);
    }

    fn take_weights(&mut self, rows: usize) -> Range<usize> {
        self.rows += rows;
        self.rows - rows..self.rows
    }
}
