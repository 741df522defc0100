use std::fmt;

use super::{Cell, Layout, OffBoard};

/// A layout, and the cell at which a game on it starts, if it has one.
///
/// ```
/// use demine::{Board, Cell};
///
/// let board = Board::new("x../...".parse()?).with_start(Cell::new(2, 3))?;
/// assert_eq!(board.to_string(), "x../... start=2,3");
/// # Ok::<(), demine::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    layout: Layout,
    start: Option<Cell>,
}

impl Board {
    /// A board without a start cell.
    pub fn new(layout: Layout) -> Self {
        Self {
            layout,
            start: None,
        }
    }

    /// The same layout, started at `start`.
    pub fn with_start(self, start: Cell) -> Result<Self, OffBoard> {
        let start = Some(self.layout.size().check(start)?);
        Ok(Self { start, ..self })
    }

    /// The board of `layout`, whose `start`, if any, is known to be on it.
    pub(crate) fn started(layout: Layout, start: Option<Cell>) -> Self {
        Self { layout, start }
    }

    /// Where the mines are.
    pub fn layout(&self) -> &Layout {
        &self.layout
    }

    /// The cell that is stepped on as the game begins.
    pub fn start(&self) -> Option<Cell> {
        self.start
    }

    /// The layout alone.
    pub fn into_layout(self) -> Layout {
        self.layout
    }
}

impl From<Layout> for Board {
    fn from(layout: Layout) -> Self {
        Self::new(layout)
    }
}

impl fmt::Display for Board {
    /// Writes what the protocol's `load` reads: the layout, then ` start=R,C` if there is one.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.layout)?;
        match self.start {
            Some(start) => write!(f, " start={},{}", start.row(), start.col()),
            None => Ok(()),
        }
    }
}
