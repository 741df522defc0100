//! Sampling a layout for a position with common random numbers, so that similar positions get similar ones.

use crate::solver::count::{Counted, Sampler};
use crate::solver::grid::{Grid, Map, Spot};
use crate::solver::knowledge::Fact;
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
    floating: Vec<(u64, Spot)>,
}

impl SampledLayout {
    /// Becomes any layout of the counted position: by the numbers `near` on the frontier, and by `far` off it.
    pub fn draw(&mut self, position: &Counted, near: CommonRandom, far: CommonRandom) {
        let known = position.known();
        let mines = known.known_mines() + position.mines_left();
        self.mines.clear();
        self.sampler
            .frontier(position, |spot| near.uniform(spot), &mut self.mines);
        self.mines.retain(|&spot| known.fact(spot) == Fact::Unknown);
        self.mines.extend(known.cells(Fact::Mine));
        if let Some(last) = (mines as usize).checked_sub(self.mines.len() + 1) {
            self.floating.clear();
            self.floating.extend(
                position
                    .marginals()
                    .floating_cells()
                    .map(|spot| (far.at(spot).0, spot)),
            );
            self.floating.select_nth_unstable(last);
            self.mines
                .extend(self.floating[..=last].iter().map(|&(_, spot)| spot));
        }
        self.mark_mines(known.grid());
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

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use super::*;
    use crate::Position;
    use crate::solver::budget::Meter;
    use crate::solver::count::Counter;
    use crate::solver::knowledge::Knowledge;

    #[test]
    fn every_layout_is_drawn_as_often_as_any_other() {
        const DRAWS_PER_LAYOUT: f64 = 200.0;
        let position: Position = "1.1....2/......../..2.....".parse().unwrap();
        let (mut known, mut counter) = (Knowledge::new(position.size()), Counter::default());
        known.read(&position);
        let counted = Counted::new(&mut known, &mut counter, 6, &mut Meter::new(1 << 30)).unwrap();
        let marginals = counted.marginals();
        assert!(marginals.frontier().components.len() > 1 && marginals.floating_count() > 0);
        let layouts = 10f64.powf(counted.layouts().log10()).round();
        let (mut layout, mut seen) = (SampledLayout::default(), HashMap::<_, f64>::new());
        for draw in 0..(layouts * DRAWS_PER_LAYOUT) as u64 {
            let random = CommonRandom(splitmix::output(0, draw));
            layout.draw(&counted, random, random);
            *seen.entry(layout.is_mine.0.clone()).or_default() += 1.0;
        }
        assert_eq!(seen.len() as f64, layouts);
        let chi_square: f64 = seen
            .values()
            .map(|count| (count - DRAWS_PER_LAYOUT).powi(2) / DRAWS_PER_LAYOUT)
            .sum();
        assert!(
            chi_square < layouts + 4.0 * (2.0 * layouts).sqrt(),
            "{chi_square} for {layouts} layouts"
        );
    }
}
