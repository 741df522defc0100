//! Certain moves with the simplest reason for each. A proof by counting is cut down to a minimal set
//! of constraints, by deleting one at a time.

use super::advice::{Action, Advice, Clue, Grounds, Reason};
use crate::Tile;
use crate::solver::budget::Meter;
use crate::solver::count::{Counter, Frontier};
use crate::solver::deduce::{apply_local_rules, check_total_cheaply};
use crate::solver::estimate::assess;
use crate::solver::grid::Spot;
use crate::solver::knowledge::{Cause, Change, Fact, Impossible, Knowledge, View};

/// The work of finding a constraint's component.
const STEPS_PER_CONSTRAINT: usize = 100;
/// A proof by counting is first sought among this many of the nearest clues.
const NEAREST_CLUES: usize = 24;

/// The certain moves of one round: those of the simplest means that proves a cell safe, in the order of
/// proof. Only the view's open cells may be `known`.
pub fn certain_moves(
    known: &mut Knowledge,
    counter: &mut Counter,
    view: View,
    meter: Meter,
) -> Result<Vec<Advice>, Impossible> {
    known.commit();
    apply_local_rules(known)?;
    let mut moves = moves_since(known, 0, view);
    if known.has_safe_cell() {
        check_total_cheaply(known, view.mines())?;
        return Ok(moves);
    }

    let learned_before = known.changes().len();
    let certain = known.suppose(|known| {
        assess(known, counter, view.mines(), &mut { meter })?;
        let settled = |change: &Change| match *change {
            Change::Settled(spot, _) => Some((spot, known.fact(spot))),
            Change::Opened(..) => None,
        };
        Ok(Vec::from_iter(
            known.changes()[learned_before..].iter().filter_map(settled),
        ))
    })?;

    // One cell found by counting often lets a single clue decide the next, which is easier to follow.
    let mut meter = meter;
    for (spot, fact) in certain {
        if known.fact(spot) == Fact::Unknown {
            let grounds = counted_grounds(known, counter, spot, action_for(fact), view, &mut meter);
            moves.extend(advice(known, spot, fact, grounds, view));
            known.settle(spot, fact, Cause::Count);
            let learned = known.changes().len();
            known.propagate()?;
            moves.extend(moves_since(known, learned, view));
        }
    }
    Ok(moves)
}

/// The moves that one or two clues have proved, from the knowledge's `first` change on.
fn moves_since(known: &Knowledge, first: usize, view: View) -> Vec<Advice> {
    let clue = |spot| clue_at(known, spot, view);
    let moves = known.changes()[first..].iter().filter_map(|change| {
        let Change::Settled(spot, cause) = *change else {
            return None;
        };
        let fact = known.fact(spot);
        let grounds = match cause {
            Cause::Clue(source) if fact == Fact::Mine => Grounds::OnlyPlacesLeft(clue(source)),
            Cause::Clue(source) => Grounds::MinesAllKnown(clue(source)),
            Cause::Pair(one, other) => {
                Grounds::Clues(vec![clue(one), clue(other)], action_for(fact))
            }
            Cause::Seen | Cause::Count => return None,
        };
        advice(known, spot, fact, grounds, view)
    });
    moves.collect()
}

/// The move for a proved cell, unless it is a mine that has its flag.
fn advice(
    known: &Knowledge,
    spot: Spot,
    fact: Fact,
    grounds: Grounds,
    view: View,
) -> Option<Advice> {
    let cell = known.grid().cell(spot);
    let is_done = fact == Fact::Mine && view.position().tile(cell) == Some(Tile::Flag);
    (!is_done).then(|| Advice {
        cell,
        action: action_for(fact),
        reason: Reason(grounds),
    })
}

fn action_for(fact: Fact) -> Action {
    if fact == Fact::Mine {
        Action::Flag
    } else {
        Action::Step
    }
}

fn clue_at(known: &Knowledge, spot: Spot, view: View) -> Clue {
    let cell = known.grid().cell(spot);
    let number = match view.position().tile(cell) {
        Some(Tile::Open(number)) => number,
        _ => 0,
    };
    Clue { cell, number }
}

/// As few clues as can be found that decide `spot`, or else the mine total.
fn counted_grounds(
    known: &Knowledge,
    counter: &mut Counter,
    spot: Spot,
    action: Action,
    view: View,
    meter: &mut Meter,
) -> Grounds {
    let mut linked = linked_clues(known, spot, meter);
    let mut decide = |clues: &[Spot]| {
        let count = counter.count(known, clues, meter);
        count.is_ok_and(|count| count.proves(spot).is_some())
    };
    if decide(&linked[..linked.len().min(NEAREST_CLUES)]) {
        linked.truncate(NEAREST_CLUES);
        for index in (0..linked.len()).rev() {
            let farthest = linked.remove(index);
            if !decide(&linked) {
                linked.insert(index, farthest);
            }
        }
    } else if !decide(&linked) {
        return Grounds::MineTotal(view.mines(), action);
    }
    Grounds::Clues(
        linked
            .into_iter()
            .map(|clue| clue_at(known, clue, view))
            .collect(),
        action,
    )
}

/// The clues of the component that holds `spot`, nearest first; none if it floats or the meter is spent.
fn linked_clues(known: &Knowledge, spot: Spot, meter: &mut Meter) -> Vec<Spot> {
    let mut clues = Vec::new();
    let touches_a_clue = known
        .clues_near(spot, -1)
        .any(|(_, down, right)| down.abs().max(right.abs()) == 1);
    if !touches_a_clue || meter.spend(1).is_err() {
        return clues;
    }
    known.list_constraints(&mut clues);
    if meter.spend(STEPS_PER_CONSTRAINT * clues.len()).is_err() {
        return Vec::new();
    }
    let mut frontier = Frontier::default();
    frontier.gather(known, &clues);
    let mut components = frontier.components.iter();
    let component = components.find(|component| frontier.cells_in(component).contains(&spot));
    let mut linked = component.map_or_else(Vec::new, |found| frontier.clues_in(found).to_vec());
    let centre = known.grid().cell(spot);
    linked.sort_by_key(|&clue| {
        let cell = known.grid().cell(clue);
        (
            cell.row().abs_diff(centre.row()).pow(2) + cell.col().abs_diff(centre.col()).pow(2),
            clue,
        )
    });
    linked
}
