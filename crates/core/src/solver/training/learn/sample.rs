//! Training samples, and their losses: Poisson regression for a value, and else cross-entropy.

use crate::solver::network::input::NodeType;
use crate::solver::network::math::{exp, sigmoid};
use crate::solver::network::model::{BONUS_PER_SAFETY, value_of};
use crate::solver::network::{Role, StepNode};
use crate::solver::training::batch::{PackedGraph, Room};

/// How much of the error that siblings have in common is left out. The rest keeps the values near true chances.
const BASELINE_SHARE: f32 = 0.99;
/// An untrained network may give any value, and these keep the gradient finite.
const LOWEST_VALUE: f64 = 1e-9;
const HIGHEST_VALUE: f64 = 4.0;
/// A lower logit has no weight in a softmax, and would give slow subnormal floats.
const LOWEST_LOGIT: f32 = -20.0;
/// The policy's bonus and the search's lead are logits times this. Steps that are half a percent apart are
/// then a factor of e apart, so the loss attends to the leaders.
const SHARPNESS: f32 = 2.0;
/// A position with more cells than this has a steeper gradient, so the estimator gives it less weight.
const USUAL_CELLS: f32 = 100.0;

/// Some positions, and what a network should make of them.
#[derive(Clone, Debug)]
pub struct Sample {
    pub graphs: Vec<PackedGraph>,
    pub target: Target,
}

#[derive(Clone, Debug)]
pub enum Target {
    /// A position's chance of winning.
    Value(f32),
    /// Those of positions that a search compares, of which only the proportions matter.
    Siblings(Vec<Sibling>),
    /// How a search ranks some steps in a position.
    Ranking {
        steps: Vec<StepNode>,
        /// Each one's chance of winning, as a share of the best.
        shares: Vec<f32>,
        /// The best one's chance, of which a mistake loses a share.
        weight: f32,
    },
    /// The chance of surviving the rest of one game from a position.
    Estimate {
        /// The safety of the safest step.
        ceiling: f32,
        result: f32,
    },
}

#[derive(Clone, Copy, Debug)]
pub struct Sibling {
    /// The chance that its step leads to it.
    pub weight: f32,
    pub chance: f32,
}

/// The samples of some games, by their kind of target.
#[derive(Debug, Default)]
pub struct Samples {
    pub values: Vec<Sample>,
    pub siblings: Vec<Sample>,
    pub rankings: Vec<Sample>,
    pub estimates: Vec<Sample>,
}

impl Samples {
    pub fn of(&self, role: Role) -> &[Sample] {
        match role {
            Role::Teacher => &self.values,
            Role::Value => &self.siblings,
            Role::Policy => &self.rankings,
            Role::Estimator => &self.estimates,
        }
    }
}

impl Sample {
    pub fn new(graph: PackedGraph, target: Target) -> Self {
        Self {
            graphs: vec![graph],
            target,
        }
    }

    pub fn room(&self) -> Room {
        Room::taken_by(&self.graphs)
    }

    /// How many scores its network gives for it.
    pub fn scores(&self) -> usize {
        match self.target {
            Target::Ranking { .. } => self.graphs[0].count(NodeType::Cell),
            _ => self.graphs.len(),
        }
    }

    /// Sets the `slopes` of its loss at its `scores`. Returns its squared error; or for a ranking its regret,
    /// which is what the policy's favourite lacks of the best step's chance.
    pub fn compare(&self, scores: &[f32], slopes: &mut [f32]) -> f32 {
        match self.target {
            Target::Value(chance) => {
                let error = bounded_value(scores[0]) - chance;
                slopes[0] = error;
                error * error
            }
            Target::Siblings(ref siblings) => compare_siblings(siblings, scores, slopes),
            Target::Ranking {
                ref steps,
                ref shares,
                weight,
            } => {
                let own =
                    |step: &StepNode| BONUS_PER_SAFETY * step.base_score as f32 + scores[step.node];
                let predicted = softmax(steps.iter().map(own));
                let wanted = softmax(shares.iter().map(|share| BONUS_PER_SAFETY * share));
                for ((step, predicted), wanted) in steps.iter().zip(&predicted).zip(wanted) {
                    slopes[step.node] = weight * SHARPNESS * (predicted - wanted);
                }
                let ranked = predicted.iter().zip(shares);
                let favourite = ranked.max_by(|one, other| one.0.total_cmp(other.0));
                favourite.map_or(0.0, |(_, share)| weight * (1.0 - share))
            }
            Target::Estimate { ceiling, result } => {
                let error = ceiling * sigmoid(scores[0]) as f32 - result;
                let cells = self.graphs[0].count(NodeType::Cell) as f32;
                slopes[0] = error * (USUAL_CELLS / cells).min(1.0);
                error * error
            }
        }
    }
}

