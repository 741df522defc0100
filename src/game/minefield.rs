//! The cells of a game as they are opened and flagged.
//!
//! Beside the position, the field keeps one bit a cell, so that an opening spreads along a row and
//! into the rows next to it 64 cells at a time. Its cost depends on what it opens alone.

use super::stack::Stack;
use crate::{Cell, Layout, Position, Size, Tile};

pub(super) const HIDDEN: u8 = Tile::Hidden.symbol();
pub(super) const FLAG: u8 = Tile::Flag.symbol();
const ZERO: u8 = Tile::Open(0).symbol();

const WORD_BITS: usize = u64::BITS as usize;

/// Rows of clear bits above the board and below it. With at least one clear bit after each row,
/// they let an opening spread without ever testing for an edge.
const GUARD_ROWS: usize = 2;

#[derive(Clone)]
pub(super) struct Minefield {
    position: Position,
    /// A row takes `1 << row_shift` words in each of the three sets of bits.
    row_shift: u32,
    /// The cells that are not open.
    closed: Box<[u64]>,
    /// The safe cells with no mine around them.
    zeros: Box<[u64]>,
    /// The open zeros whose neighbours are still to be opened. Empty between moves.
    spreading: Box<[u64]>,
    /// The words of `spreading` that are not empty.
    spreading_words: Stack<u16>,
    changed: Stack<u16>,
    open_cells: u32,
    flags: u32,
}

impl Minefield {
    /// A field on which every cell is hidden.
    pub(super) fn new(size: Size) -> Self {
        let words_per_row = (size.cols() as usize / WORD_BITS + 1).next_power_of_two();
        let words = (size.rows() as usize + 2 * GUARD_ROWS) * words_per_row;
        let no_cells = || vec![0; words].into_boxed_slice();
        let mut field = Self {
            position: Position::hidden(size),
            row_shift: words_per_row.ilog2(),
            closed: no_cells(),
            zeros: no_cells(),
            spreading: no_cells(),
            spreading_words: Stack::with_room_for(words),
            changed: Stack::with_room_for(size.area() as usize),
            open_cells: 0,
            flags: 0,
        };
        field.hide_all();
        field
    }

    pub(super) fn hide_all(&mut self) {
        self.position.symbols_mut().fill(HIDDEN);
        let (rows, cols) = (self.size().rows() as usize, self.size().cols() as usize);
        for row in 0..rows {
            for col in (0..cols).step_by(WORD_BITS) {
                let past_the_end = (col + WORD_BITS).saturating_sub(cols);
                self.closed[self.word(row, col)] = u64::MAX >> past_the_end;
            }
        }
        self.changed.clear();
        (self.open_cells, self.flags) = (0, 0);
    }

    /// Notes where the zeros of `layout` are, which must be done before any cell is opened.
    pub(super) fn survey(&mut self, layout: &Layout) {
        let rows = layout.symbols().chunks(self.size().cols() as usize);
        for (row, symbols) in rows.enumerate() {
            for (word, symbols) in (self.word(row, 0)..).zip(symbols.chunks(WORD_BITS)) {
                self.zeros[word] = zero_bits(symbols);
            }
        }
    }

    #[inline]
    pub(super) fn position(&self) -> &Position {
        &self.position
    }

    #[inline]
    pub(super) fn size(&self) -> Size {
        self.position.size()
    }

    #[inline]
    pub(super) fn symbol(&self, cell: Cell) -> u8 {
        self.position.symbols()[self.size().index(cell)]
    }

    #[inline]
    pub(super) fn open_cells(&self) -> u32 {
        self.open_cells
    }

    #[inline]
    pub(super) fn flags(&self) -> u32 {
        self.flags
    }

    /// The places in reading order of the cells changed since [`Minefield::forget_changes`].
    #[inline]
    pub(super) fn changes(&self) -> impl ExactSizeIterator<Item = usize> {
        self.changed.iter().map(usize::from)
    }

    #[inline]
    pub(super) fn forget_changes(&mut self) {
        self.changed.clear();
    }

    /// Counts every mine as changed, since a lost game shows them.
    pub(super) fn note_mines_as_changed(&mut self, layout: &Layout) {
        for (index, &symbol) in layout.symbols().iter().enumerate() {
            if symbol == Layout::MINE {
                self.changed.push(index as u16);
            }
        }
    }

    /// Flags a hidden cell.
    pub(super) fn flag(&mut self, cell: Cell) {
        self.show(self.size().index(cell), FLAG);
        self.flags += 1;
    }

    /// Takes the flag from a flagged cell.
    pub(super) fn unflag(&mut self, cell: Cell) {
        self.show(self.size().index(cell), HIDDEN);
        self.flags -= 1;
    }

    /// Opens a hidden, safe cell and, if it is a zero, the whole area around it.
    #[inline]
    pub(super) fn open(&mut self, cell: Cell, layout: &Layout) {
        let (row, col) = (cell.row() as usize - 1, cell.col() as usize - 1);
        let (word, bit) = (self.word(row, col), 1 << (col % WORD_BITS));
        let index = self.size().index(cell);
        let symbol = layout.symbols()[index];
        self.show(index, symbol);
        self.closed[word] &= !bit;
        self.open_cells += 1;
        if symbol == ZERO {
            self.spread(word, bit, layout.symbols());
        }
    }

