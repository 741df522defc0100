//! Positions built from, and read as, one value a cell in reading order.

use super::{Cell, Position, PositionError, Size, Tile};

impl Tile {
    /// The codes after the numbers 0 to 8. The last four show only on a lost board.
    pub(crate) const HIDDEN_CODE: u8 = 9;
    pub(crate) const FLAG_CODE: u8 = 10;
    pub(crate) const MINE_CODE: u8 = 11;
    pub(crate) const EXPLODED_CODE: u8 = 12;
    pub(crate) const FLAGGED_MINE_CODE: u8 = 13;
    pub(crate) const WRONG_FLAG_CODE: u8 = 14;

    const MOST_MINES_AROUND: u8 = 8;

    const fn from_code(code: u8) -> Option<Self> {
        match code {
            0..=Self::MOST_MINES_AROUND => Some(Self::Open(code)),
            Self::HIDDEN_CODE | Self::MINE_CODE | Self::EXPLODED_CODE => Some(Self::Hidden),
            Self::FLAG_CODE | Self::FLAGGED_MINE_CODE | Self::WRONG_FLAG_CODE => Some(Self::Flag),
            _ => None,
        }
    }

    /// The symbol of a tile that `cell` can show.
    fn checked_symbol(self, cell: Cell) -> Result<u8, PositionError> {
        match self {
            Self::Open(found) if found > Self::MOST_MINES_AROUND => {
                Err(PositionError::NumberTooHigh { cell, found })
            }
            _ => Ok(self.symbol()),
        }
    }
}

impl Position {
    /// The position with these tiles in reading order.
    ///
    /// ```
    /// use demine::{Position, Size, Tile};
    ///
    /// let tiles = [Tile::Flag, Tile::Open(1), Tile::Hidden];
    /// let position = Position::from_tiles(Size::new(1, 3)?, &tiles)?;
    /// assert_eq!(position.as_bytes(), b"F1.");
    /// assert!(position.tiles().eq(tiles));
    /// # Ok::<(), demine::Error>(())
    /// ```
    pub fn from_tiles(size: Size, tiles: &[Tile]) -> Result<Self, PositionError> {
        Self::from_values(size, tiles, Tile::checked_symbol)
    }

    /// The position with these [codes](crate::Face::code) in reading order: an open cell's number, 9 for
    /// hidden and 10 for a flag. The cells of a lost board read as they were before the loss.
    ///
    /// ```
    /// let position = demine::Position::from_codes(demine::Size::new(1, 3)?, &[10, 1, 9])?;
    /// assert_eq!(position.to_string(), "F1.");
    /// # Ok::<(), demine::Error>(())
    /// ```
    pub fn from_codes(size: Size, codes: &[u8]) -> Result<Self, PositionError> {
        Self::from_values(size, codes, |found, cell| {
            let tile = Tile::from_code(found).ok_or(PositionError::UnknownCode { cell, found })?;
            Ok(tile.symbol())
        })
    }

    fn from_values<T: Copy>(
        size: Size,
        values: &[T],
        symbol_of: impl Fn(T, Cell) -> Result<u8, PositionError>,
    ) -> Result<Self, PositionError> {
        let found = values.len();
        if found != size.area() as usize {
            return Err(PositionError::CellCount { size, found });
        }
        let mut position = Self::hidden(size);
        let cells = size.cells().zip(values);
        for (symbol, (cell, &value)) in position.symbols_mut().iter_mut().zip(cells) {
            *symbol = symbol_of(value, cell)?;
        }
        Ok(position)
    }

    /// Makes `cell` show `tile`.
    pub fn set(&mut self, cell: Cell, tile: Tile) -> Result<(), PositionError> {
        let index = self.size().index(self.size().check(cell)?);
        self.symbols_mut()[index] = tile.checked_symbol(cell)?;
        Ok(())
    }

    /// Every tile, in reading order.
    pub fn tiles(&self) -> impl ExactSizeIterator<Item = Tile> {
        self.symbols().iter().map(|&symbol| Tile::of(symbol))
    }

    /// Every cell's character in reading order, without a copy: `.`, `F` or a digit.
    pub fn as_bytes(&self) -> &[u8] {
        self.symbols()
    }

    /// Writes what [`Position::from_codes`] reads, as far as `codes` goes.
    pub fn write_codes(&self, codes: &mut [u8]) {
        // Without a branch, so that it compiles to vector instructions. Counted from the zero, a flag's
        // character comes after the digits, and a hidden cell's wraps around to come last.
        for (code, &symbol) in codes.iter_mut().zip(self.symbols()) {
            let capped = symbol.wrapping_sub(b'0').min(Tile::HIDDEN_CODE);
            *code = capped + u8::from(symbol == Tile::Flag.symbol());
        }
    }
}

const _: () = assert!(Tile::FLAG_CODE == Tile::HIDDEN_CODE + 1);
