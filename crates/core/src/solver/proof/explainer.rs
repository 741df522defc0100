//! Why a cell is certain, when only counting shows it: a minimal set of clues, found by deletion.
//!
//! Each set is tried on a blank board, which shows only what the deduction may use.

use std::collections::BTreeSet;

use super::inference::{Inference, neighbours_that_are, number_of};
use crate::solver::budget::{Budget, Meter};
use crate::solver::count::{Counted, Counter};
use crate::solver::estimate::assess;
use crate::solver::grid::Spot;
use crate::solver::knowledge::{Cause, Change, Fact, Impossible, Knowledge, View};

/// The work of showing a cell on the blank board and hiding it again, or of gathering a clue.
const WORK_PER_CELL: usize = 50;
/// The work allowed for all the cells that one means is tried on: about a quarter of a second.
const WORK_PER_MEANS: u64 = 250_000_000;
/// The work allowed for shortening one list of a deduction, which is as true if it stays long.
const WORK_PER_DELETION: u64 = 20_000_000;

/// What a deduction may use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Means {
    /// At most so many of the clues that are linked to the cell.
    Clues(usize),
    /// All clues and the mine total, which decide every certain cell.
    Total,
}

impl Means {
    /// Simplest first. The first holds nearly every proof of a real game, and the second those that an
    /// estimate finds in a component too hard to count.
    pub const ALL: [Self; 4] = [
        Self::Clues(24),
        Self::Clues(96),
        Self::Clues(usize::MAX),
        Self::Total,
    ];

    pub fn meter() -> Meter {
        Meter::new(WORK_PER_MEANS)
    }
}

/// The cells that counting decides and that are not yet `known`, with what they are.
pub fn certain_cells(
    known: &mut Knowledge,
    counter: &mut Counter,
    view: View,
) -> Result<Vec<(Spot, Fact)>, Impossible> {
    let first = known.changes().len();
    known.suppose(|known| {
        assess(known, counter, view.mines(), &mut Budget::DEFAULT.meter())?;
        Ok(settled_since(known, first).collect())
    })
}

fn settled_since(known: &Knowledge, first: usize) -> impl Iterator<Item = (Spot, Fact)> {
    let changes = known.changes()[first..].iter();
    changes.filter_map(|change| match *change {
        Change::Settled(spot, _) => Some((spot, known.fact(spot))),
        Change::Opened(..) => None,
    })
}

/// Finds deductions for the certain cells of one position.
pub struct Explainer<'a> {
    view: View<'a>,
    counter: &'a mut Counter,
    certain: &'a [(Spot, Fact)],
    /// Knows that the open cells are safe, and none of their numbers.
    blank: Knowledge,
}

impl<'a> Explainer<'a> {
    pub fn new(
        known: &Knowledge,
        counter: &'a mut Counter,
        view: View<'a>,
        certain: &'a [(Spot, Fact)],
    ) -> Self {
        let mut blank = Knowledge::new(known.grid().size());
        for spot in known.cells(Fact::Open) {
            blank.settle(spot, Fact::Safe, Cause::Seen);
        }
        blank.commit();
        Self {
            view,
            counter,
            certain,
            blank,
        }
    }

    /// A deduction from few clues that decides the certain cell `spot`, given all that is `known`.
    /// There always is one by [`Means::Total`].
    pub fn explain(
        &mut self,
        known: &Knowledge,
        spot: Spot,
        means: Means,
        meter: &mut Meter,
    ) -> Option<Inference> {
        let mut clues = Vec::new();
        match means {
            Means::Clues(most) => clues = linked_clues(known, spot, most, meter)?,
            Means::Total => known.list_constraints(&mut clues),
        }
        clues.sort_by_cached_key(|&clue| (known.grid().squared_distance(clue, spot), clue));
        let total = means == Means::Total;
        let premises = premises_of(&clues, total, known);
        let whole = Inference {
            clues,
            total,
            premises,
            ..Inference::default()
        };
        let Some(tried) = self.try_out(&whole, known, spot, meter) else {
            return total.then(|| self.with_all_certain_cells(whole, known));
        };
        let mut found = self.shorten(tried, |one| &mut one.clues, known, spot, meter);
        found.premises = premises_of(&found.clues, total, known);
        Some(found)
    }

    /// The same deduction of `spot` without the premises that it can do without.
    pub fn with_fewest_premises(
        &mut self,
        inference: Inference,
        known: &Knowledge,
        spot: Spot,
        meter: &mut Meter,
    ) -> Inference {
        self.shorten(inference, |one| &mut one.premises, known, spot, meter)
    }

