//! The cells of a game as they are opened and flagged.
//!
//! Beside the position, the field keeps one bit a cell, so that an opening spreads along a row and
//! into the rows next to it 64 cells at a time. Its cost depends on what it opens alone.

use std::ops::Range;

use super::stack::Stack;
use crate::{Cell, Layout, Position, Size, Tile};

pub(super) const HIDDEN: u8 = Tile::Hidden.symbol();
pub(super) const FLAG: u8 = Tile::Flag.symbol();
const ZERO: u8 = Tile::Open(0).symbol();

const WORD_BITS: usize = u64::BITS as usize;

/// Rows of clear bits above the board and below it. With at least one clear bit after each row,
/// they let an opening spread without ever testing for an edge.
const GUARD_ROWS: usize = 2;

/// Up to 64 cells of a row, as sets of bits.
#[derive(Clone, Copy, Default)]
struct Word {
    /// The cells that are not open.
    closed: u64,
    /// The safe cells with no mine around them.
    zeros: u64,
    /// The open zeros whose neighbours are still to be opened. Empty between moves.
    spreading: u64,
    /// The cells with a flag, and the open ones that had one until an opening took it.
    flagged: u64,
}

#[derive(Clone)]
pub(super) struct Minefield {
    position: Position,
    /// A row takes `1 << row_shift` words.
    row_shift: u32,
    words: Box<[Word]>,
    /// The words in which zeros are spreading.
    spreading_words: Stack<u16>,
    /// Places in reading order: first the open cells, in the order in which they opened, and after
    /// them any closed cells that the latest move changed. It has one place to spare.
    journal: Box<[u16]>,
    /// The part of the journal that the latest move changed.
    changed: Range<usize>,
    /// How many wrong flags follow that part, if the move was a loss or took one back.
    wrong_flags: usize,
    open_cells: u32,
    flags: u32,
}

impl Minefield {
    /// A field on which every cell is hidden.
    pub(super) fn new(size: Size) -> Self {
        let words_per_row = (size.cols() as usize / WORD_BITS + 1).next_power_of_two();
        let words = (size.rows() as usize + 2 * GUARD_ROWS) * words_per_row;
        let mut field = Self {
            position: Position::hidden(size),
            row_shift: words_per_row.ilog2(),
            words: vec![Word::default(); words].into(),
            spreading_words: Stack::with_room_for(words),
            journal: vec![0; size.area() as usize + 1].into(),
            changed: 0..0,
            wrong_flags: 0,
            open_cells: 0,
            flags: 0,
        };
        field.hide_all();
        field
    }

    pub(super) fn hide_all(&mut self) {
        self.position.symbols_mut().fill(HIDDEN);
        let (rows, cols) = (self.size().rows() as usize, self.size().cols() as usize);
        for col in (0..cols).step_by(WORD_BITS) {
            let past_the_end = (col + WORD_BITS).saturating_sub(cols);
            for row in 0..rows {
                let word = &mut self.words[self.word(row, col)];
                (word.closed, word.flagged) = (u64::MAX >> past_the_end, 0);
            }
        }
        (self.open_cells, self.flags) = (0, 0);
        self.forget_changes();
    }

    /// Notes where the zeros of `layout` are, which must be done before any cell is opened.
    pub(super) fn survey(&mut self, layout: &Layout) {
        let rows = layout.symbols().chunks(self.size().cols() as usize);
        for (row, symbols) in rows.enumerate() {
            for (word, symbols) in (self.word(row, 0)..).zip(symbols.chunks(WORD_BITS)) {
                self.words[word].zeros = zero_bits(symbols);
            }
        }
    }

