//! The unknown cells that touch a clue, in groups, and the groups in independent parts.

use std::ops::Range;

use crate::solver::grid::{DIRECTIONS, Grid, Map, Ring, Spot, Window};
use crate::solver::knowledge::Knowledge;

/// Cells that touch the same clues, so that only the number of mines among them matters.
#[derive(Clone, Copy, Debug)]
pub(in crate::solver) struct Group {
    /// One of the cells.
    pub first: Spot,
    /// The clues, as seen from that cell.
    clues: Ring,
    pub size: u8,
    /// Where the cells start in [`Frontier::cells`].
    start: u32,
}

impl Group {
    pub fn clues(self, grid: &Grid) -> impl Iterator<Item = Spot> {
        grid.around(self.first, self.clues)
    }
}

/// Groups that are linked by clues, and share no clue with any other part.
#[derive(Clone, Debug)]
pub(in crate::solver) struct Part {
    pub groups: Range<usize>,
    pub clues: Range<usize>,
    pub cells: Range<usize>,
}

#[derive(Clone, Copy, Debug, Default)]
struct Note {
    /// For a cell: the clues that touch it.
    watchers: Ring,
    /// Whether the cell is in a group yet, or the clue in a part.
    placed: bool,
}

#[derive(Clone, Debug, Default)]
pub(in crate::solver) struct Frontier {
    pub cells: Vec<Spot>,
    pub clues: Vec<Spot>,
    /// Each part's groups come breadth first from its first clue, a fair order to sweep a small part in.
    pub groups: Vec<Group>,
    pub parts: Vec<Part>,
    notes: Map<Note>,
}

impl Frontier {
    /// Becomes the frontier of `clues`, each of which must have an unknown neighbour.
    pub fn gather(&mut self, known: &Knowledge, clues: &[Spot]) {
        let grid = known.grid();
        for spot in self.cells.drain(..).chain(self.clues.drain(..)) {
            self.notes[spot] = Note::default();
        }
        self.groups.clear();
        self.parts.clear();
        self.notes.reserve(grid);
        for &clue in clues {
            for direction in known.unknown_around(clue).directions() {
                self.notes[grid.neighbour(clue, direction)].watchers.0 |= Ring::back(direction);
            }
        }
        for &clue in clues {
            if !self.notes[clue].placed {
                self.gather_part(known, clue);
            }
        }
    }

    /// The clues that touch `spot`.
    pub fn watchers(&self, spot: Spot) -> Ring {
        self.notes[spot].watchers
    }

    pub fn contains(&self, spot: Spot) -> bool {
        !self.watchers(spot).is_empty()
    }

    pub fn cells_of(&self, group: Group) -> &[Spot] {
        &self.cells[group.start as usize..][..group.size.into()]
    }

    fn gather_part(&mut self, known: &Knowledge, first: Spot) {
        let (groups, clues, cells) = (self.groups.len(), self.clues.len(), self.cells.len());
        self.place_clue(first);
        let mut next = clues;
        while let Some(&clue) = self.clues.get(next) {
            self.group_cells_of(known, clue);
            next += 1;
        }
        self.parts.push(Part {
            groups: groups..self.groups.len(),
            clues: clues..self.clues.len(),
            cells: cells..self.cells.len(),
        });
    }

    fn place_clue(&mut self, clue: Spot) {
        if !std::mem::replace(&mut self.notes[clue].placed, true) {
            self.clues.push(clue);
        }
    }

    fn group_cells_of(&mut self, known: &Knowledge, clue: Spot) {
        let grid = known.grid();
        let mut watchers = [Window::default(); 8];
        let mut loose = Ring(0);
        for direction in known.unknown_around(clue).directions() {
            let note = &mut self.notes[grid.neighbour(clue, direction)];
            let (down, right) = DIRECTIONS[direction];
            watchers[direction] = note.watchers.seen_from(down, right);
            loose.0 |= u8::from(!note.placed) << direction;
            note.placed = true;
        }
        while let Some(lead) = loose.directions().next() {
            let alike = (0..8)
                .map(|direction| u8::from(watchers[direction] == watchers[lead]) << direction);
            let members = Ring(alike.sum());
            loose.0 &= !members.0;
            let first = grid.neighbour(clue, lead);
            let (size, start) = (members.len() as u8, self.cells.len() as u32);
            let group = Group {
                first,
                clues: self.watchers(first),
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
