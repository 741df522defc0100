//! The frontier between decided and undecided candidates, with a bit for each thing that crosses it.
//!
//! An item is live while it has candidates on both sides. A port is what a chain can go on through: an
//! undecided candidate that touches a decided one, or a fixed chain, which stands for its candidates that are no ports yet.

use super::problem::ChordProblem;
use crate::solver::Spent;

/// A set of live items, or of ports.
pub(super) type Slots = u64;

pub(super) const SLOTS: usize = Slots::BITS as usize;

/// The positions of the bits that are set.
pub(super) fn slots_of(mut set: Slots) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let slot = (set != 0).then(|| set.trailing_zeros() as usize % SLOTS);
        set &= set.wrapping_sub(1);
        slot
    })
}

/// What deciding one candidate does to a state.
#[derive(Default)]
pub(super) struct Decision {
    /// The candidate's own port.
    pub port: Slots,
    /// The ports of the undecided candidates that it touches.
    pub links: Slots,
    pub mines: Slots,
    pub lone: Slots,
    /// The lone cells that no earlier candidate opens.
    pub new_lone: Slots,
    /// The fixed chains that no earlier candidate touches.
    pub new_chains: Vec<Slots>,
    /// A fixed chain's port, and that of one of its candidates which is new.
    fixed_chain_growth: Vec<(Slots, Slots)>,
    /// The items that are live afterwards.
    pub kept_items: Slots,
    /// The ports that are left afterwards.
    pub kept_ports: Slots,
}

impl Decision {
    /// An earlier state's `chain`, with the new ports of its fixed chains.
    #[inline]
    pub fn grown(&self, chain: Slots) -> Slots {
        let growth = self
            .fixed_chain_growth
            .iter()
            .filter(|&&(fixed_chain, _)| chain & fixed_chain != 0);
        growth.fold(chain, |chain, &(_, port)| chain | port)
    }
}

/// Hands out bits to numbered things.
struct SlotTable {
    bits: Vec<Slots>,
    owners: [usize; SLOTS],
    taken: Slots,
}

impl SlotTable {
    fn new(things: usize) -> Self {
        Self {
            bits: vec![0; things],
            owners: [0; SLOTS],
            taken: 0,
        }
    }

    /// Gives `thing` a bit, and returns it; or no bit, if it had one.
    fn admit(&mut self, thing: usize) -> Result<Slots, Spent> {
        if self.bits[thing] != 0 {
            return Ok(0);
        }
        let slot = slots_of(!self.taken).next().ok_or(Spent)?;
        (self.bits[thing], self.owners[slot]) = (1 << slot, thing);
        self.taken |= 1 << slot;
        Ok(1 << slot)
    }

    fn retire(&mut self, thing: usize) {
        self.taken &= !std::mem::take(&mut self.bits[thing]);
    }

    fn set_of(&self, things: impl IntoIterator<Item = usize>) -> Slots {
        things
            .into_iter()
            .fold(0, |set, thing| set | self.bits[thing])
    }
}

pub(super) struct CandidateFrontier<'a> {
    problem: &'a ChordProblem,
    is_decided: Vec<bool>,
    items: SlotTable,
    /// Candidates by their own numbers, and fixed chains after them.
    ports: SlotTable,
    /// For each fixed chain, how many of its candidates have never been a port.
    awaited: Vec<usize>,
    /// For each fixed chain, the ports among its candidates.
    fixed_chain_ports: Vec<Slots>,
    is_fixed_chain_reached: Vec<bool>,
}

impl<'a> CandidateFrontier<'a> {
    pub fn new(problem: &'a ChordProblem) -> Self {
        Self {
            problem,
            is_decided: vec![false; problem.candidates.len()],
            items: SlotTable::new(problem.items.len()),
            ports: SlotTable::new(problem.candidates.len() + problem.fixed_chains.len()),
            awaited: problem.fixed_chains.iter().map(Vec::len).collect(),
            fixed_chain_ports: vec![0; problem.fixed_chains.len()],
            is_fixed_chain_reached: vec![false; problem.fixed_chains.len()],
        }
    }

