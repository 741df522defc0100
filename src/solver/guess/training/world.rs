//! Drawing a layout for a position, such that similar positions can be given the same luck.

use crate::solver::count::Draw;
use crate::solver::endgame::scramble;
use crate::solver::grid::{Grid, Map, Ring, Spot};
use crate::solver::knowledge::Fact;
use crate::solver::logic::Logic;

/// A lot for every cell. The cells with low lots get the mines.
#[derive(Clone, Copy, Debug)]
pub(super) struct Luck(pub u64);

impl Luck {
    /// Another luck, unrelated to this one and to that of any other spot.
    pub fn at(self, spot: Spot) -> Self {
        Self(scramble(self.0 >> 1 ^ u64::from(spot.0)))
    }

    fn lot(self, spot: Spot) -> f64 {
        (self.at(spot).0 >> 11) as f64 / (1u64 << 53) as f64
    }
}

/// A layout. Only the trainer sees it; the player that is trained never does.
#[derive(Default)]
pub(super) struct World {
    draw: Draw,
    is_mine: Map<bool>,
    mines: Vec<Spot>,
    floating: Vec<(u64, Spot)>,
}

impl World {
    /// Becomes any layout of the counted position: by the luck `near` on the frontier, and by `far` off it.
    pub fn draw(&mut self, logic: &Logic, mines: u32, near: Luck, far: Luck) {
        let known = &logic.known;
        self.mines.clear();
        self.draw
            .frontier(&logic.counter, |spot| near.lot(spot), &mut self.mines);
        self.mines.retain(|&spot| known.fact(spot) == Fact::Unknown);
        self.mines.extend(known.cells(Fact::Mine));
        if let Some(last) = (mines as usize).checked_sub(self.mines.len() + 1) {
            self.floating.clear();
            self.floating
                .extend(logic.floating_cells().map(|spot| (far.at(spot).0, spot)));
            self.floating.select_nth_unstable(last);
            self.mines
                .extend(self.floating[..=last].iter().map(|&(_, spot)| spot));
        }
        self.is_mine.reset(known.grid(), false);
        self.mines
            .iter()
            .for_each(|&spot| self.is_mine[spot] = true);
    }

    /// What `spot` shows, unless it is a mine.
    pub fn number(&self, grid: &Grid, spot: Spot) -> Option<u8> {
        let mines = grid
            .around(spot, Ring(0xff))
            .filter(|&other| self.is_mine[other]);
        (!self.is_mine[spot]).then(|| mines.count() as u8)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use super::*;
    use crate::Position;
    use crate::solver::budget::Meter;

    #[test]
    fn every_layout_is_drawn_as_often_as_any_other() {
        const DRAWS_PER_LAYOUT: f64 = 200.0;
        let position: Position = "1.1....2/......../..2.....".parse().unwrap();
        let mut logic = Logic::new(position.size());
        logic.read(&position);
        logic.weigh(Some(6), &mut Meter::new(1 << 30)).unwrap();
        assert!(logic.counter.frontier.parts.len() > 1 && logic.counter.odds.floating_cells > 0);
        let layouts = 10f64.powf(logic.counter.odds.layouts.log10()).round();
        let (mut world, mut seen) = (World::default(), HashMap::<_, f64>::new());
        for draw in 0..(layouts * DRAWS_PER_LAYOUT) as u64 {
            let luck = Luck(scramble(draw));
            world.draw(&logic, 6, luck, luck);
            *seen.entry(world.is_mine.0.clone()).or_default() += 1.0;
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
