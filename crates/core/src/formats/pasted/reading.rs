//! The readings of a grid, and the one among them that its numbers allow.

use super::meanings::{FOUND_MINE, Meanings, QUESTION_MARK};
use super::shapes::{Cell, Row, Shape};
use super::{BLANK, Notation, Wanted};
use crate::formats::Format;
use crate::formats::error::{ReadError, Result};
use crate::formats::grid::{Alphabet, TextGrid};
use crate::formats::text::Span;
use crate::solver::{Budget, Options, analyze};
use crate::{Layout, Position, Tile};

/// One way to read a grid.
pub struct Reading {
    /// Each cell's meaning.
    pub grid: TextGrid,
    /// Those of the symbols that might have had others.
    choices: Meanings,
}

/// How good a reading is. A mistaken position in a usual notation stays what it is.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Fit {
    Possible,
    Usual,
    UsualAndPossible,
}

impl Notation {
    /// The best reading of `rows`, if only one is.
    pub(super) fn decide(&self, rows: &[Row], labels: &[Span]) -> Result<Reading> {
        for cell in rows
            .iter()
            .flat_map(|row| &row.pieces)
            .flat_map(|&piece| self.cells(piece))
        {
            if !self.is_settled(cell.1) && cell.1 != '.' {
                self.meanings_of(cell, false)?;
            }
        }
        let (mut best, mut fault) = (Vec::new(), None);
        for (shape, is_by_columns) in self.shapes(rows, labels) {
            for reading in shape
                .and_then(|shape| self.readings(&shape))
                .unwrap_or_else(|fault| vec![Err(fault)])
            {
                match reading.and_then(|reading| Ok((self.fit(&reading, rows)?, reading))) {
                    // Spaces are seldom cells, so only the numbers can speak for that.
                    Ok((Fit::Usual, _)) | Err(_) if is_by_columns => {}
                    Ok(found) => best.push(found),
                    Err(misfit) => drop(fault.get_or_insert(misfit)),
                }
            }
        }
        let top = best.iter().map(|found| found.0).max();
        best.retain(|found| Some(found.0) == top);
        match &best[..] {
            [] => Err(fault.unwrap_or_else(|| {
                rows[0]
                    .line
                    .error("no meaning of the blanks fits the numbers")
            })),
            [(Fit::Usual, _), ..] => Ok(best.remove(0).1),
            [(_, one), (_, other), ..] if !self.is_told => Err(one.ambiguity(other)),
            _ => Ok(best.remove(best.len() - 1).1),
        }
    }

    fn readings(&self, shape: &Shape) -> Result<Vec<Result<Reading>>> {
        let mut symbols: Vec<Cell> = Vec::new();
        for &cell in shape.iter().flat_map(|row| &row.0) {
            symbols.extend(
                symbols
                    .iter()
                    .all(|known| known.1 != cell.1)
                    .then_some(cell),
            );
        }
        let read = |mut choices: Meanings| {
            let meaning = |symbol| {
                choices
                    .iter()
                    .find(|one| one.0.1 == symbol)
                    .map_or('\0', |one| one.1.into())
            };
            let mut grid = TextGrid::new(Alphabet::ANY);
            for (row, end) in shape {
                grid.push_cells(
                    row.iter().map(|&(place, symbol)| (place, meaning(symbol))),
                    *end,
                )?;
            }
            choices.retain(|one| one.0.1 == BLANK || !self.is_settled(one.0.1));
            Ok(Reading { grid, choices })
        };
        let ways = self.all_meanings(&symbols)?;
        symbols.retain(|cell| !self.is_settled(cell.1));
        match ways.is_empty() && symbols.iter().all(|cell| cell.1 != BLANK) {
            true => Err(misfit(&symbols)),
            false => Ok(ways.into_iter().map(read).collect()),
        }
    }

