//! A board as lines of text: plain for programs, with rulers and colour for people.

use std::borrow::Cow;
use std::io::{self, Write};

use anstyle::{Ansi256Color, Style};
use demine_core::{Cell, Game, Layout, Position, Size, Tile, names};

/// How a hidden cell is written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Notation {
    /// As `.`.
    #[default]
    Dot,
    /// As `-`.
    Dash,
}

names!(Notation, "notations": Dot => "dot", Dash => "dash");

impl Notation {
    pub(crate) fn translate(self, symbol: u8) -> u8 {
        if self == Self::Dash && symbol == Tile::Hidden.symbol() {
            b'-'
        } else {
            symbol
        }
    }
}

/// Whom a board is drawn for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Look {
    /// A program: one character a cell, and nothing else.
    #[default]
    Plain,
    /// A person: the rows and columns are numbered.
    Ruled,
    /// A person whose terminal shows colour.
    Coloured,
}

impl Look {
    /// `style` if colour is shown, and no style otherwise.
    pub fn style(self, style: Style) -> Style {
        if self == Self::Coloured {
            style
        } else {
            Style::new()
        }
    }
}

/// The colour of a symbol on a terminal. Each has a contrast of 3 to 1 or more on white and on black,
/// which the terminal's own sixteen have not.
pub fn symbol_style(symbol: u8) -> Style {
    let colour = |index| Ansi256Color(index).on_default();
    match symbol {
        b'1'..=b'6' => colour([33, 28, 196, 129, 130, 30][usize::from(symbol - b'1')]),
        b'7' | b'8' => Style::new().bold(),
        b'0' => Style::new().dimmed(),
        b'F' => colour(166).bold(),
        Layout::MINE => colour(197).bold(),
        _ => Style::new(),
    }
}

/// A game's board, or a solution, ready to be written.
pub struct BoardText<'a> {
    size: Size,
    symbols: Cow<'a, [u8]>,
    /// The game, if it is one that is drawn: it knows which mine exploded.
    game: Option<&'a Game>,
}

impl<'a> BoardText<'a> {
    /// What the player of `game` sees.
    #[inline]
    pub fn of_game(game: &'a Game, notation: Notation) -> Self {
        let mut symbols = game.symbols();
        if notation != Notation::Dot {
            for symbol in symbols.to_mut() {
                *symbol = notation.translate(*symbol);
            }
        }
        Self {
            size: game.size(),
            symbols,
            game: Some(game),
        }
    }

    /// A position, whatever game it is from.
    pub fn of_position(position: &'a Position) -> Self {
        Self {
            size: position.size(),
            symbols: position.symbols().into(),
            game: None,
        }
    }

    pub(crate) fn of_solution(layout: &'a Layout) -> Self {
        Self {
            size: layout.size(),
            symbols: layout.symbols().into(),
            game: None,
        }
    }

    #[inline]
    pub(crate) fn rows(&self) -> impl Iterator<Item = &[u8]> {
        self.symbols.chunks_exact(self.size.cols() as usize)
    }

    /// Writes the board, one row a line.
    pub fn write(&self, out: &mut impl Write, look: Look) -> io::Result<()> {
        if look != Look::Plain {
            return self.write_ruled(out, look);
        }
        for row in self.rows() {
            out.write_all(row)?;
            out.write_all(b"\n")?;
        }
        Ok(())
    }

    /// Each column's number is written downwards, so that a cell is two characters wide on any board.
    fn write_ruled(&self, out: &mut impl Write, look: Look) -> io::Result<()> {
        let ruler = look.style(Style::new().dimmed());
        let margin = self.size.rows().ilog10() as usize + 1;
        for power in (0..=self.size.cols().ilog10()).rev() {
            write!(out, "{ruler}{:margin$} ", "")?;
            for col in 1..=self.size.cols() {
                match col / 10u32.pow(power) {
                    0 => write!(out, "  ")?,
                    leading => write!(out, " {}", leading % 10)?,
                }
            }
            writeln!(out, "{ruler:#}")?;
        }
        for (row, symbols) in (1..).zip(self.rows()) {
            write!(out, "{ruler}{row:margin$}{ruler:#} ")?;
            for (col, &symbol) in (1..).zip(symbols) {
                let style = look.style(self.style(Cell::new(row, col), symbol));
                write!(out, " {style}{}{style:#}", char::from(symbol))?;
            }
            writeln!(out)?;
        }
        Ok(())
    }

    fn style(&self, cell: Cell, symbol: u8) -> Style {
        let style = symbol_style(symbol);
        let is_exploded =
            symbol == Layout::MINE && self.game.is_some_and(|game| game.is_exploded(cell));
        if is_exploded { style.invert() } else { style }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// WCAG's relative luminance of a colour of the 256-colour cube.
    fn luminance(index: u8) -> f64 {
        let level = |unit: u8| match (index - 16) / unit % 6 {
            0 => 0.0,
            step => ((f64::from(55 + 40 * step) / 255.0 + 0.055) / 1.055).powf(2.4),
        };
        0.2126 * level(36) + 0.7152 * level(6) + 0.0722 * level(1)
    }

    #[test]
    fn every_colour_can_be_read_on_white_and_on_dark_grey() {
        for symbol in *b"123456Fx" {
            let Some(anstyle::Color::Ansi256(colour)) = symbol_style(symbol).get_fg_color() else {
                panic!("a terminal's own colours may be anything");
            };
            let own = luminance(colour.0) + 0.05;
            assert!(
                1.05 / own >= 3.0 && own / 0.065 >= 3.0,
                "{}",
                char::from(symbol)
            );
        }
    }
}
