//! Counting the ways through a graph: forward to weigh the parts, backward to share out the mines.

use std::ops::Range;

use super::frontier::Frontier;
use super::number::{Count, Wide};
use super::sweep::Graph;
use super::{Failure, Odds};
use crate::solver::budget::{Meter, Spent};

/// The counts of a graph's states, and after them those of products of parts.
#[derive(Clone, Debug, Default)]
pub(super) struct Tally<C> {
    /// The ways to reach a state with each number of mines.
    pub before: Vec<C>,
    /// The ways to go on from there to a whole layout.
    pub after: Vec<C>,
    /// The parts' ends, then the products of pairs of earlier entries; the last is the whole frontier.
    tree: Vec<Range<usize>>,
}

impl<C: Count> Tally<C> {
    /// Fills in `odds`, whose floating cells must be set, for `mines` among all the unknown cells.
    pub fn run(
        &mut self,
        frontier: &Frontier,
        graph: &Graph,
        mines: Option<u32>,
        odds: &mut Odds,
        meter: &mut Meter,
    ) -> Result<(), Failure> {
        // A state has a few edges, and each is followed once forward and twice backward.
        meter.spend(graph.counts * 6 * C::STEPS)?;
        meter.hold(graph.bytes() + 2 * graph.counts * size_of::<C>())?;
        self.count_forward(graph);
        self.after.clear();
        if let Some(mines) = mines {
            self.multiply_parts(graph, meter)?;
            self.after.resize(self.before.len(), C::ZERO);
            self.add_floating_cells(graph, mines, odds)?;
            self.divide_among_parts();
        } else {
            self.after.resize(self.before.len(), C::ZERO);
            for ends in &graph.ends {
                self.after[graph.states[ends.last as usize].counts()].fill(C::ONE);
            }
        }
        self.count_backward(frontier, graph, odds);
        Ok(())
    }

    /// The ways to fill the floating cells, for each number of mines on the frontier from the fewest on.
    #[cfg(feature = "training")]
    pub fn ways_off_the_frontier(&self) -> &[C] {
        &self.after[self.tree[self.tree.len() - 1].clone()]
    }

    fn count_forward(&mut self, graph: &Graph) {
        self.before.clear();
        self.before.resize(graph.counts, C::ZERO);
        for ends in &graph.ends {
            self.before[graph.states[ends.first as usize].count(0)] = C::ONE;
        }
        for edge in &graph.edges {
            let (from, to) = (
                graph.states[edge.from as usize],
                graph.states[edge.to as usize],
            );
            if !to.is_dead_end() {
                let (earlier, later) = self
                    .before
                    .split_at_mut(to.count(from.fewest + u16::from(edge.mines)));
                for (sum, &count) in later.iter_mut().zip(&earlier[from.counts()]) {
                    *sum = *sum + count.times(edge.ways.into());
                }
            }
        }
    }

    fn multiply_parts(&mut self, graph: &Graph, meter: &mut Meter) -> Result<(), Spent> {
        self.tree.clear();
        self.tree.extend(
            graph
                .ends
                .iter()
                .map(|ends| graph.states[ends.last as usize].counts()),
        );
        if self.tree.is_empty() {
            self.before.push(C::ONE);
            self.tree.push(0..1);
        }
        for pair in 0..self.tree.len() - 1 {
            let (left, right) = (self.tree[2 * pair].clone(), self.tree[2 * pair + 1].clone());
            meter.spend(left.len() * right.len() * 3 * C::STEPS)?;
            let start = self.before.len();
            self.before
                .resize(start + left.len() + right.len() - 1, C::ZERO);
            let (factors, product) = self.before.split_at_mut(start);
            for (shift, &factor) in factors[left].iter().enumerate() {
                for (sum, &count) in product[shift..].iter_mut().zip(&factors[right.clone()]) {
                    *sum = *sum + factor * count;
                }
            }
            self.tree.push(start..self.before.len());
        }
        Ok(())
    }

    /// Weighs each number of mines on the frontier by the ways to put the rest in the floating cells.
    fn add_floating_cells(
        &mut self,
        graph: &Graph,
        mines: u32,
        odds: &mut Odds,
    ) -> Result<(), Failure> {
        let whole = self.tree[self.tree.len() - 1].clone();
        let fewest: usize = graph
            .ends
            .iter()
            .map(|ends| usize::from(graph.states[ends.last as usize].fewest))
            .sum();
        let floating = odds.floating_cells as usize;
        let misfit = Failure::MineTotal {
            fewest: fewest as u32,
            most: (fewest + whole.len() - 1 + floating) as u32,
        };
        let spare = (mines as usize).checked_sub(fewest).ok_or(misfit)?;
        let (mut layouts, mut as_mine, mut as_safe) = (C::ZERO, C::ZERO, C::ZERO);
        let mut ways = C::from_wide(Wide::choose(floating, spare.min(floating)));
        for extra in spare.saturating_sub(floating)..whole.len().min(spare + 1) {
            let rest = spare - extra;
            self.after[whole.start + extra] = ways;
            let found = ways * self.before[whole.start + extra];
            layouts = layouts + found;
            as_mine = as_mine + found.times(rest as f64);
            as_safe = as_safe + found.times((floating - rest) as f64);
            ways = ways.times(rest as f64 / (floating - rest + 1) as f64);
        }
        if layouts == C::ZERO {
            return Err(misfit);
        }
        odds.layouts = layouts.to_wide();
        odds.floating = as_mine.share(as_safe);
        Ok(())
    }

    fn divide_among_parts(&mut self) {
        let pairs = self.tree.len() / 2;
        for pair in (0..pairs).rev() {
            let (left, right) = (self.tree[2 * pair].clone(), self.tree[2 * pair + 1].clone());
            let product = self.tree[pairs + 1 + pair].start;
            for (shift, in_left) in left.enumerate() {
                for (in_right, in_product) in right.clone().zip(product + shift..) {
                    let ways = self.after[in_product];
                    self.after[in_left] = self.after[in_left] + ways * self.before[in_right];
                    self.after[in_right] = self.after[in_right] + ways * self.before[in_left];
                }
            }
        }
    }

    fn count_backward(&mut self, frontier: &Frontier, graph: &Graph, odds: &mut Odds) {
        for (index, &group) in frontier.groups.iter().enumerate().rev() {
            let (mut as_mine, mut as_safe) = (C::ZERO, C::ZERO);
            for edge in graph.edges_of(index) {
                let (from, to) = (
                    graph.states[edge.from as usize],
                    graph.states[edge.to as usize],
                );
                if to.is_dead_end() {
                    continue;
                }
                let (earlier, later) = self
                    .after
                    .split_at_mut(to.count(from.fewest + u16::from(edge.mines)));
                let sources = earlier[from.counts()]
                    .iter_mut()
                    .zip(&self.before[from.counts()]);
                let mut through = C::ZERO;
                for ((after, &before), &onward) in sources.zip(&*later) {
                    let ways = onward.times(edge.ways.into());
                    *after = *after + ways;
                    through = through + before * ways;
                }
                as_mine = as_mine + through.times(edge.mines.into());
                as_safe = as_safe + through.times((group.size - edge.mines).into());
            }
            let chance = as_mine.share(as_safe);
            frontier
                .cells_of(group)
                .iter()
                .for_each(|&cell| odds.frontier[cell] = chance);
        }
    }
}
