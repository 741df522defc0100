//! The readings of a grid, and the one among them that its numbers allow.

use super::meanings::{Choice, FOUND_MINE, QUESTION_MARK};
use super::shapes::{Row, Shape, Sign};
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
    choices: Vec<Choice>,
}

/// How good a reading is. A mistaken position in a usual notation stays what it is.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Fit {
    Possible,
    UsualButMistaken,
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
            if !self.is_settled(cell.symbol) && cell.symbol != '.' {
                self.meanings_of(cell, false)?;
            }
        }
        let (mut best, mut fault) = (Vec::new(), None);
        for (shape, is_by_columns) in self.shapes(rows, labels) {
            for reading in shape
                .and_then(|shape| self.readings(&shape, labels))
                .unwrap_or_else(|fault| vec![Err(fault)])
            {
                match reading.and_then(|reading| Ok((self.fit(&reading, rows)?, reading))) {
                    // Spaces are seldom cells, so only the numbers can speak for that.
                    Ok((Fit::UsualButMistaken, _)) | Err(_) if is_by_columns => {}
                    Ok(found) => best.push(found),
                    Err(misfit) => drop(fault.get_or_insert(misfit)),
                }
            }
        }
        // Without a hidden cell, numbers that do not fit are more likely a sheet's than a mistaken position.
        best.retain(|found| {
            found.0 != Fit::UsualButMistaken || !found.1.choices.is_empty() || fault.is_none()
        });
        let top = best.iter().map(|found| found.0).max();
        best.retain(|found| Some(found.0) == top);
        match &best[..] {
            [] => Err(fault.unwrap_or_else(|| {
                rows[0]
                    .line
                    .error("no meaning of the blanks fits the numbers")
            })),

            [(Fit::UsualButMistaken, _), ..] => Ok(best.remove(0).1),
            [(_, one), (_, other), ..] if !self.is_told => Err(one.ambiguity(other)),
            _ => Ok(best.remove(best.len() - 1).1),
        }
    }

    fn readings(&self, shape: &Shape, labels: &[Span]) -> Result<Vec<Result<Reading>>> {
        let (named, (cells, end)) = (
            labels.iter().filter(|label| !label.text.is_empty()).count(),
            &shape[0],
        );
        if named > 0 && named != cells.len() {
            return Err(end.error(format_args!(
                "the labels name {named} columns, and this row has {}",
                cells.len()
            )));
        }
        let mut symbols: Vec<Sign> = Vec::new();
        for &cell in shape.iter().flat_map(|row| &row.0) {
            symbols.extend(
                symbols
                    .iter()
                    .all(|known| known.symbol != cell.symbol)
                    .then_some(cell),
            );
        }
        let read = |mut choices: Vec<Choice>| {
            let meaning = |symbol| {
                choices
                    .iter()
                    .find(|one| one.sign.symbol == symbol)
                    .map_or('\0', |one| one.meaning.into())
            };
            let mut grid = TextGrid::new(Alphabet::ANY);
            for (row, end) in shape {
                grid.push_cells(
                    row.iter().map(|cell| (cell.place, meaning(cell.symbol))),
                    *end,
                )?;
            }
            choices.retain(|one| one.sign.symbol == BLANK || !self.is_settled(one.sign.symbol));
            Ok(Reading { grid, choices })
        };
        let ways = self.all_meanings(&symbols)?;
        symbols.retain(|cell| !self.is_settled(cell.symbol));
        match ways.is_empty() && symbols.iter().all(|cell| !cell.is_blank()) {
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
        // Someone who writes neither zeros nor hidden cells may have left both blank.
        if let [Choice { sign, meaning }] = choices[..]
            && sign.is_blank()
            && !self.is_settled(BLANK)
            && (meaning == b'0' || grid.find(b'0').is_none())
        {
            return Err(sign.place.needing_legend(
                "blank=.",
                "ambiguous: the blank cells may be zeros, hidden or both",
            ));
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
                .any(|one| one.meaning == meaning && !self.is_settled(one.sign.symbol))
        };
        let are_zeros_open =
            numbers().all(|(cell, &number)| number != b'0' || around(cell, b".?x*") == 0);
        let shows_all_mines = !has_chosen(b'x')
            || numbers().all(|(cell, number)| around(cell, b"xF") >= number - b'0');
        let options = Options::default()
            .trust_flags(true)
            .best_step(false)
            .budget(Budget::times(0));
        let is_possible = are_zeros_open
            && shows_all_mines
            && position
                .with_cut(self.cut)
                .is_ok_and(|part| analyze(&part, None, &options).is_ok());

        let has_written_zeros = grid.find(b'0').is_some() && !has_chosen(b'0');
        let is_usual = |&Choice { sign, meaning }: &Choice| match (sign.symbol, meaning) {
            (symbol, _) if self.is_settled(symbol) => true,
            ('.' | '-' | '?' | '#' | 'x', b'.') => true,
            (symbol, b'.') => symbol != '*' && has_written_zeros,
            (BLANK, b'0') => are_zeros_open && grid.find(b'.').is_some(),
            _ => false,
        };
        match (choices.iter().all(is_usual), is_possible) {
            (true, true) => Ok(Fit::UsualAndPossible),
            (true, false) => Ok(Fit::UsualButMistaken),
            (false, true) => Ok(Fit::Possible),
            (false, false) => Err(misfit(&Vec::from_iter(choices.iter().map(|one| one.sign)))),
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
        Some(
            self.choices
                .iter()
                .find(|one| one.sign.symbol == symbol)?
                .meaning,
        )
    }

    pub fn to_position(&self) -> Result<Position> {
        match self
            .choices
            .iter()
            .find(|one| matches!(one.sign.symbol, 'x' | '*') && !self.grid.has_numbers())
        {
            Some(mine) => Err(mine
                .sign
                .place
                .error("this is a mine, and no cell is open; a layout is not a position")),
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
            .find(|one| self.meaning_of(one.sign.symbol) != other.meaning_of(one.sign.symbol));
        let Sign { place, symbol } = differing
            .or(choices.next_back())
            .expect("a grid without choices has one reading")
            .sign;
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
        let pair = |one: &Choice| {
            format!("{}={}", name(one.sign.symbol), char::from(one.meaning))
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
fn misfit(doubtful: &[Sign]) -> ReadError {
    let names = Vec::from_iter(doubtful.iter().map(|cell| name(cell.symbol))).join(" and ");
    let Sign { place, symbol } = doubtful[doubtful.len() - 1];
    place.needing_legend(
        name(symbol) + "=.",
        format_args!("no usual meaning of {names} fits the numbers"),
    )
}
