//! Marginal probabilities: each unknown cell's chance of a mine.

use super::frontier::Frontier;
use super::number::uncertain;
use crate::solver::grid::{Map, Spot};
use crate::solver::knowledge::{Cause, Fact, Knowledge};

/// The chances that a count or an estimate found. One is 0 or 1 only where that is proved.
#[derive(Clone, Debug, Default)]
pub struct Chances {
    pub frontier: Frontier,
    pub on_frontier: Map<f64>,
    /// The chance for each floating cell: an unknown one under no constraint. It needs a mine total.
    pub floating: f64,
    pub floating_cells: u32,
}

impl Chances {
    /// Makes room for the cells of `constraints`, whose chances are still to be found.
    pub fn gather(&mut self, known: &Knowledge, constraints: &[Spot]) {
        self.frontier.gather(known, constraints);
        self.on_frontier.reserve(known.grid());
        self.floating_cells = known.unknown_cells() - self.frontier.cells.len() as u32;
    }

    pub(super) fn of(&self, spot: Spot) -> f64 {
        if self.frontier.contains(spot) {
            self.on_frontier[spot]
        } else {
            self.floating
        }
    }

    pub(super) fn settle_certain_frontier(&self, known: &mut Knowledge) {
        for &cell in &self.frontier.cells {
            if let Some(fact) = certainty(self.on_frontier[cell]) {
                known.settle(cell, fact, Cause::Count);
            }
        }
    }

    pub(super) fn settle_certain_floating(&self, known: &mut Knowledge) {
        if let Some(fact) = certainty(self.floating).filter(|_| self.floating_cells > 0) {
            for spot in known.grid().spots() {
                if known.fact(spot) == Fact::Unknown && !self.frontier.contains(spot) {
                    known.settle(spot, fact, Cause::Count);
                }
            }
        }
    }
}

pub(super) fn certainty(chance: f64) -> Option<Fact> {
    if chance == 0.0 {
        Some(Fact::Safe)
    } else {
        (chance == 1.0).then_some(Fact::Mine)
    }
}

/// A position with the chances that were found for it, by a count or by an estimate.
#[derive(Clone, Copy, Debug)]
pub struct Marginals<'a> {
    known: &'a Knowledge,
    chances: &'a Chances,
}

impl<'a> Marginals<'a> {
    pub fn new(known: &'a Knowledge, chances: &'a Chances) -> Self {
        Self { known, chances }
    }

    pub fn known(self) -> &'a Knowledge {
        self.known
    }

    /// The frontier as it was found. Its certain cells have been settled since.
    pub fn frontier(self) -> &'a Frontier {
        &self.chances.frontier
    }

    /// The chance of a mine in a cell that is unknown, or on that frontier.
    pub fn chance(self, spot: Spot) -> f64 {
        self.chances.of(spot)
    }

    /// The chance of no mine, which is 1 only where that is proved, however small the risk.
    pub fn safety(self, spot: Spot) -> f64 {
        let chance = self.chance(spot);
        match certainty(chance) {
            Some(_) => 1.0 - chance,
            None => uncertain(1.0 - chance),
        }
    }

    pub fn floating_chance(self) -> f64 {
        self.chances.floating
    }

    pub fn floating_count(self) -> u32 {
        self.chances.floating_cells
    }

    /// The unknown cells under a constraint.
    pub fn frontier_cells(self) -> impl Iterator<Item = Spot> {
        let cells = self.frontier().cells.iter().copied();
        cells.filter(move |&spot| self.known.fact(spot) == Fact::Unknown)
    }

    /// The other unknown cells, in reading order.
    pub fn floating_cells(self) -> impl Iterator<Item = Spot> {
        let cells = self.known.cells(Fact::Unknown);
        cells.filter(move |&spot| !self.frontier().contains(spot))
    }

    /// The safest unknown cell, and of those the one with the fewest unknown neighbours.
    pub fn safest(self) -> Option<Spot> {
        let cells = self.frontier_cells().chain(self.floating_cells());
        cells.min_by_key(|&spot| self.risk(spot))
    }

    /// All the unknown cells in that order.
    pub fn by_safety(self) -> Vec<Spot> {
        let mut cells: Vec<Spot> = self.frontier_cells().chain(self.floating_cells()).collect();
        self.sort_by_safety(&mut cells);
        cells
    }

    pub fn sort_by_safety(self, cells: &mut [Spot]) {
        cells.sort_by_key(|&spot| self.risk(spot));
    }

    fn risk(self, spot: Spot) -> (u64, u32) {
        (
            self.chance(spot).to_bits(),
            self.known.unknown_around(spot).len(),
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_vanishing_risk_is_not_full_safety() {
        let known = Knowledge::default();
        let spot = known.grid().spots().next().unwrap();
        let safety = |floating| {
            let mut chances = Chances::default();
            chances.gather(&known, &[]);
            chances.floating = floating;
            Marginals::new(&known, &chances).safety(spot)
        };
        assert_eq!([0.0, 1.0].map(safety), [1.0, 0.0]);
        assert!(safety(1e-30) < 1.0 && safety(uncertain(1.0)) > 0.0);
    }
}
