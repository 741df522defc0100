//! The sides at which a position is cut out of a larger board.

use std::fmt;
use std::ops::BitOr;
use std::str::FromStr;

use super::{Cell, Position, PositionError, Size, SizeError};

/// Some of a board's four sides.
///
/// ```
/// use demine::Sides;
///
/// assert_eq!("top,left".parse(), Ok(Sides::TOP | Sides::LEFT));
/// assert_eq!("all".parse::<Sides>()?.to_string(), "top,bottom,left,right");
/// # Ok::<(), demine::NotSides>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Sides(u8);

#[expect(missing_docs, reason = "the names say it all")]
impl Sides {
    pub const NONE: Self = Self(0);
    pub const TOP: Self = Self(1);
    pub const BOTTOM: Self = Self(2);
    pub const LEFT: Self = Self(4);
    pub const RIGHT: Self = Self(8);
    pub const ALL: Self = Self(15);
}

const NAMES: [(&str, Sides); 6] = [
    ("top", Sides::TOP),
    ("bottom", Sides::BOTTOM),
    ("left", Sides::LEFT),
    ("right", Sides::RIGHT),
    ("all", Sides::ALL),
    ("none", Sides::NONE),
];

impl Sides {
    /// Whether all of `others` are among these.
    pub const fn contains(self, others: Self) -> bool {
        self.0 & others.0 == others.0
    }

    /// Whether there are none.
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// The name of each.
    pub fn names(self) -> impl Iterator<Item = &'static str> {
        let single = NAMES[..4].iter();
        single.filter_map(move |&(name, side)| self.contains(side).then_some(name))
    }

    /// `size` with one more line of cells beyond each of these.
    fn around(self, size: Size) -> Result<Size, SizeError> {
        let lines = |one, other| u32::from(self.contains(one)) + u32::from(self.contains(other));
        Size::new(
            size.rows() + lines(Self::TOP, Self::BOTTOM),
            size.cols() + lines(Self::LEFT, Self::RIGHT),
        )
    }
}

impl BitOr for Sides {
    type Output = Self;

    fn bitor(self, others: Self) -> Self {
        Self(self.0 | others.0)
    }
}

impl fmt::Display for Sides {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&Vec::from_iter(self.names()).join(","))
    }
}

/// Text that does not name sides.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the sides are top, bottom, left, right, all and none, joined by commas")]
#[non_exhaustive]
pub struct NotSides;

impl FromStr for Sides {
    type Err = NotSides;

    fn from_str(text: &str) -> Result<Self, NotSides> {
        text.split(',').try_fold(Self::NONE, |sides, word| {
            let mut names = NAMES.iter();
            let named = names.find(|(name, _)| name.eq_ignore_ascii_case(word.trim()));
            Ok(sides | named.ok_or(NotSides)?.1)
        })
    }
}

impl Position {
    /// The same cells as a part of a board that goes on beyond these `sides`, so that a number there may
    /// count mines that are not in sight. Such a position has no mine total.
    ///
    /// ```
    /// use demine::solver::{Options, analyze};
    /// use demine::{Position, Sides};
    ///
    /// let part = "1.".parse::<Position>()?.with_cut(Sides::LEFT)?;
    /// assert_eq!(part.to_string(), "1. cut=left");
    /// assert!(analyze(&part, None, &Options::default())?.certain_mines().is_empty());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn with_cut(mut self, sides: Sides) -> Result<Self, PositionError> {
        sides
            .around(self.size())
            .map_err(|_| PositionError::TooLargeToCut)?;
        self.cut = sides;
        Ok(self)
    }

    /// The sides beyond which the board goes on.
    pub fn cut(&self) -> Sides {
        self.cut
    }

    /// The whole board as far as the numbers reach: these cells, and hidden ones beyond each cut.
    pub(crate) fn with_surroundings(&self) -> Self {
        let size = self
            .cut
            .around(self.size())
            .expect("a cut is checked as it is made");
        let mut whole = Self::hidden(size);
        for (cell, &symbol) in self.size().cells().zip(self.symbols()) {
            whole.symbols_mut()[size.index(self.among_surroundings(cell))] = symbol;
        }
        whole
    }

    /// Where `cell` is on that board.
    pub(crate) fn among_surroundings(&self, cell: Cell) -> Cell {
        let (down, right) = self.offset();
        Cell::new(
            cell.row().saturating_add(down),
            cell.col().saturating_add(right),
        )
    }

    /// Where a cell of that board is here, which may be just outside.
    pub(crate) fn as_seen(&self, cell: Cell) -> Cell {
        let (down, right) = self.offset();
        Cell::new(cell.row() - down, cell.col() - right)
    }

    /// The same, if it is in sight.
    pub(crate) fn in_sight(&self, cell: Cell) -> Option<Cell> {
        Some(self.as_seen(cell)).filter(|&cell| self.size().contains(cell))
    }

    fn offset(&self) -> (u32, u32) {
        (
            self.cut.contains(Sides::TOP).into(),
            self.cut.contains(Sides::LEFT).into(),
        )
    }
}
