//! Taking out of a position what can be known exactly: its sealed regions, and the risks that must be run anyway.

use crate::solver::budget::{Meter, Spent};
use crate::solver::count::{Counter, Reduced};
use crate::solver::endgame::{Endgame, Solution};
use crate::solver::grid::Spot;
use crate::solver::guess::{TwinFinder, UNAVOIDABLE_WORK, sealed_regions};
use crate::solver::knowledge::{Cause, Fact, Knowledge};

/// An estimate has a sealed region of up to this many layouts searched.
pub const SMALL_REGION: u32 = 2000;
/// A cell in a 50/50 is no safer than this, whatever the rounding.
const HALF: f64 = 0.5 + 1e-9;

/// Finds factors, and keeps its memory from one position to the next.
#[derive(Clone, Debug, Default)]
pub struct Factoriser {
    pub endgame: Endgame,
    twins: TwinFinder,
    /// For the position without its sealed regions, and without its 50/50s too.
    counters: [Option<Box<Counter>>; 2],
}

/// The cells of some sealed regions, each with whether it is a mine in one layout.
#[derive(Default)]
pub struct Sealed(Vec<(Spot, bool)>);

impl Factoriser {
    /// Searches each sealed region of up to `layouts` that `meter` allows, and lets `visit` ask more of it.
    pub fn solve_sealed_regions(
        &mut self,
        position: &Reduced,
        layouts: u32,
        meter: &mut Meter,
        mut visit: impl FnMut(Solution, &mut Endgame, &mut Meter),
    ) -> Sealed {
        let (mut sealed, counter) = (Vec::new(), self.counters[0].get_or_insert_default());
        for region in sealed_regions(position, layouts) {
            let clues = position.count().frontier().clues_in(region);
            if let Ok(count) = counter.count(position.known(), clues, meter)
                && let Ok(solution) = self.endgame.solve(count, meter)
            {
                sealed.extend(self.endgame.some_layout());
                visit(solution, &mut self.endgame, meter);
            }
        }
        Sealed(sealed)
    }

    /// What `then` makes of the position once its `sealed` regions have been won.
    pub fn without<T>(
        &mut self,
        sealed: &Sealed,
        position: &mut Reduced,
        meter: &mut Meter,
        then: impl FnOnce(&mut Self, &mut Reduced, &mut Meter) -> T,
    ) -> Result<T, Spent> {
        if sealed.0.is_empty() {
            return Ok(then(self, position, meter));
        }
        let (mines, mut counter) = (
            position.mines(),
            self.counters[0].take().unwrap_or_default(),
        );
        let found = position.suppose(|known| {
            sealed.win(known);
            let rest = &mut Reduced::new(known, &mut counter, mines, meter)?;
            Ok(then(self, rest, meter))
        });
        self.counters[0] = Some(counter);
        found
    }

    /// The steps whose risk must be run sooner or later.
    pub fn unavoidable_steps(
        &mut self,
        position: &mut Reduced,
        meter: &mut Meter,
    ) -> Result<Vec<Spot>, Spent> {
        let own = &mut Meter::new(UNAVOIDABLE_WORK);
        let steps = self.twins.steps(position, own);
        meter.spend((own.granted() - own.left()) as usize + position.known().grid().len())?;
        Ok(steps)
    }

    /// Whether it is plain that logic alone clears none of the layouts.
    pub fn finds_a_forced_guess(&mut self, position: &mut Reduced, meter: &mut Meter) -> bool {
        let steps = self.unavoidable_steps(position, meter).unwrap_or_default();
        steps.iter().any(|&spot| position.safety(spot) <= HALF)
            || sealed_regions(position, u32::MAX).next().is_some()
    }

    /// The chance of surviving those steps, and what `then` makes of the position in which they are safe.
    pub fn after_unavoidable_steps<T>(
        &mut self,
        position: &mut Reduced,
        meter: &mut Meter,
        then: impl FnOnce(&mut Reduced, &mut Meter) -> T,
    ) -> Result<(f64, T), Spent> {
        let mut steps = self.riskiest_of_each_component(position, meter)?;
        if steps.is_empty() {
            return Ok((1.0, then(position, meter)));
        }
        let (mines, layouts) = (position.mines(), position.layouts());
        let mut counter = self.counters[1].take().unwrap_or_default();
        let found = position.suppose(|known| {
            loop {
                steps
                    .iter()
                    .for_each(|&spot| known.settle(spot, Fact::Safe, Cause::Seen));
                let rest = &mut Reduced::new(known, &mut counter, mines, meter)?;
                steps = self.riskiest_of_each_component(rest, meter)?;
                if steps.is_empty() {
                    return Ok((rest.layouts().ratio(layouts), then(rest, meter)));
                }
            }
        });
        self.counters[1] = Some(counter);
        found
    }

    /// The product of all the exact factors, and what `then` makes of the open part that remains.
    pub fn with_open_part<T>(
        &mut self,
        position: &mut Reduced,
        meter: &mut Meter,
        then: impl FnOnce(&mut Reduced, &mut Meter) -> T,
    ) -> Result<(f64, T), Spent> {
        let mut chance = 1.0;
        let sealed = self.solve_sealed_regions(position, SMALL_REGION, meter, |solution, _, _| {
            chance *= solution.win_chance()
        });
        let (safety, found) = self.without(&sealed, position, meter, |own, rest, meter| {
            own.after_unavoidable_steps(rest, meter, then)
        })??;
        Ok((chance * safety, found))
    }

    /// Unavoidable steps that have nothing to do with each other, and so can be taken together.
    fn riskiest_of_each_component(
        &mut self,
        position: &mut Reduced,
        meter: &mut Meter,
    ) -> Result<Vec<Spot>, Spent> {
        let mut steps = self.unavoidable_steps(position, meter)?;
        steps.sort_unstable();
        let frontier = position.marginals().frontier();
        let riskiest = |component| {
            let own = frontier
                .cells_in(component)
                .iter()
                .filter(|spot| steps.binary_search(spot).is_ok());
            own.copied()
                .min_by(|&one, &other| position.safety(one).total_cmp(&position.safety(other)))
        };
        Ok(frontier.components.iter().filter_map(riskiest).collect())
    }
}

impl Sealed {
    fn win(&self, known: &mut Knowledge) {
        for &(cell, is_mine) in &self.0 {
            known.settle(
                cell,
                if is_mine { Fact::Mine } else { Fact::Safe },
                Cause::Seen,
            );
        }
        for &(cell, _) in self.0.iter().filter(|(_, is_mine)| !is_mine) {
            known.open(cell, known.mines_around(cell) as u8);
        }
    }
}
