//! Grading a board: playing it by deduction, with stronger means only once the weaker are stuck.
//!
//! What some means prove, they still prove when more is known. So the order of the steps does not
//! matter, and stronger means can go on from where the weaker stopped.

use crate::solver::Prover;
use crate::{Board, Cell, Difficulty, Layout};

impl Board {
    /// The weakest means that open every safe cell from the start cell.
    ///
    /// It is `None` for a board without a start cell, and for one that leads to a position too hard
    /// to count in a few seconds. A start on a mine is [`Difficulty::Guess`].
    ///
    /// ```
    /// use demine::{Board, Cell, Difficulty};
    ///
    /// // Only the total says that no second mine lies behind the first.
    /// let board = Board::new("..x..".parse()?).with_start(Cell::new(1, 1))?;
    /// assert_eq!(board.difficulty(), Some(Difficulty::Total));
    /// # Ok::<(), demine::Error>(())
    /// ```
    pub fn difficulty(&self) -> Option<Difficulty> {
        let (layout, start) = (self.layout(), self.start()?);
        if layout.is_mine(start) {
            return Some(Difficulty::Guess);
        }
        let mut prover = Prover::patient(layout.size(), layout.mines());
        Playthrough::new(&mut prover, layout, [start]).grade(Difficulty::Guess)
    }
}

/// A known layout that the prover plays.
pub(crate) struct Playthrough<'a> {
    prover: &'a mut Prover,
    layout: &'a Layout,
    opened: u32,
}

impl<'a> Playthrough<'a> {
    /// Opens the cells of a `start`, which must be safe. The prover must be for the layout's size and mines.
    pub(crate) fn new(
        prover: &'a mut Prover,
        layout: &'a Layout,
        start: impl IntoIterator<Item = Cell>,
    ) -> Self {
        prover.reset();
        let mut playthrough = Self {
            prover,
            layout,
            opened: 0,
        };
        start
            .into_iter()
            .for_each(|cell| playthrough.open(layout.size().index(cell)));
        playthrough
    }

    /// The layout's difficulty, unless it is above `hardest` or a count was cut short.
    pub(crate) fn grade(&mut self, hardest: Difficulty) -> Option<Difficulty> {
        for &means in Difficulty::ALL.iter().filter(|&&means| means <= hardest) {
            if means == Difficulty::Guess || self.clears_by(means) {
                return Some(means);
            }
            if self.prover.has_cut_a_count_short() {
                break;
            }
        }
        None
    }

    /// Opens all that `means` prove safe, and tells whether that is every safe cell.
    pub(crate) fn clears_by(&mut self, means: Difficulty) -> bool {
        let safe_cells = self.layout.size().area() - self.layout.mines();
        while self.opened < safe_cells {
            match self.prover.next_safe(means) {
                Some(index) => self.open(index),
                None => return false,
            }
        }
        true
    }

    /// The cells opened so far.
    pub(crate) fn opened(&self) -> u32 {
        self.opened
    }

    fn open(&mut self, index: usize) {
        self.prover.open(index, self.layout.symbols()[index] - b'0');
        self.opened += 1;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_count_that_is_cut_short_leaves_no_grade_rather_than_a_harder_one() {
        let layout: Layout = "..x..".parse().unwrap();
        let grade = |work| {
            let mut prover = Prover::hasty(layout.size(), layout.mines(), work);
            Playthrough::new(&mut prover, &layout, [Cell::new(1, 1)]).grade(Difficulty::Guess)
        };
        assert_eq!(grade(1_000_000), Some(Difficulty::Total));
        assert_eq!(grade(1), None);
    }
}
