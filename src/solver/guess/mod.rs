//! Choosing a step when no cell is safe.

mod effort;
mod features;
mod judge;
mod lookahead;
mod network;
mod opening;
mod outlook;
mod regions;
mod shortcuts;
mod sketch;
#[cfg(feature = "training")]
pub mod training;
mod traps;

use std::time::Instant;

pub(super) use effort::Effort;

use super::budget::{Budget, Meter};
use super::endgame::Endgame;
use super::grid::Spot;
use super::knowledge::Fact;
use super::logic::{Logic, Precision};
use crate::{Rules, Size};
use effort::Playoff;
use lookahead::{Lookahead, Workspace};
use network::FITTED;

/// A tiny board is searched to the end if it has no more layouts than this, which covers 4×4 with 4 mines.
const TINY_LAYOUTS: u32 = 2000;
const TINY_STEPS: u64 = 2_000_000_000;

/// A step that may hit a mine.
#[derive(Clone, Copy, Debug)]
pub(super) struct Guess {
    pub spot: Spot,
    pub safety: f64,
    /// The chance of winning, where the whole position was searched.
    pub win_chance: Option<f64>,
}

/// What a guess depends on besides the position.
#[derive(Clone, Copy, Debug)]
pub(super) struct Turn {
    pub mines: u32,
    pub rules: Rules,
    pub effort: Effort,
    pub deadline: Option<Instant>,
}

impl Turn {
    /// Every level counts as far as an analysis does, so none guesses where that finds a safe cell.
    pub fn counting_meter(&self) -> Meter {
        Budget::DEFAULT.meter().before(self.deadline)
    }

    pub fn meter(&self, steps: u64) -> Meter {
        Meter::new(steps).before(self.deadline)
    }
}

/// Chooses guesses, and keeps its memory from one to the next.
#[derive(Clone, Debug, Default)]
pub(super) struct Guesser {
    endgame: Endgame,
    workspace: Workspace,
    /// The searched first step of the latest tiny board, which every game on it would find again.
    tiny_opening: Option<((Size, u32, Rules), Guess)>,
}

impl Guesser {
    /// The guess for a position that has just been weighed, and has unknown cells but no safe one.
    pub fn choose(&mut self, logic: &mut Logic, precision: Precision, turn: &Turn) -> Guess {
        let is_counted = precision == Precision::Exact
            && logic.refresh(turn.mines, &mut turn.counting_meter()) == Precision::Exact;
        if is_counted && let Some(guess) = self.search_tiny_board(logic, turn) {
            return guess;
        }
        if is_untouched(logic) {
            let grid = logic.known.grid();
            let spot = grid.spot(opening::first_step(grid.size(), turn.rules));
            return Guess::at(logic, spot).under(logic, turn.rules);
        }
        if !is_counted {
            return safest(logic);
        }
        match self.known_best(logic, turn) {
            Some(guess) => guess,
            None if turn.effort.uses_networks => self.look_ahead(logic, turn),
            None => safest(logic),
        }
    }

    /// Perfect play in the counted position, if `meter` allows.
    pub fn search(&mut self, logic: &Logic, turn: &Turn, meter: &mut Meter) -> Option<Guess> {
        // A promised zero rules out different layouts for each first step.
        if is_untouched(logic) && turn.rules.opens_a_zero() {
            return None;
        }
        let left = turn.mines - logic.known.known_mines();
        let verdict = self
            .endgame
            .solve(&logic.known, &logic.counter, Some(left), meter)
            .ok()?;
        let guess = verdict
            .step
            .map_or_else(|| safest(logic), |spot| Guess::at(logic, spot));
        Some(
            Guess {
                win_chance: Some(verdict.win_chance()),
                ..guess
            }
            .under(logic, turn.rules),
        )
    }

    fn search_tiny_board(&mut self, logic: &Logic, turn: &Turn) -> Option<Guess> {
        let size = logic.known.grid().size();
        if size.area() > turn.effort.tiny_area
            || !logic.counter.odds.layouts.is_at_most(TINY_LAYOUTS)
        {
            return None;
        }
        let game = is_untouched(logic).then_some((size, turn.mines, turn.rules));
        if let Some((_, guess)) = self.tiny_opening.filter(|&(known, _)| Some(known) == game) {
            return Some(guess);
        }
        let guess = self.search(logic, turn, &mut turn.meter(TINY_STEPS))?;
        self.tiny_opening = game.map(|game| (game, guess)).or(self.tiny_opening);
        Some(guess)
    }

