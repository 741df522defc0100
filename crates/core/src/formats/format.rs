//! The names of the layout formats, and what each can hold.

use crate::names;

/// A way to write layouts down.
///
/// ```
/// use demine::formats::Format;
///
/// assert_eq!("mbf-hex".parse(), Ok(Format::MbfHex));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// `x` and `.`, written one board a line with `/` between the rows.
    Layout,
    /// `x` and numbers, written one row a line.
    Solution,
    /// The binary Minesweeper Board Format.
    Mbf,
    /// The bytes of [`Format::Mbf`] as pairs of hex digits.
    MbfHex,
    /// A URL of the PTTACG ZiNi calculator or of LlamaSweeper.
    Pttacg,
    /// A game ID of Simon Tatham's Mines.
    Tatham,
    /// The input and the output of UVa problem 10189.
    Uva,
    /// The `*` and spaces of Exercism's exercise.
    Exercism,
    /// The board of a RAW video file; read only.
    Rawvf,
    /// One JSON object a line, with 3BV and openings; write only.
    Json,
    /// A saved game in a `.mine` file, with every mine marked; read only.
    Mine,
    /// The `[real]` grid of a board that Metasweeper has copied; read only.
    Metasweeper,
}

names! {
    Format, "formats":
    Layout => "layout", Solution => "solution", Mbf => "mbf", MbfHex => "mbf-hex",
    Pttacg => "pttacg", Tatham => "tatham", Uva => "uva", Exercism => "exercism",
    Rawvf => "rawvf", Json => "json", Mine => "mine",
    Metasweeper => "metasweeper",
}

impl Format {
    /// Whether a [`BoardReader`](super::BoardReader) reads it.
    pub const fn is_readable(self) -> bool {
        !matches!(self, Self::Json)
    }

    /// Whether a [`BoardWriter`](super::BoardWriter) writes it.
    pub const fn is_writable(self) -> bool {
        !matches!(self, Self::Rawvf | Self::Mine | Self::Metasweeper)
    }

    /// Whether a board's start cell is written with it.
    pub const fn keeps_start(self) -> bool {
        matches!(self, Self::Layout | Self::Tatham | Self::Json)
    }

    /// Whether more than one board can be written to a file.
    pub const fn holds_many(self) -> bool {
        !matches!(self, Self::Mbf)
    }
}
