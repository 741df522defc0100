//! The risk, at every place, of ending up with a 50/50: two layouts that no number can tell apart.
//!
//! That takes one mine in a pair of cells, or two on a diagonal of a 2×2 block, and a mine or the wall
//! at every spot whose number would differ. The estimate treats those spots as independent.

use crate::Cell;
use crate::solver::grid::{Grid, Map, Spot};
use crate::solver::network::math::smaller;

/// How an unknown cell is coupled to others, in a form that can be multiplied. Any other spot has 0.
pub const FLOATING: f32 = 1.0;
pub const ON_FRONTIER: f32 = 2.0;
/// The product of a block's couplings when all four are on the frontier. With none there it is 1.
const WHOLE_BLOCK: f32 = ON_FRONTIER * ON_FRONTIER * ON_FRONTIER * ON_FRONTIER;
/// Added to a tiny chance before it is squared, which would give a slow subnormal float.
const NOT_SUBNORMAL: f32 = 1e-6;

/// Spots are worked on side by side, which the compiler turns into vector instructions.
const LANES: usize = 16;
type Lanes = [f32; LANES];

/// The chance of each kind of 50/50, kept at the spot of its top left cell.
#[derive(Clone, Debug, Default)]
pub struct FiftyFiftyRisk {
    across: Map<f32>,
    down: Map<f32>,
    blocks: Map<f32>,
    pub of_pairs: RiskTotal,
    pub of_blocks: RiskTotal,
}

/// The sum of some chances over the board, and that of their squares, in which the near certain ones stand out.
#[derive(Clone, Copy, Debug, Default)]
pub struct RiskTotal {
    sums: Lanes,
    squares: Lanes,
}

/// The surroundings of some spots in a row.
struct Stencil<'a> {
    grid: &'a Grid,
    first: Spot,
    chances: &'a Map<f32>,
    couplings: &'a Map<f32>,
}

impl FiftyFiftyRisk {
    /// Works the risks out from each spot's chance of a mine, and its couplings.
    #[inline(always)]
    pub fn find(&mut self, grid: &Grid, chances: &Map<f32>, couplings: &Map<f32>) {
        for map in [&mut self.across, &mut self.down, &mut self.blocks] {
            map.reset(grid, 0.0);
        }
        let (mut of_pairs, mut of_blocks) = (RiskTotal::default(), RiskTotal::default());
        let cells = grid.spot(Cell::new(1, 1)).index()..grid.row(grid.size().rows()).end;
        for first in cells.step_by(LANES) {
            let stencil = Stencil {
                grid,
                first: Spot(first as u32),
                chances,
                couplings,
            };
            if stencil
                .coupling(0, 0)
                .iter()
                .fold(0, |any, coupling| any | coupling.to_bits())
                != 0
            {
                self.across.0[first..][..LANES].copy_from_slice(of_pairs.add(&stencil.pairs(0, 1)));
                self.down.0[first..][..LANES].copy_from_slice(of_pairs.add(&stencil.pairs(1, 0)));
                self.blocks.0[first..][..LANES].copy_from_slice(of_blocks.add(&stencil.blocks()));
            }
        }
        (self.of_pairs, self.of_blocks) = (of_pairs, of_blocks);
    }

    /// The chance that `spot` is in a 50/50 of two cells.
    #[inline(always)]
    pub fn in_pair(&self, grid: &Grid, spot: Spot) -> f32 {
        let (left, above) = (spot.shifted(-1), spot.shifted(grid.offset(-1, 0)));
        (self.across[left] + self.across[spot]) + (self.down[above] + self.down[spot])
    }

    /// The chance that `spot` is in a 50/50 of a 2×2 block.
    #[inline(always)]
    pub fn in_block(&self, grid: &Grid, spot: Spot) -> f32 {
        let above = spot.shifted(grid.offset(-1, 0));
        (self.blocks[above.shifted(-1)] + self.blocks[spot])
            + (self.blocks[above] + self.blocks[spot.shifted(-1)])
    }

    #[inline(always)]
    pub fn in_either(&self, grid: &Grid, spot: Spot) -> f32 {
        self.in_pair(grid, spot) + self.in_block(grid, spot)
    }
}

impl Stencil<'_> {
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
    fn coupling(&self, down: i32, right: i32) -> &[f32] {
        self.view(self.couplings, down, right)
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

    /// The 50/50s made of each spot and its neighbour `down` and `right`.
    #[inline(always)]
    fn pairs(&self, down: i32, right: i32) -> Lanes {
        let (behind, beyond) = (self.closed(down, right, -1), self.closed(down, right, 2));
        let (one, other) = (self.chance(0, 0), self.chance(down, right));
        let (one_coupling, other_coupling) = (self.coupling(0, 0), self.coupling(down, right));
        lanes(|at| {
            let independent = one[at] + other[at] - 2.0 * one[at] * other[at];
            let opposed = 1.0 - (one[at] + other[at] - 1.0).abs();
            let coupled = one_coupling[at] * other_coupling[at];
            let just_one = if coupled == ON_FRONTIER * ON_FRONTIER {
                opposed
            } else {
                independent
            };
            behind[at] * beyond[at] * just_one * smaller(coupled, 1.0)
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
        let coupled = product([
            self.coupling(0, 0),
            self.coupling(0, 1),
            self.coupling(1, 0),
            self.coupling(1, 1),
        ]);
        let (falling, rising) = (
            [self.chance(0, 0), self.chance(1, 1)],
            [self.chance(0, 1), self.chance(1, 0)],
        );
        let (falling, rising) = (
            diagonal(falling, rising, &coupled),
            diagonal(rising, falling, &coupled),
        );
        lanes(|at| closed[at] * (falling[at] + rising[at]) * smaller(coupled[at], 1.0))
    }
}

/// The chance that a block has `mines` on one diagonal and is `safe` on the other.
#[inline(always)]
fn diagonal(mines: [&[f32]; 2], safe: [&[f32]; 2], coupled: &Lanes) -> Lanes {
    lanes(|at| {
        let (one, other) = (
            [mines[0][at], 1.0 - safe[0][at]],
            [mines[1][at], 1.0 - safe[1][at]],
        );
        let independent = (one[0] * one[1]) * (other[0] * other[1]);
        let dependent = smaller(smaller(one[0], one[1]), smaller(other[0], other[1]));
        // The more of the four that touch a clue, the more they go together.
        independent + (dependent - independent) * (coupled[at] - 1.0) * (1.0 / (WHOLE_BLOCK - 1.0))
    })
}

impl RiskTotal {
    #[inline(always)]
    fn add<'a>(&mut self, risks: &'a Lanes) -> &'a Lanes {
        self.sums = lanes(|at| self.sums[at] + risks[at]);
        self.squares = lanes(|at| self.squares[at] + risks[at] * (risks[at] + NOT_SUBNORMAL));
        risks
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
