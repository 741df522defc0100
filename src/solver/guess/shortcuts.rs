//! Guesses that must be made sooner or later whatever else is learned, and so are best made now.

use crate::solver::count::Part;
use crate::solver::grid::{Side, Spot};
use crate::solver::knowledge::{Fact, Knowledge};
use crate::solver::logic::Logic;

/// A larger part is not tested for being sealed.
const LARGEST_SEALED_PART: usize = 64;

/// One of two cells side by side that hold at most one mine, and that no number can ever tell apart.
///
/// Any play loses half the layouts with a mine in the pair, so the step adds no risk, and its number may help.
pub(super) fn coin_toss(logic: &Logic) -> Option<Spot> {
    let (known, frontier) = (&logic.known, &logic.counter.frontier);
    frontier
        .groups
        .iter()
        .filter(|group| group.size > 1)
        .find_map(|&group| {
            let cells = frontier.cells_of(group);
            let has_twin = |&cell: &Spot| {
                let is_twin = |side: Side| {
                    cells.contains(&cell.shifted(side.along)) && is_closed_in(known, cell, side)
                };
                known.grid().sides().into_iter().any(is_twin)
            };
            let holds_one_at_most = group.clues(known.grid()).any(|clue| known.need(clue) == 1);
            cells
                .iter()
                .copied()
                .filter(|_| holds_one_at_most)
                .find(has_twin)
        })
}

/// Whether every spot that touches just one of `cell` and its neighbour on `side` is a mine or wall.
fn is_closed_in(known: &Knowledge, cell: Spot, side: Side) -> bool {
    let ends = [cell.shifted(-side.along), cell.shifted(2 * side.along)];
    ends.into_iter()
        .flat_map(|end| side.across(end))
        .all(|spot| matches!(known.fact(spot), Fact::Mine | Fact::Wall))
}

/// A part of at most `layouts` that is a game of its own: it has a fixed number of mines, and touches no other unknown cell.
pub(super) fn sealed_part(logic: &Logic, layouts: u32) -> Option<&Part> {
    let (known, counter) = (&logic.known, &logic.counter);
    let is_sealed = |&(index, part): &(usize, &Part)| {
        let cells = &counter.frontier.cells[part.cells.clone()];
        let mut neighbours = cells
            .iter()
            .flat_map(|&cell| known.grid().around(cell, known.unknown_around(cell)));
        cells.len() <= LARGEST_SEALED_PART
            && counter
                .layouts_if_mines_are_fixed(index)
                .is_some_and(|count| count.is_at_most(layouts))
            && neighbours.all(|other| cells.contains(&other))
    };
    counter
        .frontier
        .parts
        .iter()
        .enumerate()
        .find(is_sealed)
        .map(|(_, part)| part)
}
