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
/// Searching and rating get this many budgets, and proofs one over that, so that no kind of work starves another.
const RATING_BUDGETS: u64 = 2;

/// Lets position after position be assessed: exactly at first, then by estimate, and at last not at all.
#[derive(Clone, Debug)]
pub struct SharedBudget {
    work_left: u64,
    /// The most that the next count may take.
    share: u64,
    least_share: u64,
    rating_left: u64,
    proving_left: u64,
    /// The most that one step may take, which is what an analysis would.
    per_step: u64,
}

impl SharedBudget {
    /// With [`Budget::NONE`] nothing is counted or rated, and estimates may take the default work.
    pub fn new(budget: Budget) -> Self {
        let share = budget.work() / 2;
        Self {
            work_left: budget.work().max(Budget::DEFAULT.work()),
            share,
            least_share: share / LEAST_SHARE_DIVISOR,
            rating_left: budget.work().saturating_mul(RATING_BUDGETS),
            proving_left: budget.work() / RATING_BUDGETS,
            per_step: budget.work(),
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

    /// Makes sure that the step which lost the game is judged, however long that was.
    pub fn renew_for_the_fatal_step(&mut self) {
        for left in [
            &mut self.work_left,
            &mut self.rating_left,
            &mut self.proving_left,
        ] {
            *left = (*left).max(self.per_step / SHARE_DIVISOR);
        }
    }

    /// What `rate` finds about one step.
    pub fn rate<T>(&mut self, rate: impl FnOnce(&mut Meter) -> Option<T>) -> Option<T> {
        draw(&mut self.rating_left, self.per_step, rate)
    }

    /// The proof that `prove` finds.
    pub fn prove<T>(&mut self, prove: impl FnOnce(&mut Meter) -> Option<T>) -> Option<T> {
        draw(&mut self.proving_left, self.per_step, prove)
    }
}

fn draw<T>(left: &mut u64, most: u64, job: impl FnOnce(&mut Meter) -> Option<T>) -> Option<T> {
    let meter = &mut Meter::new(most.min(*left));
    let found = (meter.left() > 0).then(|| job(meter))?;
    *left -= meter.granted() - meter.left();
    found
}
