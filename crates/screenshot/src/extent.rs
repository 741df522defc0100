//! How far a board reaches on its lattice, and how it ends at each side.

use demine_core::{Sides, Size};

use crate::lattice::{Block, Lattice, Place, best_of, places};
use crate::network::Glyph;
use crate::periods::Period;
use crate::picture::{AXES, Area, Picture, mean, peak, quantile};
use crate::survey::{Look, Palette, Survey};

/// The least strength of the borders between cells, above what is in their middles.
const LEAST_BORDER: f32 = 12.0;
/// Borders that are this much fainter than the board's own, which is half their contrast, are the seams of a frame.
const FAINTER: f32 = 25.0;
/// A position counts a line beyond each cut.
const LONGEST_SIDE: usize = Size::MAX_SIDE as usize - 2;
/// A cell counts if no more than this share of it is cut off.
const SLACK: f32 = 0.15;

#[derive(Clone, Copy, PartialEq)]
pub struct Side {
    pub name: Sides,
    /// The one that it lies across.
    axis: usize,
    is_far: bool,
}

pub const SIDES: [Side; 4] = [
    Side {
        name: Sides::TOP,
        axis: 1,
        is_far: false,
    },
    Side {
        name: Sides::BOTTOM,
        axis: 1,
        is_far: true,
    },
    Side {
        name: Sides::LEFT,
        axis: 0,
        is_far: false,
    },
    Side {
        name: Sides::RIGHT,
        axis: 0,
        is_far: true,
    },
];

/// What lies beyond a side.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Beyond {
    /// A frame or the page.
    Frame,
    /// The picture ends with the cells.
    Nothing,
    /// Nothing that marks an end, or the colour of the hidden cells.
    Unclear,
    /// Parts of more cells.
    Cells,
}

/// Whether a line of cells belongs to the board beside it.
#[derive(Clone, Copy, PartialEq)]
enum Belonging {
    No,
    /// It is as plain as the open cells, and as the page may be.
    Perhaps,
    Yes,
}

impl Side {
    /// `block` with so many more `lines` at this side.
    fn moved(self, block: &Block, lines: i32) -> Block {
        let mut moved = block.clone();
        match self.is_far {
            true => moved[self.axis].end += lines,
            false => moved[self.axis].start -= lines,
        }
        moved
    }

    /// The line of `block` at this side.
    fn line(self, block: &Block) -> Block {
        self.lines(block, 1)
    }

    /// At most so many lines there.
    fn lines(self, block: &Block, lines: i32) -> Block {
        Self {
            is_far: !self.is_far,
            ..self
        }
        .moved(block, (lines - block[self.axis].len() as i32).min(0))
    }

    /// The strip along this side of `area`, between two distances outwards.
    fn strip(self, area: &Area, [near, far]: [f32; 2]) -> Area {
        let (mut strip, own) = (area.clone(), &area[self.axis]);
        strip[self.axis] = if self.is_far {
            own.end + near..own.end + far
        } else {
            own.start - far..own.start - near
        };
        strip
    }
}

