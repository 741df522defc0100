//! Bounds on the mine total, from a greedy choice of constraints that share no cell.

use crate::solver::knowledge::{Impossible, Knowledge};

/// Refuses a total that plainly cannot be. It takes constant time unless the total leaves no mine,
/// or no safe cell, among the unknown ones.
#[inline]
pub fn check_total_cheaply(known: &Knowledge, mines: u32) -> Result<(), Impossible> {
    let found = known.known_mines();
    if found < mines && mines < found + known.unknown_cells() {
        return Ok(());
    }
    check_total(known, mines)
}

/// Refuses a total outside the bounds that the constraints set.
pub fn check_total(known: &Knowledge, mines: u32) -> Result<(), Impossible> {
    let (fewest, most) = bounds(known);
    if (fewest..=most).contains(&mines) {
        return Ok(());
    }
    Err(Impossible::MineTotal {
        mines,
        fewest,
        most,
    })
}

fn bounds(known: &Knowledge) -> (u32, u32) {
    let grid = known.grid();
    let mut constraints = Vec::new();
    known.list_constraints(&mut constraints);
    let mut taken = vec![
        false;
        if constraints.is_empty() {
            0
        } else {
            grid.len()
        }
    ];
    let (mut fewest, mut free) = (known.known_mines(), known.unknown_cells());
    for clue in constraints {
        let cells = known.unknown_around(clue);
        if grid.around(clue, cells).all(|cell| !taken[cell.index()]) {
            grid.around(clue, cells)
                .for_each(|cell| taken[cell.index()] = true);
            fewest += known.mines_needed(clue);
            free -= cells.len();
        }
    }
    (fewest, fewest + free)
}
