//! Perfect play among few layouts, by branch and bound over information sets, with a transposition table.
//!
//! A state of the game is just the set of layouts that are still possible. A step splits the set by
//! what the cell shows, and the wins of the subsets add up. A set is kept as classes of twins, each of
//! which wins one layout at most. So no set wins more than the classes that survive its safest step, and that bound cuts off most of the search. A beam search is the same, but tries only
//! the safest few steps in each set after the first.
//!
//! A line of play may be hundreds of guesses long, so it is kept on the heap and not in calls.

use std::ops::Range;

use super::layouts::Layouts;
use super::rows::{MINE, RISKY, Row};
use super::sorter::Sorter;
use super::survey::{Outlook, Step, is_dominated, list_steps, outlook};
use super::symmetry::Symmetry;
use super::table::{SetKey, TranspositionTable, Wins};
use super::twins::Join;
use crate::solver::budget::{Meter, Spent};
use crate::solver::count::Count;
use crate::solver::grid::Spot;

/// The most layouts that a search can hold.
pub const MOST_LAYOUTS: u32 = 1 << 26;

/// The most that an analysis or a review searches unless it is told otherwise.
pub const USUAL_LAYOUTS: u32 = 20_000;

/// The work of a node apart from its layouts, and of surveying one block of one layout.
const WORK_PER_NODE: usize = 100;
const WORK_PER_BLOCK: usize = 2;
/// The work of splitting a set apart from its layouts, and of moving one of those.
const WORK_PER_SPLIT: usize = 40;
const WORK_PER_LAYOUT: usize = 4;
/// With no more layouts than this, a search is too short to gain from looking for symmetries.
const FEW_LAYOUTS: usize = 2000;

/// The best step and what it wins.
#[derive(Clone, Copy, Debug)]
pub struct Solution {
    /// `None` where no step tells anything, so that any is as good as another.
    pub step: Option<Spot>,
    pub wins: u32,
    pub layouts: u32,
}

impl Solution {
    pub fn win_chance(&self) -> f64 {
        f64::from(self.wins) / f64::from(self.layouts)
    }
}

/// A set of layouts in which no safe cell tells anything.
#[derive(Clone, Debug)]
struct InfoSet {
    set: Range<usize>,
    key: SetKey,
    /// An upper bound on what it wins.
    bound: u32,
}

/// The search for the best step in one set.
#[derive(Clone, Debug)]
struct Choice {
    set: Range<usize>,
    /// Where its steps start on their stack.
    first: usize,
    untried: Range<usize>,
    /// The column that wins the most so far, if one has beaten the floor.
    best: Option<usize>,
    /// What that wins, or else the floor.
    wins: u32,
}

impl Choice {
    fn consider(&mut self, column: usize, wins: u32) {
        if wins > self.wins {
            (self.best, self.wins) = (Some(column), wins);
        }
    }
}

/// The search of the sets that one step leads to.
#[derive(Clone, Debug)]
struct Trial {
    column: usize,
    /// The step is of no interest unless it wins more than this.
    floor: u32,
    /// A bound on its wins, which falls to them as the children are searched.
    wins: u32,
    /// Where its rows, its sets and its children start on their stacks.
    first_row: usize,
    first_set: usize,
    first_child: usize,
    /// The children from the one that is being searched on.
    unsearched: Range<usize>,
}

/// Searches endgames, and keeps its memory from one to the next.
#[derive(Clone, Debug, Default)]
pub struct Endgame {
    layouts: Layouts,
    sorter: Sorter,
    table: TranspositionTable,
    /// Those of the whole position, which are the first set.
    classes: usize,
    /// How many of the safest steps are tried in each set.
    beam_width: usize,
    // Stacks, which each level of the search adds to and takes from.
    sets: Vec<Row>,
    unsplit: Vec<Range<usize>>,
    children: Vec<InfoSet>,
    steps: Vec<Step>,
    /// The line of play: each step, with the choice in the child that is being searched.
    line: Vec<(Trial, Choice)>,
}

