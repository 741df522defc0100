//! The signs by which a line of cells is told from a frame, the page, or labels.

use crate::lattice::{Block, Place, places};
use crate::network::Glyph;
use crate::picture::{AXES, peak, quantile};
use crate::side::Side;
use crate::survey::{Look, Survey};

/// The least strength of the borders between cells, above what is in their middles.
pub const LEAST_BORDER: f32 = 12.0;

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

/// Whether a `line` at `side` is mostly a frame or small print, of a kind that the cells further in do not have.
pub fn is_foreign(survey: &mut Survey, line: &Block, side: Side) -> bool {
    let inwards = side.opposite().moved(line, 2);
    let is_foreign = |&place: &Place| {
        let (look, mut further_in) = (
            survey.look(place),
            places(&near(place, &inwards)).filter(|other| other[side.axis] != place[side.axis]),
        );
        matches!(look.glyph, Glyph::NoCell | Glyph::Symbol)
            && !further_in.any(|other| look.thumbnail.is_like(&survey.look(other).thumbnail))
    };
    places(line).filter(is_foreign).count() * 10 >= places(line).count() * 7
}

fn near(place: Place, block: &Block) -> Block {
    AXES.map(|axis| block[axis].start.max(place[axis] - 2)..block[axis].end.min(place[axis] + 3))
}

/// Whether most cells of a `line` show numbers, flags or a pattern that a cell nearby repeats, or are divided up to its far `side`.
pub fn is_tiled(survey: &mut Survey, line: &Block, side: Side) -> bool {
    let (cells, inwards) = (places(line).count(), side.opposite().moved(line, 1));
    let is_a_tile = |&place: &Place| {
        let look = survey.look(place);
        look.is_telling()
            || places(&near(place, &inwards)).any(|other| {
                other != place && look.thumbnail.is_repeated_by(&survey.look(other).thumbnail)
            })
    };
    places(line).filter(is_a_tile).count() * 10 > cells * 6
        || cells > 4
            && places(line)
                .filter(|&place| survey.look(place).glyph == Glyph::NoCell)
                .count()
                * 2
                < cells
            && [[-0.7, -0.5], [-0.35, -0.15]].iter().all(|&depths| {
                let borders = places(line)
                    .skip(1)
                    .map(|place| border_before(survey, place, side, depths));
                quantile(borders, 0.35) > 2.0 * LEAST_BORDER
            })
}

/// How much stronger the edges are at the border before a cell than in its middle. They are taken in the strip
/// between two `depths` beyond the cell's `side`, which are in cells.
pub fn border_before(survey: &Survey, place: Place, side: Side, depths: [f32; 2]) -> f32 {
    let (lattice, along) = (survey.lattice, 1 - side.axis);
    let mut strip = side.strip(
        &lattice.area(&place.map(|line| line..line + 1)),
        depths.map(|depth| depth * lattice.pitch[side.axis]),
    );
    let (border, pitch) = (strip[along].start, lattice.pitch[along]);
    strip[along].start -= 0.25 * pitch;
    let profile = survey.picture.level(pitch, 24.0).profile(&strip, along);
    let strength = |middle: f32| peak(profile.within(middle - 0.2 * pitch..middle + 0.2 * pitch));
    strength(border) - strength(border + 0.5 * pitch)
}

/// Whether the cells of `block` without numbers or flags that are `wanted` are divided from one another along `side`, if two of them touch.
pub fn is_ruled(
    survey: &mut Survey,
    block: &Block,
    side: Side,
    wanted: &dyn Fn(&Look) -> bool,
) -> Option<bool> {
    let (mut later, along) = (block.clone(), 1 - side.axis);
    later[along].start += 1;
    let before = |place: Place| AXES.map(|axis| place[axis] - i32::from(axis == along));
    let mut is_wanted = |place| {
        Some(survey.look(place))
            .is_some_and(|look| matches!(look.glyph, Glyph::Blank | Glyph::Symbol) && wanted(&look))
    };
    let pairs = Vec::from_iter(
        places(&later).filter(|&place| is_wanted(place) && is_wanted(before(place))),
    );
    let is_divided = |&&place: &&Place| {
        survey
            .look(place)
            .thumbnail
            .is_repeated_by(&survey.look(before(place)).thumbnail)
            || border_before(survey, place, side, [-0.75, -0.25]) > LEAST_BORDER
    };
    (!pairs.is_empty()).then(|| pairs.iter().filter(is_divided).count() * 100 >= pairs.len() * 55)
}

/// Whether an edge runs along all of `side`.
pub fn has_a_rim(survey: &Survey, block: &Block, side: Side) -> bool {
    let (reach, level) = (
        0.25 * survey.lattice.pitch[side.axis],
        survey.picture.level(survey.lattice.pitch[0], 24.0),
    );
    let rim = |place: Place| {
        let strip = side.strip(
            &survey.lattice.area(&place.map(|line| line..line + 1)),
            [-reach, reach],
        );
        peak(&level.profile(&strip, side.axis).strengths)
    };
    quantile(places(&side.line(block)).map(rim), 0.3) > 2.0 * LEAST_BORDER
}
