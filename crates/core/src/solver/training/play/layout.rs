//! Sampling a layout for a position with common random numbers, so that similar positions get similar ones.

use crate::solver::count::{Counted, Sampler};
use crate::solver::grid::{Grid, Map, Spot};
use crate::splitmix;

/// A uniform variate for every cell. The cells with low ones get the mines.
#[derive(Clone, Copy, Debug)]
pub struct CommonRandom(pub u64);

impl CommonRandom {
    /// Other random numbers, unrelated to these and to those of any other spot.
    pub fn at(self, spot: Spot) -> Self {
        Self(splitmix::output(self.0, spot.0.into()))
    }

    /// The same for each of some numbered uses.
    pub fn fork(self, number: u64) -> Self {
        Self(splitmix::output(splitmix::mix(!self.0), number))
    }

    pub fn uniform(self, spot: Spot) -> f64 {
        const BITS: u32 = f64::MANTISSA_DIGITS;
        (self.at(spot).0 >> (u64::BITS - BITS)) as f64 / (1u64 << BITS) as f64
    }
}

/// A layout. Only the trainer sees it; the player that is trained never does.
#[derive(Default)]
pub struct SampledLayout {
    sampler: Sampler,
    is_mine: Map<bool>,
    mines: Vec<Spot>,
}

impl SampledLayout {
    /// Becomes any layout of the counted position: by the numbers `near` on the frontier, and by `far` off it.
    pub fn draw(&mut self, position: &Counted, near: CommonRandom, far: CommonRandom) {
        self.sampler.draw(
            position,
            |spot| near.at(spot).0,
            |spot| far.at(spot).0,
            &mut self.mines,
        );
        self.mark_mines(position.known().grid());
    }

    pub fn mines(&self) -> &[Spot] {
        &self.mines
    }

    /// Becomes the layout that had these `mines`.
    pub fn restore(&mut self, grid: &Grid, mines: &[Spot]) {
        mines.clone_into(&mut self.mines);
        self.mark_mines(grid);
    }

    fn mark_mines(&mut self, grid: &Grid) {
        self.is_mine.reset(grid, false);
        self.mines
            .iter()
            .for_each(|&spot| self.is_mine[spot] = true);
    }

    /// What `spot` shows, unless it is a mine.
    pub fn number(&self, grid: &Grid, spot: Spot) -> Option<u8> {
        let mines = (0..8).map(|direction| u8::from(self.is_mine[grid.neighbour(spot, direction)]));
        (!self.is_mine[spot]).then(|| mines.sum())
    }
}
