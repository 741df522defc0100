//! The order in which the ways to guess are tried: forced guesses, the endgame by exact or beam search,
//! unavoidable steps, and then the policy's candidates by expectimax.

use super::expectimax::{SearchMemory, deepen_iteratively};
use super::forced::{fifty_fifty, sealed_regions};
use super::opening_cache::OpeningCache;
use super::step::{Guess, is_untouched};
use super::strategy::{Beam, Iteration, Strategy};
use super::unavoidable::TwinFinder;
use crate::Rules;
use crate::interrupt::Deadline;
use crate::solver::budget::{Budget, Meter};
use crate::solver::count::{Counter, Reduced};
use crate::solver::endgame::Endgame;
use crate::solver::grid::Spot;
use crate::solver::network::{Networks, Role, ScoredStep};

/// A tiny board is searched to the end if it has no more layouts than this, which covers 4×4 with 4 mines.
const TINY_LAYOUTS: u32 = 2000;
/// More work than any such search needs.
const TINY_WORK: u64 = 2_000_000_000;
/// The work of finding unavoidable steps and comparing them, which only a very large board comes near.
pub const UNAVOIDABLE_WORK: u64 = 2_000_000;

/// What a guess depends on besides the position.
#[derive(Clone, Copy, Debug)]
pub struct Turn<'a> {
    pub rules: Rules,
    pub strategy: &'a Strategy,
    pub networks: &'a Networks,
    pub(crate) deadline: Option<Deadline>,
}

impl Turn<'_> {
    /// Every level counts as far as an analysis does, so none guesses where that finds a safe cell.
    pub fn counting_meter(&self) -> Meter {
        Budget::DEFAULT.meter().before(self.deadline)
    }

    fn meter(&self, steps: u64) -> Meter {
        Meter::new(steps).before(self.deadline)
    }
}

/// Chooses guesses for one strategy and its networks, and keeps its memory from one to the next.
#[derive(Clone, Debug, Default)]
pub struct Guesser {
    endgame: Endgame,
    /// For a sealed region, which is counted apart from the board.
    region_counter: Counter,
    twins: TwinFinder,
    search: SearchMemory,
    candidates: Vec<ScoredStep>,
    openings: OpeningCache,
}

impl Guesser {
    /// The guess for a position that has unknown cells but no safe one.
    pub fn choose(&mut self, position: &mut Reduced, turn: &Turn) -> Guess {
        let key = self.openings.key(position, turn.rules);
        if let Some(guess) = key.as_ref().and_then(|key| self.openings.get(key)) {
            return guess;
        }
        let guess = self.think(position, turn);
        // A search that the deadline cut short might have gone on to another guess.
        if let Some(key) = key.filter(|_| !turn.counting_meter().is_late()) {
            self.openings.insert(key, guess);
        }
        guess
    }

    fn think(&mut self, position: &mut Reduced, turn: &Turn) -> Guess {
        let settled = self
            .search_tiny_board(position, turn)
            .or_else(|| Guess::first_step(position.marginals(), turn.rules))
            .or_else(|| self.proved_best(position, turn));
        settled.unwrap_or_else(|| {
            let spot = self
                .search_beam(position, turn)
                .or_else(|| self.best_unavoidable_step(position, turn))
                .or_else(|| self.best_candidate(position, turn));
            match spot {
                Some(spot) => Guess::at(position.marginals(), spot),
                None => Guess::safest(position.marginals()),
            }
        })
    }

    /// Perfect play, if `meter` allows.
    pub(super) fn solve_endgame(
        &mut self,
        position: &Reduced,
        rules: Rules,
        meter: &mut Meter,
    ) -> Option<Guess> {
        // A promised zero rules out different layouts for each first step.
        if is_untouched(position.known()) && rules.opens_a_zero() {
            return None;
        }
        let solution = self.endgame.solve(position.count(), meter).ok()?;
        let guess = match solution.step {
            Some(spot) => Guess::at(position.marginals(), spot),
            None => Guess::safest(position.marginals()),
        };
        let win_chance = Some(solution.win_chance());
        Some(
            Guess {
                win_chance,
                ..guess
            }
            .protected_by(position.known(), rules),
        )
    }

