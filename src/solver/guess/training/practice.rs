//! Playing games for their lessons.
//!
//! A position that needs a guess is worth what a step of look-ahead finds. One with a safe cell is
//! worth what the next guess of the same game is judged to be. That answer has much luck in it, but
//! the player comes out stronger than from judging a position only a few rounds on.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::sandbox::Sandbox;
use super::{Exercise, Lessons, PolicyLesson, ValueLesson};
use crate::solver::grid::Spot;
use crate::solver::guess::effort::cut;
use crate::solver::guess::judge::{Candidate, rivals};
use crate::solver::guess::network::Weights;
use crate::solver::guess::{Effort, Guess, Turn};
use crate::{Rules, Size};

/// The policy's favourites that are played on, and the other candidates drawn at random.
const FAVOURITES: usize = 6;
const OUTSIDERS: usize = 2;
/// How often all of those are searched, which teaches the policy.
const FULL_SEARCH: f64 = 0.35;
/// How often a candidate that leads straight to another guess gets a search of its own.
const SIDE_SEARCH: f64 = 0.25;
/// How often the game goes on with a step other than the best.
const EXPLORATION: f64 = 0.15;
/// Positions with so few open cells recur in most games, so their candidates are seldom played on.
const FIRST_CELLS: u32 = 3;
const FOLLOW_FIRST_CELLS: f64 = 0.3;
/// With a lower chance of a win, the network cannot tell steps apart.
const HOPELESS: f64 = 1e-3;
const EFFORT: Effort = Effort {
    exact_layouts: 200,
    endgame: 1_000_000,
    uses_book: false,
    ..Effort::FAST
};

/// What a search of a position found.
struct Study {
    candidates: Vec<Candidate>,
    best: Spot,
    /// Whether its chance of a win is known exactly, so that nothing is left to learn from the game.
    is_solved: bool,
}

pub(super) struct Practice<'a> {
    pub lessons: Lessons,
    sandbox: Sandbox<'a>,
    random: Xoshiro256PlusPlus,
}

impl<'a> Practice<'a> {
    pub fn new(weights: &'a Weights, size: Size, seed: u64) -> Self {
        Self {
            lessons: Lessons::default(),
            sandbox: Sandbox::new(weights, size),
            random: Xoshiro256PlusPlus::seed_from_u64(seed),
        }
    }

    pub fn play(&mut self, exercise: &Exercise) {
        self.sandbox.logic.known.reset(exercise.size);
        let mut step = Some(self.sandbox.logic.known.grid().spot(exercise.start));
        while let Some(spot) = step {
            step = self.take_turn(exercise, spot);
        }
    }

    /// Steps on `spot`, plays on to the next guess, learns from that, and returns the step to go on with.
    fn take_turn(&mut self, exercise: &Exercise, spot: Spot) -> Option<Spot> {
        self.sandbox.open(exercise, spot)?;
        self.sandbox.play_safe_cells(exercise)?;
        self.sandbox.logic.known.tidy();
        let is_full = self.random.random_bool(FULL_SEARCH);
        let study = self.study(exercise.mines, is_full)?;
        if self.sandbox.logic.known.open_cells() > FIRST_CELLS
            || self.random.random_bool(FOLLOW_FIRST_CELLS)
        {
            for candidate in &study.candidates {
                let checkpoint = self.sandbox.logic.known.checkpoint();
                self.follow(exercise, candidate.spot);
                self.sandbox.logic.known.rewind(checkpoint);
            }
        }
        let step = if self.random.random_bool(EXPLORATION) {
            study.candidates[self.random.random_range(..study.candidates.len().min(4))].spot
        } else {
            study.best
        };
        (!study.is_solved).then_some(step)
    }

    /// Searches a position that needs a guess, and learns from it.
    fn study(&mut self, mines: u32, is_full: bool) -> Option<Study> {
        (self.sandbox.logic.known.unknown_cells() > 0).then_some(())?;
        self.sandbox.refresh(mines)?;
        let lesson = self.sandbox.judge(mines);
        let turn = Turn {
            mines,
            rules: Rules::Classic,
            effort: EFFORT,
            deadline: None,
        };
        let known_best = self.sandbox.guesser.known_best(&self.sandbox.logic, &turn);
        let exact = known_best.and_then(|guess| guess.win_chance);
        let candidates = match known_best {
            Some(Guess {
                spot,
                safety,
                win_chance: None,
            }) => vec![Candidate {
                spot,
                safety,
                worth: 1.0,
            }],
            _ => self.draw_candidates(mines),
        };
        let best = if is_full && candidates.len() > 1 {
            self.teach_policy(&candidates, mines)?
        } else {
            *self
                .sandbox
                .rate(rivals(&candidates, cut(4, 0.015)).to_vec(), mines)?
                .first()?
        };
        let win_chance = exact.unwrap_or(best.worth) as f32;
        self.lessons.values.push(ValueLesson {
            win_chance,
            ..lesson
        });
        Some(Study {
            candidates,
            best: best.spot,
            is_solved: exact.is_some(),
        })
    }

    fn draw_candidates(&mut self, mines: u32) -> Vec<Candidate> {
        let mut candidates = self.sandbox.candidates(mines);
        for index in FAVOURITES..candidates.len().min(FAVOURITES + OUTSIDERS) {
            let outsider = self.random.random_range(index..candidates.len());
            candidates.swap(index, outsider);
        }
        candidates.truncate(FAVOURITES + OUTSIDERS);
        candidates
    }

    /// Searches all the `candidates`, which have just been ranked, and returns the best.
    fn teach_policy(&mut self, candidates: &[Candidate], mines: u32) -> Option<Candidate> {
        let judge = &self.sandbox.guesser.workspace.judge;
        let (board, best_safety) = (judge.board, 1.0 - judge.field.lowest);
        let describe = |step: &Candidate| {
            (
                step.spot,
                judge.field.cell(&self.sandbox.logic, step.spot),
                judge.field.net_safety(&self.sandbox.logic.known, step.spot),
            )
        };
        let described: Vec<_> = candidates.iter().map(describe).collect();
        let rated = self.sandbox.rate(candidates.to_vec(), mines)?;
        let best = *rated.first()?;
        let steps = described.into_iter().filter_map(|(spot, cell, safety)| {
            let step = rated.iter().find(|step| step.spot == spot)?;
            Some((cell, safety / best_safety, (step.worth / best.worth) as f32))
        });
        if best.worth > HOPELESS {
            self.lessons.policies.push(PolicyLesson {
                board,
                steps: steps.collect(),
            });
        }
        Some(best)
    }

    /// Learns what the position after a step on `spot` is worth.
    fn follow(&mut self, exercise: &Exercise, spot: Spot) -> Option<()> {
        let mines = exercise.mines;
        self.sandbox.open(exercise, spot)?;
        self.sandbox.count(mines)?;
        (self.sandbox.logic.known.unknown_cells() > 0).then_some(())?;
        if !self.sandbox.logic.known.has_safe_cell() {
            self.random.random_bool(SIDE_SEARCH).then_some(())?;
            return self.study(mines, false).map(drop);
        }
        let lesson = self.sandbox.judge(mines);
        self.sandbox.play_safe_cells(exercise)?;
        let win_chance = self.sandbox.judge(mines).win_chance;
        self.lessons.values.push(ValueLesson {
            win_chance,
            ..lesson
        });
        Some(())
    }
}
