//! Perfect play among few layouts, by branch and bound over information sets, with a transposition table.
//!
//! A state of the game is just the set of layouts that are still possible. A step splits the set by
//! what the cell shows, and the wins of the subsets add up. No set wins more layouts than its safest
//! step survives, and that bound cuts off most of the search. A beam search is the same, but tries only
//! the safest few steps in each set after the first.
//!
//! A line of play may be hundreds of guesses long, so it is kept on the heap and not in calls.

use std::ops::Range;

use super::layouts::Layouts;
use super::sorter::Sorter;
use super::survey::{LANE_BITS, is_dominated, list_steps, safest};
use super::symmetry::Symmetry;
use super::table::{TranspositionTable, Wins, ZobristKey};
use crate::solver::budget::{Meter, Spent};
use crate::solver::count::Count;
use crate::solver::grid::Spot;

/// The most layouts that a search can hold, since their number shares a word with that of a lane.
pub const MOST_LAYOUTS: u32 = 1 << (u32::BITS - 1 - LANE_BITS);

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
    key: ZobristKey,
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
    /// Where its sets and its children start on their stacks.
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
    /// How many of the safest steps are tried in each set.
    beam_width: usize,
    // Stacks, which each level of the search adds to and takes from.
    sets: Vec<u32>,
    unsplit: Vec<Range<usize>>,
    children: Vec<InfoSet>,
    steps: Vec<(u32, u16)>,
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
            layouts: root.set.len() as u32,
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

    /// The `most` of `steps` that win the most with perfect play, best first, each with its chance.
    pub fn rank(
        &mut self,
        count: Count,
        steps: Vec<Spot>,
        most: usize,
        meter: &mut Meter,
    ) -> Result<Vec<(Spot, f64)>, Spent> {
        let layouts = self.prepare(count, meter)?;
        self.beam_width = usize::MAX;
        let mut ranked: Vec<(Spot, u32)> = Vec::new();
        for spot in steps {
            let floor = ranked.get(most - 1).map_or(0, |&(_, wins)| wins);
            let wins = self.wins_after(0..layouts, self.layouts.column(spot), floor, meter)?;
            if wins > floor {
                ranked.insert(
                    ranked.partition_point(|&(_, other)| other >= wins),
                    (spot, wins),
                );
                ranked.truncate(most);
            }
        }
        Ok(ranked
            .into_iter()
            .map(|(spot, wins)| (spot, f64::from(wins) / layouts as f64))
            .collect())
    }

    /// Lists the layouts, and every first step. A risky one may be best, if its risk must be run anyway.
    fn start_root(
        &mut self,
        count: Count,
        beam_width: usize,
        meter: &mut Meter,
    ) -> Result<Choice, Spent> {
        let layouts = self.prepare(count, meter)?;
        self.beam_width = usize::MAX;
        let root = self.start_choice(0..layouts, 0, meter);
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

    /// Lists the layouts as the first set, and returns their number.
    fn prepare(&mut self, count: Count, meter: &mut Meter) -> Result<usize, Spent> {
        self.layouts.list(count, meter)?;
        let layouts = self.layouts.len();
        self.table.reset(layouts);
        self.sets.clear();
        self.sets.extend(0..layouts as u32);
        self.unsplit.clear();
        self.children.clear();
        self.steps.clear();
        self.line.clear();
        Ok(layouts)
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
        meter.spend(WORK_PER_NODE + WORK_PER_BLOCK * set.len() * self.layouts.width)?;
        let first = self.steps.len();
        list_steps(
            &self.layouts,
            &self.sets[set.clone()],
            floor,
            &mut self.steps,
        );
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
            let (survivors, column) = self.steps[index];
            if survivors <= choice.wins {
                return None;
            }
            if survivors as usize == set.len() {
                // A step that is always safe costs nothing, so no other can be better.
                choice.untried.end = index;
            }
            let tried = &self.steps[choice.first..index];
            if tried.is_empty() || !is_dominated(&self.layouts, set, column.into(), tried) {
                return Some(column.into());
            }
        }
    }

    /// Makes the step, and puts the children that may win the most first.
    #[inline(always)]
    fn start_trial(
        &mut self,
        set: Range<usize>,
        column: usize,
        floor: u32,
        meter: &mut Meter,
    ) -> Result<Trial, Spent> {
        let (first_set, first_child) = (self.sets.len(), self.children.len());
        let wins = self.expand(set, column, floor, meter)?;
        self.children[first_child..].sort_unstable_by_key(|child| (!child.bound, child.set.start));
        Ok(Trial {
            column,
            floor,
            wins,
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
        let mut bound = self.split(set, column);
        while bound > floor
            && let Some(set) = self.unsplit.pop()
        {
            work += WORK_PER_SPLIT
                + set.len() * (WORK_PER_LAYOUT + WORK_PER_BLOCK * self.layouts.width);
            let size = set.len() as u32;
            let (column, survivors) = safest(&self.layouts, &self.sets[set.clone()]);
            if survivors == size {
                if size > 2 {
                    self.split(set, column);
                }
            } else if survivors <= 2 {
                // A live cell tells its two survivors apart, and with none just one layout is won.
                bound -= size - survivors.max(1);
            } else {
                bound -= size - self.stack_child(set, survivors);
            }
        }
        self.unsplit.clear();
        meter.spend(work)?;
        Ok(bound)
    }

    /// Stacks `set` unless its wins are known, and returns the best bound on them.
    fn stack_child(&mut self, set: Range<usize>, survivors: u32) -> u32 {
        let key = self.table.key(&self.sets[set.clone()]);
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
            .sort(&self.layouts, column, &earlier[set], sorted);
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
