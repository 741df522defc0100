//! Finding certain moves together with the simplest reason for each.

use super::Impossible;
use super::advice::{Action, Advice, Clue, Grounds, Reason};
use super::budget::Meter;
use super::count::Counter;
use super::grid::Spot;
use super::knowledge::{Cause, Change, Fact, Knowledge};
use super::logic::Logic;
use super::view::View;
use crate::Tile;

/// A proof by counting is first sought among this many of the nearest clues.
const NEAREST_CLUES: usize = 24;

/// The certain moves of one round: those of the simplest means that proves a cell safe, in the order of proof.
pub(super) fn certain_moves(
    logic: &mut Logic,
    view: View,
    meter: Meter,
) -> Result<Vec<Advice>, Impossible> {
    logic.known.reset(view.position.size());
    logic.read(view.position);
    logic.known.commit();
    logic.apply_rules()?;
    let mut moves = moves_since(&logic.known, 0, view);
    if logic.known.has_safe_cell() {
        logic.check_total(view.mines)?;
        return Ok(moves);
    }

    let before = logic.known.checkpoint();
    let learned_before = logic.known.changes().len();
    logic.weigh(Some(view.mines), &mut { meter })?;
    let settled = |change: &Change| match *change {
        Change::Settled(spot, _) => Some((spot, logic.known.fact(spot))),
        Change::Opened(..) => None,
    };
    let certain: Vec<_> = logic.known.changes()[learned_before..]
        .iter()
        .filter_map(settled)
        .collect();
    logic.known.rewind(before);

    // One cell found by counting often lets a single clue decide the next, which is easier to follow.
    let mut meter = meter;
    for (spot, fact) in certain {
        if logic.known.fact(spot) == Fact::Unknown {
            let grounds = counted_grounds(logic, spot, action_for(fact), view, &mut meter);
            moves.extend(advice(&logic.known, spot, fact, grounds, view));
            logic.known.settle(spot, fact, Cause::Count);
            let learned = logic.known.changes().len();
            logic.known.propagate()?;
            moves.extend(moves_since(&logic.known, learned, view));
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
    let is_done = fact == Fact::Mine && view.position.tile(cell) == Some(Tile::Flag);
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
    let number = match view.position.tile(cell) {
        Some(Tile::Open(number)) => number,
        _ => 0,
    };
    Clue { cell, number }
}

/// As few clues as can be found that decide `spot`, or else the mine total.
fn counted_grounds(
    logic: &mut Logic,
    spot: Spot,
    action: Action,
    view: View,
    meter: &mut Meter,
) -> Grounds {
    let Logic { known, counter, .. } = logic;
    let mut linked = linked_clues(known, counter, spot, meter);
    let mut decide = |clues: &[Spot]| {
        counter.count(known, clues, None, meter).is_ok()
            && counter.frontier.contains(spot)
            && counter.chance(spot).fract() == 0.0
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
        return Grounds::MineTotal(view.mines, action);
    }
    Grounds::Clues(
        linked
            .into_iter()
            .map(|clue| clue_at(known, clue, view))
            .collect(),
        action,
    )
}

/// The clues of the part that holds `spot`, nearest first; none if it floats or the meter is spent.
fn linked_clues(
    known: &Knowledge,
    counter: &mut Counter,
    spot: Spot,
    meter: &mut Meter,
) -> Vec<Spot> {
    let mut clues = Vec::new();
    let touches_a_clue = known
        .clues_near(spot, -1)
        .any(|(_, down, right)| down.abs().max(right.abs()) == 1);
    if !touches_a_clue || meter.spend(1).is_err() {
        return clues;
    }
    known.list_clues(&mut clues);
    if meter.spend(100 * clues.len()).is_err() {
        return Vec::new();
    }
    counter.gather(known, &clues);
    let frontier = &counter.frontier;
    let part = frontier
        .parts
        .iter()
        .find(|part| frontier.cells[part.cells.clone()].contains(&spot));
    let mut linked = part.map_or_else(Vec::new, |part| frontier.clues[part.clues.clone()].to_vec());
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
