//! Finding the table's pictures on a board.

use std::sync::LazyLock;

use super::table::Pattern;
use crate::{Cell, Position, Tile};

/// The shapes are kept off the heap, so that a C program can free all that the library has allocated.
const MOST_SHAPES: usize = 160;
const MOST_SYMBOLS: usize = 40;

/// What a pattern sees of a cell.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Sight {
    Hidden,
    /// With the mines that it still needs.
    Clue(u8),
    /// Known without being open, or off the board.
    Nothing,
}

/// A pattern where it holds.
#[derive(Clone, Debug)]
pub struct Fit {
    pub pattern: Pattern,
    pub clues: Vec<Cell>,
    pub mines: Vec<Cell>,
    pub safe: Vec<Cell>,
}

/// A picture in one orientation.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Shape {
    pattern: Pattern,
    /// Its symbols, the clues first, each with its way down and right from the first.
    cells: [(u8, i8, i8); MOST_SYMBOLS],
    length: usize,
}

static SHAPES: LazyLock<[Option<Shape>; MOST_SHAPES]> = LazyLock::new(|| {
    let mut shapes = Vec::new();
    for &pattern in Pattern::ALL {
        for picture in pattern.pictures() {
            shapes.extend((0..8).map(|orientation| Shape::new(pattern, picture, orientation)));
        }
    }
    shapes.sort_unstable();
    shapes.dedup();
    assert!(
        shapes.len() <= MOST_SHAPES,
        "the table has outgrown its room"
    );
    let mut shapes = shapes.into_iter();
    std::array::from_fn(|_| shapes.next())
});

/// Each pattern that decides something and whose first clue is among `anchors`, but none that is a part or
/// a plainer form of another. `see` must take any cell, also one off the board.
pub fn fits_at(anchors: impl IntoIterator<Item = Cell>, see: &dyn Fn(Cell) -> Sight) -> Vec<Fit> {
    let mut fits = Vec::new();
    for anchor in anchors {
        if let Sight::Clue(needed @ 1..=2) = see(anchor) {
            let shapes = SHAPES
                .iter()
                .flatten()
                .filter(|shape| shape.cells[0].0 == b'0' + needed);
            fits.extend(shapes.filter_map(|shape| shape.fit(anchor, see)));
        }
    }
    let all = fits.clone();
    fits.retain(|fit| {
        !all.iter()
            .any(|other| other.pattern > fit.pattern && other.has_all(&fit.clues))
    });
    fits
}

impl Fit {
    pub fn has_all(&self, clues: &[Cell]) -> bool {
        clues.iter().all(|clue| self.clues.contains(clue))
    }
}

impl Shape {
    /// The bits of `orientation` turn the picture upside down, from left to right, and about its diagonal.
    fn new(pattern: Pattern, picture: &str, orientation: u8) -> Self {
        let mut cells = Vec::new();
        for (row, symbols) in (0..).zip(picture.split('/')) {
            for (col, symbol) in (0..)
                .zip(symbols.bytes())
                .filter(|(_, symbol)| !b"?_".contains(symbol))
            {
                let turned = |way: i8, bit: u8| if orientation & bit == 0 { way } else { -way };
                let (down, right) = (turned(row, 1), turned(col, 2));
                cells.push(if orientation & 4 == 0 {
                    (symbol, down, right)
                } else {
                    (symbol, right, down)
                });
            }
        }
        cells.sort_unstable_by_key(|&cell| (!cell.0.is_ascii_digit(), cell));
        let (_, top, left) = cells[0];
        let mut shape = Self {
            pattern,
            cells: [(0, 0, 0); _],
            length: cells.len(),
        };
        for (at, (symbol, down, right)) in cells.into_iter().enumerate() {
            shape.cells[at] = (symbol, down - top, right - left);
        }
        shape
    }

    fn fit(&self, anchor: Cell, see: &dyn Fn(Cell) -> Sight) -> Option<Fit> {
        let placed = self.cells[..self.length]
            .iter()
            .map(|&(symbol, down, right)| {
                (
                    symbol,
                    Cell::new(
                        anchor.row().wrapping_add_signed(down.into()),
                        anchor.col().wrapping_add_signed(right.into()),
                    ),
                )
            });
        let holds = |(symbol, cell)| match symbol {
            b'1'..=b'4' => see(cell) == Sight::Clue(symbol - b'0'),
            b'.' | b'-' => (see(cell) == Sight::Hidden) == (symbol == b'.'),
            _ => true,
        };
        if !placed.clone().skip(1).all(holds) {
            return None;
        }
        let with = |symbols: &'static [u8]| {
            placed
                .clone()
                .filter(move |one| symbols.contains(&one.0))
                .map(|one| one.1)
        };
        let hidden =
            |symbols| Vec::from_iter(with(symbols).filter(|&cell| see(cell) == Sight::Hidden));
        let (mines, safe) = (hidden(b"x+"), hidden(b"o,"));
        (mines.len() == with(b"x").count() && mines.len() + safe.len() > 0).then(|| Fit {
            pattern: self.pattern,
            clues: with(b"1234").collect(),
            mines,
            safe,
        })
    }
}

impl Sight {
    /// That of `cell` for someone who knows which closed cells are mines.
    pub fn of(position: &Position, cell: Cell, is_mine: &dyn Fn(Cell) -> bool) -> Self {
        match position.tile(cell) {
            Some(Tile::Open(number)) => {
                let mines = position
                    .size()
                    .neighbours(cell)
                    .filter(|&other| is_mine(other));
                Self::Clue(number.saturating_sub(mines.count() as u8))
            }
            Some(_) if !is_mine(cell) => Self::Hidden,
            _ => Self::Nothing,
        }
    }
}
