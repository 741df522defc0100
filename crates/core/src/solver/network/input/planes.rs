//! Input planes: a counted position spread over the grid, so that features need no look-ups.

use super::fifty_fifty::{FLOATING, FiftyFiftyRisk, ON_FRONTIER};
use super::observation::Observation;
use crate::solver::grid::{Map, Spot};
use crate::solver::knowledge::{Fact, Knowledge};
use crate::solver::network::math::larger;

#[derive(Clone, Debug, Default)]
pub struct Planes {
    /// The chance of a mine. The wall counts as mined: like a mine, it never shows a number.
    pub chances: Map<f32>,
    /// [`FLOATING`] or [`ON_FRONTIER`] for an unknown cell, and 0 for any other spot.
    couplings: Map<f32>,
    /// Set only on the frontier.
    pub memberships: Map<Membership>,
    pub fifty_fifties: FiftyFiftyRisk,
    /// The chance of each floating cell.
    pub floating: f32,
    /// The lowest chance of any unknown cell.
    pub lowest: f32,
}

/// Where a frontier cell stands in its group and its component.
#[derive(Clone, Copy, Debug, Default)]
pub struct Membership {
    pub share_of_group: f32,
    pub share_of_component: f32,
    /// 1 if every layout has the same number of mines in the component.
    pub mines_are_fixed: f32,
    pub constraints_per_cell: f32,
}

impl Planes {
    #[inline(always)]
    pub fn fill(&mut self, position: &Observation) {
        let (known, marginals) = (position.known(), position.marginals());
        self.floating = marginals.floating_chance() as f32;
        let has_floating = marginals.floating_count() > 0 && self.floating > 0.0;
        self.lowest = if has_floating { self.floating } else { 1.0 };
        self.fill_as_floating(known);
        self.fill_frontier(position);
        self.fifty_fifties
            .find(known.grid(), &self.chances, &self.couplings);
    }

    /// The safety of a step, counting as safe the risk that a 50/50 would make it run anyway.
    #[inline(always)]
    pub fn net_safety(&self, known: &Knowledge, spot: Spot) -> f32 {
        let fifty_fifty = self.fifty_fifties.in_either(known.grid(), spot);
        1.0 - larger(self.chances[spot] - fifty_fifty / 2.0, 0.0)
    }

    pub fn best_safety(&self) -> f32 {
        1.0 - self.lowest
    }

    #[inline(always)]
    fn fill_as_floating(&mut self, known: &Knowledge) {
        self.chances.reserve(known.grid());
        self.couplings.reserve(known.grid());
        let floating = self.floating;
        let spots = self.chances.0.iter_mut().zip(&mut self.couplings.0);
        for ((chance, coupling), &fact) in spots.zip(known.facts()) {
            let certain = f32::from(matches!(fact, Fact::Wall | Fact::Mine));
            *chance = if fact == Fact::Unknown {
                floating
            } else {
                certain
            };
            *coupling = if fact == Fact::Unknown { FLOATING } else { 0.0 };
        }
    }

    #[inline(always)]
    fn fill_frontier(&mut self, position: &Observation) {
        let marginals = position.marginals();
        let frontier = marginals.frontier();
        self.memberships.reserve(position.known().grid());
        for (index, component) in frontier.components.iter().enumerate() {
            let share_of_component = 1.0 / component.cells.len() as f32;
            let constraints_per_cell = component.clues.len() as f32 * share_of_component;
            let mines_are_fixed = f32::from(position.has_fixed_mines(index));
            for &group in &frontier.groups[component.groups.clone()] {
                let chance = marginals.chance(group.first) as f32;
                let membership = Membership {
                    share_of_group: 1.0 / f32::from(group.size),
                    share_of_component,
                    mines_are_fixed,
                    constraints_per_cell,
                };
                let is_lowest = chance > 0.0 && chance < self.lowest;
                self.lowest = if is_lowest { chance } else { self.lowest };
                for &cell in frontier.cells_of(group) {
                    self.chances[cell] = chance;
                    // A cell that the count has settled keeps its 0.
                    self.couplings[cell] *= ON_FRONTIER / FLOATING;
                    self.memberships[cell] = membership;
                }
            }
        }
    }
}
