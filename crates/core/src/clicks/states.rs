//! The states at one frontier, and what a decision makes of them.

use std::ops::Range;

use super::dominance::Prospect;
use super::frontier::{Decision, Slots};

/// How a state was reached.
#[derive(Clone, Copy, Default)]
pub(super) struct Lineage {
    /// Its latest chord in the sweep's list of them, apart from one at the latest candidate.
    pub last_chord: Option<u32>,
    pub chords_latest_candidate: bool,
}

struct ChordState {
    clicks: i32,
    assets: Slots,
    chains: Range<usize>,
    lineage: Lineage,
}

/// States, with the chains of all of them in one list.
#[derive(Default)]
pub(super) struct StateList {
    states: Vec<ChordState>,
    chains: Vec<Slots>,
}

impl StateList {
    /// The one state before any candidate is decided.
    pub fn at_the_start() -> Self {
        let mut list = Self::default();
        list.push(
            Prospect {
                clicks: 0,
                assets: 0,
                chains: &[],
            },
            Lineage::default(),
        );
        list
    }

    pub fn len(&self) -> usize {
        self.states.len()
    }

    pub fn clear(&mut self) {
        self.states.clear();
        self.chains.clear();
    }

    #[inline]
    pub fn prospect(&self, index: usize) -> Prospect<'_> {
        let state = &self.states[index];
        Prospect {
            clicks: state.clicks,
            assets: state.assets,
            chains: &self.chains[state.chains.clone()],
        }
    }

    pub fn prospects(&self) -> impl Iterator<Item = Prospect<'_>> {
        (0..self.len()).map(|index| self.prospect(index))
    }

    pub fn lineage(&self, index: usize) -> Lineage {
        self.states[index].lineage
    }

    pub fn lineages_mut(&mut self) -> impl Iterator<Item = &mut Lineage> {
        self.states.iter_mut().map(|state| &mut state.lineage)
    }

    #[inline]
    pub fn push(&mut self, prospect: Prospect, lineage: Lineage) {
        self.push_within(prospect, lineage, Slots::MAX, Slots::MAX);
    }

    /// Adds a state with only those `items` and `ports`. A chain without any has ended.
    #[inline]
    fn push_within(&mut self, prospect: Prospect, lineage: Lineage, items: Slots, ports: Slots) {
        let first = self.chains.len();
        let chains = prospect.chains.iter().map(|chain| chain & ports);
        self.chains.extend(chains.filter(|&chain| chain != 0));
        self.states.push(ChordState {
            clicks: prospect.clicks,
            assets: prospect.assets & items,
            chains: first..self.chains.len(),
            lineage,
        });
    }

    /// Becomes each of the `earlier` states without a chord at the decision's candidate, and with one.
    pub fn branch_from(&mut self, earlier: &Self, decision: &Decision) {
        self.clear();
        let mut add = |clicks, assets, chains: &[Slots], lineage| {
            let prospect = Prospect {
                clicks,
                assets,
                chains,
            };
            self.push_within(prospect, lineage, decision.kept_items, decision.kept_ports);
        };
        let mut chains = Vec::new();
        for (index, before) in earlier.prospects().enumerate() {
            chains.clear();
            chains.extend(before.chains.iter().map(|&chain| decision.grown(chain)));
            chains.extend_from_slice(&decision.new_chains);
            let (assets, last_chord) = (
                before.assets | decision.new_lone,
                earlier.lineage(index).last_chord,
            );
            add(
                before.clicks,
                assets,
                &chains,
                Lineage {
                    last_chord,
                    chords_latest_candidate: false,
                },
            );

            let flags = (decision.mines & !assets).count_ones();
            let steps_saved = (decision.lone & assets).count_ones() + join(&mut chains, decision);
            let clicks = before.clicks + STEP_AND_CHORD + flags as i32 - steps_saved as i32;
            let assets = (assets | decision.mines) & !decision.lone;
            add(
                clicks,
                assets,
                &chains,
                Lineage {
                    last_chord,
                    chords_latest_candidate: true,
                },
            );
        }
    }
}

const STEP_AND_CHORD: i32 = 2;

/// Makes one chain of a chord at the decision's candidate and all that reach it. Returns how many do.
fn join(chains: &mut Vec<Slots>, decision: &Decision) -> u32 {
    let (mut whole, mut joined) = (decision.links, 0);
    for chain in chains
        .iter_mut()
        .filter(|chain| **chain & decision.port != 0)
    {
        whole |= std::mem::take(chain);
        joined += 1;
    }
    chains.push(whole);
    joined
}
