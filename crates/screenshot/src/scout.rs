//! Weighing what lies beyond a block of cells, by the network and by the rules.

use demine_core::Size;

use crate::labels::counts_up;
use crate::lattice::{Block, places};
use crate::lines::{NextLine, Outlook, VIEWS};
use crate::picture::{Colour, quantile};
use crate::side::Side;
use crate::survey::Survey;

/// A position counts a line beyond each cut.
const LONGEST_SIDE: usize = Size::MAX_SIDE as usize - 2;
/// A cell counts if no more than this share of it is cut off.
const SLACK: f32 = 0.15;
/// A narrower margin, in cells, tells nothing.
const LEAST_MARGIN: f32 = 0.1;
/// Where the network gives another outcome less than this, nothing else is asked.
const DOUBT: f32 = 0.03;
/// So many numbers tell the colour of open cells.
const GROUNDS: usize = 15;

/// Whether a few places along a line are looked at, or all.
#[derive(Clone, Copy, PartialEq)]
pub enum Care {
    Glance,
    Study,
}

pub struct Scout<'a, 'b> {
    pub survey: &'a mut Survey<'b>,
    /// The colours behind some numbers.
    grounds: Vec<Colour>,
    /// The lines that have been judged on this lattice: from which side, and by how many views.
    judged: Vec<((Block, Side, usize), NextLine)>,
}

impl<'a, 'b> Scout<'a, 'b> {
    pub fn new(survey: &'a mut Survey<'b>) -> Self {
        Self {
            survey,
            grounds: Vec::new(),
            judged: Vec::new(),
        }
    }

    pub fn forget(&mut self) {
        self.grounds.clear();
        self.judged.clear();
    }

    pub fn refit(&mut self, block: &Block) {
        self.survey.lattice = self.survey.lattice.refitted(self.survey.picture, block);
        self.judged.clear();
    }

    pub fn note_grounds(&mut self, block: &Block) {
        let looks = places(block).map(|place| self.survey.look(place));
        let numbers = looks.filter(|look| look.number().is_some());
        let wanted = numbers.take(GROUNDS - self.grounds.len());
        self.grounds.extend(wanted.map(|look| look.ground.fill));
    }

    /// That the line beyond `side` is one of whole cells.
    pub fn chance_of_cells(&mut self, block: &Block, side: Side, care: Care) -> f32 {
        if block[side.axis].len() >= LONGEST_SIDE || self.margin(block, side) <= 1.0 - SLACK {
            return 0.0;
        }
        let next = self.next_line(block, side, care);
        let is_in_doubt = care == Care::Study && (DOUBT..0.5).contains(&next.whole_cells);
        match is_in_doubt && self.lacks_room(block, side) {
            true => next.whole_cells / (1.0 - next.no_cells),
            false => next.whole_cells,
        }
    }

    /// That a frame or the page lies beyond `side`, unless the picture ends there.
    pub fn chance_of_a_frame(&mut self, block: &Block, side: Side) -> Option<f32> {
        if self.margin(block, side) < LEAST_MARGIN {
            return None;
        }
        let chance = self.next_line(block, side, Care::Study).no_cells;
        let has_labels = chance < 1.0 - DOUBT && counts_up(self.survey, &side.beyond(block));
        Some(if has_labels { 1.0 } else { chance })
    }

    fn next_line(&mut self, block: &Block, side: Side, care: Care) -> NextLine {
        let cells = block[1 - side.axis].len();
        let views = match care {
            Care::Glance => VIEWS,
            Care::Study => VIEWS.max(cells.div_ceil(2)),
        };
        let question = (side.beyond(block), side, views.min(cells - 1));
        if let Some((_, next)) = self.judged.iter().rfind(|(asked, _)| *asked == question) {
            return *next;
        }
        let outlook = Outlook {
            ground: self.ground(block),
            picture: self.survey.picture,
            lattice: self.survey.lattice,
        };
        let next = outlook.judge(&question.0, side, question.2);
        self.survey.work += 2 * question.2;
        self.judged.push((question, next));
        next
    }

    /// The colour of open cells. Until a number is found, hidden ones stand in for them.
    fn ground(&mut self, block: &Block) -> Colour {
        if self.grounds.is_empty() {
            let middle = block.clone().map(|lines| lines.start.midpoint(lines.end));
            return self.survey.look(middle).ground.fill;
        }
        [0, 1, 2].map(|part| quantile(self.grounds.iter().map(|ground| ground[part]), 0.5))
    }

    /// Whether a number at `side` has too few closed neighbours within `block`, so that the board must go on.
    fn lacks_room(&mut self, block: &Block, side: Side) -> bool {
        let (mut line, along, ground) = (side.line(block), 1 - side.axis, self.ground(block));
        line[along] = line[along].start + 1..line[along].end - 1;
        places(&line).any(|place| {
            let around = side.moved(&place.map(|line| line - 1..line + 2), -1);
            let looks = places(&around).map(|other| self.survey.look(other));
            let room = looks.filter(|look| !look.seems_open(ground)).count();
            self.survey.look(place).number() > Some(room as u8)
        })
    }

    /// How far the picture goes on beyond `side`, in cells.
    fn margin(&self, block: &Block, side: Side) -> f32 {
        let (lattice, content) = (self.survey.lattice, &self.survey.picture.content[side.axis]);
        let own = &lattice.area(block)[side.axis];
        let pixels = match side.is_far {
            true => content.end - own.end,
            false => own.start - content.start,
        };
        pixels / lattice.pitch[side.axis]
    }
}
