//! One budget for many analyses, such as those of all the positions of a game.

use super::analysis::{Analysis, analyze_within};
use super::options::Options;
use crate::solver::budget::{Budget, Meter};
use crate::solver::knowledge::Impossible;
use crate::{Cell, Position, Tile};

/// The work of reading a cell and of writing its chance, which no meter sees.
const STEPS_PER_CELL: u64 = 20;
/// The work that an estimate does for each clue, which no meter sees either.
const STEPS_PER_ESTIMATED_CLUE: u64 = 100_000;
/// A count that runs out leaves the next one its share divided by this. The position after a hard
/// one is mostly hard too, and such counts together must leave work for the rest of the game.
const SHARE_DIVISOR: u64 = 4;
/// No share is less than the first divided by this, which still counts any ordinary position.
const LEAST_SHARE_DIVISOR: u64 = 256;

/// Finds the chances of position after position: exact at first, then estimated, and at last not at all.
#[derive(Debug)]
pub struct SharedBudget {
    steps_left: u64,
    /// The most that the next count may take.
    share: u64,
    least_share: u64,
}

impl SharedBudget {
    /// With [`Budget::NONE`] nothing is counted, and estimates may take the default work.
    pub fn new(budget: Budget) -> Self {
        let share = budget.steps() / 2;
        Self {
            steps_left: budget.steps().max(Budget::DEFAULT.steps()),
            share,
            least_share: share / LEAST_SHARE_DIVISOR,
        }
    }

    /// The analysis of `position` without a best step, or `None` once the budget is spent.
    pub fn analyze(
        &mut self,
        position: &Position,
        mines: u32,
    ) -> Result<Option<Analysis>, Impossible> {
        if self.steps_left == 0 {
            return Ok(None);
        }
        let granted = self.share.min(self.steps_left);
        let (options, meter) = (
            Options::default().best_step(false),
            &mut Meter::new(granted),
        );
        let analysis = analyze_within(position, Some(mines), &options, meter)?;
        let mut steps = granted - meter.left() + STEPS_PER_CELL * u64::from(position.size().area());
        if !analysis.is_exact() {
            steps += STEPS_PER_ESTIMATED_CLUE * undecided_clues(position, &analysis);
            self.share = (self.share / SHARE_DIVISOR).max(self.least_share);
        }
        self.steps_left = self.steps_left.saturating_sub(steps);
        Ok(Some(analysis))
    }
}

/// How many open cells have a neighbour that `analysis` leaves in doubt.
fn undecided_clues(position: &Position, analysis: &Analysis) -> u64 {
    let size = position.size();
    let is_in_doubt = |cell| {
        let chance = analysis.probability(cell);
        chance.is_some_and(|chance| 0.0 < chance && chance < 1.0)
    };
    let is_undecided_clue = |&cell: &Cell| {
        matches!(position.tile(cell), Some(Tile::Open(_))) && size.neighbours(cell).any(is_in_doubt)
    };
    size.cells().filter(is_undecided_clue).count() as u64
}