impl Endgame {
    /// Searches the layouts of `count` to the end.
    pub fn solve(&mut self, count: Count, meter: &mut Meter) -> Result<Solution, Spent> {
        let mut root = self.start_root(count, usize::MAX, meter)?;
        self.search_root(count, &mut root, meter)?;
        Ok(Solution {
            step: root.best.map(|column| self.layouts.cells[column]),
            wins: root.wins.max(1),
            layouts: self.layouts.rows.layouts() as u32,
        })
    }

    /// The step that wins the most if only the `beam_width` safest are tried at each later guess. That
    /// is far cheaper than a full search. Once the meter is spent, the best so far is taken.
    pub fn beam_search(
        &mut self,
        count: Count,
        beam_width: usize,
        meter: &mut Meter,
    ) -> Option<Spot> {
        let mut root = self.start_root(count, beam_width, meter).ok()?;
        let (Ok(()) | Err(Spent)) = self.search_root(count, &mut root, meter);
        root.best.map(|column| self.layouts.cells[column])
    }

    /// The cells of the position that was last [solved](Self::solve), each with whether it is a mine in one layout.
    pub fn some_layout(&self) -> impl Iterator<Item = (Spot, bool)> {
        let cells = self.layouts.cells.iter().enumerate();
        cells.map(|(column, &cell)| (cell, self.layouts.rows.shown(0, column) >= MINE))
    }

    /// What perfect play wins of that position after steps on all of `cells`, if that is more than `floor`;
    /// else at most `floor`.
    pub fn wins_with(
        &mut self,
        cells: &[Spot],
        floor: u32,
        meter: &mut Meter,
    ) -> Result<u32, Spent> {
        let (rows, mut set) = (self.layouts.rows.len(), 0..self.classes);
        let (&last, others) = cells.split_last().expect("a move steps on some cell");
        for &cell in others {
            set = self.step(set, self.layouts.column(cell));
            self.unsplit.clear();
        }
        let wins = self.wins_after(set, self.layouts.column(last), floor, meter)?;
        self.layouts.rows.truncate(rows);
        self.sets.truncate(self.classes);
        Ok(wins)
    }

    /// Lists the layouts, and every first step. A risky one may be best, if its risk must be run anyway.
    fn start_root(
        &mut self,
        count: Count,
        beam_width: usize,
        meter: &mut Meter,
    ) -> Result<Choice, Spent> {
        self.prepare(count, meter)?;
        self.beam_width = usize::MAX;
        let root = self.start_choice(0..self.classes, 0, meter);
        self.beam_width = beam_width;
        root
    }

    fn search_root(
        &mut self,
        count: Count,
        root: &mut Choice,
        meter: &mut Meter,
    ) -> Result<(), Spent> {
        let symmetries = match root.set.len() > FEW_LAYOUTS {
            true => Symmetry::list(count.known()),
            false => Vec::new(),
        };
        let (grid, mut images) = (count.known().grid(), Vec::new());
        while let Some(column) = self.next_step(root) {
            let spot = self.layouts.cells[column];
            if !images.contains(&spot) {
                images.extend(symmetries.iter().map(|it| it.image(grid, spot)));
                let wins = self.wins_after(root.set.clone(), column, root.wins, meter)?;
                root.consider(column, wins);
            }
        }
        Ok(())
    }

    /// Lists the classes as the first set.
    fn prepare(&mut self, count: Count, meter: &mut Meter) -> Result<(), Spent> {
        self.layouts.list(count, meter)?;
        let (rows, sorter) = (&mut self.layouts.rows, &mut self.sorter);
        self.table.reset();
        self.sets.clear();
        self.sets.extend(0..rows.len() as Row);
        Join {
            rows,
            sorter,
            meter,
        }
        .classify(&mut self.sets)?;
        self.unsplit.clear();
        self.children.clear();
        self.steps.clear();
        self.line.clear();
        self.classes = self.sets.len();
        Ok(())
    }

