//! A counted position, as a type.
//!
//! It holds the only way to its knowledge and to its counter. So the knowledge cannot change under the
//! count, and no other count can take its place, for as long as it can be read.

use std::ops::{Deref, DerefMut};

use super::chances::Marginals;
use super::counter::{Count, Counter};
use super::error::CountError;
use super::number::{WideFloat, uncertain};
use crate::solver::budget::{Meter, Spent};
use crate::solver::grid::Spot;
use crate::solver::knowledge::{Cause, Fact, Impossible, Knowledge};

/// A position whose certain cells are all settled, with the exact chances of the others.
#[derive(Debug)]
pub struct Counted<'a> {
    known: &'a mut Knowledge,
    counter: &'a mut Counter,
    mines: u32,
    /// Whether the count decided cells, which its frontier then still holds.
    has_settled_cells: bool,
}

/// A counted position whose frontier holds only undecided cells, as listing its layouts needs.
#[derive(Debug)]
pub struct Reduced<'a>(Counted<'a>);

/// Why a position was not counted.
#[derive(Debug)]
pub enum Uncounted<'a> {
    Impossible(Impossible),
    /// The meter ran out. The knowledge is handed back, to be estimated.
    OverBudget(&'a mut Knowledge),
}

impl From<Uncounted<'_>> for CountError {
    fn from(uncounted: Uncounted) -> Self {
        match uncounted {
            Uncounted::Impossible(why) => Self::Impossible(why),
            Uncounted::OverBudget(_) => Self::Spent,
        }
    }
}