    /// A guess that is proved to be as good as any.
    fn known_best(&mut self, logic: &Logic, turn: &Turn) -> Option<Guess> {
        let effort = &turn.effort;
        if let Some(spot) = shortcuts::coin_toss(logic).filter(|_| effort.takes_coin_tosses) {
            return Some(Guess::at(logic, spot));
        }
        if let Some(guess) = self.search_sealed_part(logic, turn) {
            return Some(guess);
        }
        let is_endgame = logic.counter.odds.layouts.is_at_most(effort.exact_layouts);
        is_endgame.then(|| self.search(logic, turn, &mut turn.meter(effort.endgame)))?
    }

    fn search_sealed_part(&mut self, logic: &Logic, turn: &Turn) -> Option<Guess> {
        let part = shortcuts::sealed_part(logic, turn.effort.exact_layouts)?;
        let (frontier, meter) = (
            &logic.counter.frontier,
            &mut turn.meter(turn.effort.endgame),
        );
        let verdict = self
            .endgame
            .solve_alone(&logic.known, &frontier.clues[part.clues.clone()], meter)
            .ok()?;
        Some(Guess::at(
            logic,
            verdict.step.unwrap_or(frontier.cells[part.cells.start]),
        ))
    }

    fn look_ahead(&mut self, logic: &mut Logic, turn: &Turn) -> Guess {
        let effort = &turn.effort;
        let layouts = logic.counter.odds.layouts;
        let playoff = effort
            .playoffs
            .iter()
            .find(|playoff| layouts.is_at_most(playoff.layouts));
        let mut search = Lookahead {
            logic,
            workspace: &mut self.workspace,
            weights: &FITTED,
            mines: turn.mines,
            meter: turn.meter(effort.lookahead),
        };
        search.rank(if playoff.is_some() {
            &[]
        } else {
            effort.rounds
        });
        if let Some(spot) = playoff.and_then(|playoff| self.play_off(logic, playoff, turn)) {
            return Guess::at(logic, spot);
        }
        match self.workspace.candidates.first() {
            Some(best) => Guess::new(best.spot, best.safety),
            None => safest(logic),
        }
    }

    /// Plays the leading candidates out over all the layouts of the counted position.
    fn play_off(&mut self, logic: &Logic, playoff: &Playoff, turn: &Turn) -> Option<Spot> {
        let rivals = judge::rivals(&self.workspace.candidates, playoff.entrants);
        if rivals.len() < 2 {
            return None;
        }
        let left = turn.mines - logic.known.known_mines();
        let spots = rivals.iter().map(|rival| rival.spot);
        let meter = &mut turn.meter(turn.effort.endgame);
        self.endgame.compare(
            &logic.known,
            &logic.counter,
            left,
            spots,
            playoff.breadth,
            meter,
        )
    }
}

fn is_untouched(logic: &Logic) -> bool {
    logic.known.unknown_cells() == logic.known.grid().size().area()
}

impl Guess {
    /// The same step, knowing that `rules` may protect it as the first of the game.
    fn under(self, logic: &Logic, rules: Rules) -> Self {
        if !(is_untouched(logic) && rules.protects_first_step()) {
            return self;
        }
        Self {
            spot: self.spot,
            safety: 1.0,
            win_chance: self
                .win_chance
                .map(|chance| (chance / self.safety).min(1.0)),
        }
    }

    fn new(spot: Spot, safety: f64) -> Self {
        Self {
            spot,
            safety,
            win_chance: None,
        }
    }

    fn at(logic: &Logic, spot: Spot) -> Self {
        Self::new(spot, 1.0 - logic.counter.chance(spot))
    }
}

/// The safest unknown cell, and of those the one with the fewest unknown neighbours.
fn safest(logic: &Logic) -> Guess {
    let known = &logic.known;
    let frontier = logic
        .counter
        .frontier
        .cells
        .iter()
        .copied()
        .filter(|&spot| known.fact(spot) == Fact::Unknown);
    let risk = |&spot: &Spot| {
        (
            logic.counter.chance(spot).to_bits(),
            known.unknown_around(spot).len(),
        )
    };
    Guess::at(
        logic,
        frontier
            .chain(logic.floating_cells())
            .min_by_key(risk)
            .unwrap_or_default(),
    )
}
