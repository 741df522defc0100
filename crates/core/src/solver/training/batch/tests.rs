//! Gradients against finite differences, and packing.

use std::ops::Range;

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;

use super::*;
use crate::solver::network::math::WeightRow;
use crate::solver::network::model::{Op, Shape};
use crate::solver::network::{Networks, Role};
use crate::solver::training::learn::randomise;
use crate::solver::training::play::SelfPlay;
use crate::{Preset, Rules};

fn positions() -> Vec<PackedGraph> {
    let networks = Networks::built_in();
    let games = [Preset::Expert.settings(Rules::Modern).unwrap(); 40];
    let record = SelfPlay::new(&networks, false, Xoshiro256PlusPlus::seed_from_u64(1)).play(&games);
    let values = record.values(networks.get(Role::Estimator));
    let rankings = record.into_samples(&values, 1.0).rankings;
    let graphs = rankings.into_iter().flat_map(|sample| sample.graphs);
    let positions: Vec<_> = graphs.take(10).collect();
    assert_eq!(positions.len(), 10);
    positions
}

/// Untrained, and with every kind of layer among them.
fn networks() -> Networks {
    let mut networks = Networks::built_in();
    let shapes = [(64, 4), (32, 1), (64, 2), (32, 0)];
    for (role, (width, passes)) in Role::ALL.into_iter().zip(shapes) {
        randomise(&mut networks, role, Shape { width, passes }).unwrap();
    }
    networks
}

/// The rows of each matrix, table and readout.
fn blocks(network: Network) -> impl Iterator<Item = Range<usize>> {
    network.list.ops.iter().filter_map(|op| match *op {
        Op::Linear { ref weights, .. } | Op::Embed { ref weights, .. } => Some(weights.clone()),
        Op::Readout { weights, .. } => Some(weights..weights + 1),
        _ => None,
    })
}

fn dot(one: &[Row], other: &[Row]) -> f32 {
    one.iter()
        .zip(other)
        .map(|(one, other)| one.dot(other))
        .sum()
}

/// The slopes of a made-up loss, which is a weighted sum of the scores.
fn slopes(scores: &[f32]) -> Vec<f32> {
    Vec::from_iter((0..scores.len()).map(|index| 1.0 + (index % 3) as f32))
}

fn gradient(network: Network, position: &PackedGraph) -> Vec<Row> {
    let graphs = [position];
    let mut batch = Batch::new(&graphs);
    let scores = batch.forward(network);
    batch.backward(network, &slopes(&scores))
}

/// How far moving some `rows` along their `gradient` changes the loss, as a share of what that says.
fn actual_over_predicted(
    network: Network,
    position: &PackedGraph,
    (rows, gradient): (Range<usize>, &[Row]),
    length: f32,
) -> f32 {
    let gradient = &gradient[rows.clone()];
    let moved = |length: f32| {
        let mut weights = network.weights.to_vec();
        for (row, slope) in weights[rows.clone()].iter_mut().zip(gradient) {
            let mut floats = row.floats();
            floats.add(slope, length / dot(gradient, gradient).sqrt());
            *row = WeightRow::nearest(&floats);
        }
        let weights = &weights[..];
        let scores = Batch::new(&[position]).forward(Network { weights, ..network });
        let terms = scores.iter().zip(slopes(&scores));
        let loss: f64 = terms.map(|(score, slope)| f64::from(score * slope)).sum();
        let floats = Vec::from_iter(weights[rows.clone()].iter().map(WeightRow::floats));
        (loss, dot(&floats, gradient))
    };
    let (up, down) = (moved(length), moved(-length));
    (up.0 - down.0) as f32 / (up.1 - down.1)
}

/// A move may cross a kink of ReLU in one position or another, so the median of five is taken. A matrix
/// with faint inputs needs the longer move, as the shorter one is lost in the rounding of activations.
#[test]
fn each_matrix_moves_the_scores_as_its_gradient_says() {
    let (positions, networks) = (positions(), networks());
    let positions = [0, 2, 4, 6, 8].map(|at| &positions[at]);
    for network in Role::ALL.map(|role| networks.get(role)) {
        let gradients = positions.map(|position| (position, gradient(network, position)));
        for rows in blocks(network) {
            let agrees = |length| {
                let mut ratios = gradients.each_ref().map(|(position, gradient)| {
                    actual_over_predicted(network, position, (rows.clone(), gradient), length)
                });
                ratios.sort_by(f32::total_cmp);
                (ratios[2] - 1.0).abs() < 0.07
            };
            assert!(agrees(0.01) || agrees(0.03), "rows {rows:?}");
        }
    }
}

#[test]
fn a_graph_that_is_unpacked_and_packed_again_is_the_same() {
    let mut graph = Default::default();
    for packed in positions() {
        packed.unpack(&mut graph);
        assert!(PackedGraph::of(&graph) == packed);
    }
}
