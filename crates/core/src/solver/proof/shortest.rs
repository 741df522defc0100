//! The safe cell with the shortest proof, by a best-first search.
//!
//! The search ends at the first safe cell, so all that comes before it in a proof is mines.

use std::collections::BTreeSet;

use super::advice::{Action, Advice, Reason};
use super::deductions::{Deductions, EntryId, cost_of};
use super::explainer::{Explainer, Means, certain_cells};
use super::inference::{Inference, neighbours_that_are};
use crate::solver::count::Counter;
use crate::solver::deduce::{PairRule, pair_rule};
use crate::solver::grid::Spot;
use crate::solver::knowledge::{Cause, Fact, Impossible, Knowledge, View};

/// Of the cells that only counting decides, so many safe ones and so many mines get a deduction. A real
/// game seldom has more.
const MOST_COMPARED: usize = 16;

/// A step on a safe cell with a proof that stands alone, if a cell is safe. Only the view's open cells
/// may be `known`, and some layout must fit them.
pub fn shortest_proof(
    known: &mut Knowledge,
    counter: &mut Counter,
    view: View,
) -> Result<Option<Advice>, Impossible> {
    let mut search = ProofSearch::begin(known);
    let last = match search.run() {
        Some(last) => Some(last),
        None => search.run_with_counting(counter, view)?,
    };
    Ok(last.map(|last| search.advice(last, view)))
}

struct ProofSearch<'a> {
    /// The mines that the accepted deductions prove.
    known: &'a mut Knowledge,
    deductions: Deductions,
}

impl<'a> ProofSearch<'a> {
    /// Finds the mines that single clues force, and then offers all that one clue or two make of them.
    fn begin(known: &'a mut Knowledge) -> Self {
        let mut clues = Vec::new();
        known.list_constraints(&mut clues);
        let mut deductions = Deductions::new(known.grid());
        for &clue in clues.iter().filter(|&&clue| is_full(known, clue)) {
            deductions.offer(Inference {
                clues: vec![clue],
                mines: neighbours_that_are(Fact::Unknown, known, clue).collect(),
                ..Inference::default()
            });
        }
        while let Some((_, inference)) = deductions.accept_next() {
            settle_mines(known, &inference.mines);
        }
        let mut search = Self { known, deductions };
        search.offer_local_deductions(&clues);
        search
    }

    /// Accepts deductions, cheapest first, until one proves a cell safe.
    fn run(&mut self) -> Option<EntryId> {
        while let Some((id, inference)) = self.deductions.accept_next() {
            if !inference.safe.is_empty() {
                return Some(id);
            }
            let new_mines = settle_mines(self.known, &inference.mines);
            let beside = |&mine| neighbours_that_are(Fact::Open, self.known, mine);
            let clues = BTreeSet::from_iter(new_mines.iter().flat_map(beside));
            self.offer_local_deductions(&Vec::from_iter(clues));
        }
        None
    }

    /// Goes on with the cells that only counting decides, by the simplest means that gives a safe one.
    fn run_with_counting(
        &mut self,
        counter: &mut Counter,
        view: View,
    ) -> Result<Option<EntryId>, Impossible> {
        let certain = certain_cells(self.known, counter, view)?;
        if certain.iter().all(|&(_, fact)| fact == Fact::Mine) {
            return Ok(None);
        }
        let mut explainer = Explainer::new(self.known, counter, view, &certain);
        Ok(Means::ALL.into_iter().find_map(|means| {
            for wanted in [Fact::Safe, Fact::Mine] {
                let cells = certain.iter().filter(|&&(_, fact)| fact == wanted);
                self.offer_counted(cells.map(|&(spot, _)| spot), means, &mut explainer);
            }
            self.run()
        }))
    }

    fn offer_counted(
        &mut self,
        cells: impl Iterator<Item = Spot>,
        means: Means,
        explainer: &mut Explainer,
    ) {
        let known = &*self.known;
        let (mut meter, mut decided_by_total) = (Means::meter(), BTreeSet::new());
        let explain = |spot| {
            if known.fact(spot) != Fact::Unknown || decided_by_total.contains(&spot) {
                return None;
            }
            let found = explainer.explain(known, spot, means, &mut meter)?;
            let found = explainer.with_fewest_premises(found, known, spot, &mut meter);
            // The total tends to decide many cells in the same way, and is dear to try.
            if found.total {
                decided_by_total.extend(found.safe.iter().chain(&found.mines).copied());
            }
            Some(found)
        };
        for inference in cells.filter_map(explain).take(MOST_COMPARED) {
            self.deductions.offer(inference);
        }
    }

    /// Offers what each of the `clues` proves alone, and with another. They are in reading order.
    fn offer_local_deductions(&mut self, clues: &[Spot]) {
        let known = &*self.known;
        let has_unknown_cells = |clue: &Spot| !known.unknown_around(*clue).is_empty();
        let (cleared, wanting): (Vec<_>, Vec<_>) = (clues.iter().copied())
            .filter(has_unknown_cells)
            .partition(|&clue| known.mines_needed(clue) == 0);
        for clue in cleared {
            self.deductions.offer(Inference {
                clues: vec![clue],
                premises: neighbours_that_are(Fact::Mine, known, clue).collect(),
                safe: neighbours_that_are(Fact::Unknown, known, clue).collect(),
                ..Inference::default()
            });
        }
        for &clue in &wanting {
            if !self.deductions.could_use(cost_of(2)) {
                break;
            }
            for (other, down, right) in known.clues_near(clue, -2) {
                let has_had_its_turn = other <= clue && wanting.binary_search(&other).is_ok();
                if !has_had_its_turn && let Some(pair) = compare(known, clue, other, down, right) {
                    self.deductions.offer(pair);
                }
            }
        }
    }

    fn advice(&self, last: EntryId, view: View) -> Advice {
        let chain = self.deductions.proof_of(last);
        let proof = Vec::from_iter(chain.iter().map(|one| one.to_deduction(self.known.grid())));
        let cell = proof[proof.len() - 1].safe[0];
        Advice::step(cell, Reason::proved(proof, Action::Step, view))
    }
}

/// Whether a clue needs all its unknown neighbours for mines.
fn is_full(known: &Knowledge, clue: Spot) -> bool {
    known.mines_needed(clue) == known.unknown_around(clue).len()
}

/// Settles those of the `mines` that are new, and returns them.
fn settle_mines(known: &mut Knowledge, mines: &[Spot]) -> Vec<Spot> {
    let mut new = mines.to_vec();
    new.retain(|&mine| known.fact(mine) == Fact::Unknown);
    for &mine in &new {
        known.settle(mine, Fact::Mine, Cause::Seen);
    }
    new
}

/// What the rule for two clues proves of `clue` and `other`, which lies `down` and `right` of it.
///
/// The one that needs more mines fills its own cells whether or not they are known, and mines beside
/// both clues cancel. So the only premises are the mines that the one that needs fewer has to itself.
fn compare(known: &Knowledge, clue: Spot, other: Spot, down: i32, right: i32) -> Option<Inference> {
    let PairRule {
        heavy,
        light,
        mines,
        safe,
    } = pair_rule(known, clue, other, down, right)?;
    let grid = known.grid();
    let shared = Vec::from_iter(neighbours_that_are(Fact::Mine, known, heavy));
    let premises = neighbours_that_are(Fact::Mine, known, light);
    Some(Inference {
        clues: vec![clue.min(other), clue.max(other)],
        total: false,
        premises: premises.filter(|mine| !shared.contains(mine)).collect(),
        safe: grid.within(clue, safe).collect(),
        mines: grid.within(clue, mines).collect(),
    })
}
