//! How far a board reaches on its lattice, and how it ends.

use demine_core::Size;

use crate::labels::counts_up;
use crate::lattice::{Block, best_of, places, squares};
use crate::lines::{NextLine, Outlook, VIEWS};
use crate::picture::{Colour, quantile};
use crate::side::{SIDES, Side};
use crate::survey::Survey;

/// A position counts a line beyond each cut.
const LONGEST_SIDE: usize = Size::MAX_SIDE as usize - 2;
/// A cell counts if no more than this share of it is cut off.
const SLACK: f32 = 0.15;
/// A narrower margin, in cells, tells nothing.
const LEAST_ROOM: f32 = 0.1;
/// A line with a lower chance waits until it is as long as it will get.
const SURE: f32 = 0.95;
/// One with a lower chance than this is not overruled by the numbers.
const DOUBTFUL: f32 = 0.03;
/// The lines, both ways, that the lattice fits at first.
const FIRST_FIT: usize = 8;
/// So many numbers tell the colour of open cells.
const GROUNDS: usize = 15;

/// A board's cells, and how it ends.
pub struct Extent {
    pub block: Block,
    /// For each of the [`SIDES`], the chance that a frame or the page lies beyond it; none where the picture ends with the cells.
    pub framed: [Option<f32>; 4],
}

/// That of the board of which `block` is a part.
pub fn extent(survey: &mut Survey, block: Block) -> Extent {
    let mut growth = Growth {
        survey,
        block,
        fitted: FIRST_FIT,
        grounds: Vec::new(),
        is_anchored: false,
        judged: Vec::new(),
    };
    growth.note(&growth.block.clone());
    while growth.grow() {}
    SIDES.into_iter().for_each(|side| growth.trim(side));
    Extent {
        framed: SIDES.map(|side| growth.chance_of_a_frame(side)),
        block: growth.block,
    }
}

struct Growth<'a, 'b> {
    survey: &'a mut Survey<'b>,
    block: Block,
    /// The lines, both ways, to which the lattice was last fitted.
    fitted: usize,
    /// The colours behind some numbers.
    grounds: Vec<Colour>,
    /// Whether it grows from cells that are surely on the board. From the page, it would grow over both.
    is_anchored: bool,
    /// The lines that have been judged on this lattice: from which side, and by how many views.
    judged: Vec<((Block, Side, usize), NextLine)>,
}

