//! What the rules that forgive forced guesses make of a step.

use std::collections::{BTreeSet, VecDeque};

use super::budget::{Budget, Meter, Spent};
use super::count::{Counted, Counter, Reduced, Sampler};
use super::deduce::compare_pairs;
use super::grid::{Neighbours, Spot};
use super::guess::TwinFinder;
use super::knowledge::{Cause, Fact, Knowledge, Tracker, View};
use crate::Cell;

const REAL_POSITION: &str = "a game's own layout fits its position";
/// Shares that are closer than this differ only by rounding.
const ROUNDING: f64 = 1e-9;

/// What a move is, by the position before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Standing {
    /// It is proved safe, or proved to hit a mine.
    Decided,
    /// It is a forced guess.
    Forced,
    /// It is a guess that could wait. This is the riskiest of its cells.
    Needless(Cell),
    /// The position is too hard to count.
    Unknown,
}

/// Judges the moves of one game. Whatever it proves stays so, which spares most moves a count.
#[derive(Clone, Debug, Default)]
pub(crate) struct Arbiter {
    tracker: Tracker,
    counter: Counter,
    twins: TwinFinder,
}

impl Arbiter {
    /// The standing of a move that steps on `cells`.
    pub(crate) fn judge(&mut self, view: View, cells: &[Cell]) -> Standing {
        let known = self.tracker.follow(view.position()).expect(REAL_POSITION);
        known
            .learn_mines(view.known_mines())
            .and_then(|()| known.propagate())
            .expect(REAL_POSITION);
        let mut spots = Vec::from_iter(cells.iter().map(|&cell| known.grid().spot(cell)));
        let is_decided = |known: &Knowledge| {
            let facts = || spots.iter().map(|&spot| known.fact(spot));
            facts().any(|fact| fact == Fact::Mine) || facts().all(|fact| fact == Fact::Safe)
        };
        while !is_decided(known) {
            known.tidy();
            if !compare_pairs(known).expect(REAL_POSITION) {
                break;
            }
        }
        if is_decided(known) {
            return Standing::Decided;
        }
        let meter = &mut Budget::DEFAULT.meter();
        let Ok(position) = &mut Reduced::new(known, &mut self.counter, view.mines(), meter) else {
            return Standing::Unknown;
        };
        if is_decided(position.known()) {
            return Standing::Decided;
        }
        spots.retain(|&spot| position.known().fact(spot) == Fact::Unknown);
        if is_forced(&spots, position, &mut self.twins) {
            return Standing::Forced;
        }
        position.marginals().sort_by_safety(&mut spots);
        Standing::Needless(position.known().grid().cell(spots[spots.len() - 1]))
    }
}

/// Whether a guess on all these undecided `spots` is forced: no cell is safe, or nothing that is still to be
/// opened elsewhere can take their risk away.
pub fn is_forced(spots: &[Spot], position: &mut Reduced, twins: &mut TwinFinder) -> bool {
    let (counter, meter) = (&mut Counter::default(), &mut Budget::DEFAULT.meter());
    !position.known().has_safe_cell()
        || spots.iter().all(|&spot| {
            // Past the budget a guess counts as forced.
            is_out_of_reach(spot, position, counter, meter).unwrap_or(true)
                || twins
                    .has_twins(spot, position, counter, meter)
                    .unwrap_or(true)
        })
}

/// Whether `spot` lies in a pocket that no safe cell touches, and whose number of mines is the same in every layout.
///
/// That is so if any layout of the pocket goes with any of the rest, which two counts show.
fn is_out_of_reach(
    spot: Spot,
    position: &mut Reduced,
    counter: &mut Counter,
    meter: &mut Meter,
) -> Result<bool, Spent> {
    let Some(pocket) = pocket_of(spot, position.known()) else {
        return Ok(false);
    };
    meter.hold(Sampler::bytes_for(position))?;
    let (mut mines, total, all) = (Vec::new(), position.mines(), position.layouts());
    Sampler::default().draw(position, |_| 0, |_| 0, &mut mines);
    mines.sort_unstable();
    let mut layouts_of = |wanted_inside: bool| {
        position.suppose(|known| {
            for cell in Vec::from_iter(
                known
                    .cells(Fact::Unknown)
                    .filter(|cell| pocket.contains(cell) != wanted_inside),
            ) {
                known.settle(
                    cell,
                    mines
                        .binary_search(&cell)
                        .map_or(Fact::Safe, |_| Fact::Mine),
                    Cause::Seen,
                );
            }
            Counted::new(known, counter, total, meter)
                .map(|rest| rest.layouts())
                .map_err(|_| Spent)
        })
    };
    Ok((layouts_of(true)? * layouts_of(false)?).ratio(all) > 1.0 - ROUNDING)
}

/// The unknown cells that are linked to `spot` by touching or by a clue, unless a safe cell touches one.
fn pocket_of(spot: Spot, known: &Knowledge) -> Option<BTreeSet<Spot>> {
    let (mut pocket, mut unseen) = (BTreeSet::from([spot]), VecDeque::from([spot]));
    while let Some(cell) = unseen.pop_front() {
        for other in known.grid().around(cell, Neighbours::ALL) {
            let linked = match known.fact(other) {
                Fact::Safe => return None,
                Fact::Unknown => vec![other],
                Fact::Open => known
                    .grid()
                    .around(other, known.unknown_around(other))
                    .collect(),
                Fact::Mine | Fact::Wall => continue,
            };
            unseen.extend(linked.into_iter().filter(|&linked| pocket.insert(linked)));
        }
    }
    Some(pocket)
}
