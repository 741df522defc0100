//! The features of a whole position.

use super::features::features;
use super::observation::Observation;
use super::planes::Planes;
use crate::solver::network::math::{larger, saturate};

/// Nearly all the positions that the networks were fitted on are no larger than an expert board.
pub const FAMILIAR_CELLS: u32 = 480;
/// A position with more unknown cells than that is shown as if it had these: expert's after an opening.
const CROPPED_CELLS: f32 = 400.0;
/// One over expert's share of mines, about.
const CELLS_PER_MINE: f32 = 5.0;

features! {
    /// An amount is given on several scales: in proportion up to a cap, and saturating at what is
    /// `few`, `some` or `many`.
    pub struct BoardFeatures {
        bias,
        unknown_cells,
        some_unknown_cells,
        mines,
        few_mines,
        /// The logarithm of the number of layouts.
        entropy,
        some_entropy,
        little_entropy,
        many_floating_cells,
        few_floating_cells,
        /// The share of mines in the unknown cells, against expert's.
        excess_density,
        excess_floating_density,
        lowest_chance,
        has_safe_cell,
        few_safe_cells,
        few_components,
        some_frontier_cells,
        /// The expected number of 50/50s of two cells.
        pair_fifty_fifties,
        /// The same with each chance squared, in which the near certain ones stand out.
        likely_pair_fifty_fifties,
        block_fifty_fifties,
        likely_block_fifty_fifties,
        perimeter,
        perimeter_per_cell,
        edge_cells,
    }
}

features! {
    /// What only the estimator is told, since the chance of winning goes on falling past expert's size.
    pub struct ScaleFeatures {
        unknown_cells,
        vast_unknown_cells,
        pair_fifty_fifties,
        block_fifty_fifties,
        edge_cells,
        perimeter,
        safe_cells,
        /// The mines left times the square of their density, with which the guesses to come grow.
        crowding,
    }
}

/// The figures that grow with a board.
#[derive(Clone, Copy, Debug, Default)]
struct Amounts {
    unknown: f32,
    mines: f32,
    floating: f32,
    entropy: f32,
    pairs: f32,
    blocks: f32,
    perimeter: f32,
    on_edges: f32,
}

/// What is taken off the amounts of a large board, so that it looks familiar. It is fixed for a whole
/// search, so the amounts still move with what a step reveals.
#[derive(Clone, Copy, Debug, Default)]
pub struct Crop(Amounts);

impl Crop {
    /// The crop for `position` and those that follow it.
    #[inline(always)]
    pub fn of(position: &Observation, planes: &Planes) -> Self {
        let unknown = position.known().unknown_cells();
        if unknown <= FAMILIAR_CELLS {
            return Self::default();
        }
        let (amounts, share) = (
            Amounts::of(position, planes),
            1.0 - CROPPED_CELLS / unknown as f32,
        );
        Self(amounts.combine(amounts, |amount, _| larger(amount, 0.0) * share))
    }
}

impl Amounts {
    #[inline(always)]
    fn of(position: &Observation, planes: &Planes) -> Self {
        let known = position.known();
        Self {
            unknown: known.unknown_cells() as f32,
            mines: position.mines_left() as f32,
            floating: position.marginals().floating_count() as f32,
            entropy: position.entropy(),
            pairs: planes.fifty_fifties.of_pairs.sum(),
            blocks: planes.fifty_fifties.of_blocks.sum(),
            perimeter: known.perimeter() as f32,
            on_edges: known.unknown_on_edges() as f32,
        }
    }

    #[inline(always)]
    fn combine(self, other: Self, each: impl Fn(f32, f32) -> f32) -> Self {
        Self {
            unknown: each(self.unknown, other.unknown),
            mines: each(self.mines, other.mines),
            floating: each(self.floating, other.floating),
            entropy: each(self.entropy, other.entropy),
            pairs: each(self.pairs, other.pairs),
            blocks: each(self.blocks, other.blocks),
            perimeter: each(self.perimeter, other.perimeter),
            on_edges: each(self.on_edges, other.on_edges),
        }
    }
}

impl BoardFeatures {
    #[inline(always)]
    pub fn of(position: &Observation, planes: &Planes, crop: &Crop) -> Self {
        let shown = Amounts::of(position, planes)
            .combine(crop.0, |all, cropped| larger(all - cropped, 0.0));
        let (frontier, risk) = (position.marginals().frontier(), &planes.fifty_fifties);
        let unknown = shown.unknown.max(1.0);
        let safe = position.known().safe_count() as f32;
        Self {
            bias: 1.0,
            unknown_cells: (unknown / 300.0).min(2.0),
            some_unknown_cells: saturate(unknown, 30.0),
            mines: (shown.mines / 60.0).min(2.0),
            few_mines: saturate(shown.mines, 4.0),
            entropy: (shown.entropy / 200.0).min(2.0),
            some_entropy: saturate(shown.entropy, 30.0),
            little_entropy: saturate(shown.entropy, 4.0),
            many_floating_cells: saturate(shown.floating, 40.0),
            few_floating_cells: saturate(shown.floating, 3.0),
            excess_density: CELLS_PER_MINE * shown.mines / unknown - 1.0,
            excess_floating_density: if shown.floating > 0.0 {
                CELLS_PER_MINE * planes.floating - 1.0
            } else {
                0.0
            },
            lowest_chance: CELLS_PER_MINE * planes.lowest,
            has_safe_cell: safe.min(1.0),
            few_safe_cells: saturate(safe, 3.0),
            few_components: saturate(frontier.components.len() as f32, 3.0),
            some_frontier_cells: saturate(frontier.cells.len() as f32, 30.0),
            pair_fifty_fifties: 2.0 * shown.pairs.min(8.0),
            likely_pair_fifty_fifties: 2.0 * risk.of_pairs.sum_of_squares().min(8.0),
            block_fifty_fifties: 2.0 * shown.blocks.min(8.0),
            likely_block_fifty_fifties: 2.0 * risk.of_blocks.sum_of_squares().min(8.0),
            perimeter: (shown.perimeter / 200.0).min(3.0),
            perimeter_per_cell: shown.perimeter / unknown / 4.0,
            edge_cells: (shown.on_edges / 50.0).min(3.0),
        }
    }
}

impl ScaleFeatures {
    #[inline(always)]
    pub fn of(position: &Observation, planes: &Planes) -> Self {
        let all = Amounts::of(position, planes);
        let density = all.mines / all.unknown;
        Self {
            unknown_cells: 3.0 * saturate(all.unknown, 1000.0),
            vast_unknown_cells: 4.0 * saturate(all.unknown, 10_000.0),
            pair_fifty_fifties: 4.0 * saturate(all.pairs, 3.0),
            block_fifty_fifties: 4.0 * saturate(all.blocks, 3.0),
            edge_cells: 3.0 * saturate(all.on_edges, 200.0),
            perimeter: 3.0 * saturate(all.perimeter, 1000.0),
            safe_cells: 2.0 * saturate(position.known().safe_count() as f32, 15.0),
            crowding: 4.0 * saturate(all.mines * density * density, 20.0),
        }
    }
}
