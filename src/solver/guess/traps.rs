//! The chance, at every place, of ending up with a coin toss: two layouts that no number can tell apart.
//!
//! That takes one mine in a pair of cells, or two on a diagonal of a 2×2 block, and a mine or the wall
//! at every spot whose number would differ. The estimate treats those spots as independent.

use super::network::rows::smaller;
use crate::Cell;
use crate::solver::grid::{Grid, Map, Spot};

/// How an unknown cell is tied to others, in a form that can be multiplied. Any other spot has 0.
pub(super) const FLOATING: f32 = 1.0;
pub(super) const ON_FRONTIER: f32 = 2.0;

/// Spots are worked on side by side, which the compiler turns into vector instructions.
const LANES: usize = 16;
type Lanes = [f32; LANES];

/// The chance of each kind of trap, kept at the spot of its top left cell.
#[derive(Clone, Debug, Default)]
pub(super) struct Traps {
    across: Map<f32>,
    down: Map<f32>,
    blocks: Map<f32>,
    pub of_pairs: Total,
    pub of_blocks: Total,
}

/// The sum of some chances over the board, and that of their squares, in which the near certain ones stand out.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Total {
    sums: Lanes,
    squares: Lanes,
}

/// The surroundings of a run of spots.
struct Run<'a> {
    grid: &'a Grid,
    first: Spot,
    chances: &'a Map<f32>,
    ties: &'a Map<f32>,
}

impl Traps {
    /// Works the traps out from each spot's chance of a mine, and its ties.
    #[inline(always)]
    pub fn find(&mut self, grid: &Grid, chances: &Map<f32>, ties: &Map<f32>) {
        for map in [&mut self.across, &mut self.down, &mut self.blocks] {
            map.reset(grid, 0.0);
        }
        let (mut of_pairs, mut of_blocks) = (Total::default(), Total::default());
        let cells = grid.spot(Cell::new(1, 1)).index()..grid.row(grid.size().rows()).end;
        for first in cells.step_by(LANES) {
            let run = Run {
                grid,
                first: Spot(first as u32),
                chances,
                ties,
            };
            if run.tie(0, 0).iter().fold(0, |any, tie| any | tie.to_bits()) != 0 {
                self.across.0[first..][..LANES].copy_from_slice(of_pairs.add(&run.pairs(0, 1)));
                self.down.0[first..][..LANES].copy_from_slice(of_pairs.add(&run.pairs(1, 0)));
                self.blocks.0[first..][..LANES].copy_from_slice(of_blocks.add(&run.blocks()));
            }
        }
        (self.of_pairs, self.of_blocks) = (of_pairs, of_blocks);
    }

    /// The chance that `spot` is part of a trapped pair.
    #[inline(always)]
    pub fn in_pair(&self, grid: &Grid, spot: Spot) -> f32 {
        let (left, above) = (spot.shifted(-1), spot.shifted(grid.offset(-1, 0)));
        (self.across[left] + self.across[spot]) + (self.down[above] + self.down[spot])
    }

    /// The chance that `spot` is part of a trapped block.
    #[inline(always)]
    pub fn in_block(&self, grid: &Grid, spot: Spot) -> f32 {
        let above = spot.shifted(grid.offset(-1, 0));
        (self.blocks[above.shifted(-1)] + self.blocks[spot])
            + (self.blocks[above] + self.blocks[spot.shifted(-1)])
    }
}

