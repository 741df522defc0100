//! The record of some games, and the samples that it gives once the teacher has valued its positions.
//!
//! The teacher learns by temporal differences. A position's target is the value of its best step, summed
//! exactly over the numbers that it may show. Where the game went on with that step, the target also
//! takes in a share, λ, of the error that the next position turned out to have.
//!
//! So what a cell happens to show never enters a target, as it would in a game's result. That luck is many
//! times what two good steps differ by.

use crate::solver::network::model::value_of;
use crate::solver::network::{Network, StepNode};
use crate::solver::training::batch::{Batch, PackedGraph};
use crate::solver::training::learn::{Sample, Samples, Sibling, Target};

/// A position that a step leads to less often than this is no sibling.
const LEAST_SIBLING_CHANCE: f32 = 0.05;

/// A position's place in a record.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PositionId(usize);

/// Where a step may lead, and how likely that is.
#[derive(Clone, Copy, Debug)]
pub struct Outcome {
    pub chance: f32,
    /// Without one, the game is won.
    pub position: Option<PositionId>,
}

/// The steps that were looked at in a position.
#[derive(Debug)]
pub struct Turn {
    /// Without one, the turn is only for its lesson.
    pub subject: Option<Subject>,
    pub steps: Vec<Vec<Outcome>>,
    pub lesson: Option<Lesson>,
}

/// A position for which a turn gives the target.
#[derive(Clone, Copy, Debug)]
pub struct Subject {
    pub position: PositionId,
    /// Whether the teacher is to learn it. If not, its target only passes into those before it.
    pub is_sample: bool,
}

/// What the teacher's pupils are to learn from a turn.
#[derive(Debug)]
pub struct Lesson {
    /// The policy's input, and where it has the turn's steps.
    pub graph: PackedGraph,
    pub steps: Vec<StepNode>,
    pub teaches_values: bool,
}

#[derive(Debug, Default)]
pub struct Record {
    positions: Vec<PackedGraph>,
    /// In the order in which they were played.
    pub turns: Vec<Turn>,
}

impl Record {
    pub fn add(&mut self, position: PackedGraph) -> PositionId {
        self.positions.push(position);
        PositionId(self.positions.len() - 1)
    }

    /// The chance of winning each position, as `teacher` has it.
    pub fn values(&self, teacher: Network) -> Vec<f32> {
        let scores = Batch::new(&Vec::from_iter(&self.positions)).forward(teacher);
        let chance = |score| value_of(score).min(1.0) as f32;
        scores.into_iter().map(chance).collect()
    }

    pub fn into_samples(self, values: &[f32], lambda: f32) -> Samples {
        let mut samples = Samples::default();
        let mut targets: Vec<Option<(f32, bool)>> = vec![None; values.len()];
        let value = |outcome: &Outcome| outcome.position.map_or(1.0, |id| values[id.0]);
        for turn in self.turns.into_iter().rev() {
            let mean =
                |step: &Vec<Outcome>| step.iter().map(|next| next.chance * value(next)).sum();
            let chances: Vec<f32> = turn.steps.iter().map(mean).collect();
            let steps = turn.steps.iter().zip(&chances);
            let Some((best, &chance)) = steps.max_by(|one, other| one.1.total_cmp(other.1)) else {
                continue;
            };
            if let Some(Subject {
                position,
                is_sample,
            }) = turn.subject
            {
                let error = |next: &Outcome| Some(targets[next.position?.0]?.0 - value(next));
                let later_error = best.iter().find_map(error).unwrap_or(0.0);
                let safety: f32 = best.iter().map(|next| next.chance).sum();
                targets[position.0] = Some((chance + lambda * safety * later_error, is_sample));
            }
            let Some(lesson) = turn.lesson.filter(|_| chance > 0.0) else {
                continue;
            };
            if lesson.teaches_values {
                let outcomes = turn.steps.iter().flatten();
                samples
                    .siblings
                    .extend(siblings(outcomes, &self.positions, values));
            }
            let ranking = Target::Ranking {
                steps: lesson.steps,
                shares: chances.iter().map(|own| own / chance).collect(),
                weight: chance,
            };
            samples.rankings.push(Sample::new(lesson.graph, ranking));
        }
        for (graph, target) in self.positions.into_iter().zip(targets) {
            if let Some((chance, true)) = target {
                samples
                    .values
                    .push(Sample::new(graph, Target::Value(chance)));
            }
        }
        samples
    }
}

fn siblings<'a>(
    outcomes: impl Iterator<Item = &'a Outcome>,
    positions: &[PackedGraph],
    values: &[f32],
) -> Option<Sample> {
    let sibling = |outcome: &Outcome| {
        let PositionId(index) = outcome.position?;
        let sibling = Sibling {
            weight: outcome.chance,
            chance: values[index],
        };
        Some((positions[index].clone(), sibling))
    };
    let likely = outcomes.filter(|outcome| outcome.chance >= LEAST_SIBLING_CHANCE);
    let (graphs, siblings): (Vec<_>, _) = likely.filter_map(sibling).unzip();
    let target = Target::Siblings(siblings);
    (graphs.len() > 1).then_some(Sample { graphs, target })
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The targets of a game that has a choice of two steps, goes on with the one `taken`, and is then
    /// won 9 times in 10. The teacher thinks the first step is worth 0.4 + 0.2, and the second 0.35.
    fn targets(taken: usize, lambda: f32) -> Vec<f32> {
        let mut record = Record::default();
        let [start, first, second] = [(); 3].map(|()| record.add(PackedGraph::blank()));
        let outcome = |chance, position| Outcome { chance, position };
        let turn = |position, steps| Turn {
            subject: Some(Subject {
                position,
                is_sample: true,
            }),
            steps,
            lesson: None,
        };
        let steps = vec![
            vec![outcome(0.5, Some(first)), outcome(0.2, None)],
            vec![outcome(0.7, Some(second))],
        ];
        let end = turn([first, second][taken], vec![vec![outcome(0.9, None)]]);
        record.turns = vec![turn(start, steps), end];
        let chance = |sample: &Sample| match sample.target {
            Target::Value(chance) => (chance * 1000.0).round() / 1000.0,
            _ => f32::NAN,
        };
        let samples = record.into_samples(&[0.1, 0.8, 0.5], lambda);
        samples.values.iter().map(chance).collect()
    }

    #[test]
    fn a_target_is_the_best_steps_value_with_a_share_of_the_next_error() {
        assert_eq!(targets(0, 0.0), [0.6, 0.9]);
        assert_eq!(targets(0, 0.5), [0.635, 0.9]);
    }

    #[test]
    fn what_follows_a_step_other_than_the_best_does_not_count() {
        assert_eq!(targets(1, 1.0), [0.6, 0.9]);
    }
}
