//! A board's squares and rulers in an SVG picture.

use std::io::{self, Write};

use super::square::CellSquare;
use crate::drawing::svg::FAINT_INK;
use crate::{Cell, Size};

/// Lengths in pixels.
pub const CELL: u32 = 28;
pub const LEFT: u32 = 34;
pub const RIGHT: u32 = 16;

/// Where a board lies in a picture.
#[derive(Clone, Copy)]
pub struct Placement {
    pub size: Size,
    /// The pixels above its first row.
    pub top: u32,
}

impl Placement {
    /// The top left corner of a cell's square.
    pub fn corner(self, cell: Cell) -> (u32, u32) {
        (
            LEFT + (cell.col() - 1) * CELL,
            self.top + (cell.row() - 1) * CELL,
        )
    }

    /// The width of a picture that just holds it.
    pub fn width(self) -> u32 {
        LEFT + self.size.cols() * CELL + RIGHT
    }

    pub fn bottom(self) -> u32 {
        self.top + self.size.rows() * CELL
    }

    /// Opens a group, and writes the rulers and the `squares`, which are in reading order, into it.
    pub fn write(
        self,
        out: &mut impl Write,
        squares: impl Iterator<Item = CellSquare>,
    ) -> io::Result<()> {
        writeln!(out, r#"<g text-anchor="middle" font-size="10.5">"#)?;
        self.write_rulers(out)?;
        let mut cells = self.size.cells().zip(squares);
        cells.try_for_each(|(cell, square)| write_square(out, self.corner(cell), square))
    }

    fn write_rulers(self, out: &mut impl Write) -> io::Result<()> {
        writeln!(out, r#"<g fill="{FAINT_INK}">"#)?;
        let mut mark = |x, y, number| writeln!(out, r#"<text x="{x}" y="{y}">{number}</text>"#);
        for col in 1..=self.size.cols() {
            let (left, top) = self.corner(Cell::new(1, col));
            mark(left + CELL / 2, top - 7, col)?;
        }
        for row in 1..=self.size.rows() {
            let (left, top) = self.corner(Cell::new(row, 1));
            mark(left - CELL / 2, top + 17, row)?;
        }
        writeln!(out, "</g>")
    }
}

pub fn write_square(
    out: &mut impl Write,
    (left, top): (u32, u32),
    square: CellSquare,
) -> io::Result<()> {
    let (
        CellSquare {
            fill,
            label,
            ink,
            is_symbol,
        },
        side,
    ) = (square, CELL - 1);
    write!(
        out,
        r#"<rect x="{left}" y="{top}" width="{side}" height="{side}" rx="2" fill="{fill}"/>"#
    )?;
    if !label.is_empty() {
        let (middle, baseline) = (f64::from(left) + f64::from(side) / 2.0, top + 18);
        let font = match is_symbol {
            true => r#" font-size="14" font-weight="bold""#,
            false => "",
        };
        write!(
            out,
            r#"<text x="{middle}" y="{baseline}" fill="{ink}"{font}>{label}</text>"#
        )?;
    }
    writeln!(out)
}
