//! Back-propagation: reverse-mode differentiation of a network's operations.

use crate::solver::network::Network;
use crate::solver::network::input::InputGraph;
use crate::solver::network::math::{Row, UNITS, WeightRow, flat, flat_mut};
use crate::solver::network::model::{Activations, Op};
use crate::solver::training::products::{add_outer_products, add_products, transposed};

/// A network with what the backward pass needs of it.
pub struct Differentiable<'a> {
    pub network: Network<'a>,
    /// The weights as floats, with the rows and columns of each square matrix exchanged.
    transposed: Vec<Row>,
}

impl<'a> Differentiable<'a> {
    pub fn new(network: Network<'a>) -> Self {
        let mut floats: Vec<_> = network.weights.iter().map(WeightRow::floats).collect();
        for op in &network.list.ops {
            if let Op::Linear { weights, .. } = op
                && let Some(matrix) = floats[weights.clone()].first_chunk_mut()
            {
                *matrix = transposed(matrix);
            }
        }
        Self {
            network,
            transposed: floats,
        }
    }
}

/// A sum of gradients, with the memory of the backward pass.
pub struct Gradient {
    pub sum: Vec<Row>,
    /// The gradient at each activation.
    slopes: Vec<Vec<Row>>,
}

/// A forward pass that is to be differentiated.
type Pass<'a> = (&'a InputGraph, &'a Activations);

impl Gradient {
    pub fn new(model: &Differentiable) -> Self {
        let list = model.network.list;
        Self {
            sum: vec![Row::ZERO; list.rows],
            slopes: vec![Vec::new(); list.activations],
        }
    }

    /// Adds the gradient of a loss that has the slopes `at_scores`.
    pub fn add(&mut self, model: &Differentiable, pass: Pass, at_scores: &[f32]) {
        for (slopes, rows) in self.slopes.iter_mut().zip(&pass.1.rows) {
            slopes.clear();
            slopes.resize(rows.len(), Row::ZERO);
        }
        propagate(self, model, pass, at_scores);
    }
}

#[multiversion::multiversion(targets("x86_64+avx512f", "x86_64+avx2"))]
fn propagate(gradient: &mut Gradient, model: &Differentiable, pass: Pass, at_scores: &[f32]) {
    let Gradient { sum, slopes } = gradient;
    let (graph, values, list) = (pass.0, &pass.1.rows, model.network.list);
    let inputs = list
        .ops
        .iter()
        .take_while(|op| matches!(op, Op::Input(_)))
        .count();
    let mut current = list.activations - 1;
    for op in list.ops[inputs..].iter().rev() {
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
                for (slope, &value) in flat_mut(own).iter_mut().zip(flat(&values[current])) {
                    *slope = if value > 0.0 { *slope } else { 0.0 };
                }
            }
            Op::Readout { from, weights } => {
                for ((slope, row), &at_score) in
                    slopes[from].iter_mut().zip(&values[from]).zip(at_scores)
                {
                    sum[weights].add(row, at_score);
                    slope.add(&model.transposed[weights], at_score);
                }
            }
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