    /// Moves the frontier past candidate `index`, unless that makes it too wide.
    pub fn pass(&mut self, index: usize) -> Result<Decision, Spent> {
        let candidate = &self.problem.candidates[index];
        let mut decision = Decision::default();
        for &near in candidate.links.iter().chain([&index]) {
            if !self.is_decided[near] {
                self.open_port(near, &mut decision)?;
            }
        }
        for &fixed_chain in &candidate.fixed_chains {
            if !std::mem::replace(&mut self.is_fixed_chain_reached[fixed_chain], true) {
                let port = self.ports.admit(self.fixed_chain_thing(fixed_chain))?;
                decision
                    .new_chains
                    .push(port | self.fixed_chain_ports[fixed_chain]);
            }
        }
        for &mine in &candidate.mines {
            self.items.admit(mine)?;
        }
        for &cell in &candidate.lone {
            decision.new_lone |= self.items.admit(cell)?;
        }
        decision.port = self.ports.bits[index];
        decision.links = self.ports.set_of(candidate.links.iter().copied());
        decision.mines = self.items.set_of(candidate.mines.iter().copied());
        decision.lone = self.items.set_of(candidate.lone.iter().copied());

        self.retire_around(index);
        decision.kept_items = self.items.taken;
        decision.kept_ports = self.ports.taken;
        Ok(decision)
    }

    fn open_port(&mut self, index: usize, decision: &mut Decision) -> Result<(), Spent> {
        let port = self.ports.admit(index)?;
        for &fixed_chain in self.problem.candidates[index]
            .fixed_chains
            .iter()
            .filter(|_| port != 0)
        {
            self.awaited[fixed_chain] -= 1;
            self.fixed_chain_ports[fixed_chain] |= port;
            if self.is_fixed_chain_reached[fixed_chain] {
                decision
                    .fixed_chain_growth
                    .push((self.ports.bits[self.fixed_chain_thing(fixed_chain)], port));
            }
        }
        Ok(())
    }

    fn retire_around(&mut self, index: usize) {
        let problem = self.problem;
        let candidate = &problem.candidates[index];
        self.is_decided[index] = true;
        for &fixed_chain in &candidate.fixed_chains {
            self.fixed_chain_ports[fixed_chain] &= !self.ports.bits[index];
        }
        self.ports.retire(index);
        for &near in candidate.links.iter().chain([&index]) {
            for &fixed_chain in &problem.candidates[near].fixed_chains {
                if self.awaited[fixed_chain] == 0 {
                    self.ports.retire(self.fixed_chain_thing(fixed_chain));
                }
            }
        }
        for item in candidate.items() {
            if problem.items[item]
                .iter()
                .all(|&other| self.is_decided[other])
            {
                self.items.retire(item);
            }
        }
    }

    fn fixed_chain_thing(&self, fixed_chain: usize) -> usize {
        self.problem.candidates.len() + fixed_chain
    }

    /// How the items and the ports depend on the candidates that are still undecided.
    pub fn outlook(&self) -> Outlook {
        let problem = self.problem;
        let items_of = |candidate: usize| self.items.set_of(problem.candidates[candidate].items());
        let mut outlook = Outlook {
            implied: [0; SLOTS],
            port_items: [0; SLOTS],
            chained: [0; SLOTS],
            items: self.items.taken,
            ports: self.ports.taken,
        };
        for slot in slots_of(self.items.taken) {
            let candidates = problem.items[self.items.owners[slot]].iter();
            let undecided = candidates.filter(|&&candidate| !self.is_decided[candidate]);
            outlook.implied[slot] =
                undecided.fold(Slots::MAX, |all, &candidate| all & items_of(candidate));
        }
        for slot in slots_of(self.ports.taken) {
            let owner = self.ports.owners[slot];
            let through = |fixed_chain: usize| {
                self.fixed_chain_ports[fixed_chain]
                    | self.ports.bits[self.fixed_chain_thing(fixed_chain)]
            };
            outlook.chained[slot] = match problem.candidates.get(owner) {
                Some(candidate) => {
                    outlook.port_items[slot] = items_of(owner);
                    let links = self.ports.set_of(candidate.links.iter().copied());
                    candidate
                        .fixed_chains
                        .iter()
                        .fold(links, |all, &fixed_chain| all | through(fixed_chain))
                }
                None => through(owner - problem.candidates.len()),
            };
        }
        outlook
    }
}

/// What holds for every way to decide the remaining candidates. Each table is indexed by slot.
pub(super) struct Outlook {
    pub items: Slots,
    pub ports: Slots,
    /// The items that a chord touches if any touches this item.
    pub implied: [Slots; SLOTS],
    /// The items that a chord at this port touches.
    pub port_items: [Slots; SLOTS],
    /// The ports whose chords are in one chain with a chord at this port.
    pub chained: [Slots; SLOTS],
}
