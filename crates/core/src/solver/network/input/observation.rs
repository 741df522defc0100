//! A position with its chances, as the features read it.

use crate::solver::count::{Counted, Marginals};
use crate::solver::estimate::Estimate;
use crate::solver::knowledge::Knowledge;
use crate::solver::network::math::rough_log2;

#[derive(Clone, Copy, Debug)]
pub struct Observation<'a> {
    marginals: Marginals<'a>,
    mines_left: u32,
    entropy: f32,
    counted: Option<&'a Counted<'a>>,
}

impl<'a> Observation<'a> {
    #[inline(always)]
    pub fn of(position: &'a Counted) -> Self {
        Self {
            marginals: position.marginals(),
            mines_left: position.mines_left(),
            entropy: position.layouts().rough_log2(),
            counted: Some(position),
        }
    }

    /// That of a position with `mines` in all, whose cells are taken to be independent for lack of a count.
    pub fn of_estimate(estimate: &'a Estimate, mines: u32) -> Self {
        let marginals = estimate.marginals();
        let surprise = |chance: f32| -chance * rough_log2(chance.max(f32::MIN_POSITIVE));
        let bits = |chance: f64| surprise(chance as f32) + surprise(1.0 - chance as f32);
        let on_frontier: f32 = marginals
            .frontier_cells()
            .map(|spot| bits(marginals.chance(spot)))
            .sum();
        Self {
            marginals,
            mines_left: mines - marginals.known().known_mines(),
            entropy: on_frontier
                + marginals.floating_count() as f32 * bits(marginals.floating_chance()),
            counted: None,
        }
    }

    #[inline(always)]
    pub fn marginals(&self) -> Marginals<'a> {
        self.marginals
    }

    #[inline(always)]
    pub fn known(&self) -> &'a Knowledge {
        self.marginals.known()
    }

    /// The mines in the unknown cells.
    pub fn mines_left(&self) -> u32 {
        self.mines_left
    }

    /// The logarithm to base 2 of the number of layouts.
    pub fn entropy(&self) -> f32 {
        self.entropy
    }

    /// Whether every layout is known to have the same number of mines in a component.
    #[inline(always)]
    pub fn has_fixed_mines(&self, component: usize) -> bool {
        self.counted
            .is_some_and(|counted| counted.layouts_if_mines_are_fixed(component).is_some())
    }
}