    /// What a step on `column` wins of `set`, if that is more than `floor`; else at most `floor`.
    fn wins_after(
        &mut self,
        set: Range<usize>,
        column: usize,
        floor: u32,
        meter: &mut Meter,
    ) -> Result<u32, Spent> {
        let mut trial = self.start_trial(set, column, floor, meter)?;
        loop {
            let mut choice = if trial.wins > trial.floor && !trial.unsearched.is_empty() {
                let child = &self.children[trial.unsearched.start];
                let floor = trial.floor.saturating_sub(trial.wins - child.bound);
                self.start_choice(child.set.clone(), floor, meter)?
            } else {
                self.layouts.rows.truncate(trial.first_row);
                self.sets.truncate(trial.first_set);
                self.children.truncate(trial.first_child);
                let Some((earlier, mut choice)) = self.line.pop() else {
                    return Ok(trial.wins);
                };
                choice.consider(trial.column, trial.wins);
                trial = earlier;
                choice
            };
            match self.next_step(&mut choice) {
                Some(column) => {
                    let later = self.start_trial(choice.set.clone(), column, choice.wins, meter)?;
                    self.line
                        .push((std::mem::replace(&mut trial, later), choice));
                }
                None => self.finish_child(&mut trial, &choice, meter)?,
            }
        }
    }

    /// Lists the steps that may win more than `floor` of `set`.
    #[inline(always)]
    fn start_choice(
        &mut self,
        set: Range<usize>,
        floor: u32,
        meter: &mut Meter,
    ) -> Result<Choice, Spent> {
        meter.spend(WORK_PER_NODE + WORK_PER_BLOCK * set.len() * self.layouts.rows.width)?;
        let first = self.steps.len();
        list_steps(
            &self.layouts.rows,
            &self.sets[set.clone()],
            floor,
            &mut self.steps,
        );
        let neighbours = |step: &Step| self.layouts.neighbours(step.column.into());
        self.steps[first..].sort_unstable_by_key(|step| {
            (
                !step.survivors,
                !step.is_free,
                neighbours(step),
                step.column,
            )
        });
        Ok(Choice {
            set,
            first,
            untried: first..first + self.beam_width.min(self.steps.len() - first),
            best: None,
            wins: floor,
        })
    }

    /// The column of the next step that could be the best.
    #[inline(always)]
    fn next_step(&self, choice: &mut Choice) -> Option<usize> {
        let set = &self.sets[choice.set.clone()];
        loop {
            let index = choice.untried.next()?;
            let Step {
                survivors,
                column,
                is_free,
            } = self.steps[index];
            if survivors <= choice.wins {
                return None;
            }
            if is_free {
                // A step that is always safe costs nothing, so no other can be better.
                choice.untried.end = index;
            }
            let tried = &self.steps[choice.first..index];
            if tried.is_empty() || !is_dominated(&self.layouts.rows, set, column.into(), tried) {
                return Some(column.into());
            }
        }
    }

    /// Makes the step, and puts the smallest children first, whose losses then narrow the search of the largest.
    #[inline(always)]
    fn start_trial(
        &mut self,
        set: Range<usize>,
        column: usize,
        floor: u32,
        meter: &mut Meter,
    ) -> Result<Trial, Spent> {
        let (first_row, first_set, first_child) = (
            self.layouts.rows.len(),
            self.sets.len(),
            self.children.len(),
        );
        let wins = self.expand(set, column, floor, meter)?;
        self.children[first_child..].sort_unstable_by_key(|child| (child.bound, child.set.start));
        Ok(Trial {
            column,
            floor,
            wins,
            first_row,
            first_set,
            first_child,
            unsearched: first_child..self.children.len(),
        })
    }

    /// Puts what `choice` found in the place of the bound of the child that it searched.
    #[inline(always)]
    fn finish_child(
        &mut self,
        trial: &mut Trial,
        choice: &Choice,
        meter: &Meter,
    ) -> Result<(), Spent> {
        self.steps.truncate(choice.first);
        meter.hold(self.table.bytes() + size_of_val(&self.sets[..]))?;
        let child = &self.children[trial.unsearched.start];
        let wins = match choice.best {
            Some(_) => Wins::Exactly(choice.wins),
            None => Wins::AtMost(choice.wins),
        };
        self.table.insert(child.key, wins);
        trial.wins = trial.wins - child.bound + choice.wins;
        trial.unsearched.start += 1;
        Ok(())
    }

