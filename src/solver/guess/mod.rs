//! Choosing a step when no cell is safe.

mod effort;

pub(super) use effort::Effort;

use super::Options;
use super::budget::Meter;
use super::endgame::Endgame;
use super::grid::Spot;
use super::knowledge::Fact;
use super::logic::{Logic, Precision};
use crate::Rules;

/// A step that may hit a mine.
#[derive(Clone, Copy, Debug)]
pub(super) struct Guess {
    pub spot: Spot,
    pub safety: f64,
    /// The chance of winning, where it was searched.
    pub win_chance: Option<f64>,
}

/// Chooses guesses, and keeps its memory from one to the next.
#[derive(Clone, Debug, Default)]
pub(super) struct Guesser {
    endgame: Endgame,
}

impl Guesser {
    /// The guess for a position that has just been weighed and has no safe cell.
    pub fn choose(
        &mut self,
        logic: &mut Logic,
        mines: u32,
        rules: Rules,
        precision: Precision,
        effort: &Effort,
        meter: &dyn Fn(u64) -> Meter,
    ) -> Guess {
        if logic.known.open_cells() == 0 && rules.opens_a_zero() {
            let size = logic.known.grid().size();
            let cell = crate::Cell::new(size.rows().min(4), size.cols().min(4));
            return Guess {
                spot: logic.known.grid().spot(cell),
                safety: 1.0,
                win_chance: None,
            };
        }
        let safest = safest(logic);
        if precision == Precision::Exact
            && logic
                .counter
                .odds
                .layouts
                .is_at_most(effort.endgame_layouts)
        {
            return self
                .search(logic, mines, &mut meter(effort.endgame))
                .unwrap_or(safest);
        }
        safest
    }

    /// Perfect play, if the options allow the search.
    pub fn search_to_the_end(
        &mut self,
        logic: &mut Logic,
        mines: u32,
        options: &Options,
    ) -> Option<Guess> {
        logic
            .counter
            .odds
            .layouts
            .is_at_most(options.endgame_layouts)
            .then(|| self.search(logic, mines, &mut options.budget.meter()))?
    }

    fn search(&mut self, logic: &mut Logic, mines: u32, meter: &mut Meter) -> Option<Guess> {
        logic.count(Some(mines), meter).ok()?;
        let left = mines - logic.known.known_mines();
        let verdict = self
            .endgame
            .solve(&logic.known, &logic.counter, Some(left), None, meter)
            .ok()?;
        let spot = verdict.step.unwrap_or_else(|| safest(logic).spot);
        Some(Guess {
            spot,
            safety: 1.0 - logic.counter.chance(spot),
            win_chance: Some(verdict.win_chance()),
        })
    }
}

fn safest(logic: &Logic) -> Guess {
    let known = &logic.known;
    let unknown = known
        .grid()
        .spots()
        .filter(|&spot| known.fact(spot) == Fact::Unknown);
    let risk = |&spot: &Spot| {
        (
            logic.counter.chance(spot).to_bits(),
            known.unknown_around(spot).len(),
        )
    };
    let spot = unknown.min_by_key(risk).unwrap_or_default();
    Guess {
        spot,
        safety: 1.0 - logic.counter.chance(spot),
        win_chance: None,
    }
}
