//! Join-graph propagation: belief propagation among clusters, with messages about several cells at once.
//!
//! A link tells one cluster how likely the other makes each way to fill the cells that they share. The
//! links that carry any one cell form a tree, so no cluster hears of the same cell twice.

use std::cmp::Reverse;

use super::cluster::{Cluster, MOST_CELLS, Overlap, Subset};
use crate::solver::budget::Meter;
use crate::solver::count::powers_of;
use crate::solver::grid::{Grid, Map, set_bits};

/// The rounds of messages for one setting of the odds. The next goes on from where they stopped.
const MOST_ROUNDS: usize = 12;
/// The messages have settled when a round moves none by more than this.
const SETTLED: f64 = 0.002;
/// The share of a message that is kept from the round before, without which they swing.
const DAMPING: f64 = 0.25;
/// No message gives a pattern less than this, so it can be divided out again.
const FAINTEST: f64 = 1e-9;

/// A link, as one of its two clusters sees it.
#[derive(Debug)]
struct Port {
    /// The pattern that each filling makes on the link.
    patterns: Vec<u16>,
    /// The message that arrives. The one that leaves is its pair.
    message: usize,
}

#[derive(Debug)]
struct Node {
    cluster: Cluster,
    /// The cells whose odds and chances are this cluster's business. Each cell has one owner.
    owned: Subset,
    ports: Vec<Port>,
}

#[derive(Debug)]
pub struct JoinGraph {
    nodes: Vec<Node>,
    /// A chance for each pattern, in pairs for the two ways along each link.
    messages: Vec<Vec<f64>>,
}

impl JoinGraph {
    pub fn new(grid: &Grid, clusters: Vec<Cluster>) -> Self {
        let mut ports = Vec::from_iter(clusters.iter().map(|_| Vec::new()));
        let mut messages = Vec::new();
        for link in links(&clusters) {
            let all = link.patterns(&clusters);
            for (cluster, patterns) in link.clusters.into_iter().zip(all.of_fillings) {
                let message = messages.len();
                ports[cluster].push(Port { patterns, message });
                messages.push(vec![1.0 / all.count as f64; all.count]);
            }
        }
        let mut is_owned = Map::default();
        is_owned.reset(grid, false);
        let node = |(cluster, ports): (Cluster, _)| {
            let cells = cluster.cells.iter().enumerate();
            let unowned = cells.filter(|&(_, &cell)| !std::mem::replace(&mut is_owned[cell], true));
            Node {
                owned: unowned.map(|(bit, _)| 1 << bit).sum(),
                cluster,
                ports,
            }
        };
        let nodes = clusters.into_iter().zip(ports).map(node).collect();
        Self { nodes, messages }
    }

    /// Fills in each cell's chance if every mine multiplies a layout's weight by `odds`. A chance may
    /// round to 0 or 1.
    pub fn weigh(&mut self, odds: f64, chances: &mut Map<f64>, meter: &Meter) {
        let powers = powers_of(odds);
        let (mut beliefs, mut sums) = (Vec::new(), Vec::new());
        for _ in 0..MOST_ROUNDS {
            let mut moved: f64 = 0.0;
            for node in &self.nodes {
                if node.believe(&powers, &self.messages, &mut beliefs) {
                    moved = moved.max(node.tell(&beliefs, &mut self.messages, &mut sums));
                }
            }
            // Each round runs against the one before, so that news travels both ways.
            self.nodes.reverse();
            if moved < SETTLED || meter.is_late() {
                break;
            }
        }
        for node in &self.nodes {
            if node.believe(&powers, &self.messages, &mut beliefs) {
                node.write_chances(&beliefs, chances);
            }
        }
    }
}

impl Node {
    /// Finds each filling's chance, unless the messages leave none a weight that a float can hold.
    fn believe(
        &self,
        powers: &[f64; MOST_CELLS + 1],
        messages: &[Vec<f64>],
        beliefs: &mut Vec<f64>,
    ) -> bool {
        let prior = |mines: &Subset| powers[(mines & self.owned).count_ones() as usize];
        beliefs.clear();
        beliefs.extend(self.cluster.fillings.iter().map(prior));
        for port in &self.ports {
            let message = &messages[port.message][..];
            for (belief, &pattern) in beliefs.iter_mut().zip(&port.patterns) {
                *belief *= message[usize::from(pattern)];
            }
        }
        normalise(beliefs)
    }

    /// Renews the messages that leave, and returns the most by which one moved.
    fn tell(&self, beliefs: &[f64], messages: &mut [Vec<f64>], sums: &mut Vec<f64>) -> f64 {
        let mut moved: f64 = 0.0;
        for port in &self.ports {
            let heard = &messages[port.message];
            sums.clear();
            sums.resize(heard.len(), 0.0);
            for (belief, &pattern) in beliefs.iter().zip(&port.patterns) {
                sums[usize::from(pattern)] += belief;
            }
            sums.iter_mut()
                .zip(heard)
                .for_each(|(sum, heard)| *sum /= heard);
            normalise(sums);
            for (told, &news) in messages[port.message ^ 1].iter_mut().zip(&*sums) {
                moved = moved.max((news - *told).abs());
                *told = (news + DAMPING * (*told - news)).max(FAINTEST);
            }
        }
        moved
    }

    fn write_chances(&self, beliefs: &[f64], chances: &mut Map<f64>) {
        let mut sums = [0.0; MOST_CELLS];
        for (mines, belief) in self.cluster.fillings.iter().zip(beliefs) {
            set_bits(mines & self.owned).for_each(|bit| sums[bit] += belief);
        }
        set_bits(self.owned).for_each(|bit| chances[self.cluster.cells[bit]] = sums[bit]);
    }
}

/// Makes `weights` add up to 1, and says whether that could be done.
fn normalise(weights: &mut [f64]) -> bool {
    let scale = 1.0 / weights.iter().sum::<f64>();
    weights.iter_mut().for_each(|weight| *weight *= scale);
    scale.is_normal()
}

/// The overlaps, each cut down to the cells that no chain of wider ones carries already. This is
/// Kruskal's algorithm, for all cells at once.
fn links(clusters: &[Cluster]) -> Vec<Overlap> {
    let mut overlaps = Overlap::list(clusters);
    overlaps.sort_by_key(|overlap| Reverse(overlap.len()));
    // A forest over each cluster's copy of each of its cells.
    let (mut first_copy, mut parents) = (Vec::new(), Vec::new());
    for cluster in clusters {
        first_copy.push(parents.len());
        parents.extend(parents.len()..parents.len() + cluster.cells.len());
    }
    overlaps.retain_mut(|overlap| {
        for bits in set_bits(overlap.cells[0]).zip(set_bits(overlap.cells[1])) {
            let bits = <[usize; 2]>::from(bits);
            let [one, other] = [0, 1].map(|side| {
                let mut copy = first_copy[overlap.clusters[side]] + bits[side];
                while parents[copy] != copy {
                    copy = parents[copy];
                }
                copy
            });
            parents[one] = other;
            if one == other {
                overlap.cells = [0, 1].map(|side| overlap.cells[side] & !(1 << bits[side]));
            }
        }
        overlap.len() > 0
    });
    overlaps
}
