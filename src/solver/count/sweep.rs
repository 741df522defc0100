//! The graph of all ways to meet a part's clues, built one group at a time.
//!
//! After some groups have been given their mines, all that matters for the rest is what each half-done
//! clue still needs. Ways that agree on this are merged into one state, so the work grows with the
//! number of states and not with the number of layouts.

use std::ops::Range;

use super::frontier::Group;
use super::{Failure, order};
use crate::solver::budget::{Meter, Spent};
use crate::solver::grid::{Map, Spot};
use crate::solver::knowledge::Knowledge;

/// The needs of the half-done clues: four bits each, below a guard bit that catches a borrow.
type Needs = u128;
const SLOT_BITS: u32 = 5;
/// The most clues that can be half done at once.
pub(super) const SLOTS: u32 = Needs::BITS / SLOT_BITS;

/// The order in which a part was gathered is kept if it makes no more edges a group than this.
const FAIR_EDGES_PER_GROUP: usize = 48;
const STEPS_PER_EDGE: usize = 60;

#[derive(Clone, Copy, Debug)]
pub(in crate::solver) struct State {
    /// The fewest mines on any way to this state.
    pub fewest: u16,
    /// The most mines on any way to this state.
    pub most: u16,
    /// Where its counts, one for each number of mines, start in a tally.
    start: u32,
}

impl State {
    const DEAD_END: u32 = u32::MAX;

    pub fn is_dead_end(self) -> bool {
        self.start == Self::DEAD_END
    }

    pub fn counts(self) -> Range<usize> {
        self.start as usize..self.start as usize + usize::from(self.most - self.fewest) + 1
    }

    /// Where the count for `mines` is.
    pub fn count(self, mines: u16) -> usize {
        self.start as usize + usize::from(mines - self.fewest)
    }
}

/// Putting a number of mines in a group.
#[derive(Clone, Copy, Debug)]
pub(in crate::solver) struct Edge {
    pub from: u32,
    pub to: u32,
    pub mines: u8,
    /// The number of ways to choose the cells.
    pub ways: u8,
}

const WAYS: [[u8; 9]; 9] = {
    let mut table = [[0; 9]; 9];
    let mut cells = 0;
    while cells < 9 {
        table[cells][0] = 1;
        let mut mines = 1;
        while mines <= cells {
            table[cells][mines] = table[cells - 1][mines - 1] + table[cells - 1][mines];
            mines += 1;
        }
        cells += 1;
    }
    table
};

/// The first and the last state of a part.
#[derive(Clone, Copy, Debug)]
pub(in crate::solver) struct Ends {
    pub first: u32,
    pub last: u32,
}

#[derive(Clone, Copy, Debug, Default)]
struct Progress {
    /// The clue's cells that are still to be swept, or 0 unless it is half done.
    left: u8,
    slot: u8,
}

/// How one group acts on the needs.
#[derive(Default)]
struct Effect {
    /// A 1 in the slot of each of its clues.
    ones: Needs,
    /// The needs of the clues that it is the first to touch.
    fresh: Needs,
    /// The cells that each of its clues has left afterwards.
    room: Needs,
}

#[derive(Clone, Debug, Default)]
pub(in crate::solver) struct Graph {
    pub states: Vec<State>,
    /// Sorted by group, and within a group by the state that they leave.
    pub edges: Vec<Edge>,
    pub ends: Vec<Ends>,
    /// Where each group's edges start, and where the last one's stop.
    layers: Vec<u32>,
    /// The number of counts in a tally of the graph.
    pub counts: usize,
    progress: Map<Progress>,
    needs: Vec<Needs>,
    next_needs: Vec<Needs>,
    table: Vec<u32>,
}

impl Graph {
    pub fn clear(&mut self) {
        self.states.clear();
        self.edges.clear();
        self.ends.clear();
        self.layers.clear();
        self.layers.push(0);
        self.counts = 0;
    }

