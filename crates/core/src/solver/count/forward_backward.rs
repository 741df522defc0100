//! The forward-backward algorithm over a trellis, with a count for each number of mines.
//!
//! The forward pass gives each component's generating polynomial. These are convolved in a product
//! tree and with the binomials of the floating cells. The backward pass then gives each cell's marginal.

use std::ops::Range;

use super::chances::Chances;
use super::error::CountError;
use super::number::{Number, WideFloat};
use super::trellis::Trellis;
use crate::solver::budget::{Meter, Spent};
use crate::solver::knowledge::{Impossible, Knowledge};

/// A state has about two transitions, and each is followed once forward and twice backward.
const PRODUCTS_PER_COUNT: usize = 6;
/// Each term of a convolution is multiplied once forward and twice backward.
const PRODUCTS_PER_TERM: usize = 3;

/// The counts of a trellis's states, and after them those of products of components.
#[derive(Clone, Debug, Default)]
pub struct ForwardBackward<N> {
    /// The ways to reach a state with each number of mines.
    pub forward: Vec<N>,
    /// The ways to go on from there to a whole layout.
    pub backward: Vec<N>,
    /// The components' ends, then the products of pairs of earlier entries; the last is the whole frontier.
    tree: Vec<Range<usize>>,
    /// The layouts of the whole board. It needs a mine total.
    pub layouts: WideFloat,
}

impl<N: Number> ForwardBackward<N> {
    /// Fills in `chances`, whose frontier is that of the trellis, on a board with `mines` in all.
    pub fn run(
        &mut self,
        known: &Knowledge,
        trellis: &Trellis,
        mines: Option<u32>,
        chances: &mut Chances,
        meter: &mut Meter,
    ) -> Result<(), CountError> {
        meter.spend(trellis.counts * PRODUCTS_PER_COUNT * N::WORK)?;
        meter.hold(trellis.bytes() + 2 * trellis.counts * size_of::<N>())?;
        self.count_forward(trellis);
        self.backward.clear();
        if let Some(mines) = mines {
            self.convolve_components(trellis, meter)?;
            self.backward.resize(self.forward.len(), N::ZERO);
            self.add_floating_cells(known, trellis, mines, chances)?;
            self.distribute_among_components();
        } else {
            self.backward.resize(self.forward.len(), N::ZERO);
            for end in trellis.ends() {
                self.backward[end.counts()].fill(N::ONE);
            }
        }
        self.count_backward(trellis, chances);
        Ok(())
    }

    /// The ways to fill the floating cells, for each number of mines on the frontier from the fewest on.
    pub fn ways_off_the_frontier(&self) -> &[N] {
        &self.backward[self.tree[self.tree.len() - 1].clone()]
    }

    fn count_forward(&mut self, trellis: &Trellis) {
        self.forward.clear();
        self.forward.resize(trellis.counts, N::ZERO);
        for terminals in &trellis.terminals {
            self.forward[trellis.states[terminals.first as usize].count(0)] = N::ONE;
        }
        for transition in &trellis.transitions {
            let (from, to) = trellis.states_of(transition);
            if !to.is_dead_end() {
                let (earlier, later) = self
                    .forward
                    .split_at_mut(to.count(from.fewest + u16::from(transition.mines)));
                for (sum, &count) in later.iter_mut().zip(&earlier[from.counts()]) {
                    *sum = *sum + count.times(transition.ways.into());
                }
            }
        }
    }

    fn convolve_components(&mut self, trellis: &Trellis, meter: &mut Meter) -> Result<(), Spent> {
        self.tree.clear();
        self.tree.extend(trellis.ends().map(|end| end.counts()));
        if self.tree.is_empty() {
            self.forward.push(N::ONE);
            self.tree.push(0..1);
        }
        for pair in 0..self.tree.len() - 1 {
            let (left, right) = (self.tree[2 * pair].clone(), self.tree[2 * pair + 1].clone());
            meter.spend(left.len() * right.len() * PRODUCTS_PER_TERM * N::WORK)?;
            let start = self.forward.len();
            self.forward
                .resize(start + left.len() + right.len() - 1, N::ZERO);
            let (factors, product) = self.forward.split_at_mut(start);
            for (shift, &factor) in factors[left].iter().enumerate() {
                for (sum, &count) in product[shift..].iter_mut().zip(&factors[right.clone()]) {
                    *sum = *sum + factor * count;
                }
            }
            self.tree.push(start..self.forward.len());
        }
        Ok(())
    }

