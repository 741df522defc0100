//! Deductions in the order of their cost, which counts the earlier ones that each needs.
//!
//! This is Knuth's generalisation of Dijkstra's algorithm. A deduction that serves several premises is
//! paid for once, by a greedy cover, so the cheapest proof found is short but not always the shortest.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, BinaryHeap};

use super::inference::Inference;
use crate::solver::grid::{Grid, Map, Spot};

/// In a longer chain, shared deductions are paid for again, which keeps the work linear.
const LONGEST_WALK: usize = 64;

/// How hard a proof is for a person to follow.
pub type ProofCost = u64;

/// The cost of looking at so many `clues` at once. A pair is harder than any proof by single clues, of which
/// there are eight at most, and one deduction from many clues is harder than two from fewer.
pub const fn cost_of(clues: usize) -> ProofCost {
    match clues {
        0 | 1 => 1,
        _ => 2 + 2 * (clues as ProofCost).pow(2),
    }
}

/// A deduction's place among the deductions, which is after those that it needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct EntryId(usize);

struct Entry {
    inference: Inference,
    /// The entries that prove its premises.
    support: Vec<EntryId>,
    /// That of its whole proof.
    cost: ProofCost,
}

/// The deductions that have been offered, and of those the ones that have been accepted.
pub struct Deductions {
    entries: Vec<Entry>,
    offers: BinaryHeap<Reverse<(ProofCost, EntryId)>>,
    /// For each mine, the accepted entries that prove it.
    provers: Map<Vec<EntryId>>,
    cheapest_safe_offer: ProofCost,
}

impl Deductions {
    pub fn new(grid: &Grid) -> Self {
        let mut provers = Map::default();
        provers.reset(grid, Vec::new());
        Self {
            entries: Vec::new(),
            offers: BinaryHeap::new(),
            provers,
            cheapest_safe_offer: ProofCost::MAX,
        }
    }

    /// Whether a proof of this cost would be the cheapest so far of a safe cell.
    pub fn could_use(&self, cost: ProofCost) -> bool {
        cost < self.cheapest_safe_offer
    }

    /// Takes in a deduction whose premises are mines that are given, or that accepted ones prove.
    pub fn offer(&mut self, inference: Inference) {
        let support = self.cover(&inference.premises);
        let cost = self
            .cost_of_all(&support)
            .saturating_add(cost_of(inference.clues.len()));
        if !inference.safe.is_empty() {
            self.cheapest_safe_offer = self.cheapest_safe_offer.min(cost);
        }
        self.offers
            .push(Reverse((cost, EntryId(self.entries.len()))));
        self.entries.push(Entry {
            inference,
            support,
            cost,
        });
    }

    /// Accepts the cheapest offer that is left, and of equals the earliest.
    pub fn accept_next(&mut self) -> Option<(EntryId, &Inference)> {
        let Reverse((_, id)) = self.offers.pop()?;
        let inference = &self.entries[id.0].inference;
        for &mine in &inference.mines {
            self.provers[mine].push(id);
        }
        Some((id, inference))
    }

    /// Whether an accepted deduction proves `mine`.
    pub fn proves(&self, mine: Spot) -> bool {
        !self.provers[mine].is_empty()
    }

    /// The deductions that lead to some `mines` and to the `last` one. Each other keeps only the mines that
    /// are needed.
    pub fn proof_of(&self, mines: &[Spot], last: Option<EntryId>) -> Vec<Inference> {
        let ends = Vec::from_iter(self.cover(mines).into_iter().chain(last));
        let chain = self.chain_from(&ends, usize::MAX).unwrap_or_default();
        let mut first_prover = BTreeMap::new();
        for &id in &chain {
            for &mine in &self.entries[id.0].inference.mines {
                first_prover.entry(mine).or_insert(id);
            }
        }
        let (mut proof, mut needed) = (Vec::new(), BTreeSet::from_iter(mines.iter().copied()));
        for &id in chain.iter().rev() {
            let mut inference = self.entries[id.0].inference.clone();
            let is_kept = |mine: &Spot| {
                first_prover[mine] == id && (Some(id) == last || needed.contains(mine))
            };
            inference.mines.retain(is_kept);
            if Some(id) == last || !inference.mines.is_empty() {
                needed.extend(inference.premises.iter().copied());
                proof.push(inference);
            }
        }
        proof.reverse();
        proof
    }

    /// Few and cheap entries that prove all the `premises`. Those with the least choice go first.
    fn cover(&self, premises: &[Spot]) -> Vec<EntryId> {
        let mut by_choice = premises.to_vec();
        by_choice.retain(|&mine| !self.provers[mine].is_empty());
        by_choice.sort_by_key(|&mine| self.provers[mine].len());
        let mut wanted = BTreeSet::from_iter(premises.iter().copied());
        let mut support = Vec::new();
        for premise in by_choice {
            if !wanted.contains(&premise) {
                continue;
            }
            let rank = |id: &&EntryId| {
                let entry = &self.entries[id.0];
                let mines = entry.inference.mines.iter();
                let gain = mines.filter(|mine| wanted.contains(mine)).count();
                (entry.cost, Reverse(gain))
            };
            let best = self.provers[premise].iter().min_by_key(rank);
            let best = *best.expect("a premise has been proved");
            for mine in &self.entries[best.0].inference.mines {
                wanted.remove(mine);
            }
            support.push(best);
        }
        support
    }

    fn cost_of_all(&self, support: &[EntryId]) -> ProofCost {
        let entry = |id: &EntryId| &self.entries[id.0];
        let own_cost = |id| cost_of(entry(id).inference.clues.len());
        let whole_costs = support.iter().map(|id| entry(id).cost);
        match &self.chain_from(support, LONGEST_WALK) {
            Some(chain) => chain.iter().map(own_cost).sum(),
            None => whole_costs.fold(0, ProofCost::saturating_add),
        }
    }

    /// These entries and all that they need, unless that is more than `most`.
    fn chain_from(&self, ends: &[EntryId], most: usize) -> Option<BTreeSet<EntryId>> {
        let (mut chain, mut stack) = (BTreeSet::new(), ends.to_vec());
        while let Some(id) = stack.pop() {
            if chain.insert(id) {
                stack.extend(&self.entries[id.0].support);
            }
            if chain.len() > most {
                return None;
            }
        }
        Some(chain)
    }
}
