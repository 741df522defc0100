//! Rollouts: playing a position on over sampled layouts.
//!
//! A guess that hits a mine does not end a rollout. Its safety is multiplied into the result and
//! another layout is drawn, which has the same mean and far less variance.

use super::layout::{CommonRandom, SampledLayout};
use crate::solver::budget::Meter;
use crate::solver::count::{Counted, Counter, Reduced};
use crate::solver::deduce::apply_local_rules;
use crate::solver::grid::Spot;
use crate::solver::guess::{
    Expectimax, Guess, Guesser, Iteration, SearchMemory, Shortlist, Strategy, Turn, opening,
};
use crate::solver::knowledge::{Cause, Fact, Knowledge};
use crate::solver::network::{Candidate, Network};
use crate::{Rules, Settings};

/// A game is given up when a count or a search needs more work than this.
const STEPS: u64 = 5_000_000;
const STRATEGY: Strategy = Strategy {
    endgame_steps: STEPS,
    ..Strategy::FAST
};
/// The search that teaches the policy.
const ONE_PLY: Iteration = Iteration {
    candidates: Shortlist {
        most: usize::MAX,
        margin: 1.0,
    },
    negligible_chance: 0.005,
    deepening: None,
};
/// A game with a lower chance than this counts as lost.
pub const HOPELESS: f64 = 1e-3;

/// Its methods give `None` when the game cannot go on.
pub struct Simulator<'a> {
    pub search: SearchMemory,
    pub layout: SampledLayout,
    network: &'a Network,
    mines: u32,
    guesser: Guesser,
    safe: Vec<Spot>,
}

impl<'a> Simulator<'a> {
    pub fn new(network: &'a Network) -> Self {
        Self {
            search: SearchMemory::default(),
            layout: SampledLayout::default(),
            network,
            mines: 0,
            guesser: Guesser::default(),
            safe: Vec::new(),
        }
    }

    /// Starts a game with a safe first step.
    pub fn start(
        &mut self,
        known: &mut Knowledge,
        counter: &mut Counter,
        settings: Settings,
        random: CommonRandom,
    ) -> Option<()> {
        self.mines = settings.mines()?;
        known.reset(settings.size());
        let first = known
            .grid()
            .spot(opening::first_step(settings.size(), settings.rules()));
        if settings.rules().opens_a_zero() {
            known.open(first, 0);
        }
        self.layout
            .draw(&self.count(known, counter)?, random, random);
        if known.fact(first) == Fact::Unknown {
            self.survive(known, counter, first, random)?;
        }
        Some(())
    }

    pub fn count<'p>(
        &self,
        known: &'p mut Knowledge,
        counter: &'p mut Counter,
    ) -> Option<Counted<'p>> {
        Counted::new(known, counter, self.mines, &mut Meter::new(STEPS)).ok()
    }

    /// Opens a cell. If the layout, which was drawn with `random`, has a mine there, another is drawn.
    ///
    /// Nothing has been seen of the floating cells' variates, so those serve again.
    pub fn survive(
        &mut self,
        known: &mut Knowledge,
        counter: &mut Counter,
        spot: Spot,
        random: CommonRandom,
    ) -> Option<()> {
        if self.layout.number(known.grid(), spot).is_none() {
            known.settle(spot, Fact::Safe, Cause::Seen);
            self.layout
                .draw(&self.count(known, counter)?, random.at(spot), random);
        }
        known.open(spot, self.layout.number(known.grid(), spot)?);
        Some(())
    }

    /// Opens safe cells until there are none.
    pub fn play_safe_cells<'p>(
        &mut self,
        mut known: &'p mut Knowledge,
        mut counter: &'p mut Counter,
    ) -> Option<Reduced<'p>> {
        loop {
            apply_local_rules(known).ok()?;
            if !known.has_safe_cell() {
                let position = self.count(known, counter)?;
                if !position.known().has_safe_cell() {
                    return position.reduce(&mut Meter::new(STEPS)).ok();
                }
                (known, counter) = position.release();
            }
            self.safe.clear();
            self.safe.extend(known.safe_cells());
            for &spot in &self.safe {
                known.open(spot, self.layout.number(known.grid(), spot)?);
            }
        }
    }

    /// Plays the game out as the policy would, and returns the chance of surviving all its guesses.
    pub fn roll_out(
        &mut self,
        known: &mut Knowledge,
        counter: &mut Counter,
        random: CommonRandom,
    ) -> Option<f64> {
        let mut chance = 1.0;
        while chance > HOPELESS {
            let position = self.play_safe_cells(known, counter)?;
            if position.known().unknown_cells() == 0 {
                return Some(chance);
            }
            let guess = match self.proved_best(&position) {
                Some(Guess {
                    win_chance: Some(rest),
                    ..
                }) => return Some(chance * rest),
                Some(guess) => guess,
                None => Guess::at(
                    position.marginals(),
                    self.candidates(&position).first()?.spot,
                ),
            };
            chance *= guess.safety;
            self.survive(known, counter, guess.spot, random)?;
        }
        Some(0.0)
    }

    /// A guess that is proved to be as good as any.
    pub fn proved_best(&mut self, position: &Reduced) -> Option<Guess> {
        let turn = Turn {
            rules: Rules::Classic,
            strategy: &STRATEGY,
            network: self.network,
            deadline: None,
        };
        self.guesser.proved_best(position, &turn)
    }

    /// The position's candidates, as the policy ranks them.
    pub fn candidates(&mut self, position: &Counted) -> Vec<Candidate> {
        let mut candidates = Vec::new();
        self.search
            .evaluator
            .rank(self.network, position, &mut candidates);
        candidates
    }

    /// Scores `candidates` by one ply of expectimax.
    pub fn score(&mut self, position: &mut Counted, candidates: &mut [Candidate]) -> Option<()> {
        let mut search = Expectimax {
            network: self.network,
            memory: &mut self.search,
            iteration: ONE_PLY,
        };
        (search.score(position, candidates, &mut Meter::new(STEPS)) == candidates.len())
            .then_some(())
    }
}