    /// Weighs each number of mines on the frontier by the ways to put the rest in the floating cells.
    fn add_floating_cells(
        &mut self,
        known: &Knowledge,
        trellis: &Trellis,
        mines: u32,
        chances: &mut Chances,
    ) -> Result<(), Impossible> {
        let whole = self.tree[self.tree.len() - 1].clone();
        let fewest =
            known.known_mines() + trellis.ends().map(|end| u32::from(end.fewest)).sum::<u32>();
        let floating = chances.floating_cells as usize;
        let misfit = Impossible::MineTotal {
            mines,
            fewest,
            most: fewest + (whole.len() - 1 + floating) as u32,
        };
        let spare = mines.checked_sub(fewest).ok_or(misfit)? as usize;
        let (mut layouts, mut as_mine, mut as_safe) = (N::ZERO, N::ZERO, N::ZERO);
        let mut ways = N::from_wide(WideFloat::choose(floating, spare.min(floating)));
        for extra in spare.saturating_sub(floating)..whole.len().min(spare + 1) {
            let rest = spare - extra;
            self.backward[whole.start + extra] = ways;
            let found = ways * self.forward[whole.start + extra];
            layouts = layouts + found;
            as_mine = as_mine + found.times(rest as f64);
            as_safe = as_safe + found.times((floating - rest) as f64);
            ways = ways.times(rest as f64 / (floating - rest + 1) as f64);
        }
        if layouts == N::ZERO {
            return Err(misfit);
        }
        self.layouts = layouts.to_wide();
        chances.floating = as_mine.share(as_safe);
        Ok(())
    }

    fn distribute_among_components(&mut self) {
        let pairs = self.tree.len() / 2;
        for pair in (0..pairs).rev() {
            let (left, right) = (self.tree[2 * pair].clone(), self.tree[2 * pair + 1].clone());
            let product = self.tree[pairs + 1 + pair].start;
            for (shift, in_left) in left.enumerate() {
                for (in_right, in_product) in right.clone().zip(product + shift..) {
                    let ways = self.backward[in_product];
                    self.backward[in_left] = self.backward[in_left] + ways * self.forward[in_right];
                    self.backward[in_right] =
                        self.backward[in_right] + ways * self.forward[in_left];
                }
            }
        }
    }

    fn count_backward(&mut self, trellis: &Trellis, chances: &mut Chances) {
        let frontier = &chances.frontier;
        for (index, &group) in frontier.groups.iter().enumerate().rev() {
            let (mut as_mine, mut as_safe) = (N::ZERO, N::ZERO);
            for transition in trellis.transitions_of(index) {
                let (from, to) = trellis.states_of(transition);
                if to.is_dead_end() {
                    continue;
                }
                let (earlier, later) = self
                    .backward
                    .split_at_mut(to.count(from.fewest + u16::from(transition.mines)));
                let sources = earlier[from.counts()]
                    .iter_mut()
                    .zip(&self.forward[from.counts()]);
                let mut through = N::ZERO;
                for ((backward, &forward), &onward) in sources.zip(&*later) {
                    let ways = onward.times(transition.ways.into());
                    *backward = *backward + ways;
                    through = through + forward * ways;
                }
                as_mine = as_mine + through.times(transition.mines.into());
                as_safe = as_safe + through.times((group.size - transition.mines).into());
            }
            let chance = as_mine.share(as_safe);
            frontier
                .cells_of(group)
                .iter()
                .for_each(|&cell| chances.on_frontier[cell] = chance);
        }
    }
}
