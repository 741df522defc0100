//! The numbered boards of a seed, as they are dealt for a file.

use super::miss_limit::Miss;
use super::{BbbvRange, Seed, lay};
use crate::{Board, Cell, Error, Layout, Settings};

/// The boards that a seed deals, each around the same first step.
#[derive(Clone, Copy, Debug)]
pub struct BoardSeries {
    /// The size, the mines, the rules and any difficulty.
    pub settings: Settings,
    /// The seed of board 1.
    pub seed: Seed,
    /// The start cell. Without one, rules that protect the first step take the centre.
    pub start: Option<Cell>,
}

/// What came of dealing a board for a range of 3BV.
pub enum Attempt {
    /// It is in the range.
    Hit(Board),
    /// It is not, which a [`MissLimit`](super::MissLimit) counts.
    Missed(Miss),
}

impl BoardSeries {
    /// Board `number`, counted from 1.
    pub fn deal(&self, number: u64) -> Result<Board, Error> {
        self.deal_counting_work(number).0
    }

    /// The same, if its 3BV is in the range that is `wanted`.
    pub fn attempt(&self, number: u64, wanted: BbbvRange) -> Result<Attempt, Error> {
        let (board, search_work) = self.deal_counting_work(number);
        let bbbv = board.as_ref().ok().map(|board| board.layout().bbbv());
        // Once board 1 has shown that these settings can be dealt, one that cannot is only a miss.
        match bbbv.map_or(number == 1, |bbbv| wanted.contains(bbbv)) {
            true => board.map(Attempt::Hit),
            false => Ok(Attempt::Missed(Miss {
                bbbv,
                wanted,
                search_work,
            })),
        }
    }

    /// How many boards a thread should deal at a time: enough to outweigh handing them over.
    pub fn batch_length(&self) -> u64 {
        let (cells, most) = match self.settings.needs_a_search() {
            true => (1 << 11, 16),
            false => (1 << 18, 1 << 10),
        };
        (cells / u64::from(self.settings.size().area())).clamp(1, most)
    }

    fn deal_counting_work(&self, number: u64) -> (Result<Board, Error>, u64) {
        let size = self.settings.size();
        let start_matters = self.settings.rules().protects_first_step();
        let start = self.start.or(start_matters.then_some(size.centre()));
        let first_step = match size.check(start.unwrap_or(Cell::new(1, 1))) {
            Ok(cell) => cell,
            Err(off_board) => return (Err(off_board.into()), 0),
        };
        let (mut layout, seed) = (Layout::empty(size), self.seed.for_board(number));
        let (laid, work) = lay(&mut layout, self.settings, seed, first_step);
        (laid.map(|()| Board::started(layout, start)), work)
    }
}
