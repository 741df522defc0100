//! Perfect play among few layouts, by branch and bound over information sets, with a transposition table.
//!
//! A state of the game is just the set of layouts that are still possible. A step splits the set by
//! what the cell shows, and the wins of the subsets add up. No set wins more layouts than its safest
//! step survives, and that bound cuts off most of the search. A beam search is the same, but tries only
//! the safest few steps in each set.

use std::ops::Range;

use super::layouts::{Layouts, MINE};
use super::survey::{LANE_BITS, is_dominated, list_steps, safest};
use super::table::{TranspositionTable, Wins, ZobristKey};
use crate::solver::budget::{Meter, Spent};
use crate::solver::count::Count;
use crate::solver::grid::Spot;

/// The most layouts that a search can hold, since their number shares a word with that of a lane.
pub const MOST_LAYOUTS: u32 = 1 << (u32::BITS - 1 - LANE_BITS);

/// The work of a node apart from its layouts, and of surveying one block of one layout.
const STEPS_PER_NODE: usize = 100;
const STEPS_PER_BLOCK: usize = 2;
/// The work of splitting a set apart from its layouts, and of moving one of those.
const STEPS_PER_SPLIT: usize = 40;
const STEPS_PER_LAYOUT: usize = 4;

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

/// Searches endgames, and keeps its memory from one to the next.
#[derive(Clone, Debug, Default)]
pub struct Endgame {
    layouts: Layouts,
    table: TranspositionTable,
    /// How many of the safest steps are tried in each set.
    beam_width: usize,
    // Stacks, which each level of the search adds to and takes from.
    sets: Vec<u32>,
    unsplit: Vec<Range<usize>>,
    children: Vec<InfoSet>,
    steps: Vec<(u32, u16)>,
}

impl Endgame {
    /// Searches the layouts of `count` to the end.
    pub fn solve(&mut self, count: Count, meter: &mut Meter) -> Result<Solution, Spent> {
        let layouts = self.prepare(count, meter)?;
        self.beam_width = usize::MAX;
        let (column, wins) = self.best_step(0..layouts, 0, meter)?;
        let step = column.map(|column| self.layouts.cells[column]);
        Ok(Solution {
            step,
            wins: wins.max(1),
            layouts: layouts as u32,
        })
    }

    /// The one of `candidates` that wins the most if only the `beam_width` safest steps are tried after
    /// it. That is far cheaper than a full search. Once the meter is spent, the best so far is taken.
    pub fn beam_search(
        &mut self,
        count: Count,
        candidates: impl Iterator<Item = Spot>,
        beam_width: usize,
        meter: &mut Meter,
    ) -> Option<Spot> {
        let layouts = self.prepare(count, meter).ok()?;
        self.beam_width = beam_width;
        let mut best = (None, 0);
        for spot in candidates {
            match self.wins_after(0..layouts, self.layouts.column(spot), best.1, meter) {
                Ok(wins) if wins > best.1 => best = (Some(spot), wins),
                Ok(_) => {}
                Err(Spent) => break,
            }
        }
        best.0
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
        Ok(layouts)
    }

    /// The step that wins the most of `set`, if that is more than `floor`; else no step, and `floor`.
    fn best_step(
        &mut self,
        set: Range<usize>,
        floor: u32,
        meter: &mut Meter,
    ) -> Result<(Option<usize>, u32), Spent> {
        meter.spend(STEPS_PER_NODE + STEPS_PER_BLOCK * set.len() * self.layouts.width)?;
        let first = self.steps.len();
        list_steps(
            &self.layouts,
            &self.sets[set.clone()],
            floor,
            &mut self.steps,
        );
        let mut best = (None, floor);
        for index in (first..self.steps.len()).take(self.beam_width) {
            let (survivors, column) = self.steps[index];
            if survivors <= best.1 {
                break;
            }
            let tried = &self.steps[first..index];
            if !tried.is_empty()
                && is_dominated(&self.layouts, &self.sets[set.clone()], column.into(), tried)
            {
                continue;
            }
            let wins = self.wins_after(set.clone(), column.into(), best.1, meter)?;
            if wins > best.1 {
                best = (Some(column.into()), wins);
            }
            if survivors as usize == set.len() {
                // A step that is always safe costs nothing, so no other can be better.
                break;
            }
        }
        self.steps.truncate(first);
        Ok(best)
    }

    /// What a step on `column` wins of `set`, if that is more than `floor`; else at most `floor`.
    fn wins_after(
        &mut self,
        set: Range<usize>,
        column: usize,
        floor: u32,
        meter: &mut Meter,
    ) -> Result<u32, Spent> {
        let (sets, children) = (self.sets.len(), self.children.len());
        let mut wins = self.expand(set, column, floor, meter)?;
        self.children[children..].sort_unstable_by_key(|child| (!child.bound, child.set.start));
        for index in children..self.children.len() {
            if wins <= floor {
                break;
            }
            let child = self.children[index].clone();
            let others = wins - child.bound;
            wins = others + self.wins_of(child, floor.saturating_sub(others), meter)?;
        }
        self.sets.truncate(sets);
        self.children.truncate(children);
        Ok(wins)
    }

    fn wins_of(&mut self, child: InfoSet, floor: u32, meter: &mut Meter) -> Result<u32, Spent> {
        let (step, wins) = self.best_step(child.set, floor, meter)?;
        meter.hold(self.table.bytes() + size_of_val(&self.sets[..]))?;
        let bound = if step.is_some() {
            Wins::Exactly(wins)
        } else {
            Wins::AtMost(wins)
        };
        self.table.insert(child.key, bound);
        Ok(wins)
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
        let mut steps = STEPS_PER_SPLIT + STEPS_PER_LAYOUT * set.len();
        let mut bound = self.split(set, column);
        while bound > floor
            && let Some(set) = self.unsplit.pop()
        {
            steps += STEPS_PER_SPLIT
                + set.len() * (STEPS_PER_LAYOUT + STEPS_PER_BLOCK * self.layouts.width);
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
        meter.spend(steps)?;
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

    /// Stacks the layouts of `set` in which `column` is safe, sorted by what it shows, and counts them.
    fn split(&mut self, set: Range<usize>, column: usize) -> u32 {
        const MINES: usize = 9;
        let bucket = |layout| usize::from(self.layouts.shown(layout, column).min(MINES as u8));
        const _: () = assert!(MINE as usize > MINES);
        let mut places = [0; MINES + 1];
        self.sets[set.clone()]
            .iter()
            .for_each(|&layout| places[bucket(layout)] += 1);
        let (start, survivors) = (self.sets.len(), set.len() - places[MINES]);
        let mut end = 0;
        for (shown, place) in places.iter_mut().enumerate() {
            let size = std::mem::replace(place, end);
            if size > 1 && shown < MINES {
                self.unsplit.push(start + end..start + end + size);
            }
            end += size;
        }
        self.sets.resize(start + end, 0);
        let (earlier, sorted) = self.sets.split_at_mut(start);
        for &layout in &earlier[set] {
            let place = &mut places[bucket(layout)];
            sorted[*place] = layout;
            *place += 1;
        }
        survivors as u32
    }
}