fn bounded_value(score: f32) -> f32 {
    value_of(score).clamp(LOWEST_VALUE, HIGHEST_VALUE) as f32
}

fn compare_siblings(siblings: &[Sibling], scores: &[f32], slopes: &mut [f32]) -> f32 {
    let values: Vec<f32> = scores.iter().copied().map(bounded_value).collect();
    let (mut wanted, mut given, mut weights) = (0.0, 0.0, 0.0);
    for (sibling, value) in siblings.iter().zip(&values) {
        wanted += sibling.weight * sibling.chance;
        given += sibling.weight * value;
        weights += sibling.weight;
    }
    let correction = 1.0 + BASELINE_SHARE * (wanted / given - 1.0);
    let mut squares = 0.0;
    for ((sibling, value), slope) in siblings.iter().zip(values).zip(slopes) {
        let error = value * correction - sibling.chance;
        *slope = sibling.weight * error;
        squares += *slope * error;
    }
    squares / weights
}

fn softmax(scores: impl Iterator<Item = f32> + Clone) -> Vec<f32> {
    let top = scores.clone().fold(f32::MIN, f32::max);
    let share = |score: f32| exp((SHARPNESS * (score - top)).max(LOWEST_LOGIT)) as f32;
    let shares: Vec<f32> = scores.map(share).collect();
    let total: f32 = shares.iter().sum();
    shares.iter().map(|share| share / total).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    const SCORES: [f32; 3] = [-4.0, -3.5, -6.0];

    /// Checks that the slopes of `target` are those of `loss`.
    fn check(target: Target, loss: impl Fn([f64; 3]) -> f64) {
        let mut slopes = [0.0; 3];
        Sample::new(PackedGraph::blank(), target).compare(&SCORES, &mut slopes);
        for (index, slope) in slopes.into_iter().enumerate() {
            let moved = |length: f64| {
                let mut scores = SCORES.map(f64::from);
                scores[index] += length;
                loss(scores)
            };
            let expected = (moved(0.01) - moved(-0.01)) / 0.02;
            assert!(
                (f64::from(slope) - expected).abs() < 1e-3,
                "{slope}, not {expected}"
            );
        }
    }

    #[test]
    fn siblings_are_fitted_by_poisson_regression_on_their_shares() {
        let wanted = [(0.5, 0.6), (0.3, 0.2), (0.1, 0.7)];
        let siblings = wanted.map(|(weight, chance)| Sibling { weight, chance });
        check(Target::Siblings(siblings.into()), |scores| {
            let (mut values, mut chances, mut fit) = (0.0, 0.0, 0.0);
            for (score, (weight, chance)) in scores.into_iter().zip(wanted) {
                let value = value_of(score as f32);
                values += f64::from(weight) * value;
                chances += f64::from(weight * chance);
                fit += f64::from(weight * chance) * value.ln();
            }
            let share = f64::from(BASELINE_SHARE);
            (share * chances * values.ln() + (1.0 - share) * values - fit) / value_of(1.0).ln()
        });
    }

    #[test]
    fn a_ranking_is_fitted_by_cross_entropy() {
        let steps = [(2, 1.0), (0, 0.985)].map(|(node, base_score)| StepNode { node, base_score });
        let target = Target::Ranking {
            steps: steps.into(),
            shares: vec![0.995, 1.0],
            weight: 0.5,
        };
        check(target, |scores| {
            let first_wins = |lead: f64| 1.0 / (1.0 + (-f64::from(SHARPNESS) * lead).exp());
            let (own, wanted) = (first_wins(1.5 + scores[2] - scores[0]), first_wins(-0.5));
            -0.5 * (wanted * own.ln() + (1.0 - wanted) * (1.0 - own).ln())
        });
    }
}
