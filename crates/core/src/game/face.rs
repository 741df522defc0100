//! What a cell looks like, a lost game's mines included.

use std::borrow::Cow;
use std::fmt;

use super::minefield::HIDDEN;
use super::{Game, Move, Status};
use crate::{Cell, Layout, Tile};

/// What a front end draws for a cell: its [`Tile`], and after a loss what was under it.
///
/// ```
/// use demine::{Cell, Face, Game, Layout, Rules};
///
/// let mut game = Game::load("x.x".parse::<Layout>()?, Rules::Classic);
/// game.flag(Cell::new(1, 2))?;
/// game.step(Cell::new(1, 1))?;
/// let faces: Vec<Face> = game.faces().collect();
/// assert_eq!(faces, [Face::Exploded, Face::WrongFlag, Face::Mine]);
/// # Ok::<(), demine::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "snake_case")
)]
pub enum Face {
    /// Not open.
    Hidden,
    /// A flag, in a game that has not been lost.
    Flag,
    /// Open, with this many mines around it.
    Open(u8),
    /// After a loss: a mine that was neither flagged nor stepped on.
    Mine,
    /// After a loss: a mine that was stepped on. A chord can set off several.
    Exploded,
    /// After a loss: a flag on a mine.
    FlaggedMine,
    /// After a loss: a flag on a safe cell.
    WrongFlag,
}

impl Face {
    /// The face as a byte, as in C: an open cell's number, and then 9 for hidden, 10 for a flag,
    /// 11 for a mine, 12 for one that exploded, 13 for a flagged one and 14 for a wrong flag.
    pub const fn code(self) -> u8 {
        match self {
            Self::Open(number) => number,
            Self::Hidden => Tile::HIDDEN_CODE,
            Self::Flag => Tile::FLAG_CODE,
            Self::Mine => Tile::MINE_CODE,
            Self::Exploded => Tile::EXPLODED_CODE,
            Self::FlaggedMine => Tile::FLAGGED_MINE_CODE,
            Self::WrongFlag => Tile::WRONG_FLAG_CODE,
        }
    }

    /// The face in the notation: `.`, `F`, a digit, or `x` for any mine.
    pub const fn symbol(self) -> char {
        let symbol = match self {
            Self::Open(number) => Tile::Open(number).symbol(),
            Self::Hidden => Tile::Hidden.symbol(),
            Self::Flag | Self::WrongFlag => Tile::Flag.symbol(),
            Self::Mine | Self::Exploded | Self::FlaggedMine => Layout::MINE,
        };
        symbol as char
    }

    /// The face of a cell on a lost board, unless it was stepped on.
    #[inline]
    pub(crate) const fn after_a_loss(symbol: u8, solution: u8) -> Self {
        match (Tile::of(symbol), solution == Layout::MINE) {
            (Tile::Open(number), _) => Self::Open(number),
            (Tile::Hidden, false) => Self::Hidden,
            (Tile::Hidden, true) => Self::Mine,
            (Tile::Flag, false) => Self::WrongFlag,
            (Tile::Flag, true) => Self::FlaggedMine,
        }
    }
}

impl From<Tile> for Face {
    fn from(tile: Tile) -> Self {
        match tile {
            Tile::Hidden => Self::Hidden,
            Tile::Flag => Self::Flag,
            Tile::Open(number) => Self::Open(number),
        }
    }
}

impl Game {
    /// What `cell` looks like, or `None` if it is off the board.
    #[inline]
    pub fn face(&self, cell: Cell) -> Option<Face> {
        let size = self.size();
        size.contains(cell).then(|| self.face_at(size.index(cell)))
    }

    /// What every cell looks like, in reading order.
    pub fn faces(&self) -> impl ExactSizeIterator<Item = Face> {
        (0..self.size().area() as usize).map(|index| self.face_at(index))
    }

    /// Writes every cell's [`Face::code`] in reading order, as far as `codes` goes, at about the cost of a copy.
    pub fn write_codes(&self, codes: &mut [u8]) {
        if self.status != Status::Lost {
            return self.position().write_codes(codes);
        }
        let cells = self.position().symbols().iter().zip(self.layout.symbols());
        for (code, (&symbol, &solution)) in codes.iter_mut().zip(cells) {
            *code = Face::after_a_loss(symbol, solution).code();
        }
        for mine in self.exploded() {
            if let Some(code) = codes.get_mut(self.size().index(mine)) {
                *code = Face::Exploded.code();
            }
        }
    }

    /// Every cell's [`Face::symbol`], in reading order.
    #[inline]
    pub fn symbols(&self) -> Cow<'_, [u8]> {
        let symbols = self.position().symbols();
        if self.status != Status::Lost {
            return symbols.into();
        }
        let shown = |(&symbol, &solution)| Face::after_a_loss(symbol, solution).symbol() as u8;
        symbols
            .iter()
            .zip(self.layout.symbols())
            .map(shown)
            .collect()
    }

    /// The mines that were stepped on, in reading order; a chord can set off several.
    pub fn exploded(&self) -> impl Iterator<Item = Cell> {
        let (step, chord) = match self.losing_move {
            Some(Move::Chord(centre)) => (None, Some(self.size().neighbours(centre))),
            other => (other.map(Move::cell), None),
        };
        let stepped_on = step.into_iter().chain(chord.into_iter().flatten());
        stepped_on.filter(|&cell| self.layout.is_mine(cell) && self.field.symbol(cell) == HIDDEN)
    }

    /// Whether `cell` is a mine that was stepped on; a chord can set off several.
    pub fn is_exploded(&self, cell: Cell) -> bool {
        self.exploded().any(|mine| mine == cell)
    }

    /// The cells whose [`Face`] differs since the latest move, undo or redo began, each once, in no set order.
    ///
    /// These are [`Game::changes`], and the wrong flags when a game is lost or the loss is taken back.
    pub fn changed_faces(&self) -> impl ExactSizeIterator<Item = Cell> {
        let size = self.size();
        let changed = self.field.changes();
        changed.map(move |index| size.cell(index))
    }

    /// The face of the cell at `index` in reading order.
    #[inline]
    pub(crate) fn face_at(&self, index: usize) -> Face {
        let symbol = self.position().symbols()[index];
        if self.status != Status::Lost {
            return Tile::of(symbol).into();
        }
        match Face::after_a_loss(symbol, self.layout.symbols()[index]) {
            Face::Mine if self.is_exploded(self.size().cell(index)) => Face::Exploded,
            face => face,
        }
    }
}

impl fmt::Display for Game {
    /// Writes the board, one row a line. After a loss every mine shows as `x`.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let cols = self.size().cols() as usize;
        for row in self.symbols().chunks(cols) {
            f.write_str(std::str::from_utf8(row).map_err(|_| fmt::Error)?)?;
            f.write_str("\n")?;
        }
        Ok(())
    }
}