    /// Steps on `column` and then on every safe cell, and stacks the children that need a search.
    /// Returns a bound on the wins, as soon as that has fallen to `floor`.
    fn expand(
        &mut self,
        set: Range<usize>,
        column: usize,
        floor: u32,
        meter: &mut Meter,
    ) -> Result<u32, Spent> {
        let mut work = WORK_PER_SPLIT + WORK_PER_LAYOUT * set.len();
        let mut bound = self.step(set, column).len() as u32;
        while bound > floor
            && let Some(set) = self.unsplit.pop()
        {
            work += WORK_PER_SPLIT
                + set.len() * (WORK_PER_LAYOUT + WORK_PER_BLOCK * self.layouts.rows.width);
            let size = set.len() as u32;
            match outlook(&self.layouts.rows, &self.sets[set.clone()]) {
                Outlook::Free(_) if size == 2 => {}
                Outlook::Free(column) => drop(self.split(set, column)),
                // A live cell tells its two survivors apart, and with none just one layout is won.
                Outlook::Guess(survivors @ ..=2) => bound -= size - survivors.max(1),
                Outlook::Guess(survivors) => bound -= size - self.stack_child(set, survivors),
            }
        }
        self.unsplit.clear();
        meter.spend(work)?;
        Ok(bound)
    }

    /// As [`Self::split`], for a cell that may be a mine. Returns the classes that survive it.
    fn step(&mut self, set: Range<usize>, column: usize) -> Range<usize> {
        let first = self.sets.len();
        let survivors = first..first + self.split(set, column) as usize;
        let rows = &mut self.layouts.rows;
        for row in &mut self.sets[survivors.clone()] {
            if rows.shown(*row, column) & (MINE | RISKY) == RISKY {
                *row = rows.survivors(*row, column);
            }
        }
        survivors
    }

    /// Stacks `set` unless its wins are known, and returns the best bound on them.
    fn stack_child(&mut self, set: Range<usize>, survivors: u32) -> u32 {
        let key = SetKey::of(&self.layouts.rows, &self.sets[set.clone()]);
        let bound = match self.table.get(key) {
            Some(Wins::Exactly(wins)) => return wins,
            Some(Wins::AtMost(wins)) => wins.min(survivors),
            None => survivors,
        };
        self.children.push(InfoSet { set, key, bound });
        bound
    }

    /// Stacks the layouts of `set` sorted by what `column` shows, and counts those in which it is safe.
    fn split(&mut self, set: Range<usize>, column: usize) -> u32 {
        let start = self.sets.len();
        self.sets.resize(start + set.len(), 0);
        let (earlier, sorted) = self.sets.split_at_mut(start);
        let ends = self
            .sorter
            .sort(&self.layouts.rows, column, &earlier[set], sorted);
        let mut survivors = 0;
        for end in ends {
            if end > survivors + 1 {
                self.unsplit.push(start + survivors..start + end);
            }
            survivors = end;
        }
        survivors as u32
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Size;
    use crate::solver::count::{Counted, Counter};
    use crate::solver::knowledge::{Cause, Fact, Knowledge};

    #[test]
    fn a_line_of_hundreds_of_guesses_needs_no_deep_stack() {
        // One mine lies in one of 400 pairs of cells, walled in by known mines. A guess rules out one pair.
        let size = Size::new(40, 60).unwrap();
        let mut known = Knowledge::new(size);
        for wall in size
            .cells()
            .filter(|cell| cell.row() % 2 == 0 || cell.col() % 3 == 0)
        {
            known.settle(known.grid().spot(wall), Fact::Mine, Cause::Seen);
        }
        let search = move || {
            let (mines, meter) = (known.known_mines() + 1, &mut Meter::new(18_000_000));
            let (mut counter, mut endgame) = (Counter::default(), Endgame::default());
            let counted = Counted::new(&mut known, &mut counter, mines, meter).unwrap();
            let position = counted.reduce(meter).unwrap();
            assert!(endgame.solve(position.count(), meter).is_err());
            endgame.line.len()
        };
        let thread = std::thread::Builder::new().stack_size(64 << 10);
        let guesses = thread.spawn(search).unwrap().join().unwrap();
        assert!(guesses > 300, "{guesses}");
    }
}
