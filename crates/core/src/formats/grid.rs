//! Rows of cells, checked as they are gathered, with the place of each cell in its file.

use super::error::{Result, TextPlace};
use super::text::{Kind, Line, Lines, Span, symbols, width, without_comment};
use crate::{Layout, Position, Size, Tile};

const MAX_SIDE: usize = Size::MAX_SIDE as usize;

/// A safe cell whose number is not given.
pub(super) const SAFE: u8 = b'.';

/// The characters of one kind of grid.
#[derive(Clone, Copy)]
pub(super) struct Alphabet {
    /// The symbol in our own notation for a character, if it is a cell.
    pub translate: fn(char) -> Option<u8>,
    /// The end of the message about a character that is not.
    pub legend: &'static str,
}

impl Alphabet {
    /// For characters that have been given their meanings.
    pub const ANY: Self = Self {
        translate: |found| u8::try_from(found).ok(),
        legend: "",
    };
}

/// The size that a file gives for the grid below.
#[derive(Clone, Copy)]
pub(super) struct DeclaredSize {
    pub size: Size,
    pub place: TextPlace,
}

impl DeclaredSize {
    /// Refuses a size that no board has, before any memory is set aside for it.
    pub fn new(rows: u32, cols: u32, place: TextPlace) -> Result<Self> {
        let size = Size::new(rows, cols).map_err(|error| place.error(error))?;
        Ok(Self { size, place })
    }
}

pub(super) struct TextGrid {
    alphabet: Alphabet,
    header: Option<DeclaredSize>,
    symbols: Vec<u8>,
    places: Vec<TextPlace>,
    rows: usize,
    cols: usize,
}

impl TextGrid {
    pub fn new(alphabet: Alphabet) -> Self {
        Self {
            alphabet,
            header: None,
            symbols: Vec::new(),
            places: Vec::new(),
            rows: 0,
            cols: 0,
        }
    }

    /// Reads the rows that `header` promises. A line for which `ends` holds is not one of them.
    pub fn below(
        header: DeclaredSize,
        alphabet: Alphabet,
        lines: &mut Lines,
        ends: fn(&Line) -> bool,
    ) -> Result<Self> {
        let mut grid = Self::new(alphabet);
        grid.header = Some(header);
        grid.cols = header.size.cols() as usize;
        let promised = header.size.rows() as usize;
        let says = format!("the header on line {} says {promised}", header.place.line);
        while grid.rows < promised {
            let place = lines.place();
            match lines.take()? {
                Some(line) if Kind::of_filler(&line.text).is_some() => {}
                Some(line) if !ends(&line) => grid.push_row(without_comment(line.span()))?,
                _ => {
                    let cause = format!("the grid is cut off after {} rows; {says}", grid.rows);
                    return Err(place.error(cause));
                }
            }
        }
        match lines.peek(0)? {
            Some(line) if grid.would_take(&line.text) => {
                let cause = format!("there is a row {}, but {says}", promised + 1);
                Err(line.place().error(cause))
            }
            _ => Ok(grid),
        }
    }

    /// Whether `text` is as wide as the rows so far, and made of their characters.
    pub fn would_take(&self, text: &str) -> bool {
        let is_cell = |&found: &char| (self.alphabet.translate)(found).is_some();
        width(text) == self.cols && text.chars().filter(is_cell).count() == self.cols
    }

    /// Adds a row whose cells may be set apart.
    pub fn push_row(&mut self, row: Span) -> Result<()> {
        self.push_cells(symbols(row), row.trim().end())
    }

    /// Adds a row in which every character is a cell.
    pub fn push_exact_row(&mut self, row: Span) -> Result<()> {
        self.push_cells(row.chars(), row.end())
    }

    /// Adds a row of cells with their places, which stops at `end`.
    pub fn push_cells(
        &mut self,
        cells: impl IntoIterator<Item = (TextPlace, char)>,
        end: TextPlace,
    ) -> Result<()> {
        for (place, found) in cells {
            self.push_cell(place, found)?;
        }
        self.end_row(end)
    }

    fn push_cell(&mut self, place: TextPlace, found: char) -> Result<()> {
        let Some(symbol) = (self.alphabet.translate)(found) else {
            let legend = self.alphabet.legend;
            return Err(place.error(format_args!("unknown character {found:?}; {legend}")));
        };
        if self.rows == MAX_SIDE {
            return Err(place.error("a board has at most 255 rows"));
        }
        if self.symbols.len() - self.rows * self.cols == MAX_SIDE {
            return Err(place.error("a board has at most 255 columns"));
        }
        self.symbols.push(symbol);
        self.places.push(place);
        Ok(())
    }

    fn end_row(&mut self, end: TextPlace) -> Result<()> {
        let start = self.rows * self.cols;
        let found = self.symbols.len() - start;
        self.rows += 1;
        let (row, expected) = (self.rows, self.cols);
        if found == 0 {
            return Err(end.error(format_args!("row {row} has no cells")));
        }
        if expected == 0 || found == expected {
            self.cols = found;
            return Ok(());
        }
        let other = match self.header {
            Some(header) => format!("the header on line {} says", header.place.line),
            None => "row 1 has".to_owned(),
        };
        let place = self.places.get(start + expected).unwrap_or(&end);
        Err(place.error(format_args!(
            "row {row} has {found} cells, but {other} {expected}"
        )))
    }

    pub fn rows(&self) -> usize {
        self.rows
    }

    pub fn cols(&self) -> usize {
        self.cols
    }

    pub fn count(&self, symbol: u8) -> usize {
        self.symbols
            .iter()
            .filter(|&&found| found == symbol)
            .count()
    }

    pub fn symbols(&self) -> &[u8] {
        &self.symbols
    }

    pub fn has_numbers(&self) -> bool {
        self.symbols.iter().any(u8::is_ascii_digit)
    }

    /// Where `symbol` first comes.
    pub fn find(&self, symbol: u8) -> Option<TextPlace> {
        let index = self.symbols.iter().position(|&found| found == symbol)?;
        Some(self.places[index])
    }

    pub fn replace(&mut self, symbol: u8, replacement: u8) {
        for found in self.symbols.iter_mut().filter(|found| **found == symbol) {
            *found = replacement;
        }
    }

    pub fn size(&self) -> Size {
        Size::new(self.rows as u32, self.cols as u32).expect("a grid is used once it has a row")
    }

    /// The layout of a grid of mines, [`SAFE`] cells and numbers, whose numbers must be right.
    pub fn to_layout(&self) -> Result<Layout> {
        let layout = Layout::from_fn(self.size(), |index| self.symbols[index] == Layout::MINE);
        let mut pairs = self.symbols.iter().zip(layout.symbols());
        let Some(index) = pairs.position(|(&found, &right)| found != SAFE && found != right) else {
            return Ok(layout);
        };
        Err(self.places[index].error(format_args!(
            "cell {} says {}, but the mines around it make it {}",
            self.size().cell(index),
            char::from(self.symbols[index]),
            char::from(layout.symbols()[index]),
        )))
    }

    /// The position in which each symbol is the `tile` for it.
    pub fn to_position_by(&self, tile: impl Fn(u8) -> Tile) -> Position {
        let mut position = Position::hidden(self.size());
        for (symbol, &found) in position.symbols_mut().iter_mut().zip(&self.symbols) {
            *symbol = tile(found).symbol();
        }
        position
    }
}
