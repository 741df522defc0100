//! A layout as the units that its 3BV counts: openings with their borders, and lone cells.
//!
//! Unlike [`Layout::units`], it is laid out in a scan order of choice, and lists what each opening opens.

use crate::{Cell, Layout, Size};

/// A cell's index in a [`UnitMap`]. Places rise in the map's scan order.
pub(super) type Place = usize;

/// One of the eight orders in which a board can be read, line by line.
#[derive(Clone, Copy)]
pub(super) struct ScanOrder {
    by_columns: bool,
    lines_reversed: bool,
    cells_reversed: bool,
}

impl ScanOrder {
    /// The top row first, each from the left.
    pub const ROWS: Self = Self::numbered(0);
    /// The leftmost column first, each from the top.
    pub const COLUMNS: Self = Self::numbered(1);

    pub fn all() -> impl Iterator<Item = Self> {
        (0..8).map(Self::numbered)
    }

    const fn numbered(number: u8) -> Self {
        Self {
            by_columns: number & 1 != 0,
            lines_reversed: number & 2 != 0,
            cells_reversed: number & 4 != 0,
        }
    }

    /// The number of lines, and the cells in each.
    fn shape(self, size: Size) -> (usize, usize) {
        let (rows, cols) = (size.rows() as usize, size.cols() as usize);
        if self.by_columns {
            (cols, rows)
        } else {
            (rows, cols)
        }
    }

    /// The index in reading order of the cell that comes `along` cells into `line`.
    fn index(self, size: Size, line: usize, along: usize) -> usize {
        let (lines, length) = self.shape(size);
        let line = if self.lines_reversed {
            lines - 1 - line
        } else {
            line
        };
        let along = if self.cells_reversed {
            length - 1 - along
        } else {
            along
        };
        if self.by_columns {
            along * lines + line
        } else {
            line * length + along
        }
    }
}

/// What a cell is to a player who counts clicks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
pub(super) enum CellRole {
    /// Off the board, so that every cell has eight neighbours.
    Margin,
    Mine,
    Zero,
    /// A number that touches a zero.
    Border,
    /// A number that touches none.
    Lone,
}

impl CellRole {
    pub fn is_number(self) -> bool {
        matches!(self, Self::Border | Self::Lone)
    }
}

/// The role of each cell of a layout, and the cells of each opening.
pub(super) struct UnitMap {
    size: Size,
    order: ScanOrder,
    stride: usize,
    roles: Vec<CellRole>,
    /// For a zero, the number of its opening. For a border, that of the last opening that it touches.
    openings: Vec<u16>,
    /// The zeros and the border of each opening in turn, with a zero first.
    members: Vec<u32>,
    /// Where each opening starts in `members`, and where the last one ends.
    starts: Vec<usize>,
}

impl UnitMap {
    const NO_OPENING: u16 = u16::MAX;

    pub fn new(layout: &Layout, order: ScanOrder) -> Self {
        let size = layout.size();
        let (lines, length) = order.shape(size);
        let stride = length + 1;
        let mut symbols = vec![0; (lines + 2) * stride + 1];
        let padded_lines = symbols[stride + 1..].chunks_exact_mut(stride);
        for (line, padded) in padded_lines.take(lines).enumerate() {
            let mut index = order.index(size, line, 0);
            let step = order
                .index(size, line, 1.min(length - 1))
                .wrapping_sub(index);
            for symbol in &mut padded[..length] {
                *symbol = layout.symbols()[index];
                index = index.wrapping_add(step);
            }
        }

        let zeros_around = sum_around(&symbols, stride, |symbol| (symbol == b'0').into());
        let role = |(&symbol, &zeros): (&u8, &i8)| {
            let number = if zeros > 0 {
                CellRole::Border
            } else {
                CellRole::Lone
            };
            let safe = if symbol == b'0' {
                CellRole::Zero
            } else {
                number
            };
            let on_board = if symbol == Layout::MINE {
                CellRole::Mine
            } else {
                safe
            };
            if symbol == 0 {
                CellRole::Margin
            } else {
                on_board
            }
        };
        let mut map = Self {
            size,
            order,
            stride,
            roles: symbols.iter().zip(&zeros_around).map(role).collect(),
            openings: vec![Self::NO_OPENING; symbols.len()],
            members: Vec::with_capacity(symbols.len()),
            starts: Vec::with_capacity(32),
        };
        map.starts.push(0);
        for (place, &symbol) in symbols.iter().enumerate() {
            if (symbol == b'0') & (map.openings[place] == Self::NO_OPENING) {
                map.add_opening(place);
            }
        }
        map
    }

