//! One round of moves: all that the simplest means proves, each with a proof that goes on from those
//! before it.
//!
//! A proved mine that already has its flag needs no move. But flags prove nothing, so its deduction is
//! kept back for the first move that leans on it.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use super::advice::{Action, Advice, Reason};
use super::deduction::Deduction;
use super::explainer::{Explainer, Means, certain_cells};
use super::inference::Inference;
use crate::solver::count::Counter;
use crate::solver::deduce::{apply_local_rules, check_total_cheaply};
use crate::solver::grid::Spot;
use crate::solver::knowledge::{Cause, Change, Fact, Impossible, Knowledge, View};
use crate::{Cell, Tile};

/// The moves of a round that are still to be made.
#[derive(Debug, Default)]
pub struct Round {
    /// The deductions that call for moves, of one action each, by their place in the order of proof.
    due: VecDeque<(usize, Deduction)>,
    /// The deductions of flagged mines that no move has needed yet, likewise.
    kept_back: BTreeMap<usize, Deduction>,
    /// For each of those mines, the place of its deduction.
    places: BTreeMap<Cell, usize>,
    /// The moves that the latest deduction still calls for, with the next one last.
    begun: Vec<Advice>,
    has_safe_cell: bool,
    guess: Option<Advice>,
}

impl Round {
    /// The moves of the simplest means that proves a cell safe, or else every certain flag.
    ///
    /// Only the view's open cells may be `known` so far. A flagged mine that `was_proved` by an earlier round
    /// is not proved aloud again, but that never decides a move.
    pub fn of_certain_moves(
        known: &mut Knowledge,
        counter: &mut Counter,
        view: View,
        was_proved: &dyn Fn(Cell) -> bool,
    ) -> Result<Self, Impossible> {
        let mut recorder = Recorder {
            round: Self::default(),
            view,
            was_proved,
        };
        known.learn_mines(view.known_mines())?;
        known.commit();
        apply_local_rules(known)?;
        recorder.record_trail(known, 0);
        if known.has_safe_cell() {
            check_total_cheaply(known, view.mines())?;
        } else {
            recorder.record_counted(known, counter)?;
        }
        recorder.round.has_safe_cell = known.has_safe_cell();
        Ok(recorder.round)
    }

    pub fn has_safe_cell(&self) -> bool {
        self.has_safe_cell
    }

    pub fn end_with(&mut self, guess: Option<Advice>) {
        self.guess = guess;
    }

    /// The next move on the board as `view` now shows it. Cells that have been opened are passed over.
    pub fn next_move(&mut self, view: View) -> Option<Advice> {
        let is_closed = |cell| !matches!(view.position().tile(cell), Some(Tile::Open(_)));
        loop {
            while let Some(advice) = self.begun.pop() {
                if is_closed(advice.cell) {
                    return Some(advice);
                }
            }
            let Some((place, mut deduction)) = self.due.pop_front() else {
                return self.guess.take();
            };
            deduction.safe.retain(|&cell| is_closed(cell));
            self.begin(place, deduction, view);
        }
    }

    /// Gets the moves of a deduction ready. The first of them also tells what was kept back for it.
    fn begin(&mut self, place: usize, deduction: Deduction, view: View) {
        let (action, cells) = match &deduction.mines[..] {
            [] => (Action::Step, deduction.safe.clone()),
            mines => (Action::Flag, mines.to_vec()),
        };
        if cells.is_empty() {
            return;
        }
        let mut lead_up = self.take_kept_back(place, &deduction, view);
        let is_flagged = |cell| {
            view.position().tile(cell) == Some(Tile::Flag) && !deduction.mines.contains(&cell)
        };
        let longer_reason = (!lead_up.is_empty()).then(|| {
            lead_up.push(deduction.clone());
            Reason::proved(lead_up, action, view, &is_flagged)
        });
        let reason = Reason::proved(vec![deduction.clone()], action, view, &is_flagged);
        self.begun.extend(cells.iter().rev().map(|&cell| Advice {
            cell,
            action,
            reason: reason.clone(),
        }));
        if let (Some(first), Some(reason)) = (self.begun.last_mut(), longer_reason) {
            first.reason = reason;
        }
    }

    /// The deductions kept back that `deduction` leans on, directly or not, in the order of proof.
    fn take_kept_back(
        &mut self,
        place: usize,
        deduction: &Deduction,
        view: View,
    ) -> Vec<Deduction> {
        let mut taken = BTreeMap::new();
        let mut wanted = self.leaned_on(place, deduction, view);
        while let Some(place) = wanted.pop_last() {
            if let Some(earlier) = self.kept_back.remove(&place) {
                wanted.extend(self.leaned_on(place, &earlier, view));
                taken.insert(place, earlier);
            }
        }
        taken.into_values().collect()
    }

