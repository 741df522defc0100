//! The first few cells of a board.

use crate::glyphs::Glyph;
use crate::lattice::{Block, Lattice, best_of, places, squares};
use crate::periods::Period;
use crate::picture::{AXES, Picture, mean, peak};
use crate::survey::{Look, Survey};

/// The least strength of the borders between cells, above what is in their middles.
const LEAST_BORDER: f32 = 12.0;

/// A lattice for `period` whose lines are the borders of cells, and a few cells that are likely to be on a board.
pub fn foothold<'a>(picture: &'a Picture, period: &Period) -> (usize, Option<(Survey<'a>, Block)>) {
    let (lattices, mut work) = (Lattice::fit(picture, &period.window, period.pitch), 0);
    let merit = |look: Look| match look.glyph {
        _ if look.is_telling() => 1.5,
        Glyph::NoCell => -2.0,
        Glyph::Blank => look.chance,
        _ => 0.0,
    };
    let trial = |lattice: Lattice| {
        let mut survey = Survey::new(picture, lattice);
        let middle = survey.lattice.within(&period.window, 0.3).map(|lines| {
            let first = lines.start + (lines.len() as i32 - 4).max(0) / 2;
            first..lines.end.min(first + 4)
        });

        let mut worth = |block: &Block| {
            mean(&Vec::from_iter(
                places(block).map(|place| merit(survey.look(place))),
            ))
        };
        let whole = worth(&middle);
        let mut blocks = Vec::from_iter(squares(&middle).map(|block| (worth(&block), block)));
        work += survey.work;
        // Four blank cells without borders may be the page.
        blocks.retain(|(_, block)| {
            places(block).any(|place| survey.look(place).is_telling()) || is_ruled(&survey, block)
        });
        let (own, block) = best_of(blocks, |block| block.0)?;
        let squareness = if lattice.pitch[0] == lattice.pitch[1] {
            0.2
        } else {
            0.0
        };
        (own > 0.7).then_some((own + whole + squareness, survey, block))
    };
    let found = best_of(
        lattices
            .iter()
            .flat_map(|lattice| {
                [[0.0, 0.0], [0.5, 0.5], [0.5, 0.0], [0.0, 0.5]].map(|shift| lattice.shifted(shift))
            })
            .filter_map(trial),
        |found| found.0,
    );
    (work, found.map(|(_, survey, block)| (survey, block)))
}

/// Whether the two by two cells of `block` are divided both ways.
fn is_ruled(survey: &Survey, block: &Block) -> bool {
    let area = survey.lattice.area(block);
    AXES.iter().all(|&axis| {
        let pitch = survey.lattice.pitch[axis];
        let profile = survey.picture.level(pitch, 24.0).profile(&area, axis);
        let strength = |cells: f32| {
            let middle = area[axis].start + cells * pitch;
            peak(profile.within(middle - 0.2 * pitch..middle + 0.2 * pitch))
        };
        strength(1.0) - strength(1.5) > LEAST_BORDER
    })
}
