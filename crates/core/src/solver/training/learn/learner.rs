//! Fitting one network to a list of samples, batch by batch.

use super::optimiser::Optimiser;
use super::sample::Sample;
use crate::solver::network::Network;
use crate::solver::network::model::OpList;
use crate::solver::training::batch::{Batch, Room};

pub struct Learner<'a> {
    pub list: &'a OpList,
    pub optimiser: &'a mut Optimiser,
    pub learning_rate: f32,
}

impl Learner<'_> {
    /// Takes a step for each batch of `samples` that fits the `room`. Returns their mean loss.
    pub fn learn(&mut self, samples: &[&Sample], room: Room) -> f32 {
        let batches = room.batches(samples, |sample| sample.room());
        let loss: f32 = batches.map(|batch| self.step(batch)).sum();
        loss / samples.len().max(1) as f32
    }

    fn step(&mut self, samples: &[&Sample]) -> f32 {
        let network = Network {
            list: self.list,
            weights: &self.optimiser.current(),
        };
        let graphs = Vec::from_iter(samples.iter().flat_map(|sample| &sample.graphs));
        let mut batch = Batch::new(&graphs);
        let scores = batch.forward(network);
        let (mut slopes, mut start, mut loss) = (vec![0.0; scores.len()], 0, 0.0);
        for sample in samples {
            let own = start..start + sample.scores();
            start = own.end;
            loss += sample.compare(&scores[own.clone()], &mut slopes[own]);
        }
        let gradient = batch.backward(network, &slopes);
        self.optimiser
            .step(self.list, &gradient, self.learning_rate);
        loss
    }
}