    /// Flood-fills the opening of the zero at `first`.
    fn add_opening(&mut self, first: Place) {
        let opening = self.opening_count() as u16;
        let mut next = self.members.len();
        self.openings[first] = opening;
        self.members.push(first as u32);
        while let Some(&member) = self.members.get(next) {
            next += 1;
            if self.roles[member as Place] != CellRole::Zero {
                continue;
            }
            // Every neighbour is written and only the new ones are kept, which needs no branch.
            let (mut found, mut count) = ([0; 8], 0);
            for place in self.neighbours(member as Place) {
                found[count % 8] = place as u32;
                let is_new = std::mem::replace(&mut self.openings[place], opening) != opening;
                count += usize::from(is_new & (self.roles[place] != CellRole::Margin));
            }
            let length = self.members.len() + count;
            self.members.extend_from_slice(&found);
            self.members.truncate(length);
        }
        self.starts.push(self.members.len());
    }

    pub fn size(&self) -> Size {
        self.size
    }

    /// The distance from a place to the one beside it in the next line.
    pub fn stride(&self) -> usize {
        self.stride
    }

    /// The role of every place.
    pub fn roles(&self) -> &[CellRole] {
        &self.roles
    }

    pub fn role(&self, place: Place) -> CellRole {
        self.roles[place]
    }

    pub fn neighbours(&self, place: Place) -> [Place; 8] {
        let (before, after) = (place - self.stride, place + self.stride);
        [
            before - 1,
            before,
            before + 1,
            place - 1,
            place + 1,
            after - 1,
            after,
            after + 1,
        ]
    }

    /// The place that comes `along` cells into `line`, both counted from 0.
    pub fn place(&self, line: usize, along: usize) -> Place {
        (line + 1) * self.stride + along + 1
    }

    pub fn cell(&self, place: Place) -> Cell {
        let (line, along) = ((place - 1) / self.stride - 1, (place - 1) % self.stride);
        self.size.cell(self.order.index(self.size, line, along))
    }

    pub fn opening_count(&self) -> usize {
        self.starts.len() - 1
    }

    /// The number of the opening that holds `zero`.
    pub fn opening_of(&self, zero: Place) -> usize {
        self.openings[zero].into()
    }

    /// The cells that one step in `opening` opens: its zeros and its border.
    pub fn members(&self, opening: usize) -> impl ExactSizeIterator<Item = Place> + use<'_> {
        let members = &self.members[self.starts[opening]..self.starts[opening + 1]];
        members.iter().map(|&member| member as Place)
    }

    /// The earliest zero of `opening`.
    pub fn first_zero(&self, opening: usize) -> Place {
        self.members[self.starts[opening]] as Place
    }
}

/// For each place on the board, the sum of `value` over it and its neighbours.
pub(super) fn sum_around<T: Copy>(cells: &[T], stride: usize, value: impl Fn(T) -> i8) -> Vec<i8> {
    let across: Vec<i8> = (cells.iter().zip(&cells[stride..]).zip(&cells[2 * stride..]))
        .map(|((&before, &own), &after)| value(before) + value(own) + value(after))
        .collect();
    let mut sums = vec![0; cells.len()];
    let triples = across.iter().zip(&across[1..]).zip(&across[2..]);
    for (sum, ((before, own), after)) in sums[stride + 1..].iter_mut().zip(triples) {
        *sum = before + own + after;
    }
    sums
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Unit;

    #[test]
    fn in_every_order_the_roles_and_openings_are_those_of_the_layout() {
        let layout: Layout = "....x.../.x....../....x.x./x...x.../......x."
            .parse()
            .unwrap();
        let units = layout.units();
        for order in ScanOrder::all() {
            let map = UnitMap::new(&layout, order);
            let places = (0..map.roles.len()).filter(|&place| map.role(place) != CellRole::Margin);
            assert_eq!(places.clone().count() as u32, layout.size().area());
            for place in places {
                let expected = match units.of(layout.size().index(map.cell(place))) {
                    Unit::Opening(_) => CellRole::Zero,
                    Unit::Island(_) => CellRole::Lone,
                    Unit::Border => CellRole::Border,
                    Unit::Mine => CellRole::Mine,
                };
                assert_eq!(map.role(place), expected);
            }
            assert_eq!(map.opening_count() as u32, layout.openings());
        }
    }
}
