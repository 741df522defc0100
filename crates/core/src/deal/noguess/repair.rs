//! Changing a random layout, a few cells at a time, until it needs no guess.
//!
//! A pass plays the layout from its first step. Wherever logic is stuck, a clue is made decisive
//! by emptying its unknown neighbours of mines or filling them, whichever brings the number of
//! mines closer to the one asked for; so the mines stay evenly spread. A change can undo an earlier
//! proof, and so passes are made until one changes nothing.
//!
//! For a puzzle, logic is the means of its difficulty. The layout then needs no more than those, and
//! is dropped if it needs less.

use super::draft::Draft;
use super::search::{LayoutSearch, Wanted};
use crate::deal::scatter::scatter;
use crate::{Difficulty, Layout};

/// The clues that are compared, for each repair, to find one that needs few cells changed.
const CLUES_COMPARED: usize = 3;

/// A long frontier is repaired in several places at once: one for so many of its clues.
const CLUES_PER_REPAIR: usize = 40;

/// The passes in which missing mines go anywhere. After them they go behind walls, where they spoil
/// no proof but pile up.
const PATIENT_PASSES: u32 = 8;

/// The passes after which a layout that does not settle is dropped for a fresh one.
const PASSES_PER_LAYOUT: u32 = 400;

impl LayoutSearch {
    /// Repairs `layout` until it is as wanted, or until the work done reaches `budget`.
    pub(super) fn repair(&mut self, layout: &mut Layout, budget: u64) -> bool {
        while self.work() < budget {
            scatter(layout, self.mines, self.shelter, &mut self.random);
            if let Some(draft) = Repair::new(self, layout).finish(budget) {
                draft.copy_to(layout);
                if self.wanted == Wanted::NoGuess || self.is_wanted(layout) {
                    return true;
                }
            }
        }
        false
    }
}

struct Repair<'a> {
    search: &'a mut LayoutSearch,
    draft: Draft,
    means: Difficulty,
    first_step: usize,
    /// The first step and its neighbours, which stay free of mines.
    shelter: Vec<usize>,
    /// Every open cell that has an unknown neighbour, and some that had one.
    frontier: Vec<usize>,
    /// The cells changed since the prover last heard.
    changed: Vec<usize>,
    opened: u32,
    passes: u32,
}

impl<'a> Repair<'a> {
    fn new(search: &'a mut LayoutSearch, layout: &Layout) -> Self {
        let (draft, first_step) = (Draft::new(layout), layout.size().index(search.first_step));
        let means = match search.wanted {
            Wanted::NoGuess => Difficulty::Pair,
            Wanted::Puzzle(difficulty) => difficulty,
        };
        Self {
            search,
            means,
            first_step,
            shelter: draft.around(first_step).chain([first_step]).collect(),
            draft,
            frontier: Vec::new(),
            changed: Vec::new(),
            opened: 0,
            passes: 0,
        }
    }

    /// The draft once a pass has left it unchanged, if one does before the work reaches `budget`.
    fn finish(mut self, budget: u64) -> Option<Draft> {
        while self.passes < PASSES_PER_LAYOUT && self.search.work() < budget {
            if self.pass() {
                return Some(self.draft);
            }
        }
        None
    }

    /// Plays the draft once, and tells whether it was cleared without any change.
    fn pass(&mut self) -> bool {
        self.search.prover.reset();
        self.search.cells_visited += self.draft.cells().len() as u64 / 4 + 8;
        self.passes += 1;
        self.opened = 0;
        self.frontier.clear();
        self.open_from(self.first_step, self.means);
        if self.stranded() == 0 {
            return true;
        }
        // From here on the mine total is wrong, and a count after every change would be slow.
        let local_means = self.means.min(Difficulty::Pair);
        while self.stranded() > 0 && self.unstick() {
            if let Some(cell) = self.search.prover.next_safe(local_means) {
                self.open_from(cell, local_means);
            }
        }
        self.deal_with_walls();
        self.restore_count();
        false
    }

    /// Opens `first` and every cell that then follows by `means`.
    fn open_from(&mut self, first: usize, means: Difficulty) {
        let mut next = Some(first);
        while let Some(cell) = next {
            let number = self.draft.number(cell);
            self.search.prover.open(cell, number);
            self.search.cells_visited += 1;
            self.opened += 1;
            if number > 0 {
                self.frontier.push(cell);
            }
            next = self.search.prover.next_safe(means);
        }
    }

