//! How far a board reaches on its lattice, and where it is cut.

use demine_core::Sides;

use crate::labels::counts_up;
use crate::lattice::{Block, best_of, places, squares};
use crate::scout::{Care, Scout};
use crate::side::{SIDES, Side};
use crate::survey::Survey;

/// A line with a lower chance waits until it is as long as it will get.
const SURE: f32 = 0.95;
/// The lines, both ways, that the lattice fits at first.
const FIRST_FIT: usize = 8;
/// The least chance of a frame at which a side is not cut; that for a usual size; and that where another side is cut.
const FRAMED: f32 = 0.7;
const FRAMED_IF_USUAL: f32 = 0.05;
const FRAMED_IF_CUT: f32 = 0.9;

/// A board's cells, and how it ends.
pub struct Extent {
    pub block: Block,
    /// For each of the [`SIDES`], the chance that a frame or the page lies beyond it; none where the picture ends with the cells.
    framed: [Option<f32>; 4],
}

impl Extent {
    /// That of the board of which `block` is a part.
    pub fn around(survey: &mut Survey, block: Block) -> Self {
        let mut growth = Growth {
            scout: Scout::new(survey),
            block: block.clone(),
            fitted: FIRST_FIT,
            is_anchored: false,
        };
        growth.note(&block);
        while growth.grow() {}
        SIDES.into_iter().for_each(|side| growth.trim(side));
        let Growth {
            mut scout, block, ..
        } = growth;
        let framed = SIDES.map(|side| scout.chance_of_a_frame(&block, side));
        Self { block, framed }
    }

    /// The sides at which the picture ends with the cells.
    pub fn flush(&self) -> Sides {
        self.sides(|chance| chance.is_none())
    }

    /// Those beyond which there seem to be parts of more cells. It takes more to believe that of a board with a usual size.
    pub fn cut_through(&self, has_a_usual_size: bool) -> Sides {
        let unframed = |least| self.sides(|chance| chance.is_some_and(|chance| chance < least));
        let least = if has_a_usual_size {
            FRAMED_IF_USUAL
        } else {
            FRAMED
        };
        match unframed(least) {
            Sides::NONE => Sides::NONE,
            _ => unframed(FRAMED_IF_CUT),
        }
    }

    fn sides(&self, holds: impl Fn(Option<f32>) -> bool) -> Sides {
        let found = SIDES.iter().zip(self.framed).filter(|one| holds(one.1));
        found.fold(Sides::NONE, |all, (side, _)| all | side.name)
    }
}

struct Growth<'a, 'b> {
    scout: Scout<'a, 'b>,
    block: Block,
    /// The lines, both ways, to which the lattice was last fitted.
    fitted: usize,
    /// Whether it grows from cells that are surely on the board. From the page, it would grow over both.
    is_anchored: bool,
}

impl Growth<'_, '_> {
    /// Adds the lines that surely belong, and then the likeliest of the rest. It tells whether there was one.
    fn grow(&mut self) -> bool {
        let mut sides = SIDES.to_vec();
        while !sides.is_empty() {
            sides.retain(|&side| {
                let chance = self.scout.chance_of_cells(&self.block, side, Care::Glance);
                (chance > SURE).then(|| self.extend(side)).is_some()
            });
        }
        self.refit(self.fitted);
        let chance = |side| self.scout.chance_of_cells(&self.block, side, Care::Study);
        let chances = SIDES.map(chance).into_iter().zip(SIDES);
        let likeliest = best_of(chances, |one| one.0).filter(|one| one.0 > 0.5);
        likeliest.map(|(_, side)| self.extend(side)).is_some()
    }

    fn extend(&mut self, side: Side) {
        self.block = side.moved(&self.block, 1);
        self.note(&side.lines(&self.block, 2));
        self.refit(self.fitted * 3 / 2);
    }

    /// Fits the lattice anew if the block has more than so many `lines`.
    fn refit(&mut self, lines: usize) {
        let reach = self.block[0].len() + self.block[1].len();
        if reach > lines {
            self.scout.refit(&self.block);
            self.fitted = reach;
        }
    }

    /// Learns from new `lines` of the block, and begins again at the first two by two cells with numbers or flags in opposite corners.
    fn note(&mut self, lines: &Block) {
        let is_an_anchor = |square: &Block| {
            let looks = places(square).map(|place| self.scout.survey.look(place).is_telling());
            matches!(
                Vec::from_iter(looks)[..],
                [true, _, _, true] | [_, true, true, _]
            )
        };
        if !self.is_anchored
            && let Some(anchor) = squares(lines).find(is_an_anchor)
        {
            (self.block, self.fitted, self.is_anchored) = (anchor, FIRST_FIT, true);
            self.scout.forget();
        }
        self.scout.note_grounds(lines);
    }

    /// The outermost lines were judged while they were short.
    fn trim(&mut self, side: Side) {
        while self.block[side.axis].len() > 2 {
            let inner = side.moved(&self.block, -1);
            let chance = self.scout.chance_of_cells(&inner, side, Care::Study);
            if chance > 0.5 && !counts_up(self.scout.survey, &side.line(&self.block)) {
                return;
            }
            self.block = inner;
        }
    }
}
