//! Running a network on many positions at once, forwards and backwards, on every core.

mod backprop;
mod packed;
mod room;
#[cfg(test)]
mod tests;

use backprop::{Differentiable, Gradient};
pub use packed::PackedGraph;
use rayon::prelude::*;
pub use room::Room;

use crate::solver::network::Network;
use crate::solver::network::input::InputGraph;
use crate::solver::network::math::Row;
use crate::solver::network::model::Activations;

/// A batch is cut into this many shards on any number of cores, so that its sums come out the same.
const SHARDS: usize = 8;

pub struct Batch<'a>(Vec<Shard<'a>>);

#[derive(Default)]
struct Shard<'a> {
    graphs: &'a [&'a PackedGraph],
    scores: Vec<f32>,
    graph: InputGraph,
    activations: Activations,
}

impl<'a> Batch<'a> {
    pub fn new(graphs: &'a [&'a PackedGraph]) -> Self {
        let shard = |graphs| Shard {
            graphs,
            ..Shard::default()
        };
        let length = graphs.len().div_ceil(SHARDS).max(1);
        Self(graphs.chunks(length).map(shard).collect())
    }

    /// The scores of one graph after another.
    pub fn forward(&mut self, network: Network) -> Vec<f32> {
        self.0.par_iter_mut().for_each(|shard| shard.score(network));
        let scores = self.0.iter().flat_map(|shard| &shard.scores);
        scores.copied().collect()
    }

    /// The gradient of a loss that has these `slopes` at the scores of the latest forward pass.
    pub fn backward(&mut self, network: Network, mut slopes: &[f32]) -> Vec<Row> {
        let model = &Differentiable::new(network);
        let own_slopes = |shard: &Shard| slopes.split_off(..shard.scores.len());
        let slopes: Vec<_> = self.0.iter().map_while(own_slopes).collect();
        let shards = self.0.par_iter_mut().zip(slopes);
        let gradients: Vec<_> = shards
            .map(|(shard, slopes)| shard.gradient(model, slopes))
            .collect();
        let mut sum = vec![Row::ZERO; network.weights.len()];
        for gradient in gradients {
            for (sum, row) in sum.iter_mut().zip(&gradient) {
                sum.add(row, 1.0);
            }
        }
        sum
    }
}

impl Shard<'_> {
    fn score(&mut self, network: Network) {
        self.scores.clear();
        for packed in self.graphs {
            packed.unpack(&mut self.graph);
            self.scores
                .extend(self.activations.run(network, &self.graph));
        }
    }

    /// Runs each graph forwards again, as a whole batch's activations would not fit the cache.
    fn gradient(&mut self, model: &Differentiable, mut slopes: &[f32]) -> Vec<Row> {
        let mut gradient = Gradient::new(model);
        for packed in self.graphs {
            packed.unpack(&mut self.graph);
            let own;
            (own, slopes) = slopes.split_at(self.activations.run(model.network, &self.graph).len());
            gradient.add(model, (&self.graph, &self.activations), own);
        }
        gradient.sum
    }
}
