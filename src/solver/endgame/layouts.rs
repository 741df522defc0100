//! Listing the layouts that a count found, as what each cell would show.

use crate::solver::budget::{Meter, Spent};
use crate::solver::count::{Counter, PLAIN_CELLS};
use crate::solver::grid::{Map, Ring, Spot};
use crate::solver::knowledge::{Fact, Knowledge};

/// The cells that are compared at once.
pub(super) const LANES: usize = 32;
/// What some cells show in one layout: the number of unknown mines around each, plus [`MINE`] for a mine.
pub(super) type Block = [u8; LANES];
pub(super) const MINE: u8 = 0x80;

/// A table with a row for each layout and a column for each cell.
#[derive(Clone, Debug, Default)]
pub(super) struct Layouts {
    pub cells: Vec<Spot>,
    /// The blocks in a row.
    pub width: usize,
    pub blocks: Vec<Block>,
    columns: Map<u16>,
    /// For each column, the columns of its neighbours.
    neighbours: Vec<([u16; 8], u8)>,
    floating: Vec<Spot>,
    row: Vec<Block>,
}

/// What a listing is made from.
struct Source<'a> {
    counter: &'a Counter,
    /// The mines in all the listed cells, unless they are one sealed part.
    mines: Option<u32>,
    meter: &'a mut Meter,
}

/// How far the filling of a row has come.
#[derive(Clone, Copy)]
struct Cursor {
    part: usize,
    group: usize,
    state: u32,
    mines_in_part: u16,
    mines_before: u32,
}

impl Layouts {
    pub fn len(&self) -> usize {
        self.blocks.len() / self.width
    }

    pub fn column(&self, cell: Spot) -> usize {
        self.columns[cell].into()
    }

    pub fn shown(&self, layout: u32, column: usize) -> u8 {
        self.blocks[layout as usize * self.width + column / LANES][column % LANES]
    }

    /// Lists the layouts of the counter's last count, which was given the same `mines`.
    pub fn list(
        &mut self,
        known: &Knowledge,
        counter: &Counter,
        mines: Option<u32>,
        meter: &mut Meter,
    ) -> Result<(), Spent> {
        self.choose_columns(known, counter, mines.is_some());
        if self.cells.len() > PLAIN_CELLS {
            return Err(Spent);
        }
        self.link_columns(known);
        self.width = self.cells.len().div_ceil(LANES).max(1);
        self.blocks.clear();
        self.row.clear();
        self.row.resize(self.width, [0; LANES]);
        self.fill_part(
            &mut Source {
                counter,
                mines,
                meter,
            },
            0,
            0,
        )
    }

    fn choose_columns(&mut self, known: &Knowledge, counter: &Counter, whole_board: bool) {
        self.cells.clone_from(&counter.frontier.cells);
        self.floating.clear();
        if whole_board {
            self.floating.extend(
                known
                    .cells(Fact::Unknown)
                    .filter(|&spot| !counter.frontier.contains(spot)),
            );
            self.cells.extend(&self.floating);
            self.cells.extend(
                known
                    .safe_cells()
                    .filter(|&spot| !known.unknown_around(spot).is_empty()),
            );
        }
    }

    fn link_columns(&mut self, known: &Knowledge) {
        self.columns.reserve(known.grid());
        self.cells
            .iter()
            .zip(0..)
            .for_each(|(&cell, column)| self.columns[cell] = column);
        self.neighbours.clear();
        for &cell in &self.cells {
            let (mut columns, mut count) = ([0; 8], 0);
            for other in known.grid().around(cell, Ring(0xff)) {
                let column = self.columns[other];
                if self.cells.get(usize::from(column)) == Some(&other) {
                    columns[usize::from(count)] = column;
                    count += 1;
                }
            }
            self.neighbours.push((columns, count));
        }
    }

    fn fill_part(
        &mut self,
        source: &mut Source,
        part: usize,
        mines_before: u32,
    ) -> Result<(), Spent> {
        let counter = source.counter;
        let Some(ends) = counter.graph.ends.get(part) else {
            return match source.mines {
                Some(mines) => self.fill_floating(source, 0, (mines - mines_before) as usize),
                None => self.fill_floating(source, 0, 0),
            };
        };
        let group = counter.frontier.parts[part].groups.start;
        self.fill_group(
            source,
            Cursor {
                part,
                group,
                state: ends.first,
                mines_in_part: 0,
                mines_before,
            },
        )
    }

    fn fill_group(&mut self, source: &mut Source, at: Cursor) -> Result<(), Spent> {
        let counter = source.counter;
        source.meter.spend(30)?;
        if at.group == counter.frontier.parts[at.part].groups.end {
            let placed = at.mines_before + u32::from(at.mines_in_part);
            if !self.can_complete(source, at.part + 1, placed) {
                return Ok(());
            }
            return self.fill_part(source, at.part + 1, placed);
        }
        let cells = counter.frontier.cells_of(counter.frontier.groups[at.group]);
        let edges = counter.graph.edges_of(at.group);
        let edges = &edges[edges.partition_point(|edge| edge.from < at.state)..];
        for edge in edges.iter().take_while(|edge| edge.from == at.state) {
            let mines_in_part = at.mines_in_part + u16::from(edge.mines);
            if !counter.is_on_a_layout(edge.to, mines_in_part) {
                continue;
            }
            let choices = (0..1u32 << cells.len()).map(|bits| Ring(bits as u8));
            for choice in choices.filter(|choice| choice.len() == u32::from(edge.mines)) {
                choice
                    .directions()
                    .for_each(|index| self.toggle(cells[index]));
                self.fill_group(
                    source,
                    Cursor {
                        group: at.group + 1,
                        state: edge.to,
                        mines_in_part,
                        ..at
                    },
                )?;
                choice
                    .directions()
                    .for_each(|index| self.toggle(cells[index]));
            }
        }
        Ok(())
    }

    /// Whether the parts from `part` on and the floating cells might hold the mines not yet `placed`.
    fn can_complete(&self, source: &Source, part: usize, placed: u32) -> bool {
        let graph = &source.counter.graph;
        let (mut fewest, mut most) = (placed, placed + self.floating.len() as u32);
        for ends in &graph.ends[part..] {
            fewest += u32::from(graph.states[ends.last as usize].fewest);
            most += u32::from(graph.states[ends.last as usize].most);
        }
        source
            .mines
            .is_none_or(|mines| (fewest..=most).contains(&mines))
    }

    fn fill_floating(
        &mut self,
        source: &mut Source,
        first: usize,
        mines: usize,
    ) -> Result<(), Spent> {
        source.meter.spend(20)?;
        if mines == 0 {
            source.meter.spend(10 * self.width)?;
            source.meter.hold(size_of_val(&self.blocks[..]))?;
            self.blocks.extend_from_slice(&self.row);
            return Ok(());
        }
        for index in first..=self.floating.len() - mines {
            self.toggle(self.floating[index]);
            self.fill_floating(source, index + 1, mines - 1)?;
            self.toggle(self.floating[index]);
        }
        Ok(())
    }

    /// Puts a mine in `cell` of the row being filled, or takes it out again.
    fn toggle(&mut self, cell: Spot) {
        let column = self.column(cell);
        let row = self.row.as_flattened_mut();
        row[column] ^= MINE;
        let change = if row[column] & MINE == 0 { -1 } else { 1 };
        let (neighbours, count) = &self.neighbours[column];
        for &other in &neighbours[..usize::from(*count)] {
            row[usize::from(other)] = row[usize::from(other)].wrapping_add_signed(change);
        }
    }
}
