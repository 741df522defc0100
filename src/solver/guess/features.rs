//! What the networks are told about a counted position. None of it depends on how the board is turned.

use super::network::rows::larger;
use super::outlook::Outlook;
use super::traps::{FLOATING, ON_FRONTIER, Traps};
use crate::solver::grid::{Map, Spot};
use crate::solver::knowledge::{Fact, Knowledge};
use crate::solver::logic::Logic;

pub(super) const CELL_FEATURES: usize = 24;
pub(super) const BOARD_FEATURES: usize = 24;
pub(super) type CellFeatures = [f32; CELL_FEATURES];
pub(super) type BoardFeatures = [f32; BOARD_FEATURES];

/// How much riskier than the safest a cell may be for its prospects to be worked out.
const PROSPECT_GAP: f32 = 0.14;

/// With more unknown cells than this, a position is shown to the networks as if it had `CELLS_IN_VIEW`.
const FAMILIAR_CELLS: u32 = 480;
const CELLS_IN_VIEW: f32 = 400.0;

/// The figures that grow with a board: unknown cells, their mines, floating cells, the bits of the
/// number of layouts, trapped pairs, trapped blocks, and the two of [`Knowledge::shape`].
type Amounts = [f32; 8];

/// The chance of a mine at every spot of a counted position.
#[derive(Clone, Debug, Default)]
pub(super) struct Field {
    /// The wall counts as mined: like a mine, it never shows a number.
    chances: Map<f32>,
    ties: Map<f32>,
    places: Map<Place>,
    pub traps: Traps,
    out_of_view: Amounts,
    /// The chance of each floating cell.
    pub floating: f32,
    /// The lowest chance of any unknown cell.
    pub lowest: f32,
}

/// Where a frontier cell stands in its group and its part.
#[derive(Clone, Copy, Debug, Default)]
struct Place {
    share_of_group: f32,
    share_of_part: f32,
    /// 1 if every layout has the same number of mines in the part.
    mines_are_fixed: f32,
    /// The part's clues for each of its cells.
    density: f32,
}

impl Field {
    #[inline(always)]
    pub fn fill(&mut self, logic: &Logic) {
        let (known, odds) = (&logic.known, &logic.counter.odds);
        let floating = odds.floating as f32;
        self.floating = floating;
        self.lowest = if odds.floating_cells > 0 && floating > 0.0 {
            floating
        } else {
            1.0
        };
        self.chances.reserve(known.grid());
        self.ties.reserve(known.grid());
        self.places.reserve(known.grid());
        for ((chance, tie), &fact) in self
            .chances
            .0
            .iter_mut()
            .zip(&mut self.ties.0)
            .zip(known.facts())
        {
            let certain = f32::from(matches!(fact, Fact::Wall | Fact::Mine));
            *chance = if fact == Fact::Unknown {
                floating
            } else {
                certain
            };
            *tie = if fact == Fact::Unknown { FLOATING } else { 0.0 };
        }
        let frontier = &logic.counter.frontier;
        for (index, part) in frontier.parts.iter().enumerate() {
            let share_of_part = 1.0 / part.cells.len() as f32;
            let density = part.clues.len() as f32 * share_of_part;
            let mines_are_fixed =
                f32::from(logic.counter.layouts_if_mines_are_fixed(index).is_some());
            for &group in &frontier.groups[part.groups.clone()] {
                let chance = odds.frontier[group.first] as f32;
                let place = Place {
                    share_of_group: 1.0 / f32::from(group.size),
                    share_of_part,
                    mines_are_fixed,
                    density,
                };
                self.lowest = if chance > 0.0 && chance < self.lowest {
                    chance
                } else {
                    self.lowest
                };
                for &cell in frontier.cells_of(group) {
                    self.chances[cell] = chance;
                    self.ties[cell] *= ON_FRONTIER / FLOATING;
                    self.places[cell] = place;
                }
            }
        }
        self.traps.find(known.grid(), &self.chances, &self.ties);
    }

    #[inline(always)]
    pub fn chance(&self, spot: Spot) -> f32 {
        self.chances[spot]
    }

    /// The safety of a step, counting as safe the risk that a trap would make it run anyway.
    #[inline(always)]
    pub fn net_safety(&self, known: &Knowledge, spot: Spot) -> f32 {
        let trapped =
            self.traps.in_pair(known.grid(), spot) + self.traps.in_block(known.grid(), spot);
        1.0 - larger(self.chances[spot] - trapped / 2.0, 0.0)
    }

    /// Lets the networks, which know boards up to about expert's size, judge the positions that follow a
    /// larger one: a fixed amount is taken off each figure, so that it still moves with what a step reveals.
    pub fn focus(&mut self, logic: &Logic, mines: u32) {
        self.out_of_view = Amounts::default();
        let unknown = logic.known.unknown_cells();
        if unknown > FAMILIAR_CELLS {
            self.fill(logic);
            let share = 1.0 - CELLS_IN_VIEW / unknown as f32;
            self.out_of_view = self.amounts(logic, mines).map(|amount| amount * share);
        }
    }