    /// The safe cells that are not open.
    fn stranded(&self) -> u32 {
        self.draft.cells().len() as u32 - self.draft.mines() - self.opened
    }

    /// The mines above the number asked for.
    fn surplus(&self) -> i64 {
        i64::from(self.draft.mines()) - i64::from(self.search.mines)
    }

    fn unknown_around(&self, cell: usize) -> impl Iterator<Item = usize> {
        let prover = &self.search.prover;
        self.draft
            .around(cell)
            .filter(|&other| prover.is_unknown(other))
    }

    fn touches_unknown(&self, cell: usize) -> bool {
        self.unknown_around(cell).next().is_some()
    }

    /// Makes some clues decisive, and tells whether there were any with unknown neighbours.
    fn unstick(&mut self) -> bool {
        self.search.cells_visited += self.frontier.len() as u64;
        let mut frontier = std::mem::take(&mut self.frontier);
        frontier.retain(|&clue| self.touches_unknown(clue));
        self.frontier = frontier;
        for _ in 0..self.frontier.len().div_ceil(CLUES_PER_REPAIR) {
            self.make_one_decisive();
        }
        while let Some(cell) = self.changed.pop() {
            for clue in self.draft.around(cell) {
                if self.search.prover.is_open(clue) {
                    self.search.prover.renumber(clue, self.draft.number(clue));
                }
            }
        }
        !self.frontier.is_empty()
    }

    fn make_one_decisive(&mut self) {
        let removes_mines = self.surplus() >= 0;
        let mut best = (usize::MAX, 0);
        for _ in 0..CLUES_COMPARED {
            let clue = self.frontier[self.search.random.below(self.frontier.len())];
            let in_the_way = |&cell: &usize| self.draft.is_mine(cell) == removes_mines;
            best = best.min((self.unknown_around(clue).filter(in_the_way).count(), clue));
        }
        for cell in self.draft.around(best.1) {
            if self.search.prover.is_unknown(cell) && self.draft.is_mine(cell) == removes_mines {
                self.draft.toggle(cell);
                self.changed.push(cell);
            }
        }
    }

    /// Safe cells may be left behind walls of mines. A few are filled in; many get doors.
    fn deal_with_walls(&mut self) {
        let stranded = self.stranded();
        if stranded <= self.opened / 256 + 2 {
            self.toggle_some(stranded as usize, Self::is_stranded);
        } else {
            let walls = self
                .draft
                .cells()
                .filter(|&cell| self.is_wall(cell))
                .count();
            self.toggle_some(walls.div_ceil(4), Self::is_wall);
        }
    }

    fn is_stranded(&self, cell: usize) -> bool {
        !self.draft.is_mine(cell) && self.search.prover.is_unknown(cell)
    }

    /// Whether `cell` is a proved mine with unknown cells behind it.
    fn is_wall(&self, cell: usize) -> bool {
        self.is_proved_mine(cell) && self.touches_unknown(cell)
    }

    fn is_proved_mine(&self, cell: usize) -> bool {
        self.draft.is_mine(cell) && !self.search.prover.is_unknown(cell)
    }

    /// Brings the mines back to the number asked for.
    fn restore_count(&mut self) {
        if self.surplus() < 0 {
            if self.passes > PATIENT_PASSES {
                self.toggle_some(-self.surplus() as usize, Self::is_stranded);
            }
            self.toggle_some(-self.surplus() as usize, |repair, cell| {
                !repair.draft.is_mine(cell) && !repair.is_sheltered(cell)
            });
        } else {
            self.toggle_some(self.surplus() as usize, Self::is_proved_mine);
            self.toggle_some(self.surplus() as usize, |repair, cell| {
                repair.draft.is_mine(cell)
            });
        }
    }

    fn is_sheltered(&self, cell: usize) -> bool {
        self.shelter.contains(&cell)
    }

    /// Toggles `count` random cells of those that `qualify`, or all of them if there are fewer.
    fn toggle_some(&mut self, count: usize, qualify: impl Fn(&Self, usize) -> bool) {
        if count == 0 {
            return;
        }
        let mut cells: Vec<_> = self
            .draft
            .cells()
            .filter(|&cell| qualify(self, cell))
            .collect();
        for _ in 0..count.min(cells.len()) {
            let choice = self.search.random.below(cells.len());
            self.draft.toggle(cells.swap_remove(choice));
        }
    }
}
