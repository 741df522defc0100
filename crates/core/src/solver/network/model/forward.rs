//! The forward pass: running a list of operations on an input graph.

use super::networks::Network;
use super::ops::Op;
use crate::solver::network::input::InputGraph;
use crate::solver::network::math::{Row, flat, flat_mut, larger};
use crate::solver::network::product::{Matrix, Rounded};

/// What a forward pass leaves behind. Its memory is kept from one to the next.
#[derive(Clone, Debug, Default)]
pub struct Activations {
    pub rows: Vec<Vec<Row>>,
    /// The output for each node that is read out.
    pub scores: Vec<f32>,
    /// Each activation that has been multiplied, as it was rounded for that.
    rounded: Vec<Rounded>,
    matrix: Matrix,
}

impl Activations {
    /// Runs `network`, and returns the scores.
    pub fn run(&mut self, network: Network, graph: &InputGraph) -> &[f32] {
        self.scores.clear();
        run(network, graph, self);
        &self.scores
    }
}

#[multiversion::multiversion(targets("x86_64+avx512f", "x86_64+avx2"))]
fn run(network: Network, graph: &InputGraph, activations: &mut Activations) {
    let Activations {
        rows: all,
        scores,
        rounded,
        matrix,
    } = activations;
    let Network { list, weights } = network;
    all.resize_with(all.len().max(list.activations), Vec::new);
    rounded.resize_with(all.len(), Rounded::default);
    let mut started = 0;
    for op in &list.ops {
        if let Op::Input(_) | Op::Zeros(_) = op {
            all[started].clear();
            rounded[started].clear();
            started += 1;
        }
        let (earlier, later) = all.split_at_mut(started - 1);
        let rows = &mut later[0];
        match *op {
            Op::Input(nodes) => rows.extend_from_slice(graph.nodes(nodes)),
            Op::Zeros(nodes) => rows.resize(graph.count(nodes), Row::ZERO),
            Op::Linear {
                from,
                weights: ref block,
            } => {
                rounded[from].fill(&earlier[from]);
                matrix.fill(&weights[block.clone()]);
                matrix.add_products(rows, &rounded[from]);
            }
            Op::Embed {
                nodes,
                weights: ref table,
            } => {
                let table = &weights[table.clone()];
                for (row, &pattern) in rows.iter_mut().zip(graph.patterns(nodes)) {
                    row.add(&table[usize::from(pattern)].floats(), 1.0);
                }
            }
            Op::Residual { from } => {
                for (value, kept) in flat_mut(rows).iter_mut().zip(flat(&earlier[from])) {
                    *value += kept;
                }
            }
            Op::Broadcast { from } => {
                for row in rows {
                    row.add(&earlier[from][0], 1.0);
                }
            }
            Op::SumPool { from, edges, scale } => {
                let (rows, sources) = (&mut rows[..], &earlier[from][..]);
                for (source, target) in graph.edges(edges) {
                    rows[target].add(&sources[source], scale);
                }
            }
            Op::MaxPool { from, edges } => {
                let (rows, sources) = (&mut rows[..], &earlier[from][..]);
                for (source, target) in graph.edges(edges) {
                    rows[target] = rows[target].max(&sources[source]);
                }
            }
            Op::Relu => {
                for value in flat_mut(rows) {
                    *value = larger(*value, 0.0);
                }
            }
            Op::Readout { from, weights: row } => {
                let row = weights[row].floats();
                scores.resize(all[from].len(), 0.0);
                for (score, node) in scores.iter_mut().zip(&all[from]) {
                    *score += node.dot(&row);
                }
            }
        }
    }
}
