//! Counting a position if the budget allows, and else taking it piece by piece.

use super::piecewise::{Estimate, settle_by_pieces};
use crate::solver::budget::Meter;
use crate::solver::count::{
    CountError, Counted, Counter, Marginals, Reduced, Uncounted, WideFloat,
};
use crate::solver::knowledge::{Impossible, Knowledge};

/// Whether all layouts were counted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Precision {
    Exact,
    Estimated,
}

/// A position with the best chances that the budget allowed, and with the cells settled that those prove.
#[derive(Debug)]
pub enum Assessment<'a> {
    Counted(Counted<'a>),
    Estimated(Estimate<'a>),
}

/// Assesses a position on a board with `mines` in all.
pub fn assess<'a>(
    known: &'a mut Knowledge,
    counter: &'a mut Counter,
    mines: u32,
    meter: &mut Meter,
) -> Result<Assessment<'a>, Impossible> {
    match Counted::new(known, counter, mines, meter) {
        Ok(counted) => Ok(Assessment::Counted(counted)),
        Err(Uncounted::Impossible(why)) => Err(why),
        Err(Uncounted::OverBudget(known)) => {
            Estimate::new(known, mines, meter).map(Assessment::Estimated)
        }
    }
}

/// Settles the cells that the numbers alone decide. If that is not exact, some may be missing.
pub fn settle_without_total(
    known: &mut Knowledge,
    meter: &mut Meter,
) -> Result<Precision, Impossible> {
    let mut constraints = Vec::new();
    known.propagate()?;
    known.list_constraints(&mut constraints);
    let settled = Counter::default().settle(known, &constraints, meter);
    match settled {
        Ok(()) => Ok(Precision::Exact),
        Err(CountError::Impossible(why)) => Err(why),
        Err(CountError::Spent) => settle_by_pieces(known, meter).map(|_| Precision::Estimated),
    }
}

impl<'a> Assessment<'a> {
    pub fn marginals(&self) -> Marginals<'_> {
        match self {
            Self::Counted(counted) => counted.marginals(),
            Self::Estimated(estimate) => estimate.marginals(),
        }
    }

    /// The number of layouts, if they were counted.
    pub fn layouts(&self) -> Option<WideFloat> {
        match self {
            Self::Counted(counted) => Some(counted.layouts()),
            Self::Estimated(_) => None,
        }
    }

    pub fn precision(&self) -> Precision {
        match self {
            Self::Counted(_) => Precision::Exact,
            Self::Estimated(_) => Precision::Estimated,
        }
    }

    pub fn counted(self) -> Option<Counted<'a>> {
        match self {
            Self::Counted(counted) => Some(counted),
            Self::Estimated(_) => None,
        }
    }

    /// The position as a search needs it, or else an estimate.
    pub fn reduce(self, meter: &mut Meter) -> Result<Reduced<'a>, Estimate<'a>> {
        let counted = match self {
            Self::Counted(counted) => counted,
            Self::Estimated(estimate) => return Err(estimate),
        };
        let mines = counted.mines();
        counted.reduce(meter).map_err(|uncounted| {
            let estimate = match uncounted {
                Uncounted::OverBudget(known) => Estimate::new(known, mines, meter),
                Uncounted::Impossible(why) => Err(why),
            };
            estimate.expect("settling certain cells loses no layout")
        })
    }
}