    #[inline(always)]
    fn amounts(&self, logic: &Logic, mines: u32) -> Amounts {
        let (known, odds) = (&logic.known, &logic.counter.odds);
        let (rim, edge) = known.shape();
        let mut amounts = [
            known.unknown_cells() as f32,
            (mines - known.known_mines()) as f32,
            odds.floating_cells as f32,
            odds.layouts.rough_log2(),
            self.traps.of_pairs.sum(),
            self.traps.of_blocks.sum(),
            rim as f32,
            edge as f32,
        ];
        for (amount, hidden) in amounts.iter_mut().zip(self.out_of_view) {
            *amount = larger(*amount - hidden, 0.0);
        }
        amounts
    }

    #[inline(always)]
    pub fn board(&self, logic: &Logic, mines: u32) -> BoardFeatures {
        let counter = &logic.counter;
        let [unknown, mines, floating, bits, pairs, blocks, rim, edge] = self.amounts(logic, mines);
        let unknown = unknown.max(1.0);
        let safe = logic.known.safe_count() as f32;
        [
            1.0,
            (unknown / 300.0).min(2.0),
            saturate(unknown, 30.0),
            (mines / 60.0).min(2.0),
            saturate(mines, 4.0),
            (bits / 200.0).min(2.0),
            saturate(bits, 30.0),
            saturate(bits, 4.0),
            saturate(floating, 40.0),
            saturate(floating, 3.0),
            5.0 * mines / unknown - 1.0,
            if floating > 0.0 {
                5.0 * self.floating - 1.0
            } else {
                0.0
            },
            5.0 * self.lowest,
            safe.min(1.0),
            saturate(safe, 3.0),
            saturate(counter.frontier.parts.len() as f32, 3.0),
            saturate(counter.frontier.cells.len() as f32, 30.0),
            2.0 * pairs.min(8.0),
            2.0 * self.traps.of_pairs.sum_of_squares().min(8.0),
            2.0 * blocks.min(8.0),
            2.0 * self.traps.of_blocks.sum_of_squares().min(8.0),
            (rim / 200.0).min(3.0),
            rim / unknown / 4.0,
            (edge / 50.0).min(3.0),
        ]
    }

    #[inline(always)]
    pub fn cell(&self, logic: &Logic, spot: Spot) -> CellFeatures {
        let known = &logic.known;
        let (chance, ring) = (self.chances[spot], known.unknown_around(spot));
        let is_safe = known.fact(spot) == Fact::Safe;
        let watchers = logic.counter.frontier.watchers(spot);
        let (mut zero, mut mean, mut variance, mut floating, mut safe) = (1.0, 0.0, 0.0, 0u8, 0u8);
        for direction in 0..8 {
            let neighbour = known.grid().neighbour(spot, direction);
            let chance = self.chances[neighbour] * f32::from(ring.0 >> direction & 1);
            zero *= 1.0 - chance;
            mean += chance;
            variance += chance * (1.0 - chance);
            floating += u8::from(chance == self.floating);
            safe += u8::from(known.fact(neighbour) == Fact::Safe);
        }
        let outlook = Outlook::of(
            known,
            &self.chances,
            spot,
            chance < self.lowest + PROSPECT_GAP,
        );
        let place = if watchers.is_empty() {
            Place::default()
        } else {
            self.places[spot]
        };
        [
            1.0,
            2.0 * chance,
            4.0 * chance * (1.0 - chance),
            f32::from(is_safe),
            f32::from(watchers.is_empty() && !is_safe),
            if is_safe {
                0.0
            } else {
                larger(1.0 - (chance - self.lowest) / PROSPECT_GAP, 0.0)
            },
            ring.len() as f32 / 4.0,
            if self.floating > 0.0 {
                f32::from(floating) / 4.0
            } else {
                0.0
            },
            f32::from(safe) / 2.0,
            2.0 * zero,
            mean / 2.0,
            variance,
            4.0 * self.traps.in_pair(known.grid(), spot),
            4.0 * self.traps.in_block(known.grid(), spot),
            place.share_of_group,
            2.0 * place.share_of_part,
            place.mines_are_fixed,
            place.density,
            f32::from(outlook.unaccounted.is_empty()),
            outlook.unaccounted.len() as f32 / 4.0,
            2.0 * outlook.best_progress,
            outlook.total_progress,
            outlook.completed / 2.0,
            if outlook.smallest_clue > 8 {
                0.0
            } else {
                2.0 / outlook.smallest_clue as f32
            },
        ]
    }
}

/// An amount as a number from 0 to 1, which is a half at `half`.
#[inline(always)]
pub(super) fn saturate(amount: f32, half: f32) -> f32 {
    amount / (amount + half)
}
