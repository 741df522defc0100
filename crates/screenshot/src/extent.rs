//! How far a board reaches on its lattice.

use demine_core::Size;

use crate::lattice::{Block, Lattice, best_of, places};
use crate::lines::{counts_up, has_a_rim, is_foreign, is_ruled, is_tiled};
use crate::network::Glyph;
use crate::periods::Period;
use crate::picture::{AXES, Picture, mean};
use crate::side::{SIDES, Side};
use crate::survey::{Look, Palette, Survey};

/// A position counts a line beyond each cut.
const LONGEST_SIDE: usize = Size::MAX_SIDE as usize - 2;
/// A cell counts if no more than this share of it is cut off.
pub const SLACK: f32 = 0.15;

/// Whether a line of cells belongs to the board beside it.
#[derive(Clone, Copy, PartialEq)]
enum Belonging {
    No,
    /// It is as plain as the open cells, and as the page may be.
    Perhaps,
    Yes,
}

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
            counts_up(survey, &line) || is_foreign(survey, &line, side)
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
pub struct Kinds {
    pub numbers: Palette,
    pub blanks: Palette,
}

impl Kinds {
    pub fn of(survey: &mut Survey, block: &Block) -> Self {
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
        let is_own_number =
            |look: &Look| look.number().is_some() && self.numbers.distance(&look.ground) < 15.0;
        if is_tiled(survey, &line, side) || (looks.len() > 5 && share(&is_own_number) > 0.19) {
            return Belonging::Yes;
        }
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
                .map(|other| survey.look(other))
                .filter(|look| {
                    look.number().is_none()
                        && !(look.is_blank() && self.numbers.distance(&look.ground) < 6.0)
                })
                .count();
            survey
                .look(place)
                .number()
                .is_some_and(|number| usize::from(number) > room)
        })
    }
}
