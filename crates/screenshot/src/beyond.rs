//! How a board ends at a side.

use crate::extent::{Kinds, SLACK};
use crate::lattice::{Block, Place, places};
use crate::lines::{LEAST_BORDER, border_before, counts_up, has_a_rim};
use crate::picture::{AXES, quantile};
use crate::side::Side;
use crate::survey::Survey;

/// Borders that are this much fainter than the board's own, which is half their contrast, are the seams of a frame.
const FAINTER: f32 = 25.0;

/// What lies beyond a side.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Beyond {
    /// A frame or the page.
    Frame,
    /// The picture ends with the cells, or soon after and without a frame.
    Nothing,
    /// Nothing that marks an end, or the colour of the hidden cells.
    Unclear,
    /// Parts of more cells.
    Cells,
}

pub fn beyond(survey: &mut Survey, block: &Block, side: Side) -> Beyond {
    let (lattice, content) = (survey.lattice, &survey.picture.content[side.axis]);
    let (own, depth) = (&lattice.area(block)[side.axis], lattice.pitch[side.axis]);
    let room = if side.is_far {
        content.end - own.end
    } else {
        own.start - content.start
    } / depth;
    if room < SLACK {
        return Beyond::Nothing;
    }
    if counts_up(survey, &side.line(&side.moved(block, 1))) {
        return Beyond::Frame;
    }
    let line = side.line(block);
    // A frame is the same all along, and cells are not.
    let has_borders = |near: f32, far: f32| {
        let survey = &*survey;
        let borders = |depths: [f32; 2]| {
            places(&line)
                .skip(1)
                .map(move |place| border_before(survey, place, side, depths))
        };
        room > near + 0.05
            && quantile(borders([near, far.min(room)]), 0.5)
                > (2.0 * LEAST_BORDER).max(quantile(borders([-far, -near]), 0.3) - FAINTER)
    };
    if has_borders(0.1, 0.25) || has_borders(0.3, 0.5) {
        return Beyond::Cells;
    }
    let (kinds, level) = (Kinds::of(survey, block), survey.picture.level(depth, 8.0));
    let next = places(&side.line(&side.moved(block, 1))).map(|place| survey.look(place));
    if next
        .filter(|look| look.number().is_some() && kinds.numbers.has_fill(look.ground.fill))
        .count()
        > line[1 - side.axis].len() / 8
    {
        return Beyond::Cells;
    }
    let colour_beyond = |place: Place, far: f32| {
        let strip = side.strip(
            &lattice.area(&place.map(|line| line..line + 1)),
            [0.0, room.min(far) * depth],
        );
        let middle = level
            .clip(&strip)
            .map(|pixels| (pixels.start + pixels.end) / 2);
        level
            .pixel(AXES.map(|axis| middle[axis].min(level.size[axis] - 1)))
            .map(f32::from)
    };
    let has_their_colours = |place: Place| {
        let is_known = |far| {
            kinds.blanks.has_fill(colour_beyond(place, far))
                || kinds.numbers.has_fill(colour_beyond(place, far))
        };
        f32::from([0.25, 0.4, 0.6].into_iter().all(is_known))
    };
    let own_borders = places(&line)
        .skip(1)
        .map(|place| border_before(survey, place, side, [-0.25, -0.1]));
    if room < 1.0
        && quantile(own_borders, 0.4) < 3.0 * LEAST_BORDER
        && quantile(places(&line).map(has_their_colours), 0.45) > 0.0
    {
        return Beyond::Nothing;
    }
    let goes_on = |place: Place| {
        let colour = colour_beyond(place, 0.4);
        f32::from(kinds.blanks.has_fill(colour) && !kinds.numbers.has_fill(colour))
    };
    match (
        quantile(places(&line).map(goes_on), 0.7) > 0.0,
        has_a_rim(survey, block, side),
    ) {
        (true, false) => Beyond::Cells,
        (false, true) => Beyond::Frame,
        (false, false) if room < 1.0 => Beyond::Nothing,
        _ => Beyond::Unclear,
    }
}
