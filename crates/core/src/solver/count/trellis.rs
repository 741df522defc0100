//! Frontier dynamic programming: the trellis of all ways to meet a component's constraints.
//!
//! After some groups have been given their mines, all that matters for the rest is what each half-done
//! constraint still needs. Ways that agree on this are merged into one state, so the work grows with
//! the number of states and not with the number of layouts.

use std::ops::Range;

use super::error::CountError;
use super::frontier::Group;
use super::needs::{Needs, SLOT_BITS, SLOTS};
use super::order;
use crate::solver::budget::{Meter, Spent};
use crate::solver::grid::{Map, Spot};
use crate::solver::knowledge::{Impossible, Knowledge};

/// The order in which a component was gathered is kept if it makes no more transitions a group than this.
const FAIR_TRANSITIONS_PER_GROUP: usize = 48;
/// A small component is allowed as many transitions as if it had this many more groups.
const SPARE_GROUPS: usize = 8;
/// The work of trying one number of mines from one state.
const WORK_PER_TRY: usize = 30;
/// What such a try may add: a state, a transition, its needs and two places in the hash table.
const BYTES_PER_TRY: usize = 64;
/// A layer of up to this many states is searched faster in a line than through a hash table.
const NARROW_LAYER: usize = 24;

#[derive(Clone, Copy, Debug)]
pub struct State {
    /// The fewest mines on any way to this state.
    pub fewest: u16,
    /// The most mines on any way to this state.
    pub most: u16,
    /// Where its counts, one for each number of mines, start in a pass's table.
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
pub struct Transition {
    pub from: u32,
    pub to: u32,
    pub mines: u8,
    /// The number of ways to choose the cells.
    pub ways: u8,
}

const BINOMIALS: [[u8; 9]; 9] = {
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

/// The first and the last state of a component.
#[derive(Clone, Copy, Debug)]
pub struct Terminals {
    pub first: u32,
    pub last: u32,
}

#[derive(Clone, Copy, Debug, Default)]
struct HalfDone {
    /// The clue's cells that are still to be given their mines, or 0 unless it is half done.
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
pub struct Trellis {
    pub states: Vec<State>,
    /// Sorted by group, and within a group by the state that they leave.
    pub transitions: Vec<Transition>,
    pub terminals: Vec<Terminals>,
    /// Where each group's transitions start, and where the last one's stop.
    layers: Vec<u32>,
    /// The number of counts in a pass's table.
    pub counts: usize,
    half_done: Map<HalfDone>,
    needs: Vec<Needs>,
    next_needs: Vec<Needs>,
    table: Vec<u32>,
}

impl Trellis {
    pub fn clear(&mut self) {
        self.states.clear();
        self.transitions.clear();
        self.terminals.clear();
        self.layers.clear();
        self.layers.push(0);
        self.counts = 0;
    }

    pub fn transitions_of(&self, group: usize) -> &[Transition] {
        &self.transitions[self.layers[group] as usize..self.layers[group + 1] as usize]
    }

    /// The state that `transition` leaves, and the one that it reaches.
    #[inline(always)]
    pub fn states_of(&self, transition: &Transition) -> (State, State) {
        (
            self.states[transition.from as usize],
            self.states[transition.to as usize],
        )
    }

    /// The state in which all of a component's constraints are met.
    pub fn end_of(&self, component: usize) -> State {
        self.states[self.terminals[component].last as usize]
    }

    /// That state for each component.
    pub fn ends(&self) -> impl DoubleEndedIterator<Item = State> + ExactSizeIterator {
        (0..self.terminals.len()).map(|component| self.end_of(component))
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.states[..]) + size_of_val(&self.transitions[..])
    }

    /// Adds the next component, and puts its groups in the order in which they were taken.
    pub fn add_component(
        &mut self,
        known: &Knowledge,
        groups: &mut [Group],
        clues: &[Spot],
        meter: &mut Meter,
    ) -> Result<(), CountError> {
        let (states, transitions, layers) =
            (self.states.len(), self.transitions.len(), self.layers.len());
        let fair_transitions =
            transitions + FAIR_TRANSITIONS_PER_GROUP * (groups.len() + SPARE_GROUPS);
        match self.build(known, groups, clues, fair_transitions, meter) {
            Err(CountError::Spent) => {
                self.states.truncate(states);
                self.transitions.truncate(transitions);
                self.layers.truncate(layers);
                order::improve(known, groups, clues, meter)?;
                self.build(known, groups, clues, u32::MAX as usize / 2, meter)?;
            }
            built => built?,
        }
        self.terminals.push(Terminals {
            first: states as u32,
            last: self.states.len() as u32 - 1,
        });
        Ok(self.make_room_for_counts(states, transitions)?)
    }

    fn build(
        &mut self,
        known: &Knowledge,
        groups: &[Group],
        clues: &[Spot],
        most_transitions: usize,
        meter: &mut Meter,
    ) -> Result<(), CountError> {
        self.half_done.reserve(known.grid());
        clues.iter().for_each(|&clue| self.half_done[clue].left = 0);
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
            meter.spend(widest * WORK_PER_TRY)?;
            meter.hold(self.bytes() + widest * BYTES_PER_TRY)?;
            self.advance(&effect, group.size, widest);
            if self.needs.is_empty() {
                let clue = group.clues(known.grid()).next().unwrap_or(clues[0]);
                let cell = known.grid().cell(clue);
                return Err(Impossible::at(cell).into());
            }
            if self.transitions.len() > most_transitions {
                return Err(CountError::Spent);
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
            let half_done = &mut self.half_done[clue];
            let mut fresh = 0;
            if half_done.left == 0 {
                if *free_slots == 0 {
                    return Err(Spent);
                }
                half_done.slot = free_slots.trailing_zeros() as u8;
                half_done.left = known.unknown_around(clue).len() as u8;
                *free_slots &= *free_slots - 1;
                fresh = known.mines_needed(clue);
            }
            half_done.left -= group.size;
            freed |= u32::from(half_done.left == 0) << half_done.slot;
            let one: Needs = 1 << (u32::from(half_done.slot) * SLOT_BITS);
            effect.ones |= one;
            effect.fresh |= one * Needs::from(fresh);
            effect.room |= one * Needs::from(half_done.left);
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
        if widest > NARROW_LAYER {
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
                    let ways = BINOMIALS[usize::from(size)][usize::from(mines)];
                    self.transitions.push(Transition {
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
        self.layers.push(self.transitions.len() as u32);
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
            // Fibonacci hashing of the two halves, and linear probing.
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

    /// Gives a place in those tables to each of the newest component's states from which its end can be reached.
    fn make_room_for_counts(
        &mut self,
        first_state: usize,
        first_transition: usize,
    ) -> Result<(), Spent> {
        let last = self.states.len() - 1;
        self.states[last].start = 0;
        for transition in self.transitions[first_transition..].iter().rev() {
            self.states[transition.from as usize].start &=
                self.states[transition.to as usize].start;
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
