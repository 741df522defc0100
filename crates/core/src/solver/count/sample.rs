//! Exact uniform sampling of a counted position, by backward filtering and forward sampling.

use super::counted::Counted;
use super::counter::Counter;
use super::forward_backward::ForwardBackward;
use super::number::{Number, WideFloat};
use crate::solver::grid::Spot;
use crate::solver::knowledge::Fact;

/// Draws layouts, and keeps its memory from one to the next.
#[derive(Clone, Debug, Default)]
pub struct Sampler {
    plain: Filter<f64>,
    wide: Filter<WideFloat>,
    floating: Vec<(u64, Spot)>,
}

#[derive(Clone, Debug, Default)]
struct Filter<N> {
    /// For each component, the ways to fill all that follows it, by the mines beyond the fewest so far.
    onward: Vec<Vec<N>>,
    /// The ways to go on from each state, given the mines in the components before its own.
    backward: Vec<N>,
}

impl Sampler {
    /// The most memory that a draw for `position` takes.
    pub fn bytes_for(position: &Counted) -> usize {
        let trellis = &position.counter().trellis;
        let totals: usize = trellis.ends().map(|end| end.counts().len() - 1).sum();
        (trellis.terminals.len() * (totals + 1) + trellis.counts) * size_of::<WideFloat>()
    }

    /// Makes `mines` those of a layout, from a random number for each cell: `near` on the frontier, and `far` off it.
    ///
    /// A cell gets a mine if its number is below its chance given the cells before it. So the same numbers give
    /// much the same layout in positions that are much the same.
    pub fn draw(
        &mut self,
        position: &Counted,
        near: impl Fn(Spot) -> u64,
        far: impl Fn(Spot) -> u64,
        mines: &mut Vec<Spot>,
    ) {
        // One bit less than a float has, so that no product with one of these rounds up to the whole.
        const BITS: u32 = f64::MANTISSA_DIGITS - 1;
        let uniform = |spot| (near(spot) >> (u64::BITS - BITS)) as f64 / (1u64 << BITS) as f64;
        let (known, counter) = (position.known(), position.counter());
        mines.clear();
        match counter.is_wide {
            true => self
                .wide
                .fill_frontier(counter, &counter.wide, uniform, mines),
            false => self
                .plain
                .fill_frontier(counter, &counter.plain, uniform, mines),
        }
        mines.retain(|&spot| known.fact(spot) == Fact::Unknown);
        mines.extend(known.cells(Fact::Mine));
        if let Some(last) = (position.mines() as usize).checked_sub(mines.len() + 1) {
            self.floating.clear();
            self.floating.extend(
                position
                    .marginals()
                    .floating_cells()
                    .map(|spot| (far(spot), spot)),
            );
            self.floating.select_nth_unstable(last);
            mines.extend(self.floating[..=last].iter().map(|&(_, spot)| spot));
        }
    }
}

impl<N: Number> Filter<N> {
    fn fill_frontier(
        &mut self,
        counter: &Counter,
        counts: &ForwardBackward<N>,
        uniform: impl Fn(Spot) -> f64,
        mines: &mut Vec<Spot>,
    ) {
        self.filter_components(counter, counts);
        self.backward.clear();
        self.backward.resize(counter.trellis.counts, N::ZERO);
        let mut extra = 0;
        for component in 0..counter.trellis.terminals.len() {
            self.filter_states(counter, component, extra);
            let end = counter.trellis.end_of(component);
            extra +=
                usize::from(self.fill_component(counter, component, &uniform, mines) - end.fewest);
        }
    }

    fn filter_components(&mut self, counter: &Counter, counts: &ForwardBackward<N>) {
        let trellis = &counter.trellis;
        self.onward
            .resize(trellis.terminals.len().max(self.onward.len()), Vec::new());
        let mut ways = counts.ways_off_the_frontier().to_vec();
        for (end, onward) in trellis.ends().zip(&mut self.onward).rev() {
            onward.clone_from(&ways);
            let own = &counts.forward[end.counts()];
            ways.clear();
            ways.extend(onward.windows(own.len()).map(|rest| {
                rest.iter()
                    .zip(own)
                    .fold(N::ZERO, |sum, (&rest, &own)| sum + rest * own)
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
                        self.backward[source] = self.backward[source]
                            + self.backward[target].times(transition.ways.into());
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
            let (mut ways, mut targets) = ([N::ZERO; 9], [0; 9]);
            for transition in trellis
                .transitions_of(group)
                .iter()
                .filter(|transition| transition.from == state)
            {
                let to = trellis.states[transition.to as usize];
                if !to.is_dead_end() {
                    let onward = self.backward[to.count(placed + u16::from(transition.mines))];
                    ways[usize::from(transition.mines)] = onward.times(transition.ways.into());
                    targets[usize::from(transition.mines)] = transition.to;
                }
            }
            let all = ways.iter().fold(N::ZERO, |sum, &some| sum + some);
            let added = fill_group(
                frontier.cells_of(frontier.groups[group]),
                ways.map(|some| if some == N::ZERO { 0.0 } else { some.over(all) }),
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