impl Run<'_> {
    #[inline(always)]
    fn view<'a>(&self, map: &'a Map<f32>, down: i32, right: i32) -> &'a [f32] {
        let first = self.first.shifted(self.grid.offset(down, right)).index();
        &map.0[first..first + LANES]
    }

    #[inline(always)]
    fn chance(&self, down: i32, right: i32) -> &[f32] {
        self.view(self.chances, down, right)
    }

    #[inline(always)]
    fn tie(&self, down: i32, right: i32) -> &[f32] {
        self.view(self.ties, down, right)
    }

    /// The chance that the line of three across a pair's axis, `steps` along it, is all mines.
    #[inline(always)]
    fn closed(&self, down: i32, right: i32, steps: i32) -> Lanes {
        let (row, col) = (steps * down, steps * right);
        let (one, middle, other) = (
            self.chance(row - right, col - down),
            self.chance(row, col),
            self.chance(row + right, col + down),
        );
        lanes(|at| one[at] * middle[at] * other[at])
    }

    /// The traps made of each spot and its neighbour `down` and `right`.
    #[inline(always)]
    fn pairs(&self, down: i32, right: i32) -> Lanes {
        let (behind, beyond) = (self.closed(down, right, -1), self.closed(down, right, 2));
        let (one, other) = (self.chance(0, 0), self.chance(down, right));
        let (one_tie, other_tie) = (self.tie(0, 0), self.tie(down, right));
        lanes(|at| {
            let unrelated = one[at] + other[at] - 2.0 * one[at] * other[at];
            let opposed = 1.0 - (one[at] + other[at] - 1.0).abs();
            let tied = one_tie[at] * other_tie[at];
            let just_one = if tied == ON_FRONTIER * ON_FRONTIER {
                opposed
            } else {
                unrelated
            };
            behind[at] * beyond[at] * just_one * smaller(tied, 1.0)
        })
    }

    #[inline(always)]
    fn blocks(&self) -> Lanes {
        let closed = product([
            self.chance(-1, -1),
            self.chance(-1, 2),
            self.chance(2, -1),
            self.chance(2, 2),
        ]);
        let tied = product([
            self.tie(0, 0),
            self.tie(0, 1),
            self.tie(1, 0),
            self.tie(1, 1),
        ]);
        let (falling, rising) = (
            [self.chance(0, 0), self.chance(1, 1)],
            [self.chance(0, 1), self.chance(1, 0)],
        );
        let (falling, rising) = (
            diagonal(falling, rising, &tied),
            diagonal(rising, falling, &tied),
        );
        lanes(|at| closed[at] * (falling[at] + rising[at]) * smaller(tied[at], 1.0))
    }
}

/// The chance that a block has `mines` on one diagonal and is `safe` on the other.
#[inline(always)]
fn diagonal(mines: [&[f32]; 2], safe: [&[f32]; 2], tied: &Lanes) -> Lanes {
    lanes(|at| {
        let (one, other) = (
            [mines[0][at], 1.0 - safe[0][at]],
            [mines[1][at], 1.0 - safe[1][at]],
        );
        let unrelated = (one[0] * one[1]) * (other[0] * other[1]);
        let related = smaller(smaller(one[0], one[1]), smaller(other[0], other[1]));
        // The more of the four that touch a clue, the more they go together.
        unrelated + (related - unrelated) * (tied[at] - 1.0) * (1.0 / 15.0)
    })
}

impl Total {
    #[inline(always)]
    fn add<'a>(&mut self, traps: &'a Lanes) -> &'a Lanes {
        self.sums = lanes(|at| self.sums[at] + traps[at]);
        // The offset keeps the square of a tiny chance from being a slow subnormal float.
        self.squares = lanes(|at| self.squares[at] + traps[at] * (traps[at] + 1e-6));
        traps
    }

    pub fn sum(&self) -> f32 {
        self.sums.iter().sum()
    }

    pub fn sum_of_squares(&self) -> f32 {
        self.squares.iter().sum()
    }
}

#[inline(always)]
fn product(factors: [&[f32]; 4]) -> Lanes {
    lanes(|at| (factors[0][at] * factors[1][at]) * (factors[2][at] * factors[3][at]))
}

#[inline(always)]
fn lanes(value: impl Fn(usize) -> f32) -> Lanes {
    let mut lanes = [0.0; LANES];
    for (at, lane) in lanes.iter_mut().enumerate() {
        *lane = value(at);
    }
    lanes
}
