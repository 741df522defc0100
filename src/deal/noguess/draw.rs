//! Drawing random layouts until one needs no guess.

use super::fifty_fifty::has_fifty_fifty;
use super::search::LayoutSearch;
use crate::Layout;
use crate::deal::scatter::scatter;

impl LayoutSearch {
    /// Draws into `layout` until it needs no guess, within `draws` and until the work is `budget`.
    pub(super) fn draw(&mut self, layout: &mut Layout, draws: u32, budget: u64) -> bool {
        for _ in 0..draws {
            if self.work() >= budget {
                break;
            }
            scatter(layout, self.mines, self.shelter, &mut self.random);
            self.cells_visited += u64::from(layout.size().area()) / 8 + 8;
            if !has_fifty_fifty(layout) && self.clears(layout) {
                return true;
            }
        }
        false
    }

    /// Whether logic opens every safe cell of `layout`.
    fn clears(&mut self, layout: &Layout) -> bool {
        let size = layout.size();
        let mut closed = size.area() - self.mines;
        self.prover.reset();
        let mut next = Some(size.index(self.first_step));
        while let Some(index) = next {
            self.prover.open(index, layout.symbols()[index] - b'0');
            self.cells_visited += 1;
            closed -= 1;
            if closed == 0 {
                return true;
            }
            next = self.prover.next_safe();
        }
        false
    }
}