/// A lattice for `period` whose lines are the borders of cells, and a few cells that are likely to be on a board.
pub fn foothold<'a>(picture: &'a Picture, period: &Period) -> (usize, Option<(Survey<'a>, Block)>) {
    let (lattice, mut work) = (Lattice::fit(picture, &period.window, period.pitch), 0);
    let merit = |look: Look| match look.glyph {
        _ if look.is_telling() => 1.5,
        Glyph::NoCell => -2.0,
        Glyph::Blank => look.chance,
        _ => 0.0,
    };
    let trial = |shift| {
        let mut survey = Survey::new(picture, lattice.shifted(shift));
        let middle = survey.lattice.within(&period.window, 0.3).map(|lines| {
            let first = lines.start + (lines.len() as i32 - 4).max(0) / 2;
            first..lines.end.min(first + 4)
        });
        let corners = places(&middle.clone().map(|lines| lines.start..lines.end - 1));
        let mut worth = |block: &Block| {
            mean(&Vec::from_iter(
                places(block).map(|place| merit(survey.look(place))),
            ))
        };
        let whole = worth(&middle);
        let mut blocks = Vec::from_iter(
            corners
                .map(|corner| corner.map(|line| line..line + 2))
                .map(|block| (worth(&block), block)),
        );
        work += survey.work;
        // Four blank cells without borders may be the page.
        blocks.retain(|(_, block)| {
            places(block).any(|place| survey.look(place).is_telling())
                || [SIDES[0], SIDES[2]]
                    .iter()
                    .all(|&side| is_ruled(&mut survey, block, side, &|_| true) == Some(true))
        });
        let (own, block) = best_of(blocks, |block| block.0)?;
        (own > 0.7).then_some((own + whole, survey, block))
    };
    let found = best_of(
        [[0.0, 0.0], [0.5, 0.5], [0.5, 0.0], [0.0, 0.5]]
            .into_iter()
            .filter_map(trial),
        |found| found.0,
    );
    (work, found.map(|(_, survey, block)| (survey, block)))
}

/// The whole board of which `block` is a part.
pub fn grow(survey: &mut Survey, mut block: Block) -> Block {
    let (mut fitted, mut kinds) = (8, Kinds::of(survey, &block));
    loop {
        let before = block.clone();
        for side in SIDES {
            kinds.extend(survey, &mut block, side);
        }
        let reach = block[0].len() + block[1].len();
        if reach > fitted * 3 / 2 || (block == before && reach > fitted) {
            (survey.lattice, fitted) = (survey.lattice.refitted(survey.picture, &block), reach);
        } else if block == before {
            return trimmed(survey, block);
        }
    }
}

/// The outermost lines were judged while they were short, and plain ones on trust.
fn trimmed(survey: &mut Survey, mut block: Block) -> Block {
    for side in SIDES {
        let mut is_a_frame = |&depth: &i32| {
            let line = side.line(&side.moved(&block, -depth));
            quantile(
                places(&line).map(|place| f32::from(survey.look(place).glyph == Glyph::NoCell)),
                0.3,
            ) > 0.0
        };
        let frame = (0..(block[side.axis].len() as i32 - 3).min(4)).rfind(&mut is_a_frame);
        block = side.moved(&block, frame.map_or(0, |depth| -depth - 1));
        while block[side.axis].len() > 2 {
            let inner = side.moved(&block, -1);
            match Kinds::of(survey, &inner).judge(survey, &inner, side) {
                Belonging::Yes => break,
                Belonging::Perhaps if has_a_rim(survey, &block, side) => break,
                _ => block = inner,
            }
        }
    }
    block
}

/// The colours of the cells of a board.
#[derive(Default)]
struct Kinds {
    numbers: Palette,
    blanks: Palette,
}

impl Kinds {
    fn of(survey: &mut Survey, block: &Block) -> Self {
        let mut kinds = Self::default();
        places(block).for_each(|place| kinds.add(survey.look(place)));
        kinds
    }

    fn add(&mut self, look: Look) {
        match look.glyph {
            Glyph::Blank => self.blanks.add(look.ground),
            _ if look.number().is_some() => self.numbers.add(look.ground),
            _ => {}
        }
    }

    fn looks_open(&self, look: &Look) -> bool {
        look.number().is_some()
            || (look.glyph == Glyph::Blank && self.numbers.has_fill(look.ground.fill))
    }

    fn looks_hidden(&self, look: &Look) -> bool {
        look.glyph == Glyph::Blank && !self.looks_open(look)
    }

    /// Adds the line beyond `side` to `block`, if it may belong.
    fn extend(&mut self, survey: &mut Survey, block: &mut Block, side: Side) {
        if block[side.axis].len() < LONGEST_SIDE && self.judge(survey, block, side) != Belonging::No
        {
            *block = side.moved(block, 1);
            places(&side.line(block)).for_each(|place| self.add(survey.look(place)));
        }
    }

    /// Whether the line beyond `side` belongs to `block`.
    fn judge(&self, survey: &mut Survey, block: &Block, side: Side) -> Belonging {
        let line = side.line(&side.moved(block, 1));
        if !survey.lattice.within(&survey.picture.content, SLACK)[side.axis]
            .contains(&line[side.axis].start)
        {
            return Belonging::No;
        }
        let looks = Vec::from_iter(places(&line).map(|place| survey.look(place)));
        let share = |holds: &dyn Fn(&Look) -> bool| {
            looks.iter().filter(|look| holds(look)).count() as f32 / looks.len() as f32
        };
        let is_known = |look: &Look| {
            look.glyph == Glyph::Blank
                && (self.blanks.has_fill(look.ground.fill) || self.looks_open(look))
        };
        let telling = share(&|look| look.is_telling());
        // A button may float over the middle of a line.
        let is_clear = |look: &Look| {
            look.is_telling()
                || (self.looks_hidden(look) && self.blanks.distance(&look.ground) < 5.0)
        };
        let is_covered =
            share(&is_clear) > 0.35 && share(&|look| look.glyph == Glyph::NoCell) > 0.2;
        if is_covered && looks.len() > 4 && is_clear(&looks[0]) && is_clear(&looks[looks.len() - 1])
        {
            return Belonging::Yes;
        } else if share(&|look| look.glyph != Glyph::NoCell) < 0.55 {
            return Belonging::No;
        } else if (telling > 0.0 && telling + share(&is_known) > 0.55)
            || is_ruled(survey, &line, side, &|_| true) == Some(true)
        {
            return Belonging::Yes;
        }
        // What is left is a line without borders, which only a skin that has none can have.
        let near = side.lines(block, 4);
        let is_hidden = share(&|look| self.looks_hidden(look) || look.is_telling()) > 0.55;
        let (alike, any) = (
            is_ruled(survey, &near, side, &|look| {
                self.looks_hidden(look) == is_hidden
            }),
            is_ruled(survey, &near, side, &|_| true),
        );
        if alike != Some(true) && is_hidden && self.needs_more(survey, block, side) {
            Belonging::Yes
        } else if alike.or(any) == Some(true) {
            Belonging::No
        } else if is_hidden && share(&is_known) > 0.55 && !self.numbers.0.is_empty() {
            Belonging::Yes
        } else if share(&|look| self.looks_open(look)) > 0.9
            && places(&side.line(block)).all(|place| self.looks_open(&survey.look(place)))
        {
            Belonging::Perhaps
        } else {
            Belonging::No
        }
    }

    /// Whether a number at `side` lacks room for its mines within `block`.
    fn needs_more(&self, survey: &mut Survey, block: &Block, side: Side) -> bool {
        let (mut line, along) = (side.line(block), 1 - side.axis);
        line[along] = line[along].start + 1..line[along].end - 1;
        places(&line).any(|place| {
            let around = AXES.map(|axis| {
                block[axis].start.max(place[axis] - 1)..block[axis].end.min(place[axis] + 2)
            });
            let room = places(&around)
                .filter(|&other| !self.looks_open(&survey.look(other)))
                .count();
            survey
                .look(place)
                .number()
                .is_some_and(|number| usize::from(number) > room)
        })
    }
}

/// How much stronger the edges are at the border before a cell than in its middle. They are taken in the strip
/// between two `depths` beyond the cell's `side`, which are in cells.
fn border_before(survey: &Survey, place: Place, side: Side, depths: [f32; 2]) -> f32 {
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
fn is_ruled(
    survey: &mut Survey,
    block: &Block,
    side: Side,
    wanted: &dyn Fn(&Look) -> bool,
) -> Option<bool> {
    let (mut later, along) = (block.clone(), 1 - side.axis);
    later[along].start += 1;
    let mut is_wanted = |place| {
        Some(survey.look(place))
            .is_some_and(|look| matches!(look.glyph, Glyph::Blank | Glyph::Symbol) && wanted(&look))
    };
    let pairs = Vec::from_iter(places(&later).filter(|&place| {
        is_wanted(place) && is_wanted(AXES.map(|axis| place[axis] - i32::from(axis == along)))
    }));
    let borders = pairs
        .iter()
        .map(|&place| border_before(survey, place, side, [-0.75, -0.25]));
    (!pairs.is_empty()).then(|| quantile(borders, 0.45) > LEAST_BORDER)
}

/// Whether an edge runs along all of `side`.
fn has_a_rim(survey: &Survey, block: &Block, side: Side) -> bool {
    let (reach, level) = (
        0.25 * survey.lattice.pitch[side.axis],
        survey.picture.level(survey.lattice.pitch[0], 24.0),
    );
    peak(
        &level
            .profile(
                &side.strip(&survey.lattice.area(block), [-reach, reach]),
                side.axis,
            )
            .strengths,
    ) > 2.0 * LEAST_BORDER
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
    let goes_on = |place: Place| {
        let strip = side.strip(
            &lattice.area(&place.map(|line| line..line + 1)),
            [0.0, room.min(0.4) * depth],
        );
        let middle = level
            .clip(&strip)
            .map(|pixels| (pixels.start + pixels.end) / 2);
        let colour = level
            .pixel(AXES.map(|axis| middle[axis].min(level.size[axis] - 1)))
            .map(f32::from);
        f32::from(kinds.blanks.has_fill(colour) && !kinds.numbers.has_fill(colour))
    };
    match (
        quantile(places(&line).map(goes_on), 0.7) > 0.0,
        has_a_rim(survey, block, side),
    ) {
        (true, false) => Beyond::Cells,
        (false, true) => Beyond::Frame,
        _ => Beyond::Unclear,
    }
}
