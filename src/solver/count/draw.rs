//! Drawing one of the counted layouts, each as likely as any other.

use super::Counter;
use crate::solver::grid::Spot;

/// Draws layouts, and keeps its memory from one to the next.
#[derive(Clone, Debug, Default)]
pub(in crate::solver) struct Draw {
    /// For each part, the ways to fill all that follows it, by the mines beyond the fewest so far.
    onward: Vec<Vec<f64>>,
    /// The ways to go on from each state, given the mines in the parts before its own.
    after: Vec<f64>,
}

impl Draw {
    /// Adds to `mines` those on the frontier of a layout. The last count must have had a mine total
    /// and at most [`PLAIN_CELLS`](super::PLAIN_CELLS) cells.
    ///
    /// A cell gets a mine if its `lot`, from 0 to 1, is below its chance given the cells before it.
    /// So the same lots give much the same layout in positions that are much the same.
    pub fn frontier(
        &mut self,
        counter: &Counter,
        lot: impl Fn(Spot) -> f64,
        mines: &mut Vec<Spot>,
    ) {
        self.weigh_parts(counter);
        self.after.clear();
        self.after.resize(counter.graph.counts, 0.0);
        let mut extra = 0;
        for part in 0..counter.graph.ends.len() {
            self.weigh_states(counter, part, extra);
            let end = counter.graph.states[counter.graph.ends[part].last as usize];
            extra += usize::from(self.fill_part(counter, part, &lot, mines) - end.fewest);
        }
    }

    fn weigh_parts(&mut self, counter: &Counter) {
        let graph = &counter.graph;
        self.onward
            .resize(graph.ends.len().max(self.onward.len()), Vec::new());
        let mut ways = counter.plain.ways_off_the_frontier().to_vec();
        for (ends, onward) in graph.ends.iter().zip(&mut self.onward).rev() {
            onward.clone_from(&ways);
            let own = &counter.plain.before[graph.states[ends.last as usize].counts()];
            ways.clear();
            ways.extend(onward.windows(own.len()).map(|rest| {
                rest.iter()
                    .zip(own)
                    .map(|(rest, own)| rest * own)
                    .sum::<f64>()
            }));
        }
    }

    fn weigh_states(&mut self, counter: &Counter, part: usize, extra: usize) {
        let graph = &counter.graph;
        let end = graph.states[graph.ends[part].last as usize].counts();
        self.after[end.clone()].copy_from_slice(&self.onward[part][extra..][..end.len()]);
        for group in counter.frontier.parts[part].groups.clone().rev() {
            for edge in graph.edges_of(group) {
                let (from, to) = (
                    graph.states[edge.from as usize],
                    graph.states[edge.to as usize],
                );
                if !to.is_dead_end() {
                    let first = to.count(from.fewest + u16::from(edge.mines));
                    for (source, target) in from.counts().zip(first..) {
                        self.after[source] += self.after[target] * f64::from(edge.ways);
                    }
                }
            }
        }
    }

    /// Returns how many mines it added.
    fn fill_part(
        &self,
        counter: &Counter,
        part: usize,
        lot: impl Fn(Spot) -> f64,
        mines: &mut Vec<Spot>,
    ) -> u16 {
        let (graph, frontier) = (&counter.graph, &counter.frontier);
        let (mut state, mut placed) = (graph.ends[part].first, 0);
        for group in frontier.parts[part].groups.clone() {
            let (mut ways, mut targets) = ([0.0; 9], [0; 9]);
            for edge in graph
                .edges_of(group)
                .iter()
                .filter(|edge| edge.from == state)
            {
                let to = graph.states[edge.to as usize];
                if !to.is_dead_end() {
                    let onward = self.after[to.count(placed + u16::from(edge.mines))];
                    ways[usize::from(edge.mines)] = onward * f64::from(edge.ways);
                    targets[usize::from(edge.mines)] = edge.to;
                }
            }
            let added = fill_group(frontier.cells_of(frontier.groups[group]), ways, &lot, mines);
            (state, placed) = (targets[added], placed + added as u16);
        }
        placed
    }
}

/// Adds some of `cells` to `mines`, given the `ways` to have each number of them, and returns that number.
fn fill_group(
    cells: &[Spot],
    mut ways: [f64; 9],
    lot: impl Fn(Spot) -> f64,
    mines: &mut Vec<Spot>,
) -> usize {
    let mut added = 0;
    for (index, &cell) in cells.iter().enumerate() {
        let left = cells.len() - index;
        let share = |total: usize| total.saturating_sub(added).min(left) as f64 / left as f64;
        let as_mine: [f64; 9] = std::array::from_fn(|total| ways[total] * share(total));
        if lot(cell) * ways.iter().sum::<f64>() < as_mine.iter().sum() {
            ways = as_mine;
            mines.push(cell);
            added += 1;
        } else {
            ways = std::array::from_fn(|total| ways[total] - as_mine[total]);
        }
    }
    added
}
