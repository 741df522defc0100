//! A quick test that rules out most pairs of states before they are compared in full.
//!
//! A probe is a made-up way to decide the remaining candidates. A state can dominate another only if it
//! does as well under every probe, and a few vector instructions compare them all. The probes decide
//! only which pairs are compared, so the answer never rests on them.

use super::dominance::Prospect;
use super::frontier::{Outlook, SLOTS, slots_of};
use crate::splitmix;

/// With half as many, twice as many pairs get through on hard boards.
const PROBES: usize = 64;

/// A probe has a chord at one port in so many, and at one item in as many. From three to ten do as well.
const SPARSENESS: u64 = 5;

/// A byte for each probe, in words, so that they are quick without vector instructions too.
type ProbeBytes = [u64; PROBES / 8];

const ONES: u64 = u64::from_ne_bytes([1; 8]);

/// Scores leave these clear. One that would reach them wraps, which only lets dominated states live.
const TOP_BITS: u64 = ONES << 7;

/// A lead in clicks counts up to this, which leaves as much room for what is gained.
const MOST_LEAD: i32 = 63;

/// For each port's slot and then each item's, a 1 for the probes that have a chord there. The first
/// probe has none at all.
static CHORDS: [ProbeBytes; 2 * SLOTS] = {
    let mut chords = [[0; PROBES / 8]; 2 * SLOTS];
    let mut draw = 0;
    while draw < 2 * SLOTS * PROBES {
        let (slot, probe) = (draw / PROBES, draw % PROBES);
        let has_chord = probe != 0 && splitmix::output(0, draw as u64).is_multiple_of(SPARSENESS);
        chords[slot][probe / 8] |= (has_chord as u64) << (probe % 8 * 8);
        draw += 1;
    }
    chords
};

/// For each live item, a 1 for the probes that touch it.
pub(super) struct Probes(Box<[ProbeBytes; SLOTS]>);

/// How many clicks a state is ahead under each probe.
#[derive(Clone, Copy)]
pub(super) struct ProbeScores(ProbeBytes);

impl Probes {
    pub fn new() -> Self {
        Self(Box::new([[0; PROBES / 8]; SLOTS]))
    }

    /// Fits the probes to another frontier.
    pub fn aim(&mut self, outlook: &Outlook) {
        slots_of(outlook.items).for_each(|item| self.0[item] = [0; PROBES / 8]);
        let at_ports = slots_of(outlook.ports).map(|port| (port, outlook.port_items[port]));
        let at_items = slots_of(outlook.items).map(|item| (SLOTS + item, outlook.implied[item]));
        for (slot, touched) in at_ports.chain(at_items) {
            slots_of(touched).for_each(|item| include(&mut self.0[item], &CHORDS[slot]));
        }
    }

    /// The scores of a state, against one with `most_clicks` and nothing else.
    #[inline]
    pub fn scores(&self, prospect: &Prospect, most_clicks: i32) -> ProbeScores {
        let lead = (most_clicks - prospect.clicks).min(MOST_LEAD);
        let mut scores = [lead as u64 * ONES; PROBES / 8];
        let mut add = |gains: &ProbeBytes| {
            for (score, gain) in scores.iter_mut().zip(gains) {
                *score = score.wrapping_add(*gain);
            }
        };
        slots_of(prospect.assets).for_each(|item| add(&self.0[item]));
        for &chain in prospect.chains {
            let mut is_joined = [0; PROBES / 8];
            slots_of(chain).for_each(|port| include(&mut is_joined, &CHORDS[port]));
            add(&is_joined);
        }
        ProbeScores(scores.map(|word| word & !TOP_BITS))
    }
}

impl ProbeScores {
    /// The sum, which is no lower for a state than for those that it dominates.
    #[inline]
    pub fn total(&self) -> u16 {
        let scores = self.0.map(u64::to_ne_bytes);
        scores
            .as_flattened()
            .iter()
            .map(|&score| u16::from(score))
            .sum()
    }

    #[inline]
    pub fn are_at_least(&self, other: &Self) -> bool {
        // A byte keeps its top bit unless it has to borrow it.
        let mut kept = TOP_BITS;
        for word in 0..PROBES / 8 {
            kept &= (self.0[word] | TOP_BITS).wrapping_sub(other.0[word]);
        }
        kept == TOP_BITS
    }
}

#[inline]
fn include(lanes: &mut ProbeBytes, others: &ProbeBytes) {
    for (lane, other) in lanes.iter_mut().zip(others) {
        *lane |= other;
    }
}
