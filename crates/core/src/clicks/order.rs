//! The order in which the candidates are decided: a greedy path decomposition.
//!
//! A tie is a set of candidates whose choices bear on each other, and the frontier is as wide as the number
//! of ties that it cuts. The states grow exponentially with that, so a good order is worth a search.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::problem::ChordProblem;
use crate::solver::{Meter, Spent};

/// More than the cells of any line.
const LINE: i32 = 256;

/// How far ahead of a straight sweep a candidate may be taken for each tie that this saves. The last
/// follows the ties anywhere, which suits sparse boards.
const DETOURS: [i32; 4] = [4 * LINE, 2 * LINE, LINE, LINE * LINE];

/// Each of the board's four sides to start from, with either end first.
const DIRECTIONS: usize = 8;

/// The work of ordering one candidate, once.
const WORK_PER_CANDIDATE: u64 = 900;

/// The search ends once it has cost a tenth of what the best order is expected to.
const SWEEP_TO_SEARCH: u64 = 10;

/// Wide frontiers take less than expected, but not by this factor.
const HOPELESS: u64 = 1_000;

/// A good order of `candidates`, unless the sweep stands no chance within the budget.
pub(super) fn narrow_order(
    problem: &ChordProblem,
    candidates: &[usize],
    meter: &mut Meter,
) -> Result<Vec<usize>, Spent> {
    let ties = Ties::new(problem, candidates);
    let work_of_a_try = WORK_PER_CANDIDATE * candidates.len() as u64;
    let mut best = CandidateOrder {
        candidates: Vec::new(),
        expected_work: u64::MAX,
    };
    let mut work = 0;
    for round in 0..DETOURS.len() {
        for direction in 0..DIRECTIONS {
            meter.spend(work_of_a_try as usize)?;
            let position = |candidate| position_in_sweep(problem, candidate, direction);
            // Every round tries every detour, and all the rounds try each from every direction.
            let detour = DETOURS[(round + direction / 2) % DETOURS.len()];
            let order = ties.greedy_order(candidates, position, detour);
            if order.expected_work < best.expected_work {
                best = order;
            }
            work += work_of_a_try;
            if work * SWEEP_TO_SEARCH >= best.expected_work {
                return Ok(best.candidates);
            }
        }
        if best.expected_work / HOPELESS > meter.left() {
            return Err(Spent);
        }
    }
    Ok(best.candidates)
}

/// Where a candidate comes, if the board is read in that direction.
fn position_in_sweep(problem: &ChordProblem, candidate: usize, direction: usize) -> i32 {
    let (place, stride) = (
        problem.candidates[candidate].place as i32 - 1,
        problem.stride as i32,
    );
    let (row, col) = (place / stride, place % stride);
    let (line, along) = if direction & 1 == 0 {
        (col, row)
    } else {
        (row, col)
    };
    let signed = |value: i32, bit: usize| if direction & bit == 0 { value } else { -value };
    signed(line, 2) * LINE + signed(along, 4)
}

struct CandidateOrder {
    candidates: Vec<usize>,
    expected_work: u64,
}

/// The candidates of each item and each fixed chain, and each candidate with those that it touches.
struct Ties {
    members: Vec<Vec<usize>>,
    of_candidate: Vec<Vec<usize>>,
}

impl Ties {
    fn new(problem: &ChordProblem, candidates: &[usize]) -> Self {
        let with_links =
            |&candidate: &usize| [&problem.candidates[candidate].links[..], &[candidate]].concat();
        let members: Vec<_> = (problem.items.iter().chain(&problem.fixed_chains).cloned())
            .chain(candidates.iter().map(with_links))
            .filter(|tie| tie.len() > 1)
            .collect();
        let mut of_candidate = vec![Vec::new(); problem.candidates.len()];
        for (tie, candidates) in members.iter().enumerate() {
            candidates
                .iter()
                .for_each(|&candidate| of_candidate[candidate].push(tie));
        }
        Self {
            members,
            of_candidate,
        }
    }

