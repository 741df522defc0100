//! Enumerating the layouts of a count, depth first through its trellis, as what each cell would show.
//!
//! A layout may take a thousand choices, so they are kept on the heap and not in calls.

use super::rows::{Block, LANES, MINE, ONE, Rows};
use crate::solver::budget::{Meter, Spent};
use crate::solver::count::{Count, PLAIN_CELLS};
use crate::solver::grid::{Map, Neighbours, Spot, set_bits};
use crate::solver::knowledge::{Fact, Knowledge};

/// The work of following one transition, of placing one floating mine, and of storing one block.
const WORK_PER_GROUP: usize = 30;
const WORK_PER_MINE: usize = 20;
const WORK_PER_BLOCK: usize = 10;

/// The layouts of a position, and the cell of each column.
#[derive(Clone, Debug, Default)]
pub struct Layouts {
    pub cells: Vec<Spot>,
    pub rows: Rows,
    columns: Map<u16>,
    /// For each column: the columns of its neighbours, how many they are, and its part of a fingerprint.
    neighbours: Vec<([u16; 8], u8, u64)>,
    floating: Vec<Spot>,
    row: Vec<Block>,
    fingerprint: u64,
    /// The choices that the row holds: one for each group, and the places of the floating mines.
    path: Vec<Branch>,
    floating_mines: Vec<usize>,
}

/// How far the filling of a row has come.
#[derive(Clone, Copy, Debug)]
struct Cursor {
    component: usize,
    group: usize,
    state: u32,
    mines_in_component: u16,
    mines_before: u32,
}

impl Cursor {
    /// The start of `component`, if there is such a one.
    fn entering(count: Count, component: usize, mines_before: u32) -> Option<Self> {
        Some(Self {
            component,
            state: count.trellis().terminals.get(component)?.first,
            group: count.frontier().components[component].groups.start,
            mines_in_component: 0,
            mines_before,
        })
    }
}

/// The ways to fill one group, and the one that the row holds.
#[derive(Clone, Copy, Debug)]
struct Branch {
    at: Cursor,
    /// Its place among the transitions of the group.
    transition: usize,
    /// A bit for each of the group's cells that holds a mine; `None` before the first way.
    mines: Option<u8>,
}

impl Branch {
    fn new(count: Count, at: Cursor) -> Self {
        let transitions = count.trellis().transitions_of(at.group);
        Self {
            at,
            transition: transitions.partition_point(|transition| transition.from < at.state),
            mines: None,
        }
    }

    /// Moves on to the next way that lies on a layout, and returns where that leads.
    fn advance(&mut self, count: Count) -> Option<Cursor> {
        let (at, size) = (self.at, count.frontier().groups[self.at.group].size);
        let transitions = count.trellis().transitions_of(at.group);
        loop {
            let first = self.mines.take().map_or(0, |bits| u32::from(bits) + 1);
            let transition = transitions.get(self.transition);
            let transition = transition.filter(|transition| transition.from == at.state)?;
            let mines_in_component = at.mines_in_component + u16::from(transition.mines);
            if count.is_on_a_layout(transition.to, mines_in_component)
                && let Some(bits) =
                    (first..1 << size).find(|bits| bits.count_ones() == u32::from(transition.mines))
            {
                self.mines = Some(bits as u8);
                return Some(Cursor {
                    group: at.group + 1,
                    state: transition.to,
                    mines_in_component,
                    ..at
                });
            }
            self.transition += 1;
        }
    }
}

impl Layouts {
    pub fn column(&self, cell: Spot) -> usize {
        self.columns[cell].into()
    }

    /// How many other columns are neighbours of `column`.
    pub fn neighbours(&self, column: usize) -> u8 {
        self.neighbours[column].1
    }

