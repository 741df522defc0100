//! The solver's addressing of cells: a board with a wall around it, so that no loop tests for edges.

use std::ops::{Index, IndexMut};

use crate::{Cell, Size};

/// A place on a [`Grid`]: a cell, or a piece of the wall. Spots sort in reading order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Spot(pub u32);

impl Spot {
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    pub const fn shifted(self, offset: i32) -> Self {
        Self(self.0.wrapping_add_signed(offset))
    }
}

/// The eight directions as steps down and right. Direction `7 - d` is the opposite of `d`.
pub(super) const DIRECTIONS: [(i32, i32); 8] = [
    (-1, -1),
    (-1, 0),
    (-1, 1),
    (0, -1),
    (0, 1),
    (1, -1),
    (1, 0),
    (1, 1),
];

/// Some of a spot's eight neighbours: one bit for each of the [`DIRECTIONS`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Ring(pub u8);

impl Ring {
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub const fn len(self) -> u32 {
        RING_LENGTHS[self.0 as usize] as u32
    }

    /// The bit by which the neighbour in `direction` points back.
    pub const fn back(direction: usize) -> u8 {
        0x80 >> direction
    }

    pub fn directions(self) -> impl Iterator<Item = usize> {
        set_bits(self.0.into()).map(|bit| bit & 7)
    }

    /// This ring in the window of a spot from which its centre lies `down` and `right` (-2 to 2).
    pub const fn seen_from(self, down: i32, right: i32) -> Window {
        Window((RING_WINDOWS[self.0 as usize] as u64) << ((down + 2) * 8 + right + 2))
    }
}

const RING_LENGTHS: [u8; 256] = {
    let mut table = [0; 256];
    let mut ring = 0;
    while ring < 256 {
        table[ring] = ring.count_ones() as u8;
        ring += 1;
    }
    table
};

const RING_WINDOWS: [u32; 256] = {
    let mut table = [0; 256];
    let mut ring = 0;
    while ring < 256 {
        let (top, left, right, bottom) = (ring & 7, ring >> 3 & 1, ring >> 4 & 1, ring >> 5);
        table[ring as usize] = top | left << 8 | right << 10 | bottom << 16;
        ring += 1;
    }
    table
};

/// Some of the 7×7 spots around a centre, a byte a row, in which nearby rings can be compared.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Window(u64);

impl Window {
    pub const CENTRE: Self = Self(1 << (3 * 8 + 3));

    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub const fn len(self) -> u32 {
        self.0.count_ones()
    }

    pub const fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

/// The places of the bits that are set, lowest first.
pub(super) fn set_bits(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = (bits != 0).then(|| bits.trailing_zeros() as usize)?;
        bits &= bits - 1;
        Some(bit)
    })
}

/// How many spots or cells are tested at once.
pub(super) const RUN: usize = 64;

/// A bit for each offset in a run that passes `test`. A simple test becomes a few vector instructions.
#[inline(always)]
pub(super) fn run_bits(test: impl Fn(usize) -> bool) -> u64 {
    let mut flags = [0; RUN];
    for (offset, flag) in flags.iter_mut().enumerate() {
        *flag = u8::from(test(offset));
    }
    let mut bits = 0;
    for (index, &word) in flags.as_chunks().0.iter().enumerate() {
        bits |= u64::from_le_bytes(word).wrapping_mul(0x0102_0408_1020_4080) >> 56 << (8 * index);
    }
    bits
}

/// The spots of the run from `first` on whose offsets pass `test`.
#[inline(always)]
pub(super) fn spots_in_run<T: Fn(usize) -> bool>(
    first: usize,
    test: T,
) -> impl Iterator<Item = Spot> + use<T> {
    set_bits(run_bits(test)).map(move |offset| Spot((first + offset) as u32))
}

/// One of the four ways from a cell to a neighbour that shares a side with it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Side {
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
pub(super) struct Grid {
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

    /// The number of spots, wall included. More wall pads it to a multiple of [`RUN`], and lets
    /// a vector of spots that starts at the last cell read on.
    pub const fn len(&self) -> usize {
        let spots = (self.size.rows() + 2 * Self::WALL) * self.stride as u32 + Self::WALL;
        (spots as usize + RUN / 4).next_multiple_of(RUN)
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

    pub fn around(&self, spot: Spot, ring: Ring) -> impl Iterator<Item = Spot> + use<'_> {
        ring.directions()
            .map(move |direction| self.neighbour(spot, direction))
    }

    pub fn within(&self, centre: Spot, window: Window) -> impl Iterator<Item = Spot> + use<> {
        let stride = self.stride;
        set_bits(window.0)
            .map(move |bit| centre.shifted((bit as i32 / 8 - 3) * stride + bit as i32 % 8 - 3))
    }
}

/// A value for each spot of a grid.
#[derive(Clone, Debug, Default)]
pub(super) struct Map<T>(pub Vec<T>);

impl<T: Clone> Map<T> {
    pub fn reset(&mut self, grid: &Grid, value: T) {
        self.0.clear();
        self.0.resize(grid.len(), value);
    }

    /// Makes room for `grid`; the values are those left by earlier use.
    pub fn reserve(&mut self, grid: &Grid)
    where
        T: Default,
    {
        if self.0.len() < grid.len() {
            self.0.resize(grid.len(), T::default());
        }
    }
}

impl<T> Index<Spot> for Map<T> {
    type Output = T;

    fn index(&self, spot: Spot) -> &T {
        &self.0[spot.index()]
    }
}

impl<T> IndexMut<Spot> for Map<T> {
    fn index_mut(&mut self, spot: Spot) -> &mut T {
        &mut self.0[spot.index()]
    }
}

/// A set of spots, a bit each.
#[derive(Clone, Debug, Default)]
pub(super) struct SpotSet(Vec<u64>);

impl SpotSet {
    pub fn reset(&mut self, grid: &Grid) {
        self.0.clear();
        // The spare word lets `five_from` read past the last spot.
        self.0.resize(grid.len() / 64 + 2, 0);
    }

    pub fn set(&mut self, spot: Spot, present: bool) {
        let (word, bit) = (&mut self.0[spot.index() / 64], spot.index() % 64);
        *word = *word & !(1 << bit) | u64::from(present) << bit;
    }

    /// Which of the five spots from `first` on are in the set, as the low bits.
    pub fn five_from(&self, first: Spot) -> u64 {
        let word = first.index() / 64;
        let pair = u128::from(self.0[word]) | u128::from(self.0[word + 1]) << 64;
        (pair >> (first.index() % 64)) as u64 & 0b11111
    }

    pub fn for_each(&self, mut visit: impl FnMut(Spot)) {
        for (index, &word) in self.0.iter().enumerate() {
            set_bits(word).for_each(|bit| visit(Spot((index * 64 + bit) as u32)));
        }
    }

    pub fn retain(&mut self, keep: impl Fn(Spot) -> bool) {
        for (index, word) in self.0.iter_mut().enumerate() {
            for bit in set_bits(*word) {
                *word ^= u64::from(!keep(Spot((index * 64 + bit) as u32))) << bit;
            }
        }
    }
}
