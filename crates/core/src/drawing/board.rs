//! A board as an SVG picture.

use std::io::{self, Write};

use super::placement::{LEFT, Placement, RIGHT};
use super::square::CellSquare;
use crate::drawing::svg::Frame;
use crate::{Face, Size};

/// Lengths in pixels.
const TOP: u32 = 54;
/// About the width of a letter of the heading.
const LETTER: u32 = 8;

/// Draws the `faces`, which are in reading order, under a `heading`.
pub fn write_board(
    out: &mut impl Write,
    heading: &str,
    size: Size,
    faces: impl Iterator<Item = Face>,
) -> io::Result<()> {
    let board = Placement { size, top: TOP };
    let frame = Frame {
        width: board
            .width()
            .max(LEFT + LETTER * heading.len() as u32 + RIGHT),
        height: board.bottom() + RIGHT,
        left: LEFT,
        kind: "A Minesweeper board",
        heading,
    };
    writeln!(out, "{frame}")?;
    board.write(out, faces.map(CellSquare::from))?;
    writeln!(out, "</g>\n</svg>")
}
