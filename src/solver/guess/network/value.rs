//! The value network, which judges the chance of winning a position from its [`Sketch`].
//!
//! What is known of the whole board is handed down to its regions and their cells. Each cell takes in
//! its neighbours, and what the cells see is pooled up again. The result is fitted to be right in
//! proportion to that of similar positions, which is all that a choice of steps needs.

use std::ops::Range;

use super::rows::{Matrix, Row, UNITS, ZEROS, accumulate_all, add, dot, exp, peaks, rectify};
use super::{Weights, policy};
use crate::solver::guess::sketch::{Sketch, Tie, Tier};

/// A layer has a row for each node of its tier.
#[derive(Clone, Copy, Debug)]
pub enum Layer {
    BoardFeatures,
    RegionFeatures,
    CellFeatures,
    BoardHint,
    Region,
    RegionHint,
    Cell,
    Beside,
    Diagonal,
    Neighbourhood,
    CellSum,
    CellPeak,
    Pooled,
    RegionWorth,
    AllCells,
    RegionSum,
    RegionPeak,
    Board,
    BoardWorth,
}

/// One of the things that a layer adds up.
#[derive(Clone, Copy, Debug)]
pub enum Term {
    /// The sketch's features.
    Features,
    /// An earlier layer of the same tier, as it is.
    Kept(Layer),
    /// An earlier layer of the same tier, times the next matrix of weights.
    Weighed(Layer),
    /// An earlier layer's rows for all the tied nodes, each times a share that keeps the sum near 1.
    Summed(Layer, Tie, f32),
    /// The highest values among those rows.
    Peak(Layer, Tie),
    /// Not a term: sets what is negative so far to zero.
    Rectify,
}

pub const LAYERS: usize = Layer::BoardWorth as usize + 1;

/// How each layer is made, in the order of [`Layer`].
pub const RECIPES: [(Tier, &[Term]); LAYERS] = {
    use {Layer::*, Term::*};
    [
        (Tier::Board, &[Features]),
        (Tier::Region, &[Features]),
        (Tier::Cell, &[Features]),
        (Tier::Board, &[Weighed(BoardFeatures)]),
        (
            Tier::Region,
            &[
                Weighed(RegionFeatures),
                Summed(BoardHint, Tie::BoardToRegion, 1.0),
                Rectify,
            ],
        ),
        (Tier::Region, &[Weighed(Region)]),
        (
            Tier::Cell,
            &[
                Weighed(CellFeatures),
                Summed(RegionHint, Tie::RegionToCell, 1.0),
                Rectify,
            ],
        ),
        (Tier::Cell, &[Summed(Cell, Tie::Side, 0.5)]),
        (Tier::Cell, &[Summed(Cell, Tie::Corner, 0.5)]),
        (
            Tier::Cell,
            &[
                Kept(Cell),
                Weighed(Cell),
                Weighed(Beside),
                Weighed(Diagonal),
                Rectify,
            ],
        ),
        (
            Tier::Region,
            &[Summed(Neighbourhood, Tie::CellToRegion, 0.125)],
        ),
        (Tier::Region, &[Peak(Neighbourhood, Tie::CellToRegion)]),
        (
            Tier::Region,
            &[
                Weighed(CellSum),
                Weighed(CellPeak),
                Weighed(Region),
                Rectify,
            ],
        ),
        (Tier::Region, &[Kept(Pooled), Weighed(Pooled), Rectify]),
        (Tier::Board, &[Summed(CellSum, Tie::RegionToBoard, 1.0)]),
        (Tier::Board, &[Summed(RegionWorth, Tie::RegionToBoard, 0.5)]),
        (Tier::Board, &[Peak(RegionWorth, Tie::RegionToBoard)]),
        (
            Tier::Board,
            &[
                Weighed(RegionSum),
                Weighed(RegionPeak),
                Weighed(BoardFeatures),
                Rectify,
            ],
        ),
        (Tier::Board, &[Weighed(Board), Rectify]),
    ]
};

/// Separate risks multiply, so the network adds up their logarithms, from these layers.
pub const SCORED: [Layer; 5] = [
    Layer::BoardFeatures,
    Layer::AllCells,
    Layer::RegionSum,
    Layer::Board,
    Layer::BoardWorth,
];
/// What a unit of that sum is worth. A small one lets training move the result finely.
pub const SCORE_UNIT: f32 = 0.1;

/// Where the matrices are, in the order of their terms.
pub const MATRICES: Range<usize> = {
    let (mut end, mut layer) = (policy::OUT + 1, 0);
    while layer < LAYERS {
        let mut terms = RECIPES[layer].1;
        while let [term, rest @ ..] = terms {
            end += if matches!(term, Term::Weighed(_)) {
                UNITS
            } else {
                0
            };
            terms = rest;
        }
        layer += 1;
    }
    policy::OUT + 1..end
};
/// A row for each of the [`SCORED`] layers.
pub const OUT: Range<usize> = MATRICES.end..MATRICES.end + SCORED.len();

/// Every layer's rows for one position.
pub type Layers = [Vec<Row>; LAYERS];

pub fn matrices(weights: &Weights) -> &[Matrix] {
    weights.0[MATRICES].as_chunks().0
}

/// Fills in `layers`, and returns the chance of winning.
#[multiversion::multiversion(targets("x86_64+avx2"))]
pub fn run(weights: &Weights, sketch: &Sketch, layers: &mut Layers) -> f64 {
    let mut matrix = 0;
    for (index, (tier, terms)) in RECIPES.into_iter().enumerate() {
        let (earlier, later) = layers.split_at_mut(index);
        let (rows, of) = (&mut later[0], |layer: Layer| &earlier[layer as usize][..]);
        rows.clear();
        rows.resize(sketch.nodes(tier).len(), ZEROS);
        for &term in terms {
            match term {
                Term::Features => rows.copy_from_slice(sketch.nodes(tier)),
                Term::Kept(layer) => {
                    for (row, kept) in rows.iter_mut().zip(of(layer)) {
                        add(row, kept, 1.0);
                    }
                }
                Term::Weighed(layer) => {
                    accumulate_all(rows, of(layer), &matrices(weights)[matrix]);
                    matrix += 1;
                }
                Term::Summed(layer, tie, share) => {
                    for (from, to) in sketch.links(tie) {
                        add(&mut rows[to], &of(layer)[from], share);
                    }
                }
                Term::Peak(layer, tie) => {
                    for (from, to) in sketch.links(tie) {
                        rows[to] = peaks(rows[to], &of(layer)[from]);
                    }
                }
                Term::Rectify => {
                    for row in rows.iter_mut() {
                        *row = rectify(*row);
                    }
                }
            }
        }
    }
    let mut score = 0.0;
    for (layer, out) in SCORED.into_iter().zip(&weights.0[OUT]) {
        score += dot(&layers[layer as usize][0], out);
    }
    exp(SCORE_UNIT * score)
}
