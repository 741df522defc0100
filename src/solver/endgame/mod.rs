//! Perfect play among few layouts: the step that goes on to win the most of them.
//!
//! A state of the game is just the set of layouts that are still possible. A step splits the set by
//! what the cell shows, and the wins of the pieces add up. No piece wins more layouts than its safest
//! step survives, and that bound cuts off most of the search.

mod layouts;
mod survey;

use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hasher};
use std::ops::Range;

use super::budget::{Meter, Spent};
use super::count::Counter;
use super::grid::Spot;
use super::knowledge::Knowledge;
use layouts::{Layouts, MINE};
use survey::{is_outdone, list_steps, safest};

/// The most layouts that a search can hold.
pub(super) const MOST_LAYOUTS: u32 = 1 << 26;

/// The best step and what it wins.
#[derive(Clone, Copy, Debug)]
pub(super) struct Verdict {
    /// `None` where no step tells anything, so that any is as good as another.
    pub step: Option<Spot>,
    pub wins: u32,
    pub layouts: u32,
}

impl Verdict {
    pub fn win_chance(&self) -> f64 {
        f64::from(self.wins) / f64::from(self.layouts)
    }
}

/// A set of layouts in which no safe cell tells anything.
#[derive(Clone, Debug)]
struct Piece {
    set: Range<usize>,
    key: u64,
    /// At least what it wins.
    bound: u32,
}

#[derive(Clone, Copy, Debug)]
enum Wins {
    Exactly(u32),
    AtMost(u32),
}

/// Passes on keys that are random already.
#[derive(Default)]
struct Unchanged(u64);

impl Hasher for Unchanged {
    fn write(&mut self, bytes: &[u8]) {
        self.0 = bytes
            .iter()
            .fold(self.0, |hash, &byte| hash.rotate_left(8) ^ u64::from(byte));
    }

    fn write_u64(&mut self, key: u64) {
        self.0 = key;
    }

    fn finish(&self) -> u64 {
        self.0
    }
}

/// Searches endgames, and keeps its memory from one to the next.
#[derive(Clone, Debug, Default)]
pub(super) struct Endgame {
    layouts: Layouts,
    part_counter: Counter,
    /// A random number for each layout; a set is known by their sum.
    keys: Vec<u64>,
    solved: HashMap<u64, Wins, BuildHasherDefault<Unchanged>>,
    /// How many of the safest steps are tried in each set.
    breadth: usize,
    // Stacks, which each level of the search adds to and takes from.
    sets: Vec<u32>,
    unsplit: Vec<Range<usize>>,
    pieces: Vec<Piece>,
    steps: Vec<(u32, u16)>,
}

impl Endgame {
    /// Searches the layouts of the counter's last count, which was given the same `mines`.
    pub fn solve(
        &mut self,
        known: &Knowledge,
        counter: &Counter,
        mines: Option<u32>,
        meter: &mut Meter,
    ) -> Result<Verdict, Spent> {
        let layouts = self.prepare(known, counter, mines, meter)?;
        self.breadth = usize::MAX;
        let (column, wins) = self.best_step(0..layouts, 0, meter)?;
        let step = column.map(|column| self.layouts.cells[column]);
        Ok(Verdict {
            step,
            wins: wins.max(1),
            layouts: layouts as u32,
        })
    }

