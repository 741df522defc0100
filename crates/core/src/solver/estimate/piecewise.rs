//! A position past the budget, taken piece by piece: what can be counted is, and the rest is estimated.

use super::assess::Precision;
use super::cluster::Cluster;
use super::clustering::settle_by_clusters;
use super::components::{Components, settle_by_components};
use super::join_graph::JoinGraph;
use super::odds::Remainder;
use super::patches::settle_by_patches;
use crate::solver::budget::Meter;
use crate::solver::count::{
    Chances, Counted, Counter, Marginals, Uncounted, WeightedTrellis, uncertain,
};
use crate::solver::deduce::check_total;
use crate::solver::grid::{Map, Spot};
use crate::solver::knowledge::{Impossible, Knowledge};

/// Even without a budget, counting may take this much, which is plenty for a position from a real game.
const LEAST_WORK: u64 = 20_000_000;
/// It may also take the budget over this. A count without the mine total is that much cheaper.
const SAVING_WITHOUT_TOTAL: u64 = 3;
/// Loops that no cluster holds make a chance too sure, which matters once it is this near to 0 or 1.
const NEARLY_CERTAIN: f64 = 0.02;
/// Only a count may come nearer than this.
const LEAST_DOUBT: f64 = 0.002;

/// A position with the best chances that could be found past the budget. Only a proved one is 0 or 1.
#[derive(Debug)]
pub struct Estimate<'a> {
    known: &'a Knowledge,
    chances: Box<Chances>,
}

/// The frontier, in pieces that are each small enough to count.
#[derive(Debug)]
pub struct Pieces {
    components: Vec<WeightedTrellis>,
    /// They cover the other components, and overlap.
    clusters: Vec<Cluster>,
}

/// Settles the cells that patches, components and clusters prove, after a count has run out of `meter`.
pub fn settle_by_pieces(known: &mut Knowledge, meter: &Meter) -> Result<Pieces, Impossible> {
    settle_by_patches(known, meter)?;
    let Components { counted, hard } = settle_by_components(known, allowance(meter))?;
    Ok(Pieces {
        components: counted,
        clusters: settle_by_clusters(known, &hard, meter)?,
    })
}

fn allowance(meter: &Meter) -> Meter {
    meter.with_work(LEAST_WORK + meter.granted() / SAVING_WITHOUT_TOTAL)
}

impl<'a> Estimate<'a> {
    /// Estimates a position on a board with `mines` in all, after a count has run out of `meter`.
    pub fn new(known: &'a mut Knowledge, mines: u32, meter: &Meter) -> Result<Self, Impossible> {
        let pieces = settle_by_pieces(known, meter)?;
        check_total(known, mines)?;
        if pieces.clusters.is_empty() && !meter.is_late() {
            let mut counter = Counter::default();
            match Counted::new(known, &mut counter, mines, &mut allowance(meter)) {
                Ok(_) => {
                    let chances = Box::new(counter.into_chances());
                    return Ok(Self { known, chances });
                }
                Err(Uncounted::Impossible(why)) => return Err(why),
                Err(Uncounted::OverBudget(_)) => {}
            }
        }
        let chances = Box::new(pieces.chances(known, Mines::Total(mines), meter));
        Ok(Self { known, chances })
    }

    /// The chances if each cell was a mine with the chance `density`. That leaves the components independent, so
    /// they are exact if each can be counted.
    pub fn at_density(
        known: &'a mut Knowledge,
        density: f64,
        meter: &Meter,
    ) -> Result<(Self, Precision), Impossible> {
        known.propagate()?;
        let Components { counted, hard } = settle_by_components(known, *meter)?;
        let (pieces, meter, precision) = match hard.is_empty() {
            true => (
                Pieces {
                    components: counted,
                    clusters: Vec::new(),
                },
                &meter.before(None),
                Precision::Exact,
            ),
            false => (settle_by_pieces(known, meter)?, meter, Precision::Estimated),
        };
        let chances = Box::new(pieces.chances(known, Mines::Density(density), meter));
        Ok((Self { known, chances }, precision))
    }

    pub fn marginals(&self) -> Marginals<'_> {
        Marginals::new(self.known, &self.chances)
    }
}

/// What is known of how many mines a board has.
#[derive(Clone, Copy)]
enum Mines {
    Total(u32),
    Density(f64),
}

impl Pieces {
    fn chances(self, known: &Knowledge, mines: Mines, meter: &Meter) -> Chances {
        let (mut constraints, mut chances) = (Vec::new(), Chances::default());
        known.list_constraints(&mut constraints);
        chances.gather(known, &constraints);
        let (cells, on_frontier) = (&chances.frontier.cells, &mut chances.on_frontier);
        let remainder = |total: u32| Remainder {
            frontier_cells: cells.len() as u32,
            floating_cells: chances.floating_cells,
            mines: total - known.known_mines(),
        };
        judge_by_single_clues(known, &constraints, on_frontier);
        chances.floating = match mines {
            Mines::Total(total) => remainder(total).density(),
            Mines::Density(density) => density,
        };
        if meter.is_late() {
            return chances;
        }
        let estimated = Vec::from_iter(self.clusters.iter().flat_map(|it| &it.cells).copied());
        let mut graph = JoinGraph::new(known.grid(), self.clusters);
        let mut frontier_mines = |odds| {
            graph.weigh(odds, on_frontier, meter);
            for component in &self.components {
                component.weigh(odds, on_frontier);
            }
            cells.iter().map(|&cell| on_frontier[cell]).sum()
        };
        match mines {
            Mines::Total(total) => {
                chances.floating = remainder(total).fit_density(frontier_mines, meter)
            }
            Mines::Density(density) => _ = frontier_mines(density / (1.0 - density)),
        }
        for cell in estimated {
            on_frontier[cell] = tempered(on_frontier[cell]);
        }
        for &cell in cells {
            on_frontier[cell] = uncertain(on_frontier[cell]);
        }
        chances
    }
}

/// A first guess, and the only one past a deadline: a cell is as risky as the worst of its clues makes it.
fn judge_by_single_clues(known: &Knowledge, constraints: &[Spot], chances: &mut Map<f64>) {
    for &clue in constraints {
        let cells = known.unknown_around(clue);
        let chance = f64::from(known.mines_needed(clue)) / f64::from(cells.len());
        for cell in known.grid().around(clue, cells) {
            chances[cell] = chances[cell].max(chance);
        }
    }
}

/// Moves a nearly certain `chance` half way back to [`NEARLY_CERTAIN`], on a logarithmic scale.
fn tempered(chance: f64) -> f64 {
    let doubt = chance.min(1.0 - chance).max(0.0);
    let widened = (doubt * NEARLY_CERTAIN).sqrt().max(LEAST_DOUBT);
    match doubt < NEARLY_CERTAIN {
        true => chance.clamp(widened, 1.0 - widened),
        false => chance,
    }
}
