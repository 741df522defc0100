//! Enumerating the layouts of a count, depth first through its trellis, as what each cell would show.

use crate::solver::budget::{Meter, Spent};
use crate::solver::count::{Count, PLAIN_CELLS};
use crate::solver::grid::{Map, Neighbours, Spot};
use crate::solver::knowledge::{Fact, Knowledge};

/// The work of following one transition, of placing one floating mine, and of storing one block.
const STEPS_PER_GROUP: usize = 30;
const STEPS_PER_MINE: usize = 20;
const STEPS_PER_BLOCK: usize = 10;

/// The cells that are compared at once: the bytes of an AVX2 register.
pub const LANES: usize = 32;
/// What some cells show in one layout: the number of unknown mines around each, plus [`MINE`] for a mine.
pub type Block = [u8; LANES];
pub const MINE: u8 = 0x80;

/// A table with a row for each layout and a column for each cell.
#[derive(Clone, Debug, Default)]
pub struct Layouts {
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
struct Enumeration<'a> {
    count: Count<'a>,
    meter: &'a mut Meter,
}

/// How far the filling of a row has come.
#[derive(Clone, Copy)]
struct Cursor {
    component: usize,
    group: usize,
    state: u32,
    mines_in_component: u16,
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

    /// Lists the layouts of `count`: those of the whole board if it has a mine total, else of its frontier.
    pub fn list(&mut self, count: Count, meter: &mut Meter) -> Result<(), Spent> {
        self.choose_columns(count);
        if self.cells.len() > PLAIN_CELLS {
            return Err(Spent);
        }
        self.link_columns(count.known());
        self.width = self.cells.len().div_ceil(LANES).max(1);
        self.blocks.clear();
        self.row.clear();
        self.row.resize(self.width, [0; LANES]);
        self.fill_component(&mut Enumeration { count, meter }, 0, 0)
    }

    fn choose_columns(&mut self, count: Count) {
        let known = count.known();
        self.cells.clone_from(&count.frontier().cells);
        self.floating.clear();
        if count.mines_left().is_some() {
            self.floating.extend(
                known
                    .cells(Fact::Unknown)
                    .filter(|&spot| !count.frontier().contains(spot)),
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
            for other in known.grid().around(cell, Neighbours::ALL) {
                let column = self.columns[other];
                if self.cells.get(usize::from(column)) == Some(&other) {
                    columns[usize::from(count)] = column;
                    count += 1;
                }
            }
            self.neighbours.push((columns, count));
        }
    }

    fn fill_component(
        &mut self,
        enumeration: &mut Enumeration,
        component: usize,
        mines_before: u32,
    ) -> Result<(), Spent> {
        let count = enumeration.count;
        let Some(terminals) = count.trellis().terminals.get(component) else {
            return match enumeration.count.mines_left() {
                Some(mines) => self.fill_floating(enumeration, 0, (mines - mines_before) as usize),
                None => self.fill_floating(enumeration, 0, 0),
            };
        };
        let group = count.frontier().components[component].groups.start;
        self.fill_group(
            enumeration,
            Cursor {
                component,
                group,
                state: terminals.first,
                mines_in_component: 0,
                mines_before,
            },
        )
    }

    fn fill_group(&mut self, enumeration: &mut Enumeration, at: Cursor) -> Result<(), Spent> {
        let count = enumeration.count;
        enumeration.meter.spend(STEPS_PER_GROUP)?;
        if at.group == count.frontier().components[at.component].groups.end {
            let placed = at.mines_before + u32::from(at.mines_in_component);
            if !self.can_complete(enumeration, at.component + 1, placed) {
                return Ok(());
            }
            return self.fill_component(enumeration, at.component + 1, placed);
        }
        let cells = count.frontier().cells_of(count.frontier().groups[at.group]);
        let transitions = count.trellis().transitions_of(at.group);
        let transitions =
            &transitions[transitions.partition_point(|transition| transition.from < at.state)..];
        for transition in transitions
            .iter()
            .take_while(|transition| transition.from == at.state)
        {
            let mines_in_component = at.mines_in_component + u16::from(transition.mines);
            if !count.is_on_a_layout(transition.to, mines_in_component) {
                continue;
            }
            let choices = (0..1u32 << cells.len()).map(|bits| Neighbours(bits as u8));
            for choice in choices.filter(|choice| choice.len() == u32::from(transition.mines)) {
                choice
                    .directions()
                    .for_each(|index| self.toggle(cells[index]));
                self.fill_group(
                    enumeration,
                    Cursor {
                        group: at.group + 1,
                        state: transition.to,
                        mines_in_component,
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

    /// Whether the components from `component` on and the floating cells might hold the mines not yet `placed`.
    fn can_complete(&self, enumeration: &Enumeration, component: usize, placed: u32) -> bool {
        let trellis = enumeration.count.trellis();
        let (mut fewest, mut most) = (placed, placed + self.floating.len() as u32);
        for end in trellis.ends().skip(component) {
            fewest += u32::from(end.fewest);
            most += u32::from(end.most);
        }
        enumeration
            .count
            .mines_left()
            .is_none_or(|mines| (fewest..=most).contains(&mines))
    }

    fn fill_floating(
        &mut self,
        enumeration: &mut Enumeration,
        first: usize,
        mines: usize,
    ) -> Result<(), Spent> {
        enumeration.meter.spend(STEPS_PER_MINE)?;
        if mines == 0 {
            enumeration.meter.spend(STEPS_PER_BLOCK * self.width)?;
            enumeration.meter.hold(size_of_val(&self.blocks[..]))?;
            self.blocks.extend_from_slice(&self.row);
            return Ok(());
        }
        for index in first..=self.floating.len() - mines {
            self.toggle(self.floating[index]);
            self.fill_floating(enumeration, index + 1, mines - 1)?;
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
