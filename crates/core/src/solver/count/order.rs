//! Variable ordering for a hard component, by greedy heuristics.
//!
//! The number of states grows exponentially with the constraints that are half done at once, which
//! is the order's path width. Straight lines across the board suit a field of clues, and following the
//! clues suits a winding or branching line, so both kinds are priced and the cheapest is taken.

use super::frontier::Group;
use super::needs::SLOTS;
use crate::solver::budget::{Meter, Spent};
use crate::solver::grid::Spot;
use crate::solver::knowledge::Knowledge;

/// Ways across the board, as weights of row and column: by rows, by columns and by both diagonals,
/// from either end. No side is as long as 256, so no two cells tie.
const SCAN_DIRECTIONS: [(i32, i32); 8] = [
    (256, 1),
    (1, 256),
    (256, 257),
    (256, -257),
    (-256, -1),
    (-1, -256),
    (-256, -257),
    (-256, 257),
];

/// The work of making and pricing the orders of one direction, for each group.
const WORK_PER_GROUP: usize = 1500;
/// With fewer states a group than this, counting is cheaper than looking for a better order.
const CHEAP_STATES_PER_GROUP: f64 = 100.0;

/// Sorts `groups`, which are the component of `clues`, into the cheapest order found.
pub fn improve(
    known: &Knowledge,
    groups: &mut [Group],
    clues: &[Spot],
    meter: &mut Meter,
) -> Result<(), Spent> {
    let component = ConstraintGraph::new(known, groups, clues);
    let mut best = (f64::INFINITY, Vec::new());
    for (down, right) in SCAN_DIRECTIONS {
        meter.spend(groups.len() * WORK_PER_GROUP)?;
        let mut straight: Vec<usize> = (0..groups.len()).collect();
        straight.sort_by_cached_key(|&group| {
            let cell = known.grid().cell(groups[group].first);
            down * cell.row() as i32 + right * cell.col() as i32
        });
        let start = component.clues_of[straight[0]][0];
        for order in [
            Some(straight),
            component.follow(start, false),
            component.follow(start, true),
        ]
        .into_iter()
        .flatten()
        {
            let price = component.price(&order);
            if price < best.0 {
                best = (price, order);
            }
        }
        if best.0 < CHEAP_STATES_PER_GROUP * groups.len() as f64 {
            break;
        }
    }
    if best.1.is_empty() {
        return Err(Spent);
    }
    let sorted: Vec<Group> = best.1.iter().map(|&group| groups[group]).collect();
    groups.copy_from_slice(&sorted);
    Ok(())
}

/// A component's groups and clues by number, and which touch which.
struct ConstraintGraph {
    clues_of: Vec<Vec<usize>>,
    groups_of: Vec<Vec<usize>>,
    group_sizes: Vec<u32>,
    clue_sizes: Vec<u32>,
    needs: Vec<u32>,
}

impl ConstraintGraph {
    fn new(known: &Knowledge, groups: &[Group], clues: &[Spot]) -> Self {
        let mut clues = clues.to_vec();
        clues.sort_unstable();
        let number = |clue| clues.partition_point(|&other| other < clue);
        let clues_of: Vec<Vec<usize>> = groups
            .iter()
            .map(|group| group.clues(known.grid()).map(number).collect())
            .collect();
        let mut groups_of = vec![Vec::new(); clues.len()];
        for (group, touched) in clues_of.iter().enumerate() {
            touched.iter().for_each(|&clue| groups_of[clue].push(group));
        }
        Self {
            clues_of,
            groups_of,
            group_sizes: groups.iter().map(|group| group.size.into()).collect(),
            clue_sizes: clues
                .iter()
                .map(|&clue| known.unknown_around(clue).len())
                .collect(),
            needs: clues.iter().map(|&clue| known.mines_needed(clue)).collect(),
        }
    }

    /// An upper bound on the states that counting in `order` makes.
    fn price(&self, order: &[usize]) -> f64 {
        let mut done = vec![0; self.needs.len()];
        let (mut total, mut states, mut half_done) = (0.0, 1.0, 0);
        for &group in order {
            let touched = &self.clues_of[group];
            half_done += touched.iter().filter(|&&clue| done[clue] == 0).count();
            if half_done > SLOTS as usize {
                return f64::INFINITY;
            }
            for &clue in touched {
                states /= self.possible_needs(clue, done[clue]);
                done[clue] += self.group_sizes[group];
                states *= self.possible_needs(clue, done[clue]);
                half_done -= usize::from(done[clue] == self.clue_sizes[clue]);
            }
            total += states;
        }
        total
    }

    fn possible_needs(&self, clue: usize, done: u32) -> f64 {
        let (need, left) = (self.needs[clue], self.clue_sizes[clue] - done);
        f64::from(need.min(left) - need.saturating_sub(done) + 1)
    }

    /// From `start`, always finishes the half-done clue that leaves the fewest others half done.
    /// Ties go to the oldest, which keeps a front straight, or the newest, which finishes a branch.
    fn follow(&self, start: usize, newest_first: bool) -> Option<Vec<usize>> {
        let mut order = Vec::with_capacity(self.clues_of.len());
        let mut done = vec![false; self.clues_of.len()];
        let mut left: Vec<usize> = self.groups_of.iter().map(Vec::len).collect();
        let mut half_done = vec![start];
        let mut touched = Vec::new();
        while half_done.len() <= SLOTS as usize {
            let mut growth = |&&clue: &&usize| {
                touched.clear();
                for &group in self.groups_of[clue].iter().filter(|&&group| !done[group]) {
                    touched.extend(&self.clues_of[group]);
                }
                touched.sort_unstable();
                let change = |run: &[usize]| {
                    i32::from(left[run[0]] == self.groups_of[run[0]].len())
                        - i32::from(left[run[0]] == run.len())
                };
                touched.chunk_by(usize::eq).map(change).sum::<i32>()
            };
            let next = if newest_first {
                half_done.iter().rev().min_by_key(&mut growth)
            } else {
                half_done.iter().min_by_key(&mut growth)
            };
            let Some(&next) = next else {
                return Some(order);
            };
            for &group in &self.groups_of[next] {
                if !std::mem::replace(&mut done[group], true) {
                    order.push(group);
                    for &clue in &self.clues_of[group] {
                        left[clue] -= 1;
                        if !half_done.contains(&clue) {
                            half_done.push(clue);
                        }
                    }
                }
            }
            half_done.retain(|&clue| left[clue] > 0);
        }
        None
    }
}
