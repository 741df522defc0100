//! The loss functions: Poisson regression for the value, and cross-entropy for the policy and the estimator.

use super::backprop::{Differentiable, Gradient, Pass};
use super::samples::{EstimatorSample, PolicySample, Rollout};
use crate::solver::network::StepNode;
use crate::solver::network::input::NodeType;
use crate::solver::network::math::{exp, sigmoid};
use crate::solver::network::model::{Activations, BONUS_PER_SAFETY, value_of};

/// How much of what its rollouts have in common is taken out of a sample. The rest keeps the values
/// near true chances.
const BASELINE_SHARE: f32 = 0.995;
/// An untrained network may give any value, and these keep the gradient finite.
const LOWEST_VALUE: f64 = 1e-9;
const HIGHEST_VALUE: f64 = 1e3;
/// A lower logit has no weight in a softmax, and would give slow subnormal floats.
const LOWEST_LOGIT: f32 = -20.0;
/// The policy's bonus and the search's lead are logits times this. Steps that are two thirds of a percent
/// apart are then a factor of e apart, so the loss attends to the leaders.
const SHARPNESS: f32 = 1.5;
/// A position with more cells than this has a steeper gradient, so it is given less weight.
const USUAL_CELLS: f32 = 100.0;

/// Adds up the gradients of samples, and keeps its memory from one to the next.
#[derive(Default)]
pub struct Learner {
    pub gradient: Gradient,
    /// For each rollout of a value sample.
    activations: Vec<Activations>,
    /// For any other sample.
    single: Activations,
}

impl Learner {
    /// Adds the gradient of a Poisson loss on the rollouts' shares of their total. Returns the mean squared error.
    pub fn add_value(&mut self, model: &Differentiable, rollouts: &[Rollout]) -> f32 {
        let (list, weights) = (&model.network.value, &model.network.weights);
        self.activations.resize_with(
            self.activations.len().max(rollouts.len()),
            Activations::default,
        );
        let evaluate = |(rollout, activations): (&Rollout, &mut Activations)| {
            let score = activations.run(list, weights, &rollout.position)[0];
            value_of(score).clamp(LOWEST_VALUE, HIGHEST_VALUE) as f32
        };
        let values: Vec<f32> = rollouts
            .iter()
            .zip(&mut self.activations)
            .map(evaluate)
            .collect();
        let baseline =
            rollouts.iter().map(|rollout| rollout.result).sum::<f32>() / values.iter().sum::<f32>();
        let mut squares = 0.0;
        for ((rollout, value), activations) in rollouts.iter().zip(values).zip(&self.activations) {
            let error = value * (1.0 + BASELINE_SHARE * (baseline - 1.0)) - rollout.result;
            let pass = Pass {
                list,
                graph: &rollout.position,
                activations,
            };
            self.gradient.add(model, &pass, &[error]);
            squares += error * error;
        }
        squares / rollouts.len() as f32
    }

    /// Adds the gradient of the cross-entropy between the policy's ranking and the search's. Returns
    /// the regret: what the policy's favourite lacks of the best step's chance.
    pub fn add_policy(&mut self, model: &Differentiable, sample: &PolicySample) -> f32 {
        let (list, graph) = (&model.network.policy, &sample.position);
        let activations = &mut self.single;
        let predicted = predicted(sample, activations.run(list, &model.network.weights, graph));
        let mut errors = vec![0.0; activations.scores.len()];
        for ((step, own), target) in sample.steps.iter().zip(&predicted).zip(target(sample)) {
            errors[step.node] = sample.stake * SHARPNESS * (own - target);
        }
        self.gradient.add(
            model,
            &Pass {
                list,
                graph,
                activations,
            },
            &errors,
        );
        let favourite = predicted
            .iter()
            .zip(&sample.searched)
            .max_by(|one, other| one.0.total_cmp(other.0));
        favourite.map_or(0.0, |(_, searched)| sample.stake * (1.0 - searched))
    }

    /// Adds the gradient of the cross-entropy between the estimate and the result. Returns the squared error.
    pub fn add_estimate(&mut self, model: &Differentiable, sample: &EstimatorSample) -> f32 {
        let (list, graph) = (&model.network.estimator, &sample.position);
        let activations = &mut self.single;
        let logit = activations.run(list, &model.network.weights, graph)[0];
        let error = sample.ceiling * sigmoid(logit) as f32 - sample.result;
        let weight = (USUAL_CELLS / graph.nodes(NodeType::Cell).len() as f32).min(1.0);
        self.gradient.add(
            model,
            &Pass {
                list,
                graph,
                activations,
            },
            &[weight * error],
        );
        error * error
    }
}

fn predicted(sample: &PolicySample, bonuses: &[f32]) -> Vec<f32> {
    let score = |step: &StepNode| BONUS_PER_SAFETY * step.base_score as f32 + bonuses[step.node];
    softmax(sample.steps.iter().map(|step| SHARPNESS * score(step)))
}

fn target(sample: &PolicySample) -> Vec<f32> {
    softmax(
        sample
            .searched
            .iter()
            .map(|share| SHARPNESS * BONUS_PER_SAFETY * share),
    )
}

