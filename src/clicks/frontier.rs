//! The frontier between decided and undecided sites, with a bit for each thing that crosses it.
//!
//! A stake is live while it has sites on both sides. A port is what a chain can go on through: an
//! undecided site that touches a decided one, or a hub, which stands for its sites that are no ports yet.

use super::problem::ChordProblem;
use crate::solver::Spent;

/// A set of live stakes, or of ports.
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

/// What deciding one site does to a state.
#[derive(Default)]
pub(super) struct Decision {
    /// The site's own port.
    pub port: Slots,
    /// The ports of the undecided sites that it touches.
    pub links: Slots,
    pub mines: Slots,
    pub lone: Slots,
    /// The lone cells that no earlier site opens.
    pub new_lone: Slots,
    /// The chains of the hubs that no earlier site touches.
    pub new_chains: Vec<Slots>,
    /// A hub's port, and that of one of its sites which is new.
    hub_growth: Vec<(Slots, Slots)>,
    /// The stakes that are live afterwards.
    pub kept_stakes: Slots,
    /// The ports that are left afterwards.
    pub kept_ports: Slots,
}

impl Decision {
    /// An earlier state's `chain`, with the new ports of its hubs.
    #[inline]
    pub fn grown(&self, chain: Slots) -> Slots {
        let growth = self.hub_growth.iter().filter(|&&(hub, _)| chain & hub != 0);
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

pub(super) struct SiteFrontier<'a> {
    problem: &'a ChordProblem,
    is_decided: Vec<bool>,
    stakes: SlotTable,
    /// Sites by their own numbers, and hubs after them.
    ports: SlotTable,
    /// For each hub, how many of its sites have never been a port.
    awaited: Vec<usize>,
    /// For each hub, the ports among its sites.
    hub_ports: Vec<Slots>,
    is_hub_reached: Vec<bool>,
}

impl<'a> SiteFrontier<'a> {
    pub fn new(problem: &'a ChordProblem) -> Self {
        Self {
            problem,
            is_decided: vec![false; problem.sites.len()],
            stakes: SlotTable::new(problem.stakes.len()),
            ports: SlotTable::new(problem.sites.len() + problem.hubs.len()),
            awaited: problem.hubs.iter().map(Vec::len).collect(),
            hub_ports: vec![0; problem.hubs.len()],
            is_hub_reached: vec![false; problem.hubs.len()],
        }
    }

    /// Moves the frontier past site `index`, unless that makes it too wide.
    pub fn pass(&mut self, index: usize) -> Result<Decision, Spent> {
        let site = &self.problem.sites[index];
        let mut decision = Decision::default();
        for &near in site.links.iter().chain([&index]) {
            if !self.is_decided[near] {
                self.open_port(near, &mut decision)?;
            }
        }
        for &hub in &site.hubs {
            if !std::mem::replace(&mut self.is_hub_reached[hub], true) {
                let port = self.ports.admit(self.hub_thing(hub))?;
                decision.new_chains.push(port | self.hub_ports[hub]);
            }
        }
        for &mine in &site.mines {
            self.stakes.admit(mine)?;
        }
        for &cell in &site.lone {
            decision.new_lone |= self.stakes.admit(cell)?;
        }
        decision.port = self.ports.bits[index];
        decision.links = self.ports.set_of(site.links.iter().copied());
        decision.mines = self.stakes.set_of(site.mines.iter().copied());
        decision.lone = self.stakes.set_of(site.lone.iter().copied());

        self.retire_around(index);
        decision.kept_stakes = self.stakes.taken;
        decision.kept_ports = self.ports.taken;
        Ok(decision)
    }

    fn open_port(&mut self, index: usize, decision: &mut Decision) -> Result<(), Spent> {
        let port = self.ports.admit(index)?;
        for &hub in self.problem.sites[index].hubs.iter().filter(|_| port != 0) {
            self.awaited[hub] -= 1;
            self.hub_ports[hub] |= port;
            if self.is_hub_reached[hub] {
                decision
                    .hub_growth
                    .push((self.ports.bits[self.hub_thing(hub)], port));
            }
        }
        Ok(())
    }

    fn retire_around(&mut self, index: usize) {
        let problem = self.problem;
        let site = &problem.sites[index];
        self.is_decided[index] = true;
        for &hub in &site.hubs {
            self.hub_ports[hub] &= !self.ports.bits[index];
        }
        self.ports.retire(index);
        for &near in site.links.iter().chain([&index]) {
            for &hub in &problem.sites[near].hubs {
                if self.awaited[hub] == 0 {
                    self.ports.retire(self.hub_thing(hub));
                }
            }
        }
        for stake in site.stakes() {
            if problem.stakes[stake]
                .iter()
                .all(|&other| self.is_decided[other])
            {
                self.stakes.retire(stake);
            }
        }
    }

    fn hub_thing(&self, hub: usize) -> usize {
        self.problem.sites.len() + hub
    }

    /// How the stakes and the ports depend on the sites that are still undecided.
    pub fn outlook(&self) -> Outlook {
        let problem = self.problem;
        let stakes_of = |site: usize| self.stakes.set_of(problem.sites[site].stakes());
        let mut outlook = Outlook {
            implied: [0; SLOTS],
            port_stakes: [0; SLOTS],
            chained: [0; SLOTS],
            stakes: self.stakes.taken,
            ports: self.ports.taken,
        };
        for slot in slots_of(self.stakes.taken) {
            let sites = problem.stakes[self.stakes.owners[slot]].iter();
            let undecided = sites.filter(|&&site| !self.is_decided[site]);
            outlook.implied[slot] = undecided.fold(Slots::MAX, |all, &site| all & stakes_of(site));
        }
        for slot in slots_of(self.ports.taken) {
            let owner = self.ports.owners[slot];
            let through = |hub: usize| self.hub_ports[hub] | self.ports.bits[self.hub_thing(hub)];
            outlook.chained[slot] = match problem.sites.get(owner) {
                Some(site) => {
                    outlook.port_stakes[slot] = stakes_of(owner);
                    let links = self.ports.set_of(site.links.iter().copied());
                    site.hubs.iter().fold(links, |all, &hub| all | through(hub))
                }
                None => through(owner - problem.sites.len()),
            };
        }
        outlook
    }
}

/// What holds for every way to decide the remaining sites. Each table is indexed by slot.
pub(super) struct Outlook {
    pub stakes: Slots,
    pub ports: Slots,
    /// The stakes that a chord touches if any touches this stake.
    pub implied: [Slots; SLOTS],
    /// The stakes that a chord at this port touches.
    pub port_stakes: [Slots; SLOTS],
    /// The ports whose chords are in one chain with a chord at this port.
    pub chained: [Slots; SLOTS],
}
