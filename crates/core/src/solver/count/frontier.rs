//! The frontier: the unknown cells under a constraint, in groups of equivalent cells, and the groups
//! in connected components, found breadth first.

use std::ops::Range;

use crate::solver::grid::{DIRECTIONS, Grid, Map, Neighbours, Spot, Window};
use crate::solver::knowledge::Knowledge;

/// Cells that touch the same clues, so that only the number of mines among them matters.
#[derive(Clone, Copy, Debug)]
pub struct Group {
    /// One of the cells.
    pub first: Spot,
    /// The clues, as seen from that cell.
    clues: Neighbours,
    pub size: u8,
    /// Where the cells start in [`Frontier::cells`].
    start: u32,
}

impl Group {
    pub fn clues(self, grid: &Grid) -> impl Iterator<Item = Spot> {
        grid.around(self.first, self.clues)
    }
}

/// Groups that are linked by constraints, and share none with any other component.
#[derive(Clone, Debug)]
pub struct Component {
    pub groups: Range<usize>,
    pub clues: Range<usize>,
    pub cells: Range<usize>,
}

#[derive(Clone, Copy, Debug, Default)]
struct Mark {
    /// For a cell: the clues that touch it.
    constraints_on: Neighbours,
    /// Whether the cell is in a group yet, or the clue in a component.
    placed: bool,
}

#[derive(Clone, Debug, Default)]
pub struct Frontier {
    pub cells: Vec<Spot>,
    pub clues: Vec<Spot>,
    /// Each component's groups come breadth first from its first clue, a fair order to count a small one in.
    pub groups: Vec<Group>,
    pub components: Vec<Component>,
    marks: Map<Mark>,
}

impl Frontier {
    /// Becomes the frontier of `clues`, each of which must have an unknown neighbour.
    pub fn gather(&mut self, known: &Knowledge, clues: &[Spot]) {
        let grid = known.grid();
        for spot in self.cells.drain(..).chain(self.clues.drain(..)) {
            self.marks[spot] = Mark::default();
        }
        self.groups.clear();
        self.components.clear();
        self.marks.reserve(grid);
        for &clue in clues {
            for direction in known.unknown_around(clue).directions() {
                self.marks[grid.neighbour(clue, direction)].constraints_on.0 |=
                    Neighbours::back(direction);
            }
        }
        for &clue in clues {
            if !self.marks[clue].placed {
                self.gather_component(known, clue);
            }
        }
    }

    /// The clues that touch `spot`.
    pub fn constraints_on(&self, spot: Spot) -> Neighbours {
        self.marks[spot].constraints_on
    }

    pub fn contains(&self, spot: Spot) -> bool {
        !self.constraints_on(spot).is_empty()
    }

    pub fn cells_of(&self, group: Group) -> &[Spot] {
        &self.cells[group.start as usize..][..group.size.into()]
    }

    pub fn cells_in(&self, component: &Component) -> &[Spot] {
        &self.cells[component.cells.clone()]
    }

    pub fn clues_in(&self, component: &Component) -> &[Spot] {
        &self.clues[component.clues.clone()]
    }

    fn gather_component(&mut self, known: &Knowledge, first: Spot) {
        let (groups, clues, cells) = (self.groups.len(), self.clues.len(), self.cells.len());
        self.place_clue(first);
        let mut next = clues;
        while let Some(&clue) = self.clues.get(next) {
            self.group_cells_of(known, clue);
            next += 1;
        }
        self.components.push(Component {
            groups: groups..self.groups.len(),
            clues: clues..self.clues.len(),
            cells: cells..self.cells.len(),
        });
    }

    fn place_clue(&mut self, clue: Spot) {
        if !std::mem::replace(&mut self.marks[clue].placed, true) {
            self.clues.push(clue);
        }
    }

    fn group_cells_of(&mut self, known: &Knowledge, clue: Spot) {
        let grid = known.grid();
        let mut constraints_on = [Window::default(); 8];
        let mut loose = Neighbours(0);
        for direction in known.unknown_around(clue).directions() {
            let mark = &mut self.marks[grid.neighbour(clue, direction)];
            let (down, right) = DIRECTIONS[direction];
            constraints_on[direction] = mark.constraints_on.seen_from(down, right);
            loose.0 |= u8::from(!mark.placed) << direction;
            mark.placed = true;
        }
        while let Some(lead) = loose.directions().next() {
            let alike = (0..8).map(|direction| {
                u8::from(constraints_on[direction] == constraints_on[lead]) << direction
            });
            let members = Neighbours(alike.sum());
            loose.0 &= !members.0;
            let first = grid.neighbour(clue, lead);
            let (size, start) = (members.len() as u8, self.cells.len() as u32);
            let group = Group {
                first,
                clues: self.constraints_on(first),
                size,
                start,
            };
            grid.around(clue, members)
                .for_each(|cell| self.cells.push(cell));
            group.clues(grid).for_each(|other| self.place_clue(other));
            self.groups.push(group);
        }
    }
}
