//! Bit masks of the cells near a spot, in which constraints are compared without loops.

use super::bits::set_bits;

/// The eight directions as steps down and right. Direction `7 - d` is the opposite of `d`.
pub const DIRECTIONS: [(i32, i32); 8] = [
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
pub struct Neighbours(pub u8);

impl Neighbours {
    pub const ALL: Self = Self(0xff);

    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub const fn len(self) -> u32 {
        LENGTHS[self.0 as usize] as u32
    }

    /// The bit by which the neighbour in `direction` points back.
    pub const fn back(direction: usize) -> u8 {
        0x80 >> direction
    }

    pub fn directions(self) -> impl Iterator<Item = usize> {
        set_bits(self.0.into()).map(|bit| bit & 7)
    }

    /// These neighbours in the window of a spot from which their centre lies `down` and `right` (-2 to 2).
    pub const fn seen_from(self, down: i32, right: i32) -> Window {
        Window((WINDOWS[self.0 as usize] as u64) << ((down + 2) * 8 + right + 2))
    }
}

/// A table, since not every processor that a build must run on can count bits.
const LENGTHS: [u8; 256] = {
    let mut table = [0; 256];
    let mut mask = 0;
    while mask < 256 {
        table[mask] = mask.count_ones() as u8;
        mask += 1;
    }
    table
};

/// Each set of neighbours in the top left corner of a window.
const WINDOWS: [u32; 256] = {
    let mut table = [0; 256];
    let mut mask = 0;
    while mask < 256 {
        let (top, left, right, bottom) = (mask & 7, mask >> 3 & 1, mask >> 4 & 1, mask >> 5);
        table[mask as usize] = top | left << 8 | right << 10 | bottom << 16;
        mask += 1;
    }
    table
};

/// Some of the 7×7 spots around a centre, a byte a row, in which the neighbours of nearby spots can be compared.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Window(u64);

impl Window {
    pub const CENTRE: Self = Self(1 << (3 * 8 + 3));

    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub const fn len(self) -> u32 {
        self.0.count_ones()
    }

    /// How far down and right of the centre each spot lies.
    pub fn offsets(self) -> impl Iterator<Item = (i32, i32)> {
        set_bits(self.0).map(|bit| (bit as i32 / 8 - 3, bit as i32 % 8 - 3))
    }

    pub const fn with(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub const fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}