    /// Deletes from the end of one `list` of an inference whatever the proof of `spot` does not need.
    /// While deleting succeeds it takes ever longer runs.
    fn shorten(
        &mut self,
        mut inference: Inference,
        list: impl Fn(&mut Inference) -> &mut Vec<Spot>,
        known: &Knowledge,
        spot: Spot,
        meter: &mut Meter,
    ) -> Inference {
        let allowed = meter.left().min(WORK_PER_DELETION);
        let mut allowance = Meter::new(allowed);
        let (mut untried, mut run) = (list(&mut inference).len(), 1);
        while untried > 0 && allowance.left() > 0 {
            let first = untried.saturating_sub(run);
            let deleted = Vec::from_iter(list(&mut inference).drain(first..untried));
            if let Some(shorter) = self.try_out(&inference, known, spot, &mut allowance) {
                (inference, untried, run) = (shorter, first, 2 * deleted.len());
            } else {
                untried -= usize::from(deleted.len() == 1);
                run = 1;
                list(&mut inference).splice(first..first, deleted);
            }
        }
        // If this spends the meter, the next cell finds that out.
        let _ = meter.spend((allowed - allowance.left()) as usize);
        inference
    }

    /// The clues, total and premises of `inference` with the unknown cells that they decide, if `spot`
    /// is among those.
    fn try_out(
        &mut self,
        inference: &Inference,
        known: &Knowledge,
        spot: Spot,
        meter: &mut Meter,
    ) -> Option<Inference> {
        let Inference {
            clues,
            total,
            premises,
            ..
        } = inference;
        let shown = clues.len() + premises.len();
        meter.spend(WORK_PER_CELL * (1 + shown)).ok()?;
        self.blank.suppose(|blank| {
            for &premise in premises {
                blank.settle(premise, known.fact(premise), Cause::Seen);
            }
            for &clue in clues {
                blank.open(clue, number_of(known.grid().cell(clue), self.view));
            }
            let first = blank.changes().len();
            if *total {
                Counted::new(blank, self.counter, self.view.mines(), meter).ok()?;
            } else {
                self.counter.settle(blank, clues, meter).ok()?;
            }
            let decided = blank.changes().len() - first;
            meter.spend(WORK_PER_CELL * decided).ok()?;
            (blank.fact(spot) != Fact::Unknown)
                .then(|| concluding(inference.clone(), settled_since(blank, first), known))
        })
    }

    /// Past the budget, the whole position is the only reason that is known to hold.
    fn with_all_certain_cells(&self, whole: Inference, known: &Knowledge) -> Inference {
        concluding(whole, self.certain.iter().copied(), known)
    }
}

/// The inference with those of the `decided` cells for its conclusion that are not yet `known`.
fn concluding(
    mut inference: Inference,
    decided: impl Iterator<Item = (Spot, Fact)>,
    known: &Knowledge,
) -> Inference {
    inference.safe.clear();
    inference.mines.clear();
    for (spot, fact) in decided.filter(|&(spot, _)| known.fact(spot) == Fact::Unknown) {
        match fact {
            Fact::Mine => inference.mines.push(spot),
            _ => inference.safe.push(spot),
        }
    }
    inference
}

/// The proved cells that could matter: those beside the clues, or with the total all of them.
fn premises_of(clues: &[Spot], total: bool, known: &Knowledge) -> Vec<Spot> {
    let mut premises = Vec::new();
    for fact in [Fact::Mine, Fact::Safe] {
        if total {
            premises.extend(known.cells(fact));
        } else {
            let beside = |&clue| neighbours_that_are(fact, known, clue);
            premises.extend(clues.iter().flat_map(beside));
        }
    }
    premises.sort_unstable();
    premises.dedup();
    premises
}

/// Up to `most` clues of the component that holds `spot`, breadth first; none if it floats or the
/// meter is spent.
fn linked_clues(
    known: &Knowledge,
    spot: Spot,
    most: usize,
    meter: &mut Meter,
) -> Option<Vec<Spot>> {
    let mut clues = Vec::from_iter(neighbours_that_are(Fact::Open, known, spot));
    let mut seen = BTreeSet::from_iter(clues.iter().copied());
    let mut next = 0;
    while next < clues.len() && clues.len() < most {
        for cell in neighbours_that_are(Fact::Unknown, known, clues[next]) {
            meter.spend(WORK_PER_CELL).ok()?;
            let beside = neighbours_that_are(Fact::Open, known, cell);
            clues.extend(beside.filter(|&clue| seen.insert(clue)));
        }
        next += 1;
    }
    clues.truncate(most);
    (!clues.is_empty()).then_some(clues)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::solver::knowledge::Tracker;
    use crate::{Position, Rules};

    #[test]
    fn with_no_work_left_the_reason_is_all_clues_and_the_total() {
        let position: Position = "01..../12..../.....1/......".parse().unwrap();
        let view = View::new(&position, 5, Rules::Classic);
        let (mut tracker, mut counter) = (Tracker::default(), Counter::default());
        let known = tracker.start_afresh(&position);
        let certain = certain_cells(known, &mut counter, view).unwrap();
        let mut explainer = Explainer::new(known, &mut counter, view, &certain);
        let (spot, _) = certain[0];

        let mut explain = |means, mut meter| explainer.explain(known, spot, means, &mut meter);
        let short = explain(Means::Clues(24), Means::meter()).unwrap();
        assert_eq!((short.clues.len(), short.total), (3, false));
        assert!(explain(Means::Clues(24), Meter::new(0)).is_none());
        let whole = explain(Means::Total, Meter::new(0)).unwrap();
        assert_eq!((whole.clues.len(), whole.total), (4, true));
        assert_eq!(whole.safe, [spot]);
    }
}
