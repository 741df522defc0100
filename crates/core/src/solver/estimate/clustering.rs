//! Joining the constraints of hard components into clusters, from the bottom up.
//!
//! Belief propagation goes wrong on a loop of constraints that leave each other little choice, as the
//! same evidence comes round again and again. Just those constraints have few fillings together. So
//! joining the pairs with the fewest first takes the worst loops inside clusters, where they are exact.

use super::cluster::{Cluster, MOST_CELLS, Overlap};
use crate::solver::budget::Meter;
use crate::solver::grid::Spot;
use crate::solver::knowledge::{Cause, Fact, Impossible, Knowledge};

/// Enough for a square of four clues with nothing open around them.
const MOST_FILLINGS: usize = 8192;
/// All clusters together grow to no more than this, which keeps a round of messages near 10 ms.
const FILLINGS_IN_ALL: usize = 700_000;
/// Larger clusters are allowed once a pass joins fewer than one in this many.
const FEW_JOINS: usize = 8;

/// Clusters that hold each of `constraints` once, or none if the deadline has passed. The cells that a
/// cluster proves are settled.
pub fn settle_by_clusters(
    known: &mut Knowledge,
    constraints: &[Spot],
    meter: &Meter,
) -> Result<Vec<Cluster>, Impossible> {
    if meter.is_late() {
        return Ok(Vec::new());
    }
    let alone = |&clue| Cluster::of_constraint(known, clue);
    let mut clusters = Vec::from_iter(constraints.iter().map(alone));
    let mut most_fillings = 4;
    while most_fillings <= MOST_FILLINGS && !meter.is_late() {
        let before = clusters.len();
        join_pairs(&mut clusters, most_fillings)
            .map_err(|clue| Impossible::at(known.grid().cell(clue)))?;
        if (before - clusters.len()) * FEW_JOINS <= before {
            most_fillings *= 2;
        }
    }
    for (cell, fact) in clusters.iter().flat_map(Cluster::certain_cells) {
        if known.fact(cell) == Fact::Unknown {
            known.settle(cell, fact, Cause::Count);
        }
    }
    known.propagate()?;
    Ok(clusters)
}

/// Joins each cluster to one other at most, beginning with the pairs that rule out the largest share of
/// each other's fillings. An error names a constraint that cannot be met.
fn join_pairs(clusters: &mut Vec<Cluster>, most_fillings: usize) -> Result<(), Spot> {
    let mut pairs = Vec::new();
    for overlap in Overlap::list(clusters) {
        let [one, other] = overlap.clusters.map(|index| &clusters[index]);
        let cells = one.cells.len() + other.cells.len() - overlap.len() as usize;
        if cells <= MOST_CELLS && one.fillings.len().min(other.fillings.len()) <= most_fillings {
            let joined = overlap.joined_fillings(clusters);
            if joined == 0 {
                return Err(one.clue);
            }
            if joined <= most_fillings {
                let share = joined as f64 / (one.fillings.len() * other.fillings.len()) as f64;
                pairs.push((share, joined, overlap));
            }
        }
    }
    pairs.sort_by(|one, other| one.0.total_cmp(&other.0));
    let mut in_all: usize = clusters.iter().map(|cluster| cluster.fillings.len()).sum();
    let mut is_taken = vec![false; clusters.len()];
    for (_, joined, overlap) in pairs {
        let [one, other] = overlap.clusters;
        if is_taken[one] || is_taken[other] {
            continue;
        }
        let after = in_all + joined - clusters[one].fillings.len() - clusters[other].fillings.len();
        if after <= in_all.max(FILLINGS_IN_ALL) {
            clusters[one] = overlap.join(clusters);
            clusters[other] = Cluster::default();
            (is_taken[one], is_taken[other], in_all) = (true, true, after);
        }
    }
    clusters.retain(|cluster| !cluster.cells.is_empty());
    Ok(())
}
