//! The numbers of rows and columns, which can look like cells.

use crate::glyphs::Glyph;
use crate::lattice::{Block, Place, places};
use crate::survey::Survey;

/// Whether a `line` has the labels of the rows or the columns.
pub fn counts_up(survey: &mut Survey, line: &Block) -> bool {
    let digit = |(at, place): (i32, Place)| {
        let has_ink = matches!(survey.look(place).glyph, Glyph::Digit(_) | Glyph::Symbol);
        match has_ink.then(|| survey.study(place).glyph)? {
            Glyph::Digit(digit) => Some((at, i32::from(digit))),
            _ => None,
        }
    };
    let digits = Vec::from_iter((0..).zip(places(line)).filter_map(digit));
    let in_step = |(at, digit): (i32, i32), by: i32| {
        digits
            .iter()
            .filter(|other| other.1 - digit == by * (other.0 - at))
            .count()
    };
    digits
        .iter()
        .any(|&one| in_step(one, 1).max(in_step(one, -1)) >= 6)
}
