//! Dominance: dropping a state when another does at least as well, however the rest is decided.

use super::frontier::{Outlook, SLOTS, Slots, slots_of};

/// What the decided candidates mean for the undecided ones.
#[derive(Clone, Copy)]
pub(super) struct Prospect<'a> {
    /// The clicks so far, less those without any chord. Every chain has paid for its step.
    pub clicks: i32,
    /// The live items that favour a later chord: mines with a flag, and lone cells that are still hidden.
    pub assets: Slots,
    /// The ports of each chain that can go on. A later chord saves a step for each that it joins.
    pub chains: &'a [Slots],
}

impl Prospect<'_> {
    /// Whether this state's lead in clicks is at least all that `other` can still gain on it.
    #[inline]
    pub fn dominates(&self, other: &Prospect, outlook: &Outlook) -> bool {
        let mut lead = Lead {
            clicks: other.clicks - self.clicks,
            assets: self.assets & !other.assets,
        };
        for asset in slots_of(other.assets & !self.assets) {
            if !lead.concede(outlook.implied[asset]) {
                return false;
            }
        }
        let mut matched: Slots = 0;
        for &chain in other.chains {
            // Joining our chains gains us nothing, so several may stand for one of theirs.
            let mut unmatched = chain;
            for (index, &ours) in self.chains.iter().take(SLOTS).enumerate() {
                if ours & unmatched != 0 && matched >> index & 1 == 0 {
                    matched |= 1 << index;
                    unmatched &= !ours;
                }
            }
            // Ports that are all chained to each other save one step between them.
            while unmatched != 0 {
                let (mut clique, mut implied) = (unmatched, Slots::MAX);
                while let Some(port) = slots_of(clique).next() {
                    unmatched &= !(1 << port);
                    clique &= outlook.chained[port] & unmatched;
                    implied &= outlook.port_items[port];
                }
                if !lead.concede(implied) {
                    return false;
                }
            }
        }
        lead.clicks >= 0
    }
}

/// What one state has over another.
struct Lead {
    clicks: i32,
    assets: Slots,
}

impl Lead {
    /// Makes up for a click that the other may gain, with an asset that is then sure to gain one too,
    /// or else with a click. Returns whether there was one.
    #[inline]
    fn concede(&mut self, implied: Slots) -> bool {
        let offsets = self.assets & implied;
        self.assets ^= offsets & offsets.wrapping_neg();
        self.clicks -= i32::from(offsets == 0);
        self.clicks >= 0
    }
}