    /// Lists the layouts of `count`: those of the whole board if it has a mine total, else of its frontier.
    pub fn list(&mut self, count: Count, meter: &mut Meter) -> Result<(), Spent> {
        self.choose_columns(count);
        if self.cells.len() > PLAIN_CELLS {
            return Err(Spent);
        }
        self.link_columns(count.known());
        self.rows.reset(self.cells.len());
        self.fingerprint = 0;
        self.row.clear();
        self.row.resize(self.rows.width, [0; LANES]);
        self.fill_frontier(count, meter)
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
            self.neighbours
                .push((columns, count, Rows::number_of(self.neighbours.len())));
        }
    }

    fn fill_frontier(&mut self, count: Count, meter: &mut Meter) -> Result<(), Spent> {
        self.path.clear();
        self.enter_component(count, 0, 0, meter)?;
        while let Some(branch) = self.path.last_mut() {
            let (group, before) = (branch.at.group, branch.mines.unwrap_or(0));
            let onward = branch.advance(count);
            let changed = before ^ branch.mines.unwrap_or(0);
            let cells = count.frontier().cells_of(count.frontier().groups[group]);
            set_bits(changed.into()).for_each(|index| self.toggle(cells[index]));
            let Some(at) = onward else {
                self.path.pop();
                continue;
            };
            meter.spend(WORK_PER_GROUP)?;
            let placed = at.mines_before + u32::from(at.mines_in_component);
            if at.group < count.frontier().components[at.component].groups.end {
                self.path.push(Branch::new(count, at));
            } else if self.can_complete(count, at.component + 1, placed) {
                self.enter_component(count, at.component + 1, placed, meter)?;
            }
        }
        Ok(())
    }

    /// Goes on to `component`, or after the last one to the floating cells, with so many mines `placed`.
    fn enter_component(
        &mut self,
        count: Count,
        component: usize,
        placed: u32,
        meter: &mut Meter,
    ) -> Result<(), Spent> {
        let Some(at) = Cursor::entering(count, component, placed) else {
            let mines = count.mines_left().map_or(0, |mines| mines - placed);
            return self.fill_floating(mines as usize, meter);
        };
        self.path.push(Branch::new(count, at));
        meter.spend(WORK_PER_GROUP)
    }

    /// Whether the components from `component` on and the floating cells might hold the mines not yet `placed`.
    fn can_complete(&self, count: Count, component: usize, placed: u32) -> bool {
        let (mut fewest, mut most) = (placed, placed + self.floating.len() as u32);
        for end in count.trellis().ends().skip(component) {
            fewest += u32::from(end.fewest);
            most += u32::from(end.most);
        }
        count
            .mines_left()
            .is_none_or(|mines| (fewest..=most).contains(&mines))
    }

    /// Stores the row with each choice of floating cells for `mines`, and leaves it as it was.
    fn fill_floating(&mut self, mines: usize, meter: &mut Meter) -> Result<(), Spent> {
        meter.spend(WORK_PER_MINE)?;
        self.floating_mines.clear();
        let mut next = 0;
        loop {
            let missing = mines - self.floating_mines.len();
            if missing == 0 {
                meter.spend(WORK_PER_BLOCK * self.rows.width)?;
                meter.hold(self.rows.bytes())?;
                self.rows.push_layout(&self.row, self.fingerprint);
            }
            if missing > 0 && next + missing <= self.floating.len() {
                meter.spend(WORK_PER_MINE)?;
                self.floating_mines.push(next);
            } else if let Some(latest) = self.floating_mines.pop() {
                next = latest;
            } else {
                return Ok(());
            }
            self.toggle(self.floating[next]);
            next += 1;
        }
    }

    /// Puts a mine in `cell` of the row being filled, or takes it out again.
    fn toggle(&mut self, cell: Spot) {
        let column = self.column(cell);
        let row = self.row.as_flattened_mut();
        row[column] ^= MINE;
        let (neighbours, count, number) = &self.neighbours[column];
        let (change, number) = match row[column] & MINE {
            0 => (ONE.wrapping_neg(), number.wrapping_neg()),
            _ => (ONE, *number),
        };
        self.fingerprint = self.fingerprint.wrapping_add(number);
        for &other in &neighbours[..usize::from(*count)] {
            row[usize::from(other)] = row[usize::from(other)].wrapping_add(change);
        }
    }
}