impl<'a> Counted<'a> {
    /// Counts the layouts with `mines` in all, and settles every cell on which they agree.
    #[inline]
    pub fn new(
        known: &'a mut Knowledge,
        counter: &'a mut Counter,
        mines: u32,
        meter: &mut Meter,
    ) -> Result<Self, Uncounted<'a>> {
        known.propagate().map_err(Uncounted::Impossible)?;
        match counter.count_all(known, mines, meter) {
            Ok(()) => {}
            Err(CountError::Spent) => return Err(Uncounted::OverBudget(known)),
            Err(CountError::Impossible(why)) => return Err(Uncounted::Impossible(why)),
        }
        let unknown = known.unknown_cells();
        counter.chances.settle_certain_frontier(known);
        counter.chances.settle_certain_floating(known);
        // This finds nothing new, but empties the queue for the next supposition.
        known.propagate().map_err(Uncounted::Impossible)?;
        let has_settled_cells = known.unknown_cells() < unknown;
        Ok(Self {
            known,
            counter,
            mines,
            has_settled_cells,
        })
    }

    /// The same position, counted again if the count has settled some of its frontier.
    pub fn reduce(self, meter: &mut Meter) -> Result<Reduced<'a>, Uncounted<'a>> {
        if self.has_settled_cells {
            return Self::new(self.known, self.counter, self.mines, meter).map(Reduced);
        }
        Ok(Reduced(self))
    }

    /// Gives up the count, so that the position can move on.
    #[cfg(feature = "training")]
    pub fn release(self) -> (&'a mut Knowledge, &'a mut Counter) {
        (self.known, self.counter)
    }

    /// Lets `explore` move the position on. That is taken back, so this count still holds afterwards.
    #[inline(always)]
    pub fn suppose<T>(&mut self, explore: impl FnOnce(&mut Knowledge) -> T) -> T {
        self.known.suppose(explore)
    }

    /// The mines on the whole board.
    pub fn mines(&self) -> u32 {
        self.mines
    }

    /// The chance that none of some unknown `cells` is a mine, by a count with another `counter`.
    pub fn safety_of_all(
        &mut self,
        cells: &[Spot],
        counter: &mut Counter,
        meter: &mut Meter,
    ) -> Result<f64, Spent> {
        let (mines, layouts) = (self.mines, self.layouts());
        self.suppose(|known| {
            cells
                .iter()
                .for_each(|&cell| known.settle(cell, Fact::Safe, Cause::Seen));
            match Counted::new(known, counter, mines, meter) {
                Ok(next) => Ok(uncertain(next.layouts().ratio(layouts))),
                Err(Uncounted::Impossible(_)) => Ok(0.0),
                Err(Uncounted::OverBudget(_)) => Err(Spent),
            }
        })
    }

    /// What `evaluate` makes of the position in which `spot` shows `number`, counted with another
    /// `counter`; `None` if it cannot show that.
    #[inline(always)]
    pub fn after<T>(
        &mut self,
        (spot, number): (Spot, u8),
        counter: &mut Counter,
        meter: &mut Meter,
        evaluate: impl FnOnce(Counted, &mut Meter) -> Result<T, Spent>,
    ) -> Result<Option<T>, Spent> {
        let mines = self.mines;
        self.suppose(|known| {
            known.open(spot, number);
            match Counted::new(known, counter, mines, meter) {
                Ok(next) => evaluate(next, meter).map(Some),
                Err(Uncounted::Impossible(_)) => Ok(None),
                Err(Uncounted::OverBudget(_)) => Err(Spent),
            }
        })
    }

    /// Calls `visit` with each number that `spot` may show, lowest first: with its chance, and the position
    /// then, counted with another `counter`. It stops once the others are `negligible` as a share of all,
    /// and returns their chance.
    #[inline(always)]
    pub fn for_each_number(
        &mut self,
        spot: Spot,
        negligible: f64,
        counter: &mut Counter,
        meter: &mut Meter,
        mut visit: impl FnMut(u8, f64, Counted, &mut Meter) -> Result<(), Spent>,
    ) -> Result<f64, Spent> {
        let (layouts, safety) = (self.layouts(), self.safety(spot));
        let fewest = self.known.mines_around(spot) as u8;
        let most = fewest + self.known.unknown_around(spot).len() as u8;
        let mut unseen = safety;
        for number in fewest..=most {
            let seen = self.after((spot, number), counter, meter, |next, meter| {
                let chance = next.layouts().ratio(layouts);
                unseen -= chance;
                visit(number, chance, next, meter)
            })?;
            if seen.is_some() && unseen < negligible * safety {
                break;
            }
        }
        Ok(unseen.max(0.0))
    }

    pub fn known(&self) -> &Knowledge {
        self.known
    }

    pub fn marginals(&self) -> Marginals<'_> {
        Marginals::new(self.known, &self.counter.chances)
    }

    /// The chance that a cell which is unknown or safe holds no mine.
    pub fn safety(&self, spot: Spot) -> f64 {
        match self.known.fact(spot) {
            Fact::Safe => 1.0,
            _ => self.marginals().safety(spot),
        }
    }

    /// The mines in the unknown cells.
    pub fn mines_left(&self) -> u32 {
        self.mines - self.known.known_mines()
    }

    pub fn layouts(&self) -> WideFloat {
        self.counter.layouts()
    }

    /// The layouts of a component alone, if they all have the same number of mines.
    pub fn layouts_if_mines_are_fixed(&self, component: usize) -> Option<WideFloat> {
        self.counter.layouts_if_mines_are_fixed(component)
    }

    pub(super) fn counter(&self) -> &Counter {
        self.counter
    }
}

impl<'a> Reduced<'a> {
    /// Counts a position that some layout is known to fit.
    pub fn new(
        known: &'a mut Knowledge,
        counter: &'a mut Counter,
        mines: u32,
        meter: &mut Meter,
    ) -> Result<Self, Spent> {
        let counted = Counted::new(known, counter, mines, meter);
        counted
            .and_then(|counted| counted.reduce(meter))
            .map_err(|_| Spent)
    }

    pub fn count(&self) -> Count<'_> {
        Count {
            known: self.0.known,
            counter: self.0.counter,
            mines_left: Some(self.mines_left()),
        }
    }
}

impl<'a> Deref for Reduced<'a> {
    type Target = Counted<'a>;

    fn deref(&self) -> &Counted<'a> {
        &self.0
    }
}

impl DerefMut for Reduced<'_> {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.0
    }
}
