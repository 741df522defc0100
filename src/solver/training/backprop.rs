//! Back-propagation: reverse-mode differentiation of a network's operations.

use crate::solver::network::Network;
use crate::solver::network::input::InputGraph;
use crate::solver::network::math::{Row, UNITS, add_products};
use crate::solver::network::model::{Activations, Op, OpList};

/// A network with what the backward pass needs of it.
pub struct Differentiable<'a> {
    pub network: &'a Network,
    /// Each square matrix of weights, in its own place, with rows and columns exchanged.
    transposed: Vec<Row>,
}

impl<'a> Differentiable<'a> {
    pub fn new(network: &'a Network) -> Self {
        let mut transposed = vec![Row::ZERO; network.rows()];
        for op in network.lists().into_iter().flat_map(|list| &list.ops) {
            if let Op::Linear { weights, .. } = op
                && weights.len() == UNITS
            {
                let matrix = &network.weights[weights.clone()];
                for (unit, row) in transposed[weights.clone()].iter_mut().enumerate() {
                    *row = Row(std::array::from_fn(|input| matrix[input].0[unit]));
                }
            }
        }
        Self {
            network,
            transposed,
        }
    }
}

/// A sum of gradients, with the memory of the backward pass.
#[derive(Default)]
pub struct Gradient {
    pub sum: Vec<Row>,
    /// The gradient at each activation.
    slopes: Vec<Vec<Row>>,
}

/// A forward pass that is to be differentiated.
pub struct Pass<'a> {
    pub list: &'a OpList,
    pub graph: &'a InputGraph,
    pub activations: &'a Activations,
}

impl Gradient {
    pub fn reset(&mut self, network: &Network) {
        self.sum.clear();
        self.sum.resize(network.rows(), Row::ZERO);
    }

    /// Adds the gradient of a loss that has the slopes `at_scores`.
    pub fn add(&mut self, model: &Differentiable, pass: &Pass, at_scores: &[f32]) {
        self.slopes
            .resize_with(self.slopes.len().max(pass.list.activations), Vec::new);
        for (slopes, rows) in self.slopes.iter_mut().zip(&pass.activations.rows) {
            slopes.clear();
            slopes.resize(rows.len(), Row::ZERO);
        }
        propagate(self, model, pass, at_scores);
    }
}

#[multiversion::multiversion(targets("x86_64+avx2"))]
fn propagate(gradient: &mut Gradient, model: &Differentiable, pass: &Pass, at_scores: &[f32]) {
    let Gradient { sum, slopes } = gradient;
    let (values, graph) = (&pass.activations.rows, pass.graph);
    let inputs = pass
        .list
        .ops
        .iter()
        .take_while(|op| matches!(op, Op::Input(_)))
        .count();
    let mut current = pass.list.activations - 1;
    for op in pass.list.ops[inputs..].iter().rev() {
        let (earlier, later) = slopes.split_at_mut(current);
        let own = &mut later[0];
        match *op {
            Op::Input(_) | Op::Zeros(_) => current -= 1,
            Op::Linear { from, ref weights } => {
                add_outer_products(&mut sum[weights.clone()], &values[from], own);
                if from >= inputs {
                    add_products(&mut earlier[from], own, &model.transposed[weights.clone()]);
                }
            }
            Op::Embed { nodes, ref weights } => {
                for (own, &pattern) in own.iter().zip(graph.patterns(nodes)) {
                    sum[weights.start + usize::from(pattern)].add(own, 1.0);
                }
            }
            Op::Residual { from } => {
                for (slope, own) in earlier[from].iter_mut().zip(&*own) {
                    slope.add(own, 1.0);
                }
            }
            Op::Broadcast { from } => {
                for own in &*own {
                    earlier[from][0].add(own, 1.0);
                }
            }
            Op::SumPool { from, edges, scale } => {
                for (source, target) in graph.edges(edges) {
                    earlier[from][source].add(&own[target], scale);
                }
            }
            Op::MaxPool { from, edges } => {
                for (source, target) in graph.edges(edges) {
                    let (value, highest) = (&values[from][source].0, &values[current][target].0);
                    // Of equal values, the first takes the slope.
                    let claimed = masked(own[target], |unit| value[unit] == highest[unit]);
                    earlier[from][source].add(&claimed, 1.0);
                    own[target].add(&claimed, -1.0);
                }
            }
            Op::Relu => {
                for (slope, row) in own.iter_mut().zip(&values[current]) {
                    *slope = masked(*slope, |unit| row.0[unit] > 0.0);
                }
            }
            Op::Readout { from, weights } => {
                for ((slope, row), &at_score) in
                    slopes[from].iter_mut().zip(&values[from]).zip(at_scores)
                {
                    sum[weights].add(row, at_score);
                    slope.add(&model.network.weights[weights], at_score);
                }
            }
        }
    }
}

/// Adds the gradient of a matrix, given each node's inputs and the slopes at its outputs. Two rows at
/// a time keep the processor's adders busy.
#[inline(always)]
fn add_outer_products(sum: &mut [Row], inputs: &[Row], slopes: &[Row]) {
    let last = sum.len() - 1;
    let (pairs, odd_row) = sum.as_chunks_mut();
    for (pair, unit) in pairs.iter_mut().zip((0..UNITS).step_by(2)) {
        let [mut one, mut other] = *pair;
        for (input, slope) in inputs.iter().zip(slopes) {
            one.add(slope, input.0[unit]);
            other.add(slope, input.0[unit + 1]);
        }
        *pair = [one, other];
    }
    for row in odd_row {
        for (input, slope) in inputs.iter().zip(slopes) {
            row.add(slope, input.0[last]);
        }
    }
}

#[inline(always)]
fn masked(mut row: Row, keeps: impl Fn(usize) -> bool) -> Row {
    for unit in 0..UNITS {
        row.0[unit] = if keeps(unit) { row.0[unit] } else { 0.0 };
    }
    row
}