    /// The one of `candidates` that wins the most if only the `breadth` safest steps are tried after
    /// it. That is far cheaper than a full search. Once the meter is spent, the best so far is taken.
    pub fn compare(
        &mut self,
        known: &Knowledge,
        counter: &Counter,
        mines: u32,
        candidates: impl Iterator<Item = Spot>,
        breadth: usize,
        meter: &mut Meter,
    ) -> Option<Spot> {
        let layouts = self.prepare(known, counter, Some(mines), meter).ok()?;
        self.breadth = breadth;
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
    fn prepare(
        &mut self,
        known: &Knowledge,
        counter: &Counter,
        mines: Option<u32>,
        meter: &mut Meter,
    ) -> Result<usize, Spent> {
        self.layouts.list(known, counter, mines, meter)?;
        let layouts = self.layouts.len();
        self.keys
            .extend((self.keys.len()..layouts).map(|layout| scramble(layout as u64)));
        if self.solved.capacity() > 1 << 14 {
            self.solved = HashMap::default();
        }
        self.solved.clear();
        self.sets.clear();
        self.sets.extend(0..layouts as u32);
        self.unsplit.clear();
        self.pieces.clear();
        self.steps.clear();
        Ok(layouts)
    }

    /// Searches a sealed part, given by its clues, as if it were the whole board.
    pub fn solve_alone(
        &mut self,
        known: &Knowledge,
        clues: &[Spot],
        meter: &mut Meter,
    ) -> Result<Verdict, Spent> {
        let mut counter = std::mem::take(&mut self.part_counter);
        let counted = counter.count(known, clues, None, meter).map_err(|_| Spent);
        let verdict = counted.and_then(|()| self.solve(known, &counter, None, meter));
        self.part_counter = counter;
        verdict
    }

    /// The step that wins the most of `set`, if that is more than `floor`; else no step, and `floor`.
    fn best_step(
        &mut self,
        set: Range<usize>,
        floor: u32,
        meter: &mut Meter,
    ) -> Result<(Option<usize>, u32), Spent> {
        meter.spend(100 + 2 * set.len() * self.layouts.width)?;
        let first = self.steps.len();
        list_steps(
            &self.layouts,
            &self.sets[set.clone()],
            floor,
            &mut self.steps,
        );
        let mut best = (None, floor);
        for index in (first..self.steps.len()).take(self.breadth) {
            let (survivors, column) = self.steps[index];
            if survivors <= best.1 {
                break;
            }
            let tried = &self.steps[first..index];
            if !tried.is_empty()
                && is_outdone(&self.layouts, &self.sets[set.clone()], column.into(), tried)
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
        let (sets, pieces) = (self.sets.len(), self.pieces.len());
        let mut wins = self.break_up(set, column, floor, meter)?;
        self.pieces[pieces..].sort_unstable_by_key(|piece| (!piece.bound, piece.set.start));
        for index in pieces..self.pieces.len() {
            if wins <= floor {
                break;
            }
            let piece = self.pieces[index].clone();
            let others = wins - piece.bound;
            wins = others + self.wins_of(piece, floor.saturating_sub(others), meter)?;
        }
        self.sets.truncate(sets);
        self.pieces.truncate(pieces);
        Ok(wins)
    }

    fn wins_of(&mut self, piece: Piece, floor: u32, meter: &mut Meter) -> Result<u32, Spent> {
        let (step, wins) = self.best_step(piece.set, floor, meter)?;
        meter.hold(self.solved.len() * 48 + size_of_val(&self.sets[..]))?;
        self.solved.insert(
            piece.key,
            if step.is_some() {
                Wins::Exactly(wins)
            } else {
                Wins::AtMost(wins)
            },
        );
        Ok(wins)
    }

    /// Steps on `column` and then on every safe cell, and stacks the pieces that need a search.
    /// Returns a bound on the wins, as soon as that has fallen to `floor`.
    fn break_up(
        &mut self,
        set: Range<usize>,
        column: usize,
        floor: u32,
        meter: &mut Meter,
    ) -> Result<u32, Spent> {
        let mut steps = 40 + 4 * set.len();
        let mut bound = self.split(set, column);
        while bound > floor
            && let Some(set) = self.unsplit.pop()
        {
            steps += 40 + set.len() * (4 + 2 * self.layouts.width);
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
                bound -= size - self.stack_piece(set, survivors);
            }
        }
        self.unsplit.clear();
        meter.spend(steps)?;
        Ok(bound)
    }

    /// Stacks `set` unless its wins are known, and returns the best bound on them.
    fn stack_piece(&mut self, set: Range<usize>, survivors: u32) -> u32 {
        let key = self.sets[set.clone()].iter().fold(0u64, |sum, &layout| {
            sum.wrapping_add(self.keys[layout as usize])
        });
        let bound = match self.solved.get(&key) {
            Some(&Wins::Exactly(wins)) => return wins,
            Some(&Wins::AtMost(wins)) => wins.min(survivors),
            None => survivors,
        };
        self.pieces.push(Piece { set, key, bound });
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

/// A number that looks random, from the finaliser of SplitMix64.
pub(super) fn scramble(number: u64) -> u64 {
    let mut bits = (number + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ bits >> 31
}
