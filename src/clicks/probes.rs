//! A quick test that rules out most pairs of states before they are compared in full.
//!
//! A probe is a made-up way to decide the remaining sites. A state can dominate another only if it
//! does as well under every probe, and a few vector instructions compare them all. The probes decide
//! only which pairs are compared, so the answer never rests on them.

use super::dominance::Prospect;
use super::frontier::{Outlook, SLOTS, slots_of};
use crate::splitmix;

/// With half as many, twice as many pairs get through on hard boards.
const PROBES: usize = 64;

/// A probe has a chord at one port in so many, and at one stake in as many. From three to ten do as well.
const SPARSENESS: u64 = 5;

/// A small number for each probe.
type Lanes = [u8; PROBES];

/// For each port's slot and then each stake's, a 1 for the probes that have a chord there. The first
/// probe has none at all.
static CHORDS: [Lanes; 2 * SLOTS] = {
    let mut chords = [[0; PROBES]; 2 * SLOTS];
    let mut draw = 0;
    while draw < 2 * SLOTS * PROBES {
        let (slot, probe) = (draw / PROBES, draw % PROBES);
        let has_chord = probe != 0 && splitmix::output(0, draw as u64).is_multiple_of(SPARSENESS);
        chords[slot][probe] = has_chord as u8;
        draw += 1;
    }
    chords
};

/// For each live stake, a 1 for the probes that touch it.
pub(super) struct Probes(Box<[Lanes; SLOTS]>);

/// How many clicks a state is ahead under each probe.
#[derive(Clone, Copy)]
pub(super) struct ProbeScores(Lanes);

impl Probes {
    pub fn new() -> Self {
        Self(Box::new([[0; PROBES]; SLOTS]))
    }

    /// Fits the probes to another frontier.
    pub fn aim(&mut self, outlook: &Outlook) {
        slots_of(outlook.stakes).for_each(|stake| self.0[stake] = [0; PROBES]);
        let at_ports = slots_of(outlook.ports).map(|port| (port, outlook.port_stakes[port]));
        let at_stakes =
            slots_of(outlook.stakes).map(|stake| (SLOTS + stake, outlook.implied[stake]));
        for (slot, touched) in at_ports.chain(at_stakes) {
            slots_of(touched).for_each(|stake| include(&mut self.0[stake], &CHORDS[slot]));
        }
    }

    /// The scores of a state, against one with `most_clicks` and nothing else.
    #[inline]
    pub fn scores(&self, prospect: &Prospect, most_clicks: i32) -> ProbeScores {
        let mut scores = [u8::try_from(most_clicks - prospect.clicks).unwrap_or(u8::MAX); PROBES];
        let mut add = |gains: &Lanes| {
            for (score, gain) in scores.iter_mut().zip(gains) {
                *score = score.saturating_add(*gain);
            }
        };
        slots_of(prospect.assets).for_each(|stake| add(&self.0[stake]));
        for &chain in prospect.chains {
            let mut is_joined = [0; PROBES];
            slots_of(chain).for_each(|port| include(&mut is_joined, &CHORDS[port]));
            add(&is_joined);
        }
        ProbeScores(scores)
    }
}

impl ProbeScores {
    /// The sum, which is no lower for a state than for those that it dominates.
    #[inline]
    pub fn total(&self) -> u16 {
        self.0.iter().map(|&score| u16::from(score)).sum()
    }

    #[inline]
    pub fn are_at_least(&self, other: &Self) -> bool {
        let pairs = self.0.iter().zip(&other.0);
        pairs.fold(0, |shortfall, (ours, theirs)| {
            shortfall | theirs.saturating_sub(*ours)
        }) == 0
    }
}

#[inline]
fn include(lanes: &mut Lanes, others: &Lanes) {
    for (lane, other) in lanes.iter_mut().zip(others) {
        *lane |= other;
    }
}
