//! Drawing random layouts until one is as wanted.

use super::fifty_fifty::has_fifty_fifty;
use super::search::{LayoutSearch, Wanted};
use crate::deal::scatter::scatter;
use crate::{Difficulty, Layout};

impl LayoutSearch {
    /// Draws into `layout` until it is as wanted, within `draws` and until the work is `budget`.
    pub(super) fn draw(&mut self, layout: &mut Layout, draws: u32, budget: u64) -> bool {
        let may_need_a_guess = self.wanted == Wanted::Puzzle(Difficulty::Guess);
        for _ in 0..draws {
            if self.work() >= budget {
                break;
            }
            scatter(layout, self.mines, self.shelter, &mut self.random);
            self.cells_visited += u64::from(layout.size().area()) / 8 + 8;
            if (may_need_a_guess || !has_fifty_fifty(layout)) && self.is_wanted(layout) {
                return true;
            }
        }
        false
    }
}