    pub fn edges_of(&self, group: usize) -> &[Edge] {
        &self.edges[self.layers[group] as usize..self.layers[group + 1] as usize]
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.states[..]) + size_of_val(&self.edges[..])
    }

    /// Adds the next part, and puts its groups in the order in which they were swept.
    pub(super) fn add_part(
        &mut self,
        known: &Knowledge,
        groups: &mut [Group],
        clues: &[Spot],
        meter: &mut Meter,
    ) -> Result<(), Failure> {
        let (states, edges, layers) = (self.states.len(), self.edges.len(), self.layers.len());
        let fair_edges = edges + FAIR_EDGES_PER_GROUP * (groups.len() + 8);
        match self.sweep(known, groups, clues, fair_edges, meter) {
            Err(Failure::Spent) => {
                self.states.truncate(states);
                self.edges.truncate(edges);
                self.layers.truncate(layers);
                order::improve(known, groups, clues, meter)?;
                self.sweep(known, groups, clues, u32::MAX as usize / 2, meter)?;
            }
            swept => swept?,
        }
        self.ends.push(Ends {
            first: states as u32,
            last: self.states.len() as u32 - 1,
        });
        Ok(self.make_room_for_counts(states, edges)?)
    }

    fn sweep(
        &mut self,
        known: &Knowledge,
        groups: &[Group],
        clues: &[Spot],
        most_edges: usize,
        meter: &mut Meter,
    ) -> Result<(), Failure> {
        self.progress.reserve(known.grid());
        clues.iter().for_each(|&clue| self.progress[clue].left = 0);
        self.states.push(State {
            fewest: 0,
            most: 0,
            start: State::DEAD_END,
        });
        self.needs.clear();
        self.needs.push(0);
        let mut free_slots = (1 << SLOTS) - 1;
        for &group in groups {
            let effect = self.effect_of(known, group, &mut free_slots)?;
            let widest = self.needs.len() * (usize::from(group.size) + 1);
            meter.spend(widest * STEPS_PER_EDGE / 2)?;
            meter.hold(self.bytes() + widest * 64)?;
            self.advance(&effect, group.size, widest);
            if self.needs.is_empty() {
                return Err(Failure::Clue(
                    group.clues(known.grid()).next().unwrap_or(clues[0]),
                ));
            }
            if self.edges.len() > most_edges {
                return Err(Failure::Spent);
            }
        }
        Ok(())
    }

    fn effect_of(
        &mut self,
        known: &Knowledge,
        group: Group,
        free_slots: &mut u32,
    ) -> Result<Effect, Spent> {
        let mut effect = Effect::default();
        let mut freed = 0;
        for clue in group.clues(known.grid()) {
            let progress = &mut self.progress[clue];
            let mut fresh = 0;
            if progress.left == 0 {
                if *free_slots == 0 {
                    return Err(Spent);
                }
                progress.slot = free_slots.trailing_zeros() as u8;
                progress.left = known.unknown_around(clue).len() as u8;
                *free_slots &= *free_slots - 1;
                fresh = known.need(clue);
            }
            progress.left -= group.size;
            freed |= u32::from(progress.left == 0) << progress.slot;
            let one: Needs = 1 << (u32::from(progress.slot) * SLOT_BITS);
            effect.ones |= one;
            effect.fresh |= one * Needs::from(fresh);
            effect.room |= one * Needs::from(progress.left);
        }
        *free_slots |= freed;
        Ok(effect)
    }

    /// Gives one group every number of mines that its clues allow, from every state.
    fn advance(&mut self, effect: &Effect, size: u8, widest: usize) {
        let guards = effect.ones << (SLOT_BITS - 1);
        let digits = guards - effect.ones;
        let next_layer = self.states.len();
        let layer = next_layer - self.needs.len();
        self.next_needs.clear();
        self.table.clear();
        if widest > 24 {
            self.table
                .resize((2 * widest).next_power_of_two(), u32::MAX);
        }
        for index in 0..self.needs.len() {
            let source = self.states[layer + index];
            let mut guarded = self.needs[index] | effect.fresh | guards;
            for mines in 0..=size {
                let still_fits = ((effect.room | guards) - (guarded & digits)) & guards == guards;
                if still_fits {
                    let to = next_layer + self.find_or_add(guarded ^ guards);
                    let (fewest, most) = (
                        source.fewest + u16::from(mines),
                        source.most + u16::from(mines),
                    );
                    match self.states.get_mut(to) {
                        Some(state) => {
                            (state.fewest, state.most) =
                                (state.fewest.min(fewest), state.most.max(most))
                        }
                        None => self.states.push(State {
                            fewest,
                            most,
                            start: State::DEAD_END,
                        }),
                    }
                    let ways = WAYS[usize::from(size)][usize::from(mines)];
                    self.edges.push(Edge {
                        from: (layer + index) as u32,
                        to: to as u32,
                        mines,
                        ways,
                    });
                }
                guarded -= effect.ones;
                if guarded & guards != guards {
                    break;
                }
            }
        }
        self.layers.push(self.edges.len() as u32);
        std::mem::swap(&mut self.needs, &mut self.next_needs);
    }

    /// The place of `needs` in the next layer. Narrow layers, which are the rule, go without a table.
    #[inline]
    fn find_or_add(&mut self, needs: Needs) -> usize {
        if self.table.is_empty() {
            if let Some(found) = self.next_needs.iter().position(|&other| other == needs) {
                return found;
            }
        } else {
            let folded = needs as u64 ^ ((needs >> 64) as u64).wrapping_mul(0xd6e8_feb8_6659_fd93);
            let mut place = (folded.wrapping_mul(0x9e37_79b9_7f4a_7c15)
                >> (64 - self.table.len().ilog2())) as usize;
            while let Some(&other) = self.next_needs.get(self.table[place] as usize) {
                if other == needs {
                    return self.table[place] as usize;
                }
                place = (place + 1) & (self.table.len() - 1);
            }
            self.table[place] = self.next_needs.len() as u32;
        }
        self.next_needs.push(needs);
        self.next_needs.len() - 1
    }

    /// Gives a place in the tally to each of the newest part's states from which its end can be reached.
    fn make_room_for_counts(&mut self, first_state: usize, first_edge: usize) -> Result<(), Spent> {
        let last = self.states.len() - 1;
        self.states[last].start = 0;
        for edge in self.edges[first_edge..].iter().rev() {
            self.states[edge.from as usize].start &= self.states[edge.to as usize].start;
        }
        for state in self.states[first_state..]
            .iter_mut()
            .filter(|state| !state.is_dead_end())
        {
            state.start = self.counts as u32;
            self.counts = state.counts().end;
            if self.counts >= State::DEAD_END as usize {
                return Err(Spent);
            }
        }
        Ok(())
    }
}