    /// Opens everything that touches an open zero, starting from the zeros at `bits` of `word`.
    fn spread(&mut self, word: usize, bits: u64, solution: &[u8]) {
        let row = 1 << self.row_shift;
        self.queue_zeros(word, bits);
        while let Some(word) = self.spreading_words.pop().map(usize::from) {
            let run = whole_runs(std::mem::take(&mut self.spreading[word]), self.zeros[word]);
            let halo = run | run << 1 | run >> 1;
            self.open_bits(word, halo, solution);
            let mut reach = |word, bits| {
                let opened = self.open_bits(word, bits, solution);
                self.queue_zeros(word, opened);
            };
            reach(word - row, halo);
            reach(word + row, halo);

            // A run at either end of its word also touches the words on that side.
            let (to_the_left, to_the_right) = (run << (WORD_BITS - 1), run >> (WORD_BITS - 1));
            if row > 1 && to_the_left | to_the_right != 0 {
                for level in [word - row, word, word + row] {
                    reach(level - 1, to_the_left);
                    reach(level + 1, to_the_right);
                }
            }
        }
    }

    #[inline]
    fn queue_zeros(&mut self, word: usize, opened: u64) {
        let zeros = opened & self.zeros[word];
        if zeros != 0 && self.spreading[word] == 0 {
            self.spreading_words.push(word as u16);
        }
        self.spreading[word] |= zeros;
    }

    /// Opens those of `bits` that are closed, flagged or not, and returns them.
    #[inline]
    fn open_bits(&mut self, word: usize, bits: u64, solution: &[u8]) -> u64 {
        let opened = bits & self.closed[word];
        if opened == 0 {
            return 0;
        }
        self.closed[word] ^= opened;
        let first_index = self.first_index(word);
        let symbols = self.position.symbols_mut();
        let mut rest = opened;
        while rest != 0 {
            let index = first_index + rest.trailing_zeros() as usize;
            self.flags -= u32::from(symbols[index] == FLAG);
            self.open_cells += 1;
            symbols[index] = solution[index];
            self.changed.push(index as u16);
            rest &= rest - 1;
        }
        opened
    }

    #[inline]
    fn show(&mut self, index: usize, symbol: u8) {
        self.position.symbols_mut()[index] = symbol;
        self.changed.push(index as u16);
    }

    /// The word that holds the bit of a cell, whose row and column count from 0.
    #[inline]
    fn word(&self, row: usize, col: usize) -> usize {
        ((row + GUARD_ROWS) << self.row_shift) + col / WORD_BITS
    }

    /// The place in reading order of the cell at the lowest bit of `word`.
    #[inline]
    fn first_index(&self, word: usize) -> usize {
        let row = (word >> self.row_shift) - GUARD_ROWS;
        let col = (word & ((1 << self.row_shift) - 1)) * WORD_BITS;
        row * self.size().cols() as usize + col
    }
}

/// A bit for each of up to 64 symbols of a solution, set where it is a zero.
fn zero_bits(symbols: &[u8]) -> u64 {
    const LOW_BITS: u64 = u64::from_le_bytes([1; 8]);
    // Multiplying by this moves the lowest bit of each of eight bytes into the top byte.
    const GATHER: u64 = 0x0102_0408_1020_4080;
    // A solution is ASCII, so adding 127 sets a byte's top bit, without a carry, unless it was 0.
    let of_eight = |eight: &[u8; 8]| {
        let differences = u64::from_le_bytes(*eight) ^ (LOW_BITS * u64::from(ZERO));
        let zeros = (!(differences + LOW_BITS * 127) >> 7) & LOW_BITS;
        zeros.wrapping_mul(GATHER) >> 56
    };
    let eights = symbols.chunks_exact(8);
    let rest = eights.remainder().iter().rev();
    let rest = rest.fold(0, |bits, &symbol| bits << 1 | u64::from(symbol == ZERO));
    let eights = eights.rev().filter_map(<[u8]>::first_chunk);
    eights.fold(rest, |bits, eight| bits << 8 | of_eight(eight))
}

/// The unbroken runs of bits in `allowed` that hold one of `seeds`, found by doubling the reach.
#[inline]
fn whole_runs(seeds: u64, allowed: u64) -> u64 {
    let (mut up, mut down) = (seeds, seeds);
    let (mut clear_below, mut clear_above) = (allowed, allowed);
    for reach in [1, 2, 4, 8, 16, 32] {
        up |= clear_below & up << reach;
        down |= clear_above & down >> reach;
        clear_below &= clear_below << reach;
        clear_above &= clear_above >> reach;
    }
    up | down
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn zeros_are_found_in_whole_and_in_partial_groups_of_eight() {
        assert_eq!(zero_bits(b"01x8800100x"), 0b011_0110_0001);
    }

    #[test]
    fn a_seed_fills_its_own_run_and_no_other() {
        assert_eq!(whole_runs(0b0001_0000, 0b1011_1011), 0b0011_1000);
        assert_eq!(whole_runs(1 << 63, u64::MAX), u64::MAX);
    }
}
