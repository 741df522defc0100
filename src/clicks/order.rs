//! The order in which the sites are decided: a greedy path decomposition.
//!
//! A tie is a set of sites whose choices bear on each other, and the frontier is as wide as the number
//! of ties that it cuts. The states grow exponentially with that, so a good order is worth a search.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::problem::ChordProblem;
use crate::solver::{Meter, Spent};

/// More than the cells of any line.
const LINE: i32 = 256;

/// How far ahead of a straight sweep a site may be taken for each tie that this saves. The last
/// follows the ties anywhere, which suits sparse boards.
const DETOURS: [i32; 4] = [4 * LINE, 2 * LINE, LINE, LINE * LINE];

/// Each of the board's four sides to start from, with either end first.
const DIRECTIONS: usize = 8;

/// The work of ordering one site, once.
const WORK_PER_SITE: u64 = 900;

/// The search ends once it has cost a tenth of what the best order is expected to.
const SWEEP_TO_SEARCH: u64 = 10;

/// Wide frontiers take less than expected, but not by this factor.
const HOPELESS: u64 = 1_000;

/// A good order of `sites`, unless the sweep stands no chance within the budget.
pub(super) fn narrow_order(
    problem: &ChordProblem,
    sites: &[usize],
    meter: &mut Meter,
) -> Result<Vec<usize>, Spent> {
    let ties = Ties::new(problem, sites);
    let work_of_a_try = WORK_PER_SITE * sites.len() as u64;
    let mut best = SiteOrder {
        sites: Vec::new(),
        expected_work: u64::MAX,
    };
    let mut work = 0;
    for round in 0..DETOURS.len() {
        for direction in 0..DIRECTIONS {
            meter.spend(work_of_a_try as usize)?;
            let position = |site| position_in_sweep(problem, site, direction);
            // Every round tries every detour, and all the rounds try each from every direction.
            let detour = DETOURS[(round + direction / 2) % DETOURS.len()];
            let order = ties.greedy_order(sites, position, detour);
            if order.expected_work < best.expected_work {
                best = order;
            }
            work += work_of_a_try;
            if work * SWEEP_TO_SEARCH >= best.expected_work {
                return Ok(best.sites);
            }
        }
        if best.expected_work / HOPELESS > meter.left() {
            return Err(Spent);
        }
    }
    Ok(best.sites)
}

/// Where a site comes, if the board is read in that direction.
fn position_in_sweep(problem: &ChordProblem, site: usize, direction: usize) -> i32 {
    let (place, stride) = (problem.sites[site].place as i32 - 1, problem.stride as i32);
    let (row, col) = (place / stride, place % stride);
    let (line, along) = if direction & 1 == 0 {
        (col, row)
    } else {
        (row, col)
    };
    let signed = |value: i32, bit: usize| if direction & bit == 0 { value } else { -value };
    signed(line, 2) * LINE + signed(along, 4)
}

struct SiteOrder {
    sites: Vec<usize>,
    expected_work: u64,
}

/// The sites of each stake and each hub, and each site with those that it touches.
struct Ties {
    members: Vec<Vec<usize>>,
    of_site: Vec<Vec<usize>>,
}

impl Ties {
    fn new(problem: &ChordProblem, sites: &[usize]) -> Self {
        let with_links = |&site: &usize| [&problem.sites[site].links[..], &[site]].concat();
        let members: Vec<_> = (problem.stakes.iter().chain(&problem.hubs).cloned())
            .chain(sites.iter().map(with_links))
            .filter(|tie| tie.len() > 1)
            .collect();
        let mut of_site = vec![Vec::new(); problem.sites.len()];
        for (tie, sites) in members.iter().enumerate() {
            sites.iter().for_each(|&site| of_site[site].push(tie));
        }
        Self { members, of_site }
    }

    /// Always takes the site that is earliest by `position`, after `detour` is added for each tie by
    /// which it would widen the frontier.
    fn greedy_order(
        &self,
        sites: &[usize],
        position: impl Fn(usize) -> i32,
        detour: i32,
    ) -> SiteOrder {
        let key = |site: usize| position(site) + detour * self.of_site[site].len() as i32;
        let mut queue = SiteQueue::new(
            self.of_site.len(),
            sites.iter().map(|&site| (site, key(site))),
        );
        let mut undecided: Vec<usize> = self.members.iter().map(Vec::len).collect();
        let mut order = SiteOrder {
            sites: Vec::with_capacity(sites.len()),
            expected_work: 0,
        };
        let mut width = 0;
        while let Some(site) = queue.pop() {
            for &tie in &self.of_site[site] {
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
            order.sites.push(site);
            order.expected_work += expected_work(width);
        }
        order
    }
}

/// About what deciding a site takes at a frontier of this width, as measured on expert boards.
fn expected_work(width: u32) -> u64 {
    const TIES_TO_DOUBLE: u32 = 4;
    const WORK_AT_NO_WIDTH: u32 = 20;
    /// Beyond any budget, and small enough to be summed over a board.
    const MOST_DOUBLINGS: u32 = 40;
    let between = WORK_AT_NO_WIDTH + WORK_AT_NO_WIDTH * (width % TIES_TO_DOUBLE) / TIES_TO_DOUBLE;
    u64::from(between) << (width / TIES_TO_DOUBLE).min(MOST_DOUBLINGS)
}

/// A priority queue of sites, whose keys can be lowered.
struct SiteQueue {
    /// `None` for a site that is not waiting.
    keys: Vec<Option<i32>>,
    /// Sites whose keys are lower than the heap knows. Many fall several times between two pops.
    advanced: Vec<usize>,
    is_advanced: Vec<bool>,
    heap: BinaryHeap<Reverse<i64>>,
}

impl SiteQueue {
    fn new(count: usize, waiting: impl Iterator<Item = (usize, i32)>) -> Self {
        let mut keys = vec![None; count];
        let entries = waiting.map(|(site, key)| {
            keys[site] = Some(key);
            Self::entry(site, key)
        });
        let heap = entries.collect();
        Self {
            keys,
            advanced: Vec::new(),
            is_advanced: vec![false; count],
            heap,
        }
    }

    /// The key above the site, in one number that is quick to compare.
    fn entry(site: usize, key: i32) -> Reverse<i64> {
        Reverse(i64::from(key) << 32 | site as i64)
    }

    fn advance(&mut self, site: usize, by: i32) {
        if let Some(key) = &mut self.keys[site] {
            *key -= by;
            if !std::mem::replace(&mut self.is_advanced[site], true) {
                self.advanced.push(site);
            }
        }
    }

    fn pop(&mut self) -> Option<usize> {
        for site in self.advanced.drain(..) {
            self.is_advanced[site] = false;
            self.heap
                .extend(self.keys[site].map(|key| Self::entry(site, key)));
        }
        loop {
            let site = self.heap.pop()?.0 as u32 as usize;
            if self.keys[site].take().is_some() {
                return Some(site);
            }
        }
    }
}
