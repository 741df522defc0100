//! How the weights should change for one lesson, by back-propagation.

use std::ops::Range;

use super::{PolicyLesson, Trial};
use crate::solver::guess::network::rows::{
    Matrix, Row, UNITS, ZEROS, accumulate_all, add, dot, exp,
};
use crate::solver::guess::network::value::{Layer, Layers, RECIPES, SCORED, Term};
use crate::solver::guess::network::{ROWS, Weights, policy, value};
use crate::solver::guess::sketch::Sketch;

/// How far a lesson's luck is taken out of its results. The rest keeps the values near true chances.
const FORGIVEN: f32 = 0.995;

/// The sum of some lessons' gradients at fixed weights.
pub(super) struct Gradient<'a> {
    pub sum: Weights,
    weights: &'a Weights,
    /// The value network's matrices, with rows and columns exchanged.
    transposed: Vec<Matrix>,
    layers: Vec<Layers>,
    slopes: Layers,
}

impl<'a> Gradient<'a> {
    pub fn new(weights: &'a Weights) -> Self {
        let transpose =
            |matrix: &Matrix| std::array::from_fn(|unit| matrix.each_ref().map(|row| row[unit]));
        Self {
            sum: Weights([ZEROS; ROWS]),
            weights,
            transposed: value::matrices(weights).iter().map(transpose).collect(),
            layers: Vec::new(),
            slopes: Layers::default(),
        }
    }

    /// Adds the gradient of a Poisson loss on the trials' shares of their total. Returns the mean squared error.
    pub fn add_value(&mut self, trials: &[Trial]) -> f32 {
        self.layers
            .resize(self.layers.len().max(trials.len()), Layers::default());
        let judge = |(trial, layers): (&Trial, _)| {
            value::run(self.weights, &trial.sketch, layers).clamp(1e-9, 1e3) as f32
        };
        let values: Vec<f32> = trials.iter().zip(&mut self.layers).map(judge).collect();
        let luck =
            trials.iter().map(|trial| trial.result).sum::<f32>() / values.iter().sum::<f32>();
        let mut squares = 0.0;
        for (index, (trial, value)) in trials.iter().zip(values).enumerate() {
            let error = value * (1.0 + FORGIVEN * (luck - 1.0)) - trial.result;
            through_value(self, &trial.sketch, index, error);
            squares += error * error;
        }
        squares / trials.len() as f32
    }

    /// Adds the gradient of the cross-entropy between the policy's ranking and the search's. Returns
    /// what the policy's favourite lacks of the best step's worth.
    pub fn add_policy(&mut self, lesson: &PolicyLesson) -> f32 {
        through_policy(self.weights, lesson, &mut self.sum)
    }
}

/// Carries `error` back through the layers of trial number `trial`.
#[multiversion::multiversion(targets("x86_64+avx2"))]
fn through_value(gradient: &mut Gradient, sketch: &Sketch, trial: usize, error: f32) {
    let Gradient {
        sum,
        weights,
        transposed,
        layers,
        slopes,
    } = gradient;
    let layers = &layers[trial];
    for (slopes, rows) in slopes.iter_mut().zip(layers) {
        slopes.clear();
        slopes.resize(rows.len(), ZEROS);
    }
    for (layer, out) in SCORED.into_iter().zip(value::OUT) {
        add(&mut sum.0[out], &layers[layer as usize][0], error);
        add(&mut slopes[layer as usize][0], &weights.0[out], error);
    }
    let (matrices, _) = sum.0[value::MATRICES].as_chunks_mut();
    let mut matrix = matrices.len();
    for (index, (_, terms)) in RECIPES.into_iter().enumerate().rev() {
        let (earlier, later) = slopes.split_at_mut(index);
        let (own, rows) = (&mut later[0], &layers[index]);
        for &term in terms.iter().rev() {
            match term {
                Term::Features => {}
                Term::Kept(layer) => {
                    for (slope, own) in earlier[layer as usize].iter_mut().zip(&*own) {
                        add(slope, own, 1.0);
                    }
                }
                Term::Weighed(layer) => {
                    matrix -= 1;
                    spread_all(&mut matrices[matrix], &layers[layer as usize], own);
                    if layer as usize > Layer::CellFeatures as usize {
                        accumulate_all(&mut earlier[layer as usize], own, &transposed[matrix]);
                    }
                }
                Term::Summed(layer, tie, share) => {
                    for (from, to) in sketch.links(tie) {
                        add(&mut earlier[layer as usize][from], &own[to], share);
                    }
                }
                Term::Peak(layer, tie) => {
                    for (from, to) in sketch.links(tie) {
                        let mut claimed = own[to];
                        for (unit, (&value, &peak)) in layers[layer as usize][from]
                            .iter()
                            .zip(&rows[to])
                            .enumerate()
                        {
                            claimed[unit] = if value == peak { claimed[unit] } else { 0.0 };
                        }
                        add(&mut earlier[layer as usize][from], &claimed, 1.0);
                        add(&mut own[to], &claimed, -1.0);
                    }
                }
                Term::Rectify => {
                    for (slope, row) in own.iter_mut().zip(rows) {
                        *slope = gated(*slope, row);
                    }
                }
            }
        }
    }
}