    /// A guess that is proved to be as good as any.
    pub fn proved_best(&mut self, position: &Reduced, turn: &Turn) -> Option<Guess> {
        let strategy = turn.strategy;
        let forced = fifty_fifty(position)
            .filter(|_| strategy.takes_fifty_fifties)
            .or_else(|| self.solve_sealed_region(position, turn));
        if let Some(spot) = forced {
            return Some(Guess::at(position.marginals(), spot));
        }
        let is_endgame = position.layouts().is_at_most(strategy.exact_layouts);
        is_endgame.then(|| {
            self.solve_endgame(position, turn.rules, &mut turn.meter(strategy.endgame_work))
        })?
    }

    fn search_tiny_board(&mut self, position: &Reduced, turn: &Turn) -> Option<Guess> {
        let area = position.known().grid().size().area();
        let is_tiny =
            area <= turn.strategy.tiny_area && position.layouts().is_at_most(TINY_LAYOUTS);
        is_tiny.then(|| self.solve_endgame(position, turn.rules, &mut turn.meter(TINY_WORK)))?
    }

    /// The best step in a sealed region, searched as if that were the whole board.
    fn solve_sealed_region(&mut self, position: &Reduced, turn: &Turn) -> Option<Spot> {
        let region = sealed_regions(position, turn.strategy.exact_layouts).next()?;
        let (frontier, meter) = (
            position.count().frontier(),
            &mut turn.meter(turn.strategy.endgame_work),
        );
        let count = self
            .region_counter
            .count(position.known(), frontier.clues_in(region), meter);
        let solution = self.endgame.solve(count.ok()?, meter).ok()?;
        Some(solution.step.unwrap_or(frontier.cells_in(region)[0]))
    }

    fn search_beam(&mut self, position: &Reduced, turn: &Turn) -> Option<Spot> {
        let fits = |beam: &&Beam| position.layouts().is_at_most(beam.most_layouts);
        let beam = turn.strategy.beams.iter().find(fits)?;
        let meter = &mut turn.meter(turn.strategy.endgame_work);
        self.endgame
            .beam_search(position.count(), beam.width, meter)
    }

    /// The networks do not see that their risk is unavoidable, and so may only compare them with each other.
    fn best_unavoidable_step(&mut self, position: &mut Reduced, turn: &Turn) -> Option<Spot> {
        turn.strategy.takes_unavoidable_steps.then_some(())?;
        let meter = &mut turn.meter(UNAVOIDABLE_WORK);
        let steps = self.twins.steps(position, meter).into_iter();
        self.candidates.clear();
        self.candidates
            .extend(steps.map(|spot| ScoredStep { spot, score: 1.0 }));
        if self.candidates.len() > 1 && turn.strategy.uses_networks {
            self.search.evaluator.focus(position);
            self.search_candidates(position, &[Iteration::ONE_PLY], turn, meter);
        }
        Some(self.candidates.first()?.spot)
    }

    fn best_candidate(&mut self, position: &mut Reduced, turn: &Turn) -> Option<Spot> {
        let strategy = turn.strategy;
        strategy.uses_networks.then_some(())?;
        let policy = turn.networks.get(Role::Policy);
        self.search
            .evaluator
            .rank_root(policy, position, &mut self.candidates);
        let meter = &mut turn.meter(strategy.expectimax_work);
        self.search_candidates(position, strategy.iterations, turn, meter);
        Some(self.candidates.first()?.spot)
    }

    fn search_candidates(
        &mut self,
        position: &mut Reduced,
        iterations: &[Iteration],
        turn: &Turn,
        meter: &mut Meter,
    ) {
        let means = (turn.networks, &mut self.search);
        deepen_iteratively(position, &mut self.candidates, iterations, means, meter);
    }
}
