//! Exact uniform sampling of a counted frontier, by backward filtering and forward sampling.

use super::counted::Counted;
use super::counter::Counter;
use crate::solver::grid::Spot;

/// Draws layouts, and keeps its memory from one to the next.
#[derive(Clone, Debug, Default)]
pub struct Sampler {
    /// For each component, the ways to fill all that follows it, by the mines beyond the fewest so far.
    onward: Vec<Vec<f64>>,
    /// The ways to go on from each state, given the mines in the components before its own.
    backward: Vec<f64>,
}

impl Sampler {
    /// Adds to `mines` those on the frontier of a layout. Unless that is empty, the position may have
    /// at most [`PLAIN_CELLS`](super::PLAIN_CELLS) unknown cells.
    ///
    /// A cell gets a mine if its `uniform` variate is below its chance given the cells before it.
    /// So the same variates give much the same layout in positions that are much the same.
    pub fn frontier(
        &mut self,
        position: &Counted,
        uniform: impl Fn(Spot) -> f64,
        mines: &mut Vec<Spot>,
    ) {
        let counter = position.counter();
        if counter.trellis.terminals.is_empty() {
            return;
        }
        self.filter_components(counter);
        self.backward.clear();
        self.backward.resize(counter.trellis.counts, 0.0);
        let mut extra = 0;
        for component in 0..counter.trellis.terminals.len() {
            self.filter_states(counter, component, extra);
            let end = counter.trellis.end_of(component);
            extra +=
                usize::from(self.fill_component(counter, component, &uniform, mines) - end.fewest);
        }
    }

    fn filter_components(&mut self, counter: &Counter) {
        let trellis = &counter.trellis;
        self.onward
            .resize(trellis.terminals.len().max(self.onward.len()), Vec::new());
        let mut ways = counter.plain.ways_off_the_frontier().to_vec();
        for (end, onward) in trellis.ends().zip(&mut self.onward).rev() {
            onward.clone_from(&ways);
            let own = &counter.plain.forward[end.counts()];
            ways.clear();
            ways.extend(onward.windows(own.len()).map(|rest| {
                rest.iter()
                    .zip(own)
                    .map(|(rest, own)| rest * own)
                    .sum::<f64>()
            }));
        }
    }

    fn filter_states(&mut self, counter: &Counter, component: usize, extra: usize) {
        let trellis = &counter.trellis;
        let end = trellis.end_of(component).counts();
        self.backward[end.clone()].copy_from_slice(&self.onward[component][extra..][..end.len()]);
        for group in counter.chances.frontier.components[component]
            .groups
            .clone()
            .rev()
        {
            for transition in trellis.transitions_of(group) {
                let (from, to) = trellis.states_of(transition);
                if !to.is_dead_end() {
                    let first = to.count(from.fewest + u16::from(transition.mines));
                    for (source, target) in from.counts().zip(first..) {
                        self.backward[source] += self.backward[target] * f64::from(transition.ways);
                    }
                }
            }
        }
    }

    /// Returns how many mines it added.
    fn fill_component(
        &self,
        counter: &Counter,
        component: usize,
        uniform: impl Fn(Spot) -> f64,
        mines: &mut Vec<Spot>,
    ) -> u16 {
        let (trellis, frontier) = (&counter.trellis, &counter.chances.frontier);
        let (mut state, mut placed) = (trellis.terminals[component].first, 0);
        for group in frontier.components[component].groups.clone() {
            let (mut ways, mut targets) = ([0.0; 9], [0; 9]);
            for transition in trellis
                .transitions_of(group)
                .iter()
                .filter(|transition| transition.from == state)
            {
                let to = trellis.states[transition.to as usize];
                if !to.is_dead_end() {
                    let onward = self.backward[to.count(placed + u16::from(transition.mines))];
                    ways[usize::from(transition.mines)] = onward * f64::from(transition.ways);
                    targets[usize::from(transition.mines)] = transition.to;
                }
            }
            let added = fill_group(
                frontier.cells_of(frontier.groups[group]),
                ways,
                &uniform,
                mines,
            );
            (state, placed) = (targets[added], placed + added as u16);
        }
        placed
    }
}

/// Adds some of `cells` to `mines`, given the `ways` to have each number of them, and returns that number.
fn fill_group(
    cells: &[Spot],
    mut ways: [f64; 9],
    uniform: impl Fn(Spot) -> f64,
    mines: &mut Vec<Spot>,
) -> usize {
    let mut added = 0;
    for (index, &cell) in cells.iter().enumerate() {
        let left = cells.len() - index;
        let share = |total: usize| total.saturating_sub(added).min(left) as f64 / left as f64;
        let as_mine: [f64; 9] = std::array::from_fn(|total| ways[total] * share(total));
        if uniform(cell) * ways.iter().sum::<f64>() < as_mine.iter().sum() {
            ways = as_mine;
            mines.push(cell);
            added += 1;
        } else {
            ways = std::array::from_fn(|total| ways[total] - as_mine[total]);
        }
    }
    added
}
