//! One component counted alone, with a weight for each mine in place of a count for each number of mines.
//!
//! If a mine has the same odds in every cell, components are independent of one another. A state then
//! needs one number, however many mines lie on the ways to it.

use std::ops::Range;

use super::frontier::Frontier;
use super::trellis::{Transition, Trellis};
use crate::solver::grid::{Map, Spot};
use crate::solver::knowledge::Fact;

/// No state weighs less than this share of its layer, so that the product of two cannot underflow.
const LIGHTEST: f64 = 1e-120;

/// The transitions of one group.
#[derive(Clone, Debug)]
struct GroupLayer {
    cells: Range<usize>,
    transitions: Range<usize>,
    /// The states that they leave.
    before: Range<usize>,
    /// The states that they reach.
    after: Range<usize>,
}

/// A component's trellis without its dead ends.
#[derive(Clone, Debug)]
pub struct WeightedTrellis {
    cells: Vec<Spot>,
    layers: Vec<GroupLayer>,
    transitions: Vec<Transition>,
    states: usize,
}

impl WeightedTrellis {
    /// Copies the `trellis` of a `frontier` that is one component.
    pub(super) fn new(frontier: &Frontier, trellis: &Trellis) -> Self {
        let mut states = 0;
        let renumbered = Vec::from_iter(trellis.states.iter().map(|state| {
            let number = (!state.is_dead_end()).then_some(states);
            states += u32::from(number.is_some());
            number
        }));
        let (mut cells, mut layers, mut transitions) = (Vec::new(), Vec::new(), Vec::new());
        let mut before = 0..1;
        for (index, &group) in frontier.groups.iter().enumerate() {
            let (first_cell, first) = (cells.len(), transitions.len());
            cells.extend(frontier.cells_of(group));
            transitions.extend(
                trellis
                    .transitions_of(index)
                    .iter()
                    .filter_map(|&transition| {
                        Some(Transition {
                            from: renumbered[transition.from as usize]?,
                            to: renumbered[transition.to as usize]?,
                            ..transition
                        })
                    }),
            );
            let reached = transitions[first..]
                .iter()
                .map(|transition| transition.to as usize + 1);
            let after = before.end..reached.fold(before.end, usize::max);
            layers.push(GroupLayer {
                cells: first_cell..cells.len(),
                transitions: first..transitions.len(),
                before: std::mem::replace(&mut before, after.clone()),
                after,
            });
        }
        Self {
            cells,
            layers,
            transitions,
            states: states as usize,
        }
    }

    /// The cells on which all layouts agree.
    pub fn certain_cells(&self) -> impl Iterator<Item = (Spot, Fact)> {
        self.layers.iter().flat_map(|layer| {
            let cells = &self.cells[layer.cells.clone()];
            let always_holds = |mines: usize| {
                let mut transitions = self.transitions[layer.transitions.clone()].iter();
                transitions.all(|transition| usize::from(transition.mines) == mines)
            };
            [(0, Fact::Safe), (cells.len(), Fact::Mine)]
                .into_iter()
                .find(|&(mines, _)| always_holds(mines))
                .into_iter()
                .flat_map(move |(_, fact)| cells.iter().map(move |&cell| (cell, fact)))
        })
    }

    /// Fills in each cell's chance if every mine multiplies a layout's weight by `odds`. A chance may
    /// round to 0 or 1.
    pub fn weigh(&self, odds: f64, chances: &mut Map<f64>) {
        let powers: [f64; 9] = powers_of(odds);
        let weight = |transition: &Transition| {
            f64::from(transition.ways) * powers[usize::from(transition.mines)]
        };
        let (mut forward, mut backward) = (vec![0.0; self.states], vec![0.0; self.states]);
        (forward[0], backward[self.states - 1]) = (1.0, 1.0);
        for layer in &self.layers {
            for transition in &self.transitions[layer.transitions.clone()] {
                forward[transition.to as usize] +=
                    forward[transition.from as usize] * weight(transition);
            }
            rescale(&mut forward[layer.after.clone()]);
        }
        for layer in self.layers.iter().rev() {
            let (mut all, mut mines) = (0.0, 0.0);
            for transition in &self.transitions[layer.transitions.clone()] {
                let onward = backward[transition.to as usize] * weight(transition);
                backward[transition.from as usize] += onward;
                let through = forward[transition.from as usize] * onward;
                all += through;
                mines += through * f64::from(transition.mines);
            }
            rescale(&mut backward[layer.before.clone()]);
            let chance = mines / all / layer.cells.len() as f64;
            for &cell in &self.cells[layer.cells.clone()] {
                chances[cell] = chance;
            }
        }
    }
}

/// The weight of each number of mines, from none on.
pub fn powers_of<const N: usize>(odds: f64) -> [f64; N] {
    let mut power = 1.0;
    std::array::from_fn(|_| {
        let next = power * odds;
        std::mem::replace(&mut power, next)
    })
}

fn rescale(weights: &mut [f64]) {
    let scale = 1.0 / weights.iter().sum::<f64>();
    for weight in weights {
        *weight = (*weight * scale).max(LIGHTEST);
    }
}