#[multiversion::multiversion(targets("x86_64+avx2"))]
fn through_policy(weights: &Weights, lesson: &PolicyLesson, sum: &mut Weights) -> f32 {
    let base = policy::base(weights, &lesson.board);
    let mut layers = Vec::with_capacity(lesson.steps.len());
    for (cell, ..) in &lesson.steps {
        layers.push(policy::run(weights, &base, cell));
    }
    let believed = shares(
        lesson
            .steps
            .iter()
            .zip(&layers)
            .map(|(step, layers)| 100.0 * step.1 + layers.bonus),
    );
    let searched = shares(lesson.steps.iter().map(|step| 100.0 * step.2));
    for (index, (layers, (cell, ..))) in layers.iter().zip(&lesson.steps).enumerate() {
        let error = believed[index] - searched[index];
        add(&mut sum.0[policy::OUT], &layers.second, error);
        let second = gated(
            weights.0[policy::OUT].map(|weight| weight * error),
            &layers.second,
        );
        spread(sum, policy::DEEP, &layers.first, &second);
        let first = std::array::from_fn(|unit| dot(&weights.0[policy::DEEP.start + unit], &second));
        let first = gated(first, &layers.first);
        spread(sum, policy::CELL, cell, &first);
        spread(sum, policy::BOARD, &lesson.board, &first);
    }
    let favourite = believed
        .iter()
        .zip(&lesson.steps)
        .max_by(|one, other| one.0.total_cmp(other.0));
    favourite.map_or(0.0, |(_, step)| 1.0 - step.2)
}

/// The softmax of `scores`.
fn shares(scores: impl Iterator<Item = f32> + Clone) -> Vec<f32> {
    let top = scores.clone().fold(f32::MIN, f32::max);
    let shares: Vec<f32> = scores
        .map(|score| exp((score - top).max(-20.0)) as f32)
        .collect();
    let total: f32 = shares.iter().sum();
    shares.iter().map(|share| share / total).collect()
}

/// Adds the gradient of a layer's weights, given its `inputs` and the `slope` at its outputs.
#[inline(always)]
fn spread(sum: &mut Weights, layer: Range<usize>, inputs: &[f32], slope: &Row) {
    for (row, &input) in sum.0[layer].iter_mut().zip(inputs) {
        add(row, slope, input);
    }
}

/// The same for many nodes, two rows of weights at a time.
#[inline(always)]
fn spread_all(sum: &mut Matrix, inputs: &[Row], slopes: &[Row]) {
    for (pair, unit) in sum.as_chunks_mut().0.iter_mut().zip((0..UNITS).step_by(2)) {
        let [mut one, mut other] = *pair;
        for (input, slope) in inputs.iter().zip(slopes) {
            add(&mut one, slope, input[unit]);
            add(&mut other, slope, input[unit + 1]);
        }
        *pair = [one, other];
    }
}

/// Lets a slope through only the units that were active.
#[inline(always)]
fn gated(mut slope: Row, output: &Row) -> Row {
    for unit in 0..UNITS {
        slope[unit] = if output[unit] > 0.0 { slope[unit] } else { 0.0 };
    }
    slope
}

#[cfg(test)]
mod tests {
    use super::super::sandbox::Sandbox;
    use super::super::world::Luck;
    use super::*;
    use crate::solver::guess::network::FITTED;
    use crate::{Preset, Rules};

    #[test]
    fn each_matrix_moves_the_value_as_its_gradient_says() {
        const MOVE: f32 = 0.003;
        let mut sandbox = Sandbox::new(&FITTED);
        let settings = Preset::Expert.settings(Rules::Modern).unwrap();
        sandbox.start(settings, Luck(1)).unwrap();
        let sketch = sandbox.guesser.workspace.judge.sketch(&sandbox.logic, 99);
        let mut gradient = Gradient::new(&FITTED);
        gradient.layers.push(Layers::default());
        let before = value::run(&FITTED, sketch, &mut gradient.layers[0]);
        through_value(&mut gradient, sketch, 0, 1.0);
        for first in (value::MATRICES.start..ROWS).step_by(UNITS) {
            let rows = first..ROWS.min(first + UNITS);
            let steepness: f32 = gradient.sum.0[rows.clone()]
                .iter()
                .map(|row| dot(row, row))
                .sum();
            let mut moved = FITTED.clone();
            for row in rows {
                add(&mut moved.0[row], &gradient.sum.0[row], MOVE / steepness);
            }
            let after = value::run(&moved, sketch, &mut Layers::default());
            let share = (after / before).ln() as f32 / value::SCORE_UNIT / MOVE;
            assert!((share - 1.0).abs() < 0.05, "rows from {first}: {share}");
        }
    }
}
