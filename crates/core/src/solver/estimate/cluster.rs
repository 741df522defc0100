//! A cluster: a few constraints, with a list of all the ways to meet them together.

use crate::solver::grid::{Spot, set_bits};
use crate::solver::knowledge::{Fact, Knowledge};

/// Some of a cluster's cells, as a bit for each in order.
pub type Subset = u64;
/// The most cells that a cluster can have.
pub const MOST_CELLS: usize = Subset::BITS as usize;
/// The mines in up to this many shared cells serve as their own number.
const DIRECT_CELLS: u32 = 5;

#[derive(Clone, Debug, Default)]
pub struct Cluster {
    /// One of the constraints.
    pub clue: Spot,
    /// In reading order.
    pub cells: Vec<Spot>,
    /// The mines of each way to meet the constraints.
    pub fillings: Vec<Subset>,
}

impl Cluster {
    pub fn of_constraint(known: &Knowledge, clue: Spot) -> Self {
        let cells = Vec::from_iter(known.grid().around(clue, known.unknown_around(clue)));
        let fits = |mines: &Subset| mines.count_ones() == known.mines_needed(clue);
        Self {
            clue,
            fillings: (0..1 << cells.len()).filter(fits).collect(),
            cells,
        }
    }

    /// The cells on which all fillings agree.
    pub fn certain_cells(&self) -> impl Iterator<Item = (Spot, Fact)> {
        let ever = self.fillings.iter().fold(0, |ever, mines| ever | mines);
        let always = self.fillings.iter().fold(ever, |all, mines| all & mines);
        let cells = self.cells.iter().enumerate();
        cells.filter_map(
            move |(bit, &cell)| match (ever >> bit & 1, always >> bit & 1) {
                (0, _) => Some((cell, Fact::Safe)),
                (_, 1) => Some((cell, Fact::Mine)),
                _ => None,
            },
        )
    }

    /// The fillings, with a bit for each of `cells`, which include the cluster's own.
    fn fillings_among(&self, cells: &[Spot]) -> Vec<Subset> {
        let place = |cell: &Spot| cells.partition_point(|other| other < cell);
        let places = Vec::from_iter(self.cells.iter().map(place));
        let spread = |&mines: &Subset| set_bits(mines).map(|bit| 1 << places[bit]).sum::<Subset>();
        self.fillings.iter().map(spread).collect()
    }
}

/// Two clusters by number, and some cells that they share, as a subset of each.
#[derive(Clone, Copy, Debug)]
pub struct Overlap {
    pub clusters: [usize; 2],
    pub cells: [Subset; 2],
}

/// The ways to fill an overlap, numbered.
#[derive(Debug)]
pub struct Patterns {
    /// For each of the two clusters, the pattern of each filling.
    pub of_fillings: [Vec<u16>; 2],
    pub count: usize,
}

impl Overlap {
    /// Every pair of `clusters` that share a cell, with all that they share.
    pub fn list(clusters: &[Cluster]) -> Vec<Self> {
        let mut holders = Vec::new();
        for (index, cluster) in (0u32..).zip(clusters) {
            holders.extend(
                (0u8..)
                    .zip(&cluster.cells)
                    .map(|(bit, &cell)| (cell, index, bit)),
            );
        }
        holders.sort_unstable();
        let mut shares = Vec::new();
        for holders in holders.chunk_by(|one, other| one.0 == other.0) {
            for (index, &(_, one, bit)) in holders.iter().enumerate() {
                for &(_, other, other_bit) in &holders[index + 1..] {
                    shares.push(((one, other), [bit, other_bit]));
                }
            }
        }
        shares.sort_by_key(|&(pair, _)| pair);
        let pairs = shares.chunk_by(|one, other| one.0 == other.0);
        pairs
            .map(|shares| Self {
                clusters: <[u32; 2]>::from(shares[0].0).map(|index| index as usize),
                cells: [0, 1].map(|side| shares.iter().map(|(_, bits)| 1 << bits[side]).sum()),
            })
            .collect()
    }

    pub fn len(&self) -> u32 {
        self.cells[0].count_ones()
    }

    pub fn patterns(&self, clusters: &[Cluster]) -> Patterns {
        let shared_mines = |side: usize| {
            let fillings = clusters[self.clusters[side]].fillings.iter();
            fillings.map(move |&mines| {
                let bits = set_bits(self.cells[side]).enumerate();
                bits.fold(0, |packed, (place, bit)| {
                    packed | (mines >> bit & 1) << place
                })
            })
        };
        if self.len() <= DIRECT_CELLS {
            return Patterns {
                of_fillings: [0, 1]
                    .map(|side| shared_mines(side).map(|mines| mines as u16).collect()),
                count: 1 << self.len(),
            };
        }
        let sides = [0, 1].map(|side| Vec::from_iter(shared_mines(side)));
        let mut seen = sides.concat();
        seen.sort_unstable();
        seen.dedup();
        let number = |mines: &Subset| seen.partition_point(|other| other < mines) as u16;
        Patterns {
            of_fillings: sides.map(|side| side.iter().map(number).collect()),
            count: seen.len(),
        }
    }

    /// How many fillings [`Overlap::join`] would give.
    pub fn joined_fillings(&self, clusters: &[Cluster]) -> usize {
        let patterns = self.patterns(clusters);
        let [ours, theirs] = patterns.of_fillings;
        let mut matches = vec![0; patterns.count];
        theirs
            .iter()
            .for_each(|&pattern| matches[usize::from(pattern)] += 1);
        ours.iter()
            .map(|&pattern| matches[usize::from(pattern)])
            .sum()
    }

    /// The two clusters as one, which must have at most [`MOST_CELLS`].
    pub fn join(&self, clusters: &[Cluster]) -> Cluster {
        let [one, other] = self.clusters.map(|index| &clusters[index]);
        let mut cells = [&one.cells[..], &other.cells].concat();
        cells.sort_unstable();
        cells.dedup();
        let patterns = self.patterns(clusters);
        let [ours, theirs] = patterns.of_fillings;
        let mut matches = vec![Vec::new(); patterns.count];
        for (pattern, mines) in theirs.into_iter().zip(other.fillings_among(&cells)) {
            matches[usize::from(pattern)].push(mines);
        }
        let mut fillings = Vec::new();
        for (pattern, mines) in ours.into_iter().zip(one.fillings_among(&cells)) {
            fillings.extend(
                matches[usize::from(pattern)]
                    .iter()
                    .map(|more| mines | more),
            );
        }
        Cluster {
            clue: one.clue,
            cells,
            fillings,
        }
    }
}
