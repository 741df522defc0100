//! The forward pass: running a list of operations on an input graph.

use super::ops::{Op, OpList};
use crate::solver::network::input::InputGraph;
use crate::solver::network::math::{Row, add_products};

/// What a forward pass leaves behind. Its memory is kept from one to the next.
#[derive(Clone, Debug, Default)]
pub struct Activations {
    pub rows: Vec<Vec<Row>>,
    /// The output for each node that is read out.
    pub scores: Vec<f32>,
}

impl Activations {
    /// Runs `list`, and returns the scores.
    pub fn run(&mut self, list: &OpList, weights: &[Row], graph: &InputGraph) -> &[f32] {
        self.scores.clear();
        run(list, weights, graph, self);
        &self.scores
    }
}

#[multiversion::multiversion(targets("x86_64+avx2"))]
fn run(list: &OpList, weights: &[Row], graph: &InputGraph, activations: &mut Activations) {
    let Activations { rows: all, scores } = activations;
    let mut started = 0;
    for op in &list.ops {
        if let Op::Input(_) | Op::Zeros(_) = op {
            started += 1;
            all.resize_with(all.len().max(started), Vec::new);
            all[started - 1].clear();
        }
        let (earlier, later) = all.split_at_mut(started - 1);
        let rows = &mut later[0];
        match *op {
            Op::Input(nodes) => rows.extend_from_slice(graph.nodes(nodes)),
            Op::Zeros(nodes) => rows.resize(graph.count(nodes), Row::ZERO),
            Op::Linear {
                from,
                weights: ref matrix,
            } => {
                add_products(rows, &earlier[from], &weights[matrix.clone()]);
            }
            Op::Embed {
                nodes,
                weights: ref table,
            } => {
                let table = &weights[table.clone()];
                for (row, &pattern) in rows.iter_mut().zip(graph.patterns(nodes)) {
                    row.add(&table[usize::from(pattern)], 1.0);
                }
            }
            Op::Residual { from } => {
                for (row, kept) in rows.iter_mut().zip(&earlier[from]) {
                    row.add(kept, 1.0);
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
                for row in rows {
                    *row = row.relu();
                }
            }
            Op::Readout { from, weights: row } => {
                scores.resize(all[from].len(), 0.0);
                for (score, node) in scores.iter_mut().zip(&all[from]) {
                    *score += node.dot(&weights[row]);
                }
            }
        }
    }
}
