//! One budget for all the positions of a game.

use crate::solver::budget::{Budget, Meter};
use crate::solver::estimate::{Assessment, Precision};

/// The work of going over a cell, which no meter sees.
const WORK_PER_CELL: u64 = 20;
/// The work that an estimate does for each constraint, which no meter sees either.
const WORK_PER_ESTIMATED_CLUE: u64 = 200_000;
/// A count that runs out leaves the next one its share divided by this. The position after a hard
/// one is mostly hard too, and such counts together must leave work for the rest of the game.
const SHARE_DIVISOR: u64 = 4;
/// No share is less than the first divided by this, which still counts any ordinary position.
const LEAST_SHARE_DIVISOR: u64 = 256;
/// Searching and rating get the budget over this, apart from counting, so that neither starves the other.
const RATING_DIVISOR: u64 = 2;

/// No step can be rated with less.
const LEAST_RATING: u64 = 100_000;

/// Lets position after position be assessed: exactly at first, then by estimate, and at last not at all.
#[derive(Clone, Debug)]
pub struct SharedBudget {
    work_left: u64,
    /// The most that the next count may take.
    share: u64,
    least_share: u64,
    rating_left: u64,
}

impl SharedBudget {
    /// With [`Budget::NONE`] nothing is counted or rated, and estimates may take the default work.
    pub fn new(budget: Budget) -> Self {
        let share = budget.work() / 2;
        Self {
            work_left: budget.work().max(Budget::DEFAULT.work()),
            share,
            least_share: share / LEAST_SHARE_DIVISOR,
            rating_left: budget.work() / RATING_DIVISOR,
        }
    }

    /// A meter for the next count, unless the budget is spent.
    pub fn counting_meter(&self) -> Option<Meter> {
        (self.work_left > 0).then(|| Meter::new(self.share.min(self.work_left)))
    }

    /// Pays for an assessment that was made with such a `meter`.
    pub fn charge(&mut self, meter: &Meter, assessment: &Assessment) {
        let marginals = assessment.marginals();
        let area = u64::from(marginals.known().grid().size().area());
        let mut work = meter.granted() - meter.left() + WORK_PER_CELL * area;
        if assessment.precision() == Precision::Estimated {
            work += WORK_PER_ESTIMATED_CLUE * marginals.frontier().clues.len() as u64;
            self.share = (self.share / SHARE_DIVISOR).max(self.least_share);
        }
        self.work_left = self.work_left.saturating_sub(work);
    }

    /// What `rate` finds about one step, which may take half of what is left.
    pub fn rate<T>(&mut self, rate: impl FnOnce(&mut Meter) -> Option<T>) -> Option<T> {
        let meter = &mut Meter::new(self.rating_left / 2);
        let found = (meter.left() > LEAST_RATING).then(|| rate(meter))?;
        self.rating_left -= meter.granted() - meter.left();
        found
    }
}
