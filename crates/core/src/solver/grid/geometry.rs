//! A mailbox board: the cells in one array with a wall around them, so that no loop tests for edges.

use super::bits::{CHUNK, chunk_mask, set_bits};
use super::masks::{DIRECTIONS, Neighbours, Window};
use crate::{Cell, Size};

/// A place on a [`Grid`]: a cell, or a piece of the wall. Spots sort in reading order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Spot(pub u32);

impl Spot {
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    pub const fn shifted(self, offset: i32) -> Self {
        Self(self.0.wrapping_add_signed(offset))
    }
}

/// The spots of the chunk from `first` on whose offsets pass `test`.
#[inline(always)]
pub fn spots_in_chunk<T: Fn(usize) -> bool>(
    first: usize,
    test: T,
) -> impl Iterator<Item = Spot> + use<T> {
    set_bits(chunk_mask(test)).map(move |offset| Spot((first + offset) as u32))
}

/// One of the four ways from a cell to a neighbour that shares a side with it.
#[derive(Clone, Copy, Debug)]
pub struct Side {
    /// The offset to that neighbour.
    pub along: i32,
    sideways: i32,
}

impl Side {
    /// The three spots of the line through `middle` that crosses this way.
    pub const fn across(self, middle: Spot) -> [Spot; 3] {
        [
            middle.shifted(-self.sideways),
            middle,
            middle.shifted(self.sideways),
        ]
    }
}

/// The geometry of a board whose wall is thick enough to look two cells in any direction.
#[derive(Clone, Copy, Debug)]
pub struct Grid {
    size: Size,
    stride: i32,
    offsets: [i32; 8],
}

impl Grid {
    const WALL: u32 = 2;

    pub fn new(size: Size) -> Self {
        let stride = (size.cols() + Self::WALL) as i32;
        let offsets = DIRECTIONS.map(|(down, right)| down * stride + right);
        Self {
            size,
            stride,
            offsets,
        }
    }

    pub const fn size(&self) -> Size {
        self.size
    }

    /// The number of spots, wall included. More wall pads it to a multiple of [`CHUNK`], and lets
    /// a vector of spots that starts at the last cell read on.
    pub const fn len(&self) -> usize {
        let spots = (self.size.rows() + 2 * Self::WALL) * self.stride as u32 + Self::WALL;
        (spots as usize + CHUNK / 4).next_multiple_of(CHUNK)
    }

    pub const fn spot(&self, cell: Cell) -> Spot {
        let (row, col) = (cell.row() - 1 + Self::WALL, cell.col() - 1 + Self::WALL);
        Spot(row * self.stride as u32 + col)
    }

    pub const fn cell(&self, spot: Spot) -> Cell {
        let (row, col) = (spot.0 / self.stride as u32, spot.0 % self.stride as u32);
        Cell::new(row + 1 - Self::WALL, col + 1 - Self::WALL)
    }

    /// The spots of the cells in `row`.
    pub fn row(&self, row: u32) -> std::ops::Range<usize> {
        let first = self.spot(Cell::new(row, 1)).index();
        first..first + self.size.cols() as usize
    }

    /// The spots of all cells, in reading order.
    pub fn spots(&self) -> impl Iterator<Item = Spot> + use<> {
        let grid = *self;
        (1..=self.size.rows()).flat_map(move |row| grid.row(row).map(|index| Spot(index as u32)))
    }

    pub const fn offset(&self, down: i32, right: i32) -> i32 {
        down * self.stride + right
    }

    pub const fn sides(&self) -> [Side; 4] {
        let stride = self.stride;
        [
            Side {
                along: -stride,
                sideways: 1,
            },
            Side {
                along: -1,
                sideways: stride,
            },
            Side {
                along: 1,
                sideways: stride,
            },
            Side {
                along: stride,
                sideways: 1,
            },
        ]
    }

    pub const fn neighbour(&self, spot: Spot, direction: usize) -> Spot {
        spot.shifted(self.offsets[direction])
    }

    pub fn around(
        &self,
        spot: Spot,
        neighbours: Neighbours,
    ) -> impl Iterator<Item = Spot> + use<'_> {
        neighbours
            .directions()
            .map(move |direction| self.neighbour(spot, direction))
    }

    pub fn within(&self, centre: Spot, window: Window) -> impl Iterator<Item = Spot> + use<> {
        let stride = self.stride;
        window
            .offsets()
            .map(move |(down, right)| centre.shifted(down * stride + right))
    }

    pub fn squared_distance(&self, one: Spot, other: Spot) -> u32 {
        let (one, other) = (self.cell(one), self.cell(other));
        one.row().abs_diff(other.row()).pow(2) + one.col().abs_diff(other.col()).pow(2)
    }
}
