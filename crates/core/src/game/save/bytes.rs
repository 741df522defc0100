//! The numbers that a save's contents are made of, all little-endian.

use crate::{Cell, Difficulty, Move, Rules, SaveError, Size};

/// A rule set is stored as its place here.
pub(super) const RULES: [Rules; 6] = [
    Rules::Kata,
    Rules::Classic,
    Rules::Modern,
    Rules::NoGuess,
    Rules::Forgiving,
    Rules::Strict,
];

/// So is a difficulty, in the high half of the rules' byte.
pub(super) const DIFFICULTIES: [Option<Difficulty>; 6] = [
    None,
    Some(Difficulty::Single),
    Some(Difficulty::Pair),
    Some(Difficulty::Chain),
    Some(Difficulty::Total),
    Some(Difficulty::Guess),
];

/// So is a kind of move.
pub(super) const VERBS: [fn(Cell) -> Move; 4] = [Move::Step, Move::Flag, Move::Unflag, Move::Chord];

/// Where the layout comes from.
pub(super) const PROMISED: u8 = 0;
pub(super) const DEALT: u8 = 1;
pub(super) const LOADED: u8 = 2;
pub(super) const DRAWN: u8 = 3;
pub(super) const LOADED_AT_A_POSITION: u8 = 4;

/// Stands for no cell, as rows and columns count from 1.
pub(super) const NO_CELL: Cell = Cell::new(0, 0);

/// Stands for the steps before a test of the flags, if there was none.
pub(super) const NO_FLAG_TEST: usize = u32::MAX as usize;

#[derive(Default)]
pub(super) struct SaveWriter(pub(super) Vec<u8>);

impl SaveWriter {
    pub(super) fn byte(&mut self, byte: u8) {
        self.0.push(byte);
    }

    pub(super) fn count(&mut self, count: usize) {
        self.0.extend((count as u32).to_le_bytes());
    }

    pub(super) fn wide(&mut self, number: u64) {
        self.0.extend(number.to_le_bytes());
    }

    /// A bit for each of the `symbols`, set where it is `wanted`.
    pub(super) fn bits(&mut self, symbols: &[u8], wanted: impl Fn(u8) -> bool) {
        for eight in symbols.chunks(8) {
            let bits = (0..)
                .zip(eight)
                .map(|(bit, &symbol)| u8::from(wanted(symbol)) << bit);
            self.byte(bits.sum());
        }
    }

    pub(super) fn cell(&mut self, cell: Cell) {
        self.0.extend([cell.row() as u8, cell.col() as u8]);
    }
}

/// The contents that are still to be read. Nothing is set aside for a count that is read from them.
pub(super) struct SaveReader<'a>(pub(super) &'a [u8]);

impl<'a> SaveReader<'a> {
    const TOO_SHORT: SaveError = SaveError::impossible("it ends early");

    pub(super) fn bytes(&mut self, count: usize) -> Result<&'a [u8], SaveError> {
        self.0.split_off(..count).ok_or(Self::TOO_SHORT)
    }

    fn array<const N: usize>(&mut self) -> Result<[u8; N], SaveError> {
        self.bytes(N)?.try_into().map_err(|_| Self::TOO_SHORT)
    }

    pub(super) fn byte(&mut self) -> Result<u8, SaveError> {
        self.array().map(u8::from_le_bytes)
    }

    pub(super) fn count(&mut self) -> Result<usize, SaveError> {
        Ok(u32::from_le_bytes(self.array()?) as usize)
    }

    pub(super) fn wide(&mut self) -> Result<u64, SaveError> {
        self.array().map(u64::from_le_bytes)
    }

    /// A bit for each cell of a board, by its place in reading order.
    pub(super) fn bits(
        &mut self,
        size: Size,
    ) -> Result<impl Fn(usize) -> bool + use<'a>, SaveError> {
        let bits = self.bytes(size.area().div_ceil(8) as usize)?;
        Ok(move |index: usize| bits[index / 8] >> (index % 8) & 1 == 1)
    }

    pub(super) fn cell(&mut self) -> Result<Cell, SaveError> {
        let [row, col] = self.array()?;
        Ok(Cell::new(row.into(), col.into()))
    }
}
