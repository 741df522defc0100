//! Playing a position forward and back on drawn layouts, with the player's own means of judging it.

use super::world::{Luck, World};
use crate::solver::budget::Meter;
use crate::solver::grid::Spot;
use crate::solver::guess::effort::{Round, cut, shallow};
use crate::solver::guess::judge::{Candidate, sort};
use crate::solver::guess::lookahead::Lookahead;
use crate::solver::guess::network::Weights;
use crate::solver::guess::{Effort, Guess, Guesser, Turn, opening};
use crate::solver::knowledge::{Cause, Fact};
use crate::solver::logic::{Logic, Precision};
use crate::{Rules, Settings};

/// A game is given up when a count or a search needs more work than this.
const STEPS: u64 = 5_000_000;
const ROUND: Round = shallow(cut(0, 0.0), 0.005);
/// A game with a lower chance than this counts as lost.
pub(super) const HOPELESS: f64 = 1e-3;

/// Its methods give `None` when the game cannot go on.
pub(super) struct Sandbox<'a> {
    pub logic: Logic,
    pub guesser: Guesser,
    pub turn: Turn,
    weights: &'a Weights,
    world: World,
    safe: Vec<Spot>,
}

impl<'a> Sandbox<'a> {
    pub fn new(weights: &'a Weights) -> Self {
        Self {
            logic: Logic::default(),
            guesser: Guesser::default(),
            turn: Turn {
                mines: 0,
                rules: Rules::Classic,
                effort: Effort {
                    endgame: STEPS,
                    ..Effort::FAST
                },
                deadline: None,
            },
            weights,
            world: World::default(),
            safe: Vec::new(),
        }
    }

    /// Starts a game with a safe first step, and plays on to the first guess.
    pub fn start(&mut self, settings: Settings, luck: Luck) -> Option<()> {
        self.turn.mines = settings.mines()?;
        self.logic.known.reset(settings.size());
        let first = opening::first_step(settings.size(), settings.rules());
        let first = self.logic.known.grid().spot(first);
        if settings.rules().opens_a_zero() {
            self.logic.known.open(first, 0);
        }
        self.count()?;
        self.draw(luck);
        if self.logic.known.fact(first) == Fact::Unknown {
            self.survive(first, luck)?;
        }
        self.play_safe_cells()
    }

    /// Draws a layout for the counted position.
    pub fn draw(&mut self, luck: Luck) {
        self.world.draw(&self.logic, self.turn.mines, luck, luck);
    }

    /// What `spot` shows in the layout, unless it is a mine.
    pub fn number(&self, spot: Spot) -> Option<u8> {
        self.world.number(self.logic.known.grid(), spot)
    }

    /// Opens a cell, unless it is a mine.
    fn open(&mut self, spot: Spot) -> Option<()> {
        self.number(spot)
            .map(|number| self.logic.known.open(spot, number))
    }

    /// Opens a cell. If the layout, which was drawn with `luck`, has a mine there, another is drawn.
    ///
    /// Nothing has been seen of the floating cells' lots, so those serve again.
    pub fn survive(&mut self, spot: Spot, luck: Luck) -> Option<()> {
        if self.number(spot).is_none() {
            self.logic.known.settle(spot, Fact::Safe, Cause::Seen);
            self.count()?;
            self.world
                .draw(&self.logic, self.turn.mines, luck.at(spot), luck);
        }
        self.open(spot)
    }

    /// Opens safe cells until there are none, and leaves the position counted as for a guess.
    pub fn play_safe_cells(&mut self) -> Option<()> {
        loop {
            self.logic.apply_rules().ok()?;
            if !self.logic.known.has_safe_cell() {
                self.count()?;
            }
            if !self.logic.known.has_safe_cell() {
                let precision = self.logic.refresh(self.turn.mines, &mut Meter::new(STEPS));
                return (precision == Precision::Exact).then_some(());
            }
            self.safe.clear();
            self.safe.extend(self.logic.known.safe_cells());
            for index in 0..self.safe.len() {
                self.open(self.safe[index])?;
            }
        }
    }

    /// Plays the game out as the policy would, surviving every guess, and returns the chance of that.
    pub fn play_out(&mut self, luck: Luck) -> Option<f64> {
        let mut chance = 1.0;
        while chance > HOPELESS {
            self.play_safe_cells()?;
            if self.logic.known.unknown_cells() == 0 {
                return Some(chance);
            }
            let guess = match self.known_best() {
                Some(Guess {
                    win_chance: Some(rest),
                    ..
                }) => return Some(chance * rest),
                Some(guess) => guess,
                None => self
                    .candidates()
                    .first()
                    .map(|best| Guess::new(best.spot, best.safety))?,
            };
            chance *= guess.safety;
            self.survive(guess.spot, luck)?;
        }
        Some(0.0)
    }

    /// Counts the position, and settles its certain cells.
    pub fn count(&mut self) -> Option<()> {
        self.logic.known.propagate().ok()?;
        self.logic
            .count(Some(self.turn.mines), &mut Meter::new(STEPS))
            .ok()?;
        self.logic.settle_certain(true);
        self.logic.known.propagate().ok()
    }

    /// A guess in the counted position that is proved to be as good as any.
    pub fn known_best(&mut self) -> Option<Guess> {
        self.guesser.known_best(&self.logic, &self.turn)
    }

    /// The counted position's candidates, as the policy ranks them.
    pub fn candidates(&mut self) -> Vec<Candidate> {
        let mut candidates = Vec::new();
        let judge = &mut self.guesser.workspace.judge;
        judge.rank(self.weights, &self.logic, self.turn.mines, &mut candidates);
        candidates
    }

    /// Some candidates of the counted position, as one step of look-ahead ranks them.
    pub fn rate(&mut self, mut candidates: Vec<Candidate>) -> Option<Vec<Candidate>> {
        let layouts = self.logic.counter.odds.layouts;
        let mut search = Lookahead {
            logic: &mut self.logic,
            workspace: &mut self.guesser.workspace,
            weights: self.weights,
            mines: self.turn.mines,
            meter: Meter::new(STEPS),
        };
        for candidate in &mut candidates {
            candidate.worth = search
                .rate(candidate.spot, candidate.safety, layouts, 1.0, &ROUND)
                .ok()?;
        }
        sort(&mut candidates);
        Some(candidates)
    }
}
