//! Forced guesses: 50/50s and sealed regions. They must be made sooner or later whatever else is
//! learned, and so are best made now.

use crate::solver::count::{Component, Reduced};
use crate::solver::grid::{Neighbours, Side, Spot};
use crate::solver::knowledge::{Fact, Knowledge};

/// A larger component is not tested for being sealed: the test is quadratic, and its layouts too many.
const LARGEST_SEALED_REGION: usize = 64;

/// One of two cells side by side that hold at most one mine, and that no number can ever tell apart.
///
/// Any play loses half the layouts with a mine in the pair, so the step adds no risk, and its number may help.
pub fn fifty_fifty(position: &Reduced) -> Option<Spot> {
    let (known, frontier) = (position.known(), position.count().frontier());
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
            let holds_one_at_most = group
                .clues(known.grid())
                .any(|clue| known.mines_needed(clue) == 1);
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

/// The components of at most `layouts` that are games of their own: each has a fixed number of mines, and
/// touches no other cell that is still to be opened.
pub fn sealed_regions<'a>(
    position: &'a Reduced,
    layouts: u32,
) -> impl Iterator<Item = &'a Component> {
    let (known, frontier) = (position.known(), position.count().frontier());
    let is_sealed = move |&(index, component): &(usize, &Component)| {
        let cells = frontier.cells_in(component);
        let mut neighbours = cells
            .iter()
            .flat_map(|&cell| known.grid().around(cell, Neighbours::ALL));
        cells.len() <= LARGEST_SEALED_REGION
            && position
                .layouts_if_mines_are_fixed(index)
                .is_some_and(|count| count.is_at_most(layouts))
            && neighbours.all(|other| match known.fact(other) {
                Fact::Unknown => cells.contains(&other),
                fact => fact != Fact::Safe,
            })
    };
    frontier
        .components
        .iter()
        .enumerate()
        .filter(is_sealed)
        .map(|(_, component)| component)
}
