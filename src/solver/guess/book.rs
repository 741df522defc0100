//! The opening book: steps for the positions that the preset boards most often start with.
//!
//! A line of `book.txt` is a position's key, a colon and the step. The key is the rows, columns and
//! mines, and then each open cell as `ROW,COL=NUMBER`. Boards are taken with their short side down.

use std::fmt::Write;

use crate::Cell;
use crate::solver::grid::{Ring, Spot};
use crate::solver::knowledge::{Fact, Knowledge};

const BOOK: &str = include_str!("book.txt");

/// No position in the book has more open cells than this.
pub(super) const MOST_OPEN_CELLS: u32 = 12;

/// The book's step, if it has one for this position.
pub(super) fn step(known: &Knowledge, mines: u32) -> Option<Spot> {
    let key = key(known, mines)?;
    let step = BOOK
        .lines()
        .find_map(|line| line.strip_prefix(&key)?.strip_prefix(": "))?;
    let (row, col) = step.split_once(',')?;
    let cell = turned(known, Cell::new(row.parse().ok()?, col.parse().ok()?));
    Some(known.grid().spot(cell)).filter(|&spot| known.fact(spot) == Fact::Unknown)
}

/// How the book would name this position, if it is early enough to be there.
pub(super) fn key(known: &Knowledge, mines: u32) -> Option<String> {
    let (grid, size) = (known.grid(), known.grid().size());
    if known.open_cells() > MOST_OPEN_CELLS {
        return None;
    }
    let number = |clue| {
        let known_mines = grid
            .around(clue, Ring(0xff))
            .filter(|&spot| known.fact(spot) == Fact::Mine);
        known.need(clue) + known_mines.count() as u32
    };
    let mut clues: Vec<_> = known
        .cells(Fact::Open)
        .map(|clue| (turned(known, grid.cell(clue)), number(clue)))
        .collect();
    clues.sort_unstable();
    let mut key = String::with_capacity(128);
    write!(
        key,
        "{} {} {mines}",
        size.rows().min(size.cols()),
        size.rows().max(size.cols())
    )
    .ok()?;
    for (cell, number) in clues {
        write!(key, " {},{}={number}", cell.row(), cell.col()).ok()?;
    }
    Some(key)
}

/// The same cell on the board as the book has it, and back.
fn turned(known: &Knowledge, cell: Cell) -> Cell {
    let size = known.grid().size();
    if size.rows() > size.cols() {
        Cell::new(cell.col(), cell.row())
    } else {
        cell
    }
}