    fn fit(&self, reading: &Reading, rows: &[Row]) -> Result<Fit> {
        let (grid, choices) = (&reading.grid, &reading.choices);
        if self.wanted == Wanted::Layout {
            self.check_gaps_among_mines(grid, rows)?;
            return grid.to_layout().map(|_| Fit::Possible);
        }
        // A flag may be wrong, and so proves nothing.
        let position = reading.with_flags_on(&[b'x', FOUND_MINE]);
        let (size, meanings) = (position.size(), grid.symbols());
        let around = |cell, wanted: &[u8]| {
            size.neighbours(cell)
                .filter(|&other| wanted.contains(&meanings[size.index(other)]))
                .count() as u8
        };
        let numbers = || {
            size.cells()
                .zip(meanings)
                .filter(|(_, meaning)| meaning.is_ascii_digit())
        };
        let has_chosen = |meaning| {
            choices
                .iter()
                .any(|one| one.1 == meaning && !self.is_settled(one.0.1))
        };
        let are_zeros_open =
            numbers().all(|(cell, &number)| number != b'0' || around(cell, b".?x*") == 0);
        let shows_all_mines = !has_chosen(b'x')
            || numbers().all(|(cell, number)| around(cell, b"xF") >= number - b'0');
        let options = Options::default()
            .trust_flags(true)
            .best_step(false)
            .budget(Budget::times(0));
        let is_possible =
            are_zeros_open && shows_all_mines && analyze(&position, None, &options).is_ok();

        let is_usual = choices.iter().all(|&((_, symbol), meaning)| match meaning {
            b'.' => ".-?#x".contains(symbol) || symbol != '*' && grid.find(b'0').is_some() && !has_chosen(b'0'),
            b'0' => symbol == BLANK && are_zeros_open && grid.find(b'.').is_some(),
            _ => false,
        } || self.is_settled(symbol));
        match (is_usual, is_possible) {
            (true, true) => Ok(Fit::UsualAndPossible),
            (true, false) => Ok(Fit::Usual),
            (false, true) => Ok(Fit::Possible),
            (false, false) => Err(misfit(&Vec::from_iter(choices.iter().map(|one| one.0)))),
        }
    }

    /// Refuses a layout of nothing but mines whose gaps may have been meant as its safe cells.
    fn check_gaps_among_mines(&self, grid: &TextGrid, rows: &[Row]) -> Result<()> {
        let is_indented = rows
            .iter()
            .all(|row| row.line.text.trim_end() == rows[0].line.text.trim_end())
            && self.as_sheet(rows).is_none();
        match rows.iter().find(|row| row.has_gaps()) {
            Some(row) if grid.count(Layout::MINE) == grid.symbols().len() && !(self.is_told && is_indented) => Err(row.line.place.error_settled_by(
                if is_indented { &[Format::Layout] } else { &[] },
                "ambiguous: the board has nothing but mines, and its gaps may be safe cells; write . in them",
            )),
            _ => Ok(()),
        }
    }
}

impl Reading {
    pub fn has_blank_cells(&self) -> bool {
        self.meaning_of(BLANK).is_some()
    }

    fn meaning_of(&self, symbol: char) -> Option<u8> {
        Some(self.choices.iter().find(|one| one.0.1 == symbol)?.1)
    }

    pub fn to_position(&self) -> Result<Position> {
        match self
            .choices
            .iter()
            .find(|one| matches!(one.0.1, 'x' | '*') && !self.grid.has_numbers())
        {
            Some(((place, _), _)) => {
                Err(place.error("this is a mine, and no cell is open; a layout is not a position"))
            }
            None => Ok(self.with_flags_on(&[b'F', FOUND_MINE])),
        }
    }

    fn with_flags_on(&self, flagged: &[u8]) -> Position {
        self.grid.to_position_by(|meaning| match meaning {
            b'0'..=b'8' => Tile::of(meaning),
            _ if flagged.contains(&meaning) => Tile::Flag,
            _ => Tile::Hidden,
        })
    }

    /// The error for a grid that the `other` reading fits too. Two that agree differ in their margin.
    fn ambiguity(&self, other: &Self) -> ReadError {
        let mut choices = self.choices.iter().chain(&other.choices);
        let differing = choices
            .clone()
            .find(|one| self.meaning_of(one.0.1) != other.meaning_of(one.0.1));
        let &((place, symbol), _) = differing
            .or(choices.next_back())
            .expect("a grid without choices has one reading");
        let meanings = [
            self.meaning_of(symbol),
            differing.and(other.meaning_of(symbol)),
        ];
        let [one, another] = meanings.map(|meaning| match meaning {
            Some(b'0') => "zeros",
            Some(b'.' | QUESTION_MARK) => "hidden",
            Some(_) => "mines",
            None => "a margin",
        });
        let pair = |&((_, symbol), meaning): &(Cell, u8)| {
            format!("{}={}", name(symbol), char::from(meaning))
                .replace("=*", "=F")
                .replace("=?", "=.")
        };
        let cause = format_args!(
            "ambiguous: the {} cells may be {one} or {another}, and the numbers fit both",
            name(symbol)
        );
        place.needing_legend(
            Vec::from_iter(self.choices.iter().map(pair)).join(" "),
            cause,
        )
    }
}

/// A symbol as a legend has it.
fn name(symbol: char) -> String {
    if symbol == BLANK {
        "blank".into()
    } else {
        symbol.into()
    }
}

/// The error for a grid whose `doubtful` symbols, of which it has some, can have none of their meanings.
fn misfit(doubtful: &[Cell]) -> ReadError {
    let names = Vec::from_iter(doubtful.iter().map(|cell| name(cell.1))).join(" and ");
    let (place, last) = doubtful[doubtful.len() - 1];
    place.needing_legend(
        name(last) + "=0",
        format_args!("no usual meaning of {names} fits the numbers"),
    )
}
