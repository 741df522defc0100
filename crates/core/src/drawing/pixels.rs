//! A game as a raster image, for the frames of a video.

use super::square::CellSquare;
use crate::drawing::svg::{Colour, WHITE};
use crate::{Face, Game};

/// The side of a cell, with the line to its right and under it.
pub const CELL_PIXELS: usize = 16;

/// The side of a glyph's dot.
const DOT_PIXELS: usize = 2;
/// The pixels above a glyph, and to its left.
const MARGINS: (usize, usize) = (2, 4);

/// The red, green and blue of each pixel, row by row.
pub fn pixels(game: &Game) -> Vec<u8> {
    let faces: Vec<_> = game
        .faces()
        .map(|face| (CellSquare::from(face), glyph(face)))
        .collect();
    let mut image = Vec::with_capacity(faces.len() * CELL_PIXELS * CELL_PIXELS * WHITE.0.len());
    for row in faces.chunks(game.size().cols() as usize) {
        for y in 0..CELL_PIXELS {
            for (square, glyph) in row {
                image.extend((0..CELL_PIXELS).flat_map(|x| colour(square, glyph, y, x).0));
            }
        }
    }
    image
}

fn colour(square: &CellSquare, glyph: &[&str], y: usize, x: usize) -> Colour {
    let dot = || {
        let row = glyph.get(y.checked_sub(MARGINS.0)? / DOT_PIXELS)?;
        row.as_bytes().get(x.checked_sub(MARGINS.1)? / DOT_PIXELS)
    };
    match dot() {
        _ if x.max(y) == CELL_PIXELS - 1 => WHITE,
        Some(b'#') => square.ink,
        _ => square.fill,
    }
}

fn glyph(face: Face) -> &'static [&'static str] {
    match face.symbol() {
        '1' => &[" # ", "## ", " # ", " # ", "###"],
        '2' => &["###", "  #", "###", "#  ", "###"],
        '3' => &["###", "  #", "###", "  #", "###"],
        '4' => &["# #", "# #", "###", "  #", "  #"],
        '5' => &["###", "#  ", "###", "  #", "###"],
        '6' => &["###", "#  ", "###", "# #", "###"],
        '7' => &["###", "  #", "  #", "  #", "  #"],
        '8' => &["###", "# #", "###", "# #", "###"],
        'F' => &["###", "#  ", "## ", "#  ", "#  "],
        'x' => &["   ", "# #", " # ", "# #"],
        _ => &[],
    }
}
