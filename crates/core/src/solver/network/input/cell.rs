//! The features of one cell.

use super::features::features;
use super::observation::Observation;
use super::planes::{Membership, Planes};
use super::progress::ProgressChance;
use crate::solver::grid::Spot;
use crate::solver::knowledge::Fact;
use crate::solver::network::math::larger;

/// A cell that is this much riskier than the safest is no likely guess, so its progress is not worked out.
const LIKELY_GUESS_GAP: f32 = 0.14;

features! {
    /// What is known of a cell that is unknown or safe.
    pub struct CellFeatures {
        bias,
        chance,
        /// Highest at even odds.
        uncertainty,
        is_safe,
        is_floating,
        /// 1 for the safest cell, and 0 for one that is no likely guess.
        nearness_to_safest,
        unknown_neighbours,
        /// Those that have the floating cells' chance.
        floating_neighbours,
        safe_neighbours,
        /// The chance that no unknown neighbour is a mine, if they were independent.
        opening_chance,
        number_mean,
        number_variance,
        in_pair_fifty_fifty,
        in_block_fifty_fifty,
        share_of_group,
        share_of_component,
        mines_are_fixed,
        constraints_per_cell,
        /// Whether its number is known already, so that a step on it tells nothing more.
        is_dead,
        unaccounted_neighbours,
        best_progress,
        total_progress,
        completed_constraints,
        /// Two over the cells of its smallest constraint.
        tightest_constraint,
    }
}

impl CellFeatures {
    #[inline(always)]
    pub fn of(position: &Observation, planes: &Planes, spot: Spot) -> Self {
        let known = position.known();
        let (chance, unknown) = (planes.chances[spot], known.unknown_around(spot));
        let is_safe = known.fact(spot) == Fact::Safe;
        let is_on_frontier = position.marginals().frontier().contains(spot);
        let (mut zero, mut mean, mut variance, mut floating, mut safe) = (1.0, 0.0, 0.0, 0u8, 0u8);
        for direction in 0..8 {
            let neighbour = known.grid().neighbour(spot, direction);
            let chance = planes.chances[neighbour] * f32::from(unknown.0 >> direction & 1);
            zero *= 1.0 - chance;
            mean += chance;
            variance += chance * (1.0 - chance);
            floating += u8::from(chance == planes.floating);
            safe += u8::from(known.fact(neighbour) == Fact::Safe);
        }
        let is_likely_guess = chance < planes.lowest + LIKELY_GUESS_GAP;
        let progress = ProgressChance::of(known, &planes.chances, spot, is_likely_guess);
        let membership = if is_on_frontier {
            planes.memberships[spot]
        } else {
            Membership::default()
        };
        let nearness = larger(1.0 - (chance - planes.lowest) / LIKELY_GUESS_GAP, 0.0);
        Self {
            bias: 1.0,
            chance: 2.0 * chance,
            uncertainty: 4.0 * chance * (1.0 - chance),
            is_safe: f32::from(is_safe),
            is_floating: f32::from(!is_on_frontier && !is_safe),
            nearness_to_safest: if is_safe { 0.0 } else { nearness },
            unknown_neighbours: unknown.len() as f32 / 4.0,
            floating_neighbours: if planes.floating > 0.0 {
                f32::from(floating) / 4.0
            } else {
                0.0
            },
            safe_neighbours: f32::from(safe) / 2.0,
            opening_chance: 2.0 * zero,
            number_mean: mean / 2.0,
            number_variance: variance,
            in_pair_fifty_fifty: 4.0 * planes.fifty_fifties.in_pair(known.grid(), spot),
            in_block_fifty_fifty: 4.0 * planes.fifty_fifties.in_block(known.grid(), spot),
            share_of_group: membership.share_of_group,
            share_of_component: 2.0 * membership.share_of_component,
            mines_are_fixed: membership.mines_are_fixed,
            constraints_per_cell: membership.constraints_per_cell,
            is_dead: f32::from(progress.unaccounted.is_empty()),
            unaccounted_neighbours: progress.unaccounted.len() as f32 / 4.0,
            best_progress: 2.0 * progress.best,
            total_progress: progress.total,
            completed_constraints: progress.completed / 2.0,
            tightest_constraint: 2.0 / progress.smallest_constraint,
        }
    }
}
