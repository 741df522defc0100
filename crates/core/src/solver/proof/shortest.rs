//! The safe cell with the shortest proof, by a best-first search.
//!
//! All that comes before the safe cell in a proof is mines. Those that the player has rightly flagged cost
//! nothing and are not told, but a second search proves them too.

use std::collections::BTreeSet;

use super::advice::{Action, Advice, Reason};
use super::deduction::Deduction;
use super::deductions::{Deductions, cost_of};
use super::explainer::{Explainer, Means, certain_cells};
use super::inference::{Inference, neighbours_that_are};
use crate::solver::budget::Meter;
use crate::solver::count::{Counted, Counter};
use crate::solver::deduce::{PairRule, apply_local_rules, pair_rule};
use crate::solver::grid::{Grid, Spot};
use crate::solver::knowledge::{Cause, Fact, Impossible, Knowledge, View};
use crate::{Cell, Difficulty};

/// Of the cells that only counting decides, so many safe ones and so many mines get a deduction. A real
/// game seldom has more.
const MOST_COMPARED: usize = 16;
/// The work of finding the flags that only counting proves. Past it they are taken for hidden cells.
const WORK_FOR_FLAGS: u64 = 20_000_000;

/// A step on a safe cell with a proof that stands alone, if a cell is safe. Some layout must fit the view.
pub fn shortest_proof(counter: &mut Counter, view: View) -> Result<Option<Advice>, Impossible> {
    let (mut flagged, mut told) = (Vec::new(), Vec::<Inference>::new());
    // Each pass leans on the flags that its means prove, and ends the search if the rest needs no harder ones.
    for means in [Difficulty::Single, Difficulty::Chain, Difficulty::Total] {
        let provable = rightly_flagged(view, means, counter)?;
        if told.is_empty() || provable != flagged {
            let known = &mut Knowledge::of_view(view)?;
            flagged = provable;
            settle_mines(known, &flagged);
            match ProofSearch::begin(known, Goal::AnySafeCell)
                .run_to_the_end(counter, view, None)?
            {
                Some(proof) => told = proof,
                None => return Ok(None),
            }
        }
        let is_within =
            |one: &Inference| !one.total && (means > Difficulty::Single || one.clues.len() == 1);
        if told.iter().all(is_within) {
            break;
        }
    }
    let premises = told.iter().flat_map(|inference| &inference.premises);
    let given = BTreeSet::from_iter(
        premises
            .copied()
            .filter(|mine| flagged.binary_search(mine).is_ok()),
    );
    let mut lead_up = Vec::new();
    if !given.is_empty() {
        let (known, goal) = (
            &mut Knowledge::of_view(view)?,
            Goal::Mines(given.into_iter().collect()),
        );
        lead_up.extend(
            ProofSearch::begin(known, goal)
                .run_to_the_end(counter, view, None)?
                .into_iter()
                .flatten(),
        );
    }
    let [lead_up, told] = [lead_up, told].map(|part| deductions(&part, view));
    let (cell, grid) = (
        told[told.len() - 1].safe[0],
        Grid::new(view.position().size()),
    );
    let is_flagged = |cell| flagged.binary_search(&grid.spot(cell)).is_ok();
    Ok(Some(Advice::step(
        cell,
        Reason::proved(told, Action::Step, view, &is_flagged).after(lead_up),
    )))
}

/// A short proof that stands alone of a safe `cell`, unless it needs more counting than `meter` allows.
pub fn proof_of(
    cell: Cell,
    counter: &mut Counter,
    view: View,
    meter: &mut Meter,
) -> Option<Reason> {
    let known = &mut Knowledge::of_view(view).ok()?;
    let goal = Goal::Safe(known.grid().spot(cell));
    let proof = ProofSearch::begin(known, goal)
        .run_to_the_end(counter, view, Some(meter))
        .ok()??;
    Some(Reason::proved(
        deductions(&proof, view),
        Action::Step,
        view,
        &|_| false,
    ))
}

fn deductions(proof: &[Inference], view: View) -> Vec<Deduction> {
    let grid = Grid::new(view.position().size());
    proof.iter().map(|one| one.to_deduction(&grid)).collect()
}

/// The flags on cells that `means` prove to be mines, in reading order. Known mines need no proof.
fn rightly_flagged(
    view: View,
    means: Difficulty,
    counter: &mut Counter,
) -> Result<Vec<Spot>, Impossible> {
    let flags = view.position().flags();
    if flags.is_empty() {
        return Ok(Vec::new());
    }
    let known = &mut Knowledge::of_view(view)?;
    let mut flags = Vec::from_iter(flags.into_iter().map(|flag| known.grid().spot(flag)));
    flags.retain(|&flag| known.fact(flag) == Fact::Unknown);
    if means == Difficulty::Single {
        flags.retain(|&flag| {
            neighbours_that_are(Fact::Open, known, flag).any(|clue| is_full(known, clue))
        });
        return Ok(flags);
    }
    if apply_local_rules(known).is_ok()
        && flags.iter().any(|&flag| known.fact(flag) == Fact::Unknown)
    {
        let (mut clues, meter) = (Vec::new(), &mut Meter::new(WORK_FOR_FLAGS));
        known.list_constraints(&mut clues);
        match means {
            Difficulty::Total => drop(Counted::new(known, counter, view.mines(), meter)),
            _ => drop(counter.settle(known, &clues, meter)),
        }
    }
    flags.retain(|&flag| known.fact(flag) == Fact::Mine);
    Ok(flags)
}

/// What a search is to prove.
enum Goal {
    AnySafeCell,
    Safe(Spot),
    Mines(Vec<Spot>),
}

struct ProofSearch<'a> {
    goal: Goal,
    /// The mines that the accepted deductions prove.
    known: &'a mut Knowledge,
    deductions: Deductions,
}

