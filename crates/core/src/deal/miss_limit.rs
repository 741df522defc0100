//! When to stop looking for a board in a range of 3BV.
//!
//! It goes by the boards in their order and by counted work, not by seconds, so that a seed gives the
//! same result on every machine and with any number of threads.

use std::num::NonZeroU64;

use super::BbbvRange;
use crate::Size;

/// The work spent on a range that no board has met, in units of a nanosecond or two.
const FIRST_STEPS: u64 = 2_000_000_000;

/// The work that each board in the range adds. It is saved up, so the longer a range has been met,
/// the longer a run of bad luck it outlasts; and one lucky board keeps a search going for a minute.
const STEPS_PER_HIT: u64 = 20 * FIRST_STEPS;

/// The work of laying out a cell, and of finding its share of the 3BV.
const STEPS_PER_CELL: u64 = 4;

/// A smaller board counts as this many cells, for the work that every board takes.
const FEWEST_CELLS: u32 = 500;

/// A board that is not in the range.
#[derive(Clone, Copy)]
pub struct Miss {
    /// `None` if the search for its `noguess` layout gave up.
    pub(super) bbbv: Option<u32>,
    pub(super) wanted: BbbvRange,
    /// The work of that search.
    pub(super) search_work: u64,
}

/// How much longer a range may be missed.
pub struct MissLimit {
    /// The misses in a row that end the search, if those decide and not the work.
    tries: Option<NonZeroU64>,
    steps_per_board: u64,
    steps_left: u64,
    misses_in_a_row: u64,
    /// Where the 3BV of those misses lay.
    seen: Option<BbbvRange>,
}

impl MissLimit {
    /// A limit of so many `tries` in a row, or else of some seconds' work on boards of `size`.
    pub fn new(size: Size, tries: Option<NonZeroU64>) -> Self {
        Self {
            tries,
            steps_per_board: STEPS_PER_CELL * u64::from(size.area().max(FEWEST_CELLS)),
            steps_left: FIRST_STEPS,
            misses_in_a_row: 0,
            seen: None,
        }
    }

    /// Counts a board in the range.
    pub fn hit(&mut self) {
        self.steps_left = self.steps_left.saturating_add(STEPS_PER_HIT);
        (self.misses_in_a_row, self.seen) = (0, None);
    }

    /// Counts a board outside it, and fails if that is the last.
    pub fn miss(&mut self, miss: Miss) -> Result<(), String> {
        let steps = self.steps_per_board + miss.search_work;
        self.steps_left = self.steps_left.saturating_sub(steps);
        self.misses_in_a_row += 1;
        if let Some(bbbv) = miss.bbbv {
            self.seen = Some(BbbvRange::spanning(self.seen, bbbv));
        }
        let goes_on = match self.tries {
            Some(tries) => self.misses_in_a_row < tries.get(),
            None => self.steps_left > 0,
        };
        if goes_on {
            return Ok(());
        }
        let theirs = match self.seen {
            Some(seen) => format!("theirs lay in {seen}"),
            None => "no layout that needs no guess was found for them".to_owned(),
        };
        Err(format!(
            "none of {} boards in a row had a 3BV in {}; {theirs}",
            self.misses_in_a_row, miss.wanted
        ))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn limit(tries: u64) -> MissLimit {
        MissLimit::new(Size::new(9, 9).unwrap(), NonZeroU64::new(tries))
    }

    /// How many boards, of which each takes a tenth of the first work, may still miss.
    fn misses_left(limit: &mut MissLimit, most: usize) -> usize {
        let miss = Miss {
            bbbv: Some(1),
            wanted: "9..".parse().unwrap(),
            search_work: FIRST_STEPS / 10 - limit.steps_per_board,
        };
        (0..most).take_while(|_| limit.miss(miss).is_ok()).count()
    }

    #[test]
    fn a_range_that_was_never_met_gets_the_first_work_only() {
        assert_eq!(misses_left(&mut limit(0), 1000), 9);
    }

    #[test]
    fn what_hits_add_is_saved_up() {
        let mut limit = limit(0);
        for _ in 0..3 {
            limit.hit();
            assert_eq!(misses_left(&mut limit, 50), 50);
        }
        assert_eq!(misses_left(&mut limit, 1000), 9 + 3 * (200 - 50));
    }

    #[test]
    fn tries_count_the_misses_in_a_row_whatever_their_work() {
        let mut limit = limit(500);
        assert_eq!(misses_left(&mut limit, 400), 400);
        limit.hit();
        assert_eq!(misses_left(&mut limit, 1000), 499);
    }
}
