//! The frontier's cells in which twin layouts may differ, found by peeling the others off.
//!
//! A clue or a floating cell shows the same number in both twins. So if it touches just one suspect,
//! that is cleared, which may leave another of them with just one. Few cells outlast that.

use crate::solver::count::Marginals;
use crate::solver::grid::{Map, Neighbours, Spot};
use crate::solver::knowledge::{Fact, Knowledge};

/// The suspects of a position. Its memory is kept from one to the next.
#[derive(Clone, Debug, Default)]
pub struct Suspects {
    cells: Vec<Spot>,
    is_suspect: Map<bool>,
    suspects_around: Map<u8>,
    /// The spots that have come to touch just one.
    lonely: Vec<Spot>,
}

impl Suspects {
    pub fn find(&mut self, marginals: Marginals) {
        let (known, grid) = (marginals.known(), marginals.known().grid());
        let around = |spot| grid.around(spot, Neighbours::ALL);
        self.cells.clear();
        self.cells.extend(marginals.frontier_cells());
        self.is_suspect.reset(grid, false);
        self.suspects_around.reset(grid, 0);
        for &cell in &self.cells {
            self.is_suspect[cell] = true;
            around(cell).for_each(|spot| self.suspects_around[spot] += 1);
        }
        let spots = self.cells.iter().flat_map(|&cell| around(cell));
        self.lonely
            .extend(spots.filter(|&spot| self.suspects_around[spot] == 1));
        while let Some(witness) = self.lonely.pop() {
            if self.suspects_around[witness] == 1
                && !matches!(known.fact(witness), Fact::Wall | Fact::Mine)
                && !marginals.frontier().contains(witness)
                && let Some(cell) = around(witness).find(|&cell| self.is_suspect[cell])
            {
                self.is_suspect[cell] = false;
                for spot in around(cell) {
                    self.suspects_around[spot] -= 1;
                    if self.suspects_around[spot] == 1 {
                        self.lonely.push(spot);
                    }
                }
            }
        }
        self.cells.retain(|&cell| self.is_suspect[cell]);
    }

    /// Clears no unknown cell.
    pub fn take_all(&mut self, known: &Knowledge) {
        self.is_suspect.reset(known.grid(), false);
        known
            .cells(Fact::Unknown)
            .for_each(|cell| self.is_suspect[cell] = true);
    }

    pub fn cells(&self) -> &[Spot] {
        &self.cells
    }

    pub fn contains(&self, spot: Spot) -> bool {
        self.is_suspect[spot]
    }
}
