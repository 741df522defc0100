//! What the rules that forgive forced guesses make of a step.

use super::budget::{Budget, Meter};
use super::count::{Counter, Reduced};
use super::deduce::compare_pairs;
use super::grid::Spot;
use super::guess::{TwinFinder, UNAVOIDABLE_WORK, sealed_regions};
use super::knowledge::{Fact, Knowledge, Tracker, View};
use crate::Cell;

const REAL_POSITION: &str = "a game's own layout fits its position";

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
    if !position.known().has_safe_cell() {
        return true;
    }
    let frontier = position.count().frontier();
    let mut unsealed = spots.to_vec();
    for region in sealed_regions(position, u32::MAX) {
        unsealed.retain(|spot| !frontier.cells_in(region).contains(spot));
    }
    let meter = &mut Meter::new(UNAVOIDABLE_WORK);
    twins
        .steps_among(position, |spot| unsealed.contains(&spot), meter)
        .len()
        == unsealed.len()
}