    /// The places before `place` whose flagged mines could matter to `deduction`.
    fn leaned_on(&self, place: usize, deduction: &Deduction, view: View) -> BTreeSet<usize> {
        let fills_one_clue = deduction.single_clue().is_some() && deduction.safe.is_empty();
        if fills_one_clue || self.kept_back.is_empty() {
            return BTreeSet::new();
        }
        if deduction.total {
            let earlier = self.kept_back.range(..place);
            return earlier.map(|(&earlier, _)| earlier).collect();
        }
        let size = view.position().size();
        (deduction.clues.iter())
            .flat_map(|&clue| size.neighbours(clue))
            .filter_map(|cell| self.places.get(&cell).copied())
            .filter(|&earlier| earlier < place)
            .collect()
    }
}

/// Writes a round down as it is proved.
struct Recorder<'a> {
    round: Round,
    view: View<'a>,
    was_proved: &'a dyn Fn(Cell) -> bool,
}

impl Recorder<'_> {
    /// Records what one or two clues have proved, from the knowledge's `first` change on.
    fn record_trail(&mut self, known: &Knowledge, first: usize) {
        let settled = known.changes()[first..]
            .iter()
            .filter_map(|change| match *change {
                Change::Settled(spot, cause) => Some((spot, cause, known.fact(spot))),
                Change::Opened(..) => None,
            });
        let settled = Vec::from_iter(settled);
        for run in settled.chunk_by(|one, next| (one.1, one.2) == (next.1, next.2)) {
            let (_, cause, fact) = run[0];
            let spots = run.iter().map(|&(spot, ..)| spot);
            match cause {
                Cause::Clue(clue) => self.record(known, &[clue], false, fact, spots),
                Cause::Pair(one, other) => self.record(known, &[one, other], false, fact, spots),
                Cause::Seen | Cause::Count => unreachable!("the local rules name their clues"),
            }
        }
    }

    /// Settles and records the cells that only counting decides, until some means proves a cell safe.
    fn record_counted(
        &mut self,
        known: &mut Knowledge,
        counter: &mut Counter,
    ) -> Result<(), Impossible> {
        let certain = certain_cells(known, counter, self.view)?;
        if certain.is_empty() {
            return Ok(());
        }
        let mut explainer = Explainer::new(known, counter, self.view, &certain);
        for means in Means::ALL {
            let mut meter = Means::meter();
            for &(spot, _) in &certain {
                if known.fact(spot) == Fact::Unknown
                    && let Some(inference) = explainer.explain(known, spot, means, &mut meter)
                {
                    self.settle(known, &inference)?;
                }
            }
            if known.has_safe_cell() {
                break;
            }
        }
        Ok(())
    }

    /// What counting finds often lets a single clue decide the next cell, which is easier to follow.
    fn settle(&mut self, known: &mut Knowledge, found: &Inference) -> Result<(), Impossible> {
        for (spots, fact) in [(&found.mines, Fact::Mine), (&found.safe, Fact::Safe)] {
            self.record(
                known,
                &found.clues,
                found.total,
                fact,
                spots.iter().copied(),
            );
            for &spot in spots {
                known.settle(spot, fact, Cause::Count);
            }
        }
        let first = known.changes().len();
        known.propagate()?;
        self.record_trail(known, first);
        Ok(())
    }

    /// Records that `clues`, with the `total` or without, prove `fact` of the `spots`.
    fn record(
        &mut self,
        known: &Knowledge,
        clues: &[Spot],
        total: bool,
        fact: Fact,
        spots: impl Iterator<Item = Spot>,
    ) {
        let cell_at = |spot| known.grid().cell(spot);
        let (mut due, mut flagged) = (Vec::new(), Vec::new());
        for cell in spots.map(cell_at) {
            if fact != Fact::Mine || self.view.position().tile(cell) != Some(Tile::Flag) {
                due.push(cell);
            } else if !(self.was_proved)(cell) {
                flagged.push(cell);
            }
        }
        let deduction = |mut cells: Vec<Cell>| {
            cells.sort_unstable();
            let (safe, mines) = match fact {
                Fact::Mine => (Vec::new(), cells),
                _ => (cells, Vec::new()),
            };
            Deduction {
                clues: clues.iter().copied().map(cell_at).collect(),
                total,
                safe,
                mines,
            }
        };
        let round = &mut self.round;
        let place = round.due.len() + round.kept_back.len();
        if !due.is_empty() {
            round.due.push_back((place, deduction(due)));
        }
        if !flagged.is_empty() {
            round
                .places
                .extend(flagged.iter().map(|&cell| (cell, place)));
            round.kept_back.insert(place, deduction(flagged));
        }
    }
}