fn softmax(logits: impl Iterator<Item = f32> + Clone) -> Vec<f32> {
    let top = logits.clone().fold(f32::MIN, f32::max);
    let shares: Vec<f32> = logits
        .map(|logit| exp((logit - top).max(LOWEST_LOGIT)) as f32)
        .collect();
    let total: f32 = shares.iter().sum();
    shares.iter().map(|share| share / total).collect()
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;
    use rand::rngs::Xoshiro256PlusPlus;

    use super::super::objective::Objective;
    use super::super::samples::Samples;
    use super::super::self_play::SelfPlay;
    use super::super::trainer::random_network;
    use super::*;
    use crate::solver::network::Network;
    use crate::solver::network::math::Row;
    use crate::solver::network::model::{Op, OpList, Shape};
    use crate::{Preset, Rules};

    /// Those for the policy of `network`.
    fn samples(network: &Network) -> Samples {
        let mut self_play = SelfPlay::new(
            network,
            Objective::Player,
            Xoshiro256PlusPlus::seed_from_u64(1),
        );
        while self_play.samples.policies.is_empty() || self_play.samples.values.is_empty() {
            self_play.play(Preset::Expert.settings(Rules::Modern).unwrap());
        }
        self_play.samples
    }

    fn networks() -> [Network; 2] {
        [(32, 1), (64, 2)].map(|(width, message_passes)| {
            let shape = Shape {
                policy_width: width,
                policy_passes: message_passes - 1,
                value_width: width,
                message_passes,
                estimator_width: width,
            };
            random_network(shape, 1).unwrap()
        })
    }

    /// Moves each matrix of `list` along its `gradient`, both ways, and compares what `loss` does.
    /// The kinks of ReLU that such a move crosses account for a few percent.
    fn check(network: &Network, list: &OpList, gradient: &[Row], loss: impl Fn(&Network) -> f64) {
        const LENGTH: f32 = 0.001;
        for op in &list.ops {
            let rows = match *op {
                Op::Linear { ref weights, .. } | Op::Embed { ref weights, .. } => weights.clone(),
                Op::Readout { weights, .. } => weights..weights + 1,
                _ => continue,
            };
            let norm = gradient[rows.clone()]
                .iter()
                .map(|row| row.dot(row))
                .sum::<f32>()
                .sqrt();
            let moved = |length: f32| {
                let mut moved = network.clone();
                for row in rows.clone() {
                    moved.weights.to_mut()[row].add(&gradient[row], length / norm);
                }
                loss(&moved)
            };
            let slope = (moved(LENGTH) - moved(-LENGTH)) as f32 / (2.0 * LENGTH);
            assert!(
                (slope / norm - 1.0).abs() < 0.1,
                "rows {rows:?}: {slope}, not {norm}"
            );
        }
    }

    #[test]
    fn each_matrix_moves_the_value_as_its_gradient_says() {
        let graph = &samples(&Network::built_in()).values[0][0].position;
        for network in networks() {
            let (list, activations) = (&network.value, &mut Activations::default());
            activations.run(list, &network.weights, graph);
            let mut gradient = Gradient::default();
            gradient.reset(&network);
            let pass = Pass {
                list,
                graph,
                activations,
            };
            gradient.add(&Differentiable::new(&network), &pass, &[1.0]);
            check(&network, list, &gradient.sum, |moved| {
                Activations::default().run(list, &moved.weights, graph)[0].into()
            });
        }
    }

    #[test]
    fn the_value_loss_is_that_of_poisson_regression_on_shares() {
        let rollouts = &samples(&Network::built_in()).values[0];
        let network = &networks()[0];
        let mut learner = Learner::default();
        learner.gradient.reset(network);
        learner.add_value(&Differentiable::new(network), rollouts);
        check(network, &network.value, &learner.gradient.sum, |moved| {
            let value = |rollout: &Rollout| {
                value_of(
                    Activations::default().run(&moved.value, &moved.weights, &rollout.position)[0],
                )
            };
            let values: f64 = rollouts.iter().map(value).sum();
            let results: f64 = rollouts
                .iter()
                .map(|rollout| f64::from(rollout.result))
                .sum();
            let fit: f64 = rollouts
                .iter()
                .map(|rollout| f64::from(rollout.result) * value(rollout).ln())
                .sum();
            let share = f64::from(BASELINE_SHARE);
            (share * results * values.ln() + (1.0 - share) * values - fit) / value_of(1.0).ln()
        });
    }

    #[test]
    fn each_matrix_moves_the_policys_cross_entropy_as_its_gradient_says() {
        for network in networks() {
            let sample = &samples(&network).policies[0];
            let mut learner = Learner::default();
            learner.gradient.reset(&network);
            learner.add_policy(&Differentiable::new(&network), sample);
            check(&network, &network.policy, &learner.gradient.sum, |moved| {
                let activations = &mut Activations::default();
                let bonuses = activations.run(&moved.policy, &moved.weights, &sample.position);
                // In full precision, since a small matrix moves a logit by less than its rounding.
                let logit = |step: &StepNode| {
                    let base = f64::from(BONUS_PER_SAFETY) * step.base_score;
                    f64::from(SHARPNESS) * (base + f64::from(bonuses[step.node]))
                };
                let logits: Vec<f64> = sample.steps.iter().map(logit).collect();
                let log_total = logits.iter().map(|logit| logit.exp()).sum::<f64>().ln();
                let pairs = logits.iter().zip(target(sample));
                pairs
                    .map(|(logit, target)| f64::from(sample.stake * target) * (log_total - logit))
                    .sum()
            });
        }
    }
}
