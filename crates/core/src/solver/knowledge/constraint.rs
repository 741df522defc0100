//! A spot's constraint, packed into one word so that propagation needs no branches.

use crate::solver::grid::Neighbours;

/// A spot's constraint in three bytes: its unknown neighbours, and how many of them are mines and
/// safe cells. Both counts stand `ZERO` higher, and far higher still until the cell is open, so one
/// subtraction updates any neighbour and one comparison finds the clues that have become decisive.
#[derive(Clone, Copy, Debug, Default)]
pub struct PackedConstraint(pub u32);

impl PackedConstraint {
    /// Leaves room below a count, which a contradiction may overdraw by up to eight.
    const ZERO: u32 = 16;
    /// So high that a closed cell's counts never look as if they had run out.
    const CLOSED: u32 = 64;
    /// The bit at which the count of mines starts.
    pub const MINES: u32 = 8;
    /// The bit at which the count of safe cells starts.
    pub const SAFE: u32 = 16;

    /// That of a closed cell with these `unknown` neighbours, which are `count` in all.
    pub const fn closed(unknown: u8, count: u8) -> Self {
        let safe = Self::CLOSED + count as u32;
        Self(unknown as u32 | Self::CLOSED << Self::MINES | safe << Self::SAFE)
    }

    /// What opening a cell that shows `number` takes from its constraint.
    pub const fn opening(number: u8) -> u32 {
        let drop = Self::CLOSED - Self::ZERO;
        (drop - number as u32) << Self::MINES | (drop + number as u32) << Self::SAFE
    }

    pub const fn unknown(self) -> Neighbours {
        Neighbours(self.0 as u8)
    }

    pub const fn unknown_while_closed(self) -> u32 {
        ((self.0 >> Self::MINES) + (self.0 >> Self::SAFE)) % (2 * Self::CLOSED)
    }

    pub const fn known_mines_while_closed(self) -> u32 {
        Self::CLOSED - (self.0 >> Self::MINES & 0xff)
    }

    /// What settling the neighbour that lies opposite to `direction` takes, counted in `field`.
    pub const fn settling(field: u32, direction: usize) -> u32 {
        1 << field | Neighbours::back(direction) as u32
    }

    pub const fn count(self, field: u32) -> i32 {
        (self.0 >> field & 0xff) as i32 - Self::ZERO as i32
    }

    /// Whether a count has run out with neighbours still unknown, or has been overdrawn.
    pub const fn is_decisive(self, field: u32) -> bool {
        self.count(field) < !self.unknown().is_empty() as i32
    }
}