    /// Lets no opening spread through a zero that has been [shown](Minefield::open_alone).
    pub(super) fn stop_at(&mut self, zero: Cell) {
        let (word, bit) = self.bit_of(zero);
        self.words[word].zeros &= !bit;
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

    /// The places in reading order of the cells changed since [`Minefield::forget_changes`], and last
    /// the [wrong flags](Minefield::wrong_flags) that a loss has shown up.
    #[inline]
    pub(super) fn changes(&self) -> impl ExactSizeIterator<Item = usize> {
        let changed = &self.journal[self.changed.start..self.changed.end + self.wrong_flags];
        changed.iter().map(|&index| index.into())
    }

    #[inline]
    pub(super) fn wrong_flags(&self) -> usize {
        self.wrong_flags
    }

    /// Must come before each move's changes.
    #[inline]
    pub(super) fn forget_changes(&mut self) {
        let open_cells = self.open_cells as usize;
        (self.changed, self.wrong_flags) = (open_cells..open_cells, 0);
    }

    /// Counts every mine as changed, since a lost game shows them, and lists the wrong flags.
    pub(super) fn note_loss_as_changed(&mut self, layout: &Layout) {
        let solution = layout.symbols().iter();
        let are_mines = solution.map(|&symbol| symbol == Layout::MINE);
        self.changed.end += list_places(&mut self.journal[self.changed.end..], are_mines.clone());
        if self.flags > 0 {
            let cells = self.position.symbols().iter().zip(are_mines);
            let are_wrong = cells.map(|(&symbol, is_mine)| symbol == FLAG && !is_mine);
            self.wrong_flags = list_places(&mut self.journal[self.changed.end..], are_wrong);
        }
    }

    /// Flags a hidden cell.
    pub(super) fn flag(&mut self, cell: Cell) {
        self.turn_flag(cell, FLAG);
        self.flags += 1;
    }

    /// Takes the flag from a flagged cell.
    pub(super) fn unflag(&mut self, cell: Cell) {
        self.turn_flag(cell, HIDDEN);
        self.flags -= 1;
    }

    fn turn_flag(&mut self, cell: Cell, symbol: u8) {
        let (word, bit) = self.bit_of(cell);
        self.words[word].flagged ^= bit;
        self.show(self.size().index(cell), symbol);
    }

    /// Opens a hidden, safe cell and, if it is a zero, the whole area around it.
    #[inline]
    pub(super) fn open(&mut self, cell: Cell, layout: &Layout) {
        if self.open_alone(cell, layout) == ZERO {
            let (word, bit) = self.bit_of(cell);
            self.spread(word, bit, layout.symbols());
        }
    }

    /// Opens just that cell, and gives its symbol.
    #[inline]
    pub(super) fn open_alone(&mut self, cell: Cell, layout: &Layout) -> u8 {
        let (word, bit) = self.bit_of(cell);
        let index = self.size().index(cell);
        let symbol = layout.symbols()[index];
        self.show(index, symbol);
        self.words[word].closed &= !bit;
        self.open_cells += 1;
        symbol
    }

    /// Closes `first` and all cells that opened after it, and gives them back the flags that they had.
    pub(super) fn close_back_to(&mut self, first: Cell) {
        while self.symbol(first).is_ascii_digit() {
            self.open_cells -= 1;
            let index = usize::from(self.journal[self.open_cells as usize]);
            let (word, bit) = self.bit_of(self.size().cell(index));
            let had_flag = self.words[word].flagged & bit != 0;
            self.words[word].closed |= bit;
            self.position.symbols_mut()[index] = if had_flag { FLAG } else { HIDDEN };
            self.flags += u32::from(had_flag);
        }
        self.changed.start = self.open_cells as usize;
    }

    /// Opens everything that touches an open zero, starting from the zeros at `bits` of `word`.
    fn spread(&mut self, word: usize, bits: u64, solution: &[u8]) {
        let row = 1 << self.row_shift;
        self.queue_zeros(word, bits);
        while let Some(word) = self.spreading_words.pop().map(usize::from) {
            let seeds = std::mem::take(&mut self.words[word].spreading);
            let run = whole_runs(seeds, self.words[word].zeros);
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
        let Word {
            zeros, spreading, ..
        } = &mut self.words[word];
        if opened & *zeros != 0 && *spreading == 0 {
            self.spreading_words.push(word as u16);
        }
        *spreading |= opened & *zeros;
    }

    /// Opens those of `bits` that are closed, flagged or not, and returns them.
    #[inline]
    fn open_bits(&mut self, word: usize, bits: u64, solution: &[u8]) -> u64 {
        let opened = bits & self.words[word].closed;
        if opened == 0 {
            return 0;
        }
        self.words[word].closed ^= opened;
        let swept_flags = opened & self.words[word].flagged;
        if swept_flags != 0 {
            self.flags -= swept_flags.count_ones();
        }
        let first_index = self.first_index(word);
        let (symbols, journal) = (self.position.symbols_mut(), &mut *self.journal);
        let (mut rest, mut end) = (opened, self.changed.end);
        while rest != 0 {
            let index = first_index + rest.trailing_zeros() as usize;
            symbols[index] = solution[index];
            journal[end] = index as u16;
            end += 1;
            rest &= rest - 1;
        }
        (self.changed.end, self.open_cells) = (end, end as u32);
        opened
    }

    #[inline]
    fn show(&mut self, index: usize, symbol: u8) {
        self.position.symbols_mut()[index] = symbol;
        self.journal[self.changed.end] = index as u16;
        self.changed.end += 1;
    }

    /// The word that holds the bit of `cell`, and that bit.
    #[inline]
    fn bit_of(&self, cell: Cell) -> (usize, u64) {
        let (row, col) = (cell.row() as usize - 1, cell.col() as usize - 1);
        (self.word(row, col), 1 << (col % WORD_BITS))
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

/// Lists the places that are `wanted`, and counts them. It writes one place further, which spares a
/// branch that no processor can predict.
fn list_places(list: &mut [u16], wanted: impl Iterator<Item = bool>) -> usize {
    wanted.enumerate().fold(0, |count, (index, is_wanted)| {
        list[count] = index as u16;
        count + usize::from(is_wanted)
    })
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
