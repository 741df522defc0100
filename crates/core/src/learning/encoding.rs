//! Positions as arrays of small numbers, in reading order. The loops compile to vector instructions.

use crate::{Layout, Position, Size, Tile};

/// A hidden cell. An open one is its number.
pub const HIDDEN: i8 = -1;
/// A flagged cell.
pub const FLAG: i8 = -2;
/// A mine in a solution.
pub const MINE: i8 = -3;

/// The one-hot planes: one for each of the numbers 0 to 8, and last one for the hidden cells.
pub const PLANES: usize = 10;

const HIGHEST_NUMBER: i8 = 8;
const HIDDEN_SYMBOL: u8 = Tile::Hidden.symbol();
const FLAG_SYMBOL: u8 = Tile::Flag.symbol();
const ZERO_SYMBOL: u8 = Tile::Open(0).symbol();

/// Whether `value` stands for something that a position can show.
pub fn is_tile(value: i8) -> bool {
    (FLAG..=HIGHEST_NUMBER).contains(&value)
}

/// Appends each cell's number, [`HIDDEN`] or [`FLAG`].
pub fn push_tiles(position: &Position, out: &mut Vec<i8>) {
    out.extend(position.symbols().iter().map(|&symbol| {
        let closed = if symbol == FLAG_SYMBOL { FLAG } else { HIDDEN };
        number_or(symbol, closed)
    }));
}

/// Each cell's number, or [`MINE`].
#[inline]
pub fn solution(layout: &Layout) -> impl Iterator<Item = i8> {
    let symbols = layout.symbols().iter();
    symbols.map(|&symbol| number_or(symbol, MINE))
}

#[inline]
fn number_or(symbol: u8, otherwise: i8) -> i8 {
    let number = symbol.wrapping_sub(ZERO_SYMBOL);
    match number <= HIGHEST_NUMBER.cast_unsigned() {
        true => number.cast_signed(),
        false => otherwise,
    }
}

/// The position with these `tiles`, if they fill the size and each [is one](is_tile).
pub fn read_tiles(size: Size, tiles: &[i8]) -> Option<Position> {
    let are_tiles = tiles.iter().fold(true, |all, &tile| all & is_tile(tile));
    if !are_tiles || tiles.len() != size.area() as usize {
        return None;
    }
    let mut position = Position::hidden(size);
    for (symbol, &tile) in position.symbols_mut().iter_mut().zip(tiles) {
        let closed = if tile == FLAG {
            FLAG_SYMBOL
        } else {
            HIDDEN_SYMBOL
        };
        let open = ZERO_SYMBOL.wrapping_add_signed(tile);
        *symbol = if tile < 0 { closed } else { open };
    }
    Some(position)
}

/// 1 for each of `tiles` that is hidden, and 0 for each other.
pub fn hidden_mask(tiles: &[i8]) -> Vec<i8> {
    plane(tiles, HIDDEN).collect()
}

/// The [`PLANES`] of each board of `size` in `tiles`.
pub fn one_hot(size: Size, tiles: &[i8]) -> Vec<i8> {
    let mut planes = Vec::with_capacity(PLANES * tiles.len());
    for board in tiles.chunks(size.area() as usize) {
        for tile in (0..=HIGHEST_NUMBER).chain([HIDDEN]) {
            planes.extend(plane(board, tile));
        }
    }
    planes
}

#[inline]
fn plane(tiles: &[i8], wanted: i8) -> impl Iterator<Item = i8> {
    tiles.iter().map(move |&tile| i8::from(tile == wanted))
}