impl<'a> ProofSearch<'a> {
    /// Finds the mines that single clues force, and then offers all that one clue or two make of them.
    fn begin(known: &'a mut Knowledge, goal: Goal) -> Self {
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
        let mut search = Self {
            goal,
            known,
            deductions,
        };
        search.offer_local_deductions(&clues);
        search
    }

    /// The proof of the goal, if it has one. Counting is charged to the `meter`, if there is one.
    fn run_to_the_end(
        mut self,
        counter: &mut Counter,
        view: View,
        meter: Option<&mut Meter>,
    ) -> Result<Option<Vec<Inference>>, Impossible> {
        match self.run() {
            Some(proof) => Ok(Some(proof)),
            None => self.run_with_counting(counter, view, meter),
        }
    }

    /// Takes in a deduction, without any safe cells that are not the goal.
    fn offer(&mut self, mut inference: Inference) {
        match self.goal {
            Goal::AnySafeCell => {}
            Goal::Safe(cell) if inference.safe.contains(&cell) => {}
            _ => inference.safe.clear(),
        }
        if !(inference.safe.is_empty() && inference.mines.is_empty()) {
            self.deductions.offer(inference);
        }
    }

    /// Accepts deductions, cheapest first, until the goal is proved.
    fn run(&mut self) -> Option<Vec<Inference>> {
        loop {
            if let Goal::Mines(mines) = &self.goal
                && mines.iter().all(|&mine| self.deductions.proves(mine))
            {
                return Some(self.deductions.proof_of(mines, None));
            }
            let (id, inference) = self.deductions.accept_next()?;
            if !inference.safe.is_empty() {
                return Some(self.deductions.proof_of(&[], Some(id)));
            }
            let new_mines = settle_mines(self.known, &inference.mines);
            let beside = |&mine| neighbours_that_are(Fact::Open, self.known, mine);
            let clues = BTreeSet::from_iter(new_mines.iter().flat_map(beside));
            self.offer_local_deductions(&Vec::from_iter(clues));
        }
    }

    /// Goes on with the cells that only counting decides, by the simplest means that reaches the goal.
    fn run_with_counting(
        &mut self,
        counter: &mut Counter,
        view: View,
        mut charged: Option<&mut Meter>,
    ) -> Result<Option<Vec<Inference>>, Impossible> {
        let certain = certain_cells(self.known, counter, view)?;
        let with_fact = |wanted| {
            Vec::from_iter(
                certain
                    .iter()
                    .filter(|cell| cell.1 == wanted)
                    .map(|cell| cell.0),
            )
        };
        let (ends, mines) = match &self.goal {
            Goal::AnySafeCell => (with_fact(Fact::Safe), with_fact(Fact::Mine)),
            Goal::Safe(cell) => (vec![*cell], Vec::new()),
            Goal::Mines(mines) => (mines.clone(), Vec::new()),
        };
        if ends.is_empty() {
            return Ok(None);
        }
        let mut explainer = Explainer::new(self.known, counter, view, &certain);
        for means in Means::ALL {
            for cells in [&ends, &mines] {
                let meter = &mut Means::meter();
                self.offer_counted(cells, means, &mut explainer, meter);
                let work = (meter.granted() - meter.left()) as usize;
                if charged
                    .as_mut()
                    .is_some_and(|charged| charged.spend(work).is_err())
                {
                    return Ok(None);
                }
            }
            if let Some(proof) = self.run() {
                return Ok(Some(proof));
            }
        }
        Ok(None)
    }

    fn offer_counted(
        &mut self,
        cells: &[Spot],
        means: Means,
        explainer: &mut Explainer,
        meter: &mut Meter,
    ) {
        let known = &*self.known;
        let mut decided_by_total = BTreeSet::new();
        let explain = |spot| {
            if known.fact(spot) != Fact::Unknown || decided_by_total.contains(&spot) {
                return None;
            }
            let found = explainer.explain(known, spot, means, meter)?;
            let found = explainer.with_fewest_premises(found, known, spot, meter);
            // The total tends to decide many cells in the same way, and is dear to try.
            if found.total {
                decided_by_total.extend(found.safe.iter().chain(&found.mines).copied());
            }
            Some(found)
        };
        let most = if matches!(self.goal, Goal::AnySafeCell) {
            MOST_COMPARED
        } else {
            usize::MAX
        };
        for inference in Vec::from_iter(cells.iter().copied().filter_map(explain).take(most)) {
            self.offer(inference);
        }
    }

    /// Offers what each of the `clues` proves alone, and with another. They are in reading order.
    fn offer_local_deductions(&mut self, clues: &[Spot]) {
        let known = &*self.known;
        let has_unknown_cells = |clue: &Spot| !known.unknown_around(*clue).is_empty();
        let (cleared, wanting): (Vec<_>, Vec<_>) = (clues.iter().copied())
            .filter(has_unknown_cells)
            .partition(|&clue| known.mines_needed(clue) == 0);
        let alone = |&clue: &Spot| Inference {
            clues: vec![clue],
            premises: neighbours_that_are(Fact::Mine, known, clue).collect(),
            safe: neighbours_that_are(Fact::Unknown, known, clue).collect(),
            ..Inference::default()
        };
        for inference in Vec::from_iter(cleared.iter().map(alone)) {
            self.offer(inference);
        }
        for &clue in &wanting {
            if !self.deductions.could_use(cost_of(2)) {
                break;
            }
            for (other, down, right) in self.known.clues_near(clue, -2) {
                let has_had_its_turn = other <= clue && wanting.binary_search(&other).is_ok();
                if !has_had_its_turn
                    && let Some(pair) = compare(self.known, clue, other, down, right)
                {
                    self.offer(pair);
                }
            }
        }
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