impl Growth<'_, '_> {
    /// Adds the lines that surely belong, and then the likeliest of the rest. It tells whether there was one.
    fn grow(&mut self) -> bool {
        let mut sides = SIDES.to_vec();
        while !sides.is_empty() {
            sides.retain(|&side| {
                let is_sure = self.chance_of_cells(side, VIEWS) > SURE;
                is_sure.then(|| self.extend(side)).is_some()
            });
        }
        self.refit(self.fitted);
        let chances = SIDES.map(|side| (self.chance_of_cells(side, usize::MAX), side));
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
            self.survey.lattice = self
                .survey
                .lattice
                .refitted(self.survey.picture, &self.block);
            self.fitted = reach;
            self.judged.clear();
        }
    }

    /// Learns from new `lines` of the block, and begins again at the first anchor.
    fn note(&mut self, lines: &Block) {
        if !self.is_anchored
            && let Some(anchor) = self.anchor_in(lines)
        {
            (self.block, self.fitted, self.is_anchored) = (anchor, FIRST_FIT, true);
            self.grounds.clear();
            self.judged.clear();
        }
        let looks = places(lines).map(|place| self.survey.look(place));
        let numbers = looks.filter(|look| look.number().is_some());
        self.grounds.extend(
            numbers
                .map(|look| look.ground.fill)
                .take(GROUNDS - self.grounds.len()),
        );
    }

    /// Two by two cells with numbers or flags in opposite corners.
    fn anchor_in(&mut self, lines: &Block) -> Option<Block> {
        squares(lines).find(|square| {
            let looks =
                Vec::from_iter(places(square).map(|place| self.survey.look(place).is_telling()));
            matches!(looks[..], [true, _, _, true] | [_, true, true, _])
        })
    }

    /// The outermost lines were judged while they were short.
    fn trim(&mut self, side: Side) {
        while self.block[side.axis].len() > 2 {
            let whole = std::mem::replace(&mut self.block, [0..0, 0..0]);
            self.block = side.moved(&whole, -1);
            if self.chance_of_cells(side, usize::MAX) > 0.5
                && !counts_up(self.survey, &side.line(&whole))
            {
                self.block = whole;
                return;
            }
        }
    }

    /// That the line beyond `side` is one of whole cells, from at `most` so many views.
    fn chance_of_cells(&mut self, side: Side, most: usize) -> f32 {
        match self.block[side.axis].len() < LONGEST_SIDE && self.room(side) > 1.0 - SLACK {
            true => {
                let NextLine {
                    whole_cells,
                    no_cells,
                } = self.next_line(side, most);
                let is_open_to_doubt = most > VIEWS && (DOUBTFUL..0.5).contains(&whole_cells);
                if is_open_to_doubt && self.lacks_room(side) {
                    whole_cells / (1.0 - no_cells)
                } else {
                    whole_cells
                }
            }
            false => 0.0,
        }
    }

    /// Whether a number at `side` has too few closed neighbours within the block, so that the board must go on.
    fn lacks_room(&mut self, side: Side) -> bool {
        let (mut line, along, ground) = (side.line(&self.block), 1 - side.axis, self.ground());
        line[along] = line[along].start + 1..line[along].end - 1;
        places(&line).any(|place| {
            let around = side.moved(&place.map(|line| line - 1..line + 2), -1);
            let looks = places(&around).map(|other| self.survey.look(other));
            let room = looks.filter(|look| !look.seems_open(ground)).count();
            self.survey.look(place).number() > Some(room as u8)
        })
    }

    /// The colour of open cells. Until a number is found, hidden ones stand in for them.
    fn ground(&mut self) -> Colour {
        let middle = self
            .block
            .clone()
            .map(|lines| lines.start.midpoint(lines.end));
        match self.grounds.is_empty() {
            true => self.survey.look(middle).ground.fill,
            false => {
                [0, 1, 2].map(|part| quantile(self.grounds.iter().map(|ground| ground[part]), 0.5))
            }
        }
    }

    fn next_line(&mut self, side: Side, most: usize) -> NextLine {
        let line = side.line(&side.moved(&self.block, 1));
        let cells = line[1 - side.axis].len();
        let question = (
            line,
            side,
            cells.div_ceil(2).max(VIEWS).min(cells - 1).min(most),
        );
        if let Some((_, next)) = self.judged.iter().rfind(|(asked, _)| *asked == question) {
            return *next;
        }
        let outlook = Outlook {
            ground: self.ground(),
            picture: self.survey.picture,
            lattice: self.survey.lattice,
        };
        let next = outlook.judge(&question.0, side, question.2);
        self.survey.work += 2 * question.2;
        self.judged.push((question, next));
        next
    }

    /// How far the picture goes on beyond `side`, in cells.
    fn room(&self, side: Side) -> f32 {
        let (lattice, content) = (self.survey.lattice, &self.survey.picture.content[side.axis]);
        let own = &lattice.area(&self.block)[side.axis];
        let pixels = if side.is_far {
            content.end - own.end
        } else {
            own.start - content.start
        };
        pixels / lattice.pitch[side.axis]
    }

    fn chance_of_a_frame(&mut self, side: Side) -> Option<f32> {
        if self.room(side) < LEAST_ROOM {
            return None;
        }
        let (chance, line) = (
            self.next_line(side, usize::MAX).no_cells,
            side.line(&side.moved(&self.block, 1)),
        );
        Some(if chance < SURE && counts_up(self.survey, &line) {
            1.0
        } else {
            chance
        })
    }
}