    /// Always takes the candidate that is earliest by `position`, after `detour` is added for each tie by
    /// which it would widen the frontier.
    fn greedy_order(
        &self,
        candidates: &[usize],
        position: impl Fn(usize) -> i32,
        detour: i32,
    ) -> CandidateOrder {
        let key = |candidate: usize| {
            position(candidate) + detour * self.of_candidate[candidate].len() as i32
        };
        let mut queue = CandidateQueue::new(
            self.of_candidate.len(),
            candidates
                .iter()
                .map(|&candidate| (candidate, key(candidate))),
        );
        let mut undecided: Vec<usize> = self.members.iter().map(Vec::len).collect();
        let mut order = CandidateOrder {
            candidates: Vec::with_capacity(candidates.len()),
            expected_work: 0,
        };
        let mut width = 0;
        while let Some(candidate) = queue.pop() {
            for &tie in &self.of_candidate[candidate] {
                let is_newly_cut = undecided[tie] == self.members[tie].len();
                undecided[tie] -= 1;
                width = width + u32::from(is_newly_cut) - u32::from(undecided[tie] == 0);
                // The others need not cut it any more, and the last of them mends it.
                let saved = i32::from(is_newly_cut) + i32::from(undecided[tie] == 1);
                if saved > 0 {
                    self.members[tie]
                        .iter()
                        .for_each(|&other| queue.advance(other, saved * detour));
                }
            }
            order.candidates.push(candidate);
            order.expected_work += expected_work(width);
        }
        order
    }
}

/// About what deciding a candidate takes at a frontier of this width, as measured on expert boards.
fn expected_work(width: u32) -> u64 {
    const TIES_TO_DOUBLE: u32 = 4;
    const WORK_AT_NO_WIDTH: u32 = 20;
    /// Beyond any budget, and small enough to be summed over a board.
    const MOST_DOUBLINGS: u32 = 40;
    let between = WORK_AT_NO_WIDTH + WORK_AT_NO_WIDTH * (width % TIES_TO_DOUBLE) / TIES_TO_DOUBLE;
    u64::from(between) << (width / TIES_TO_DOUBLE).min(MOST_DOUBLINGS)
}

/// A priority queue of candidates, whose keys can be lowered.
struct CandidateQueue {
    /// `None` for a candidate that is not waiting.
    keys: Vec<Option<i32>>,
    /// Candidates whose keys are lower than the heap knows. Many fall several times between two pops.
    advanced: Vec<usize>,
    is_advanced: Vec<bool>,
    heap: BinaryHeap<Reverse<i64>>,
}

impl CandidateQueue {
    fn new(count: usize, waiting: impl Iterator<Item = (usize, i32)>) -> Self {
        let mut keys = vec![None; count];
        let entries = waiting.map(|(candidate, key)| {
            keys[candidate] = Some(key);
            Self::entry(candidate, key)
        });
        let heap = entries.collect();
        Self {
            keys,
            advanced: Vec::new(),
            is_advanced: vec![false; count],
            heap,
        }
    }

    /// The key above the candidate, in one number that is quick to compare.
    fn entry(candidate: usize, key: i32) -> Reverse<i64> {
        Reverse(i64::from(key) << 32 | candidate as i64)
    }

    fn advance(&mut self, candidate: usize, by: i32) {
        if let Some(key) = &mut self.keys[candidate] {
            *key -= by;
            if !std::mem::replace(&mut self.is_advanced[candidate], true) {
                self.advanced.push(candidate);
            }
        }
    }

    fn pop(&mut self) -> Option<usize> {
        for candidate in self.advanced.drain(..) {
            self.is_advanced[candidate] = false;
            self.heap
                .extend(self.keys[candidate].map(|key| Self::entry(candidate, key)));
        }
        loop {
            let candidate = self.heap.pop()?.0 as u32 as usize;
            if self.keys[candidate].take().is_some() {
                return Some(candidate);
            }
        }
    }
}
