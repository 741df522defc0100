//! The units that 3BV counts, and how many of them a player has solved.

use super::openings::{Padded, label_areas};
use super::{Cell, Layout};

/// The part of a layout that a cell belongs to. Openings, and islands, are numbered from 0 in reading order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Unit {
    /// A zero of this opening. The whole opening is one unit of 3BV.
    Opening(u16),
    /// A number of this island, which touches no zero. Each such cell is a unit of 3BV.
    Island(u16),
    /// A number that touches a zero, and so opens with it.
    Border,
    Mine,
}

/// Every cell's [`Unit`].
#[derive(Clone, Debug)]
pub(crate) struct Units {
    cells: Vec<Unit>,
    openings: u32,
    islands: u32,
}

impl Units {
    /// The unit of the cell at `index` in reading order.
    pub(crate) fn of(&self, index: usize) -> Unit {
        self.cells[index]
    }

    pub(crate) fn openings(&self) -> u32 {
        self.openings
    }

    pub(crate) fn islands(&self) -> u32 {
        self.islands
    }
}

/// How much of a layout some open cells have solved.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Solved {
    /// The solved 3BV: the solved openings, and the open cells that touch no zero.
    pub bbbv: u32,
    /// The openings whose zeros are all open.
    pub openings: u32,
    /// The islands whose cells are all open.
    pub islands: u32,
}

impl Layout {
    /// The number of islands: areas of touching numbers that no opening reaches.
    ///
    /// ```
    /// let layout: demine::Layout = "..x.x..x.".parse()?;
    /// assert_eq!(layout.islands(), 3);
    /// # Ok::<(), demine::LayoutError>(())
    /// ```
    pub fn islands(&self) -> u32 {
        self.units().islands()
    }

    /// How much is solved when the cells for which `is_open` holds are open.
    ///
    /// ```
    /// let layout: demine::Layout = "..x..x".parse()?;
    /// let solved = layout.solved(|cell| cell.col() <= 4);
    /// assert_eq!((solved.bbbv, solved.openings, solved.islands), (2, 1, 0));
    /// # Ok::<(), demine::LayoutError>(())
    /// ```
    pub fn solved(&self, is_open: impl Fn(Cell) -> bool) -> Solved {
        let units = self.units();
        let mut openings = vec![true; units.openings() as usize];
        let mut islands = vec![true; units.islands() as usize];
        let mut lone_cells = 0;
        for (index, cell) in self.size().cells().enumerate() {
            match units.of(index) {
                Unit::Opening(opening) => openings[usize::from(opening)] &= is_open(cell),
                Unit::Island(_) if is_open(cell) => lone_cells += 1,
                Unit::Island(island) => islands[usize::from(island)] = false,
                Unit::Border | Unit::Mine => {}
            }
        }
        let count = |areas: &[bool]| areas.iter().filter(|&&is_solved| is_solved).count() as u32;
        Solved {
            bbbv: count(&openings) + lone_cells,
            openings: count(&openings),
            islands: count(&islands),
        }
    }

    pub(crate) fn units(&self) -> Units {
        let is_mine = |symbol| symbol == Self::MINE;
        let unlabelled = |&symbol| match is_mine(symbol) {
            true => Unit::Mine,
            false => Unit::Border,
        };
        let mut cells: Vec<Unit> = self.symbols().iter().map(unlabelled).collect();
        let zeros = Padded::zeros_of(self);
        let lone_cells = Padded::of(self, |symbol| !is_mine(symbol)).away_from(&zeros);
        let openings = label_areas(zeros, |index, area| cells[index] = Unit::Opening(area));
        let islands = label_areas(lone_cells, |index, area| cells[index] = Unit::Island(area));
        Units {
            cells,
            openings,
            islands,
        }
    }
}
