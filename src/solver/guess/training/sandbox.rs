//! Playing an exercise forward and back, with the player's own means of judging it.

use super::{Exercise, ValueLesson};
use crate::Size;
use crate::solver::budget::Meter;
use crate::solver::grid::Spot;
use crate::solver::guess::Guesser;
use crate::solver::guess::effort::{Round, cut, shallow};
use crate::solver::guess::judge::{Candidate, sort};
use crate::solver::guess::lookahead::Lookahead;
use crate::solver::guess::network::Weights;
use crate::solver::logic::{Logic, Precision};

/// A game is given up when a count or a search needs more work than this.
const STEPS: u64 = 5_000_000;
const ROUND: Round = shallow(cut(0, 0.0), 0.005);

/// Its methods give `None` when the game cannot go on.
pub(super) struct Sandbox<'a> {
    pub logic: Logic,
    pub guesser: Guesser,
    weights: &'a Weights,
    safe: Vec<Spot>,
}

impl<'a> Sandbox<'a> {
    pub fn new(weights: &'a Weights, size: Size) -> Self {
        Self {
            logic: Logic::new(size),
            guesser: Guesser::default(),
            weights,
            safe: Vec::new(),
        }
    }

    /// Opens a cell, unless it is a mine, and returns its number.
    pub fn open(&mut self, exercise: &Exercise, spot: Spot) -> Option<u8> {
        let cell = self.logic.known.grid().cell(spot);
        let number = exercise.numbers[exercise.size.index(cell)]?;
        self.logic.known.open(spot, number);
        Some(number)
    }

    /// Opens safe cells until there are none, and leaves the position counted.
    pub fn play_safe_cells(&mut self, exercise: &Exercise) -> Option<()> {
        loop {
            self.logic.apply_rules().ok()?;
            if !self.logic.known.has_safe_cell() {
                self.count(exercise.mines)?;
            }
            if !self.logic.known.has_safe_cell() {
                return Some(());
            }
            self.safe.clear();
            self.safe.extend(self.logic.known.safe_cells());
            for index in 0..self.safe.len() {
                self.open(exercise, self.safe[index])?;
            }
        }
    }

    /// Counts the position, and settles its certain cells.
    pub fn count(&mut self, mines: u32) -> Option<()> {
        self.logic.known.propagate().ok()?;
        self.logic.count(Some(mines), &mut Meter::new(STEPS)).ok()?;
        self.logic.settle_certain(true);
        self.logic.known.propagate().ok()
    }

    /// Takes the settled cells out of the count, as the player does before it guesses.
    pub fn refresh(&mut self, mines: u32) -> Option<()> {
        (self.logic.refresh(mines, &mut Meter::new(STEPS)) == Precision::Exact).then_some(())
    }

    /// The counted position as a lesson that has the network's own estimate for its answer.
    pub fn judge(&mut self, mines: u32) -> ValueLesson {
        let judge = &mut self.guesser.workspace.judge;
        let win_chance = judge.win_chance(self.weights, &self.logic, mines) as f32;
        ValueLesson {
            cells: judge.cells.as_slice().into(),
            board: judge.board,
            win_chance,
        }
    }

    /// The counted position's candidates, as the policy ranks them.
    pub fn candidates(&mut self, mines: u32) -> Vec<Candidate> {
        let mut candidates = Vec::new();
        self.guesser
            .workspace
            .judge
            .rank(self.weights, &self.logic, mines, &mut candidates);
        candidates
    }

    /// Some candidates of the counted position, as one step of look-ahead ranks them.
    pub fn rate(&mut self, mut candidates: Vec<Candidate>, mines: u32) -> Option<Vec<Candidate>> {
        let layouts = self.logic.counter.odds.layouts;
        let (logic, workspace) = (&mut self.logic, &mut self.guesser.workspace);
        let mut search = Lookahead {
            logic,
            workspace,
            weights: self.weights,
            mines,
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
