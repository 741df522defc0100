//! A deduction in the solver's own terms, with what it takes from earlier ones.

use super::deduction::Deduction;
use crate::solver::grid::{Grid, Neighbours, Spot};
use crate::solver::knowledge::{Fact, Knowledge, View};
use crate::{Cell, Tile};

#[derive(Clone, Debug, Default)]
pub struct Inference {
    pub clues: Vec<Spot>,
    pub total: bool,
    /// The closed cells that it needs to have been proved before.
    pub premises: Vec<Spot>,
    pub safe: Vec<Spot>,
    pub mines: Vec<Spot>,
}

impl Inference {
    pub fn to_deduction(&self, grid: &Grid) -> Deduction {
        let cells = |spots: &[Spot]| Vec::from_iter(spots.iter().map(|&spot| grid.cell(spot)));
        let (mut safe, mut mines) = (cells(&self.safe), cells(&self.mines));
        safe.sort_unstable();
        mines.sort_unstable();
        Deduction {
            clues: cells(&self.clues),
            total: self.total,
            safe,
            mines,
        }
    }
}

/// The neighbours of `spot` of which `wanted` is known.
pub fn neighbours_that_are(
    wanted: Fact,
    known: &Knowledge,
    spot: Spot,
) -> impl Iterator<Item = Spot> {
    let neighbours = known.grid().around(spot, Neighbours::ALL);
    neighbours.filter(move |&neighbour| known.fact(neighbour) == wanted)
}

pub fn number_of(clue: Cell, view: View) -> u8 {
    match view.position().tile(clue) {
        Some(Tile::Open(number)) => number,
        _ => unreachable!("a clue is an open cell"),
    }
}
