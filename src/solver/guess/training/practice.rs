//! Playing games for their lessons.
//!
//! At a guess, several positions that the look-ahead would have to compare are each played out, all
//! with the same luck. The value network learns only how their results differ. The luck that they
//! share is most of the noise, and what they have in common would take most of its weights to learn.

use rand::RngExt;
use rand::rngs::Xoshiro256PlusPlus;

use super::sandbox::{HOPELESS, Sandbox};
use super::world::Luck;
use super::{Lessons, PolicyLesson, Trial};
use crate::Settings;
use crate::solver::grid::Spot;
use crate::solver::guess::Guess;
use crate::solver::guess::effort::{Cut, cut};
use crate::solver::guess::judge::{Candidate, rivals};
use crate::solver::guess::lookahead::telling_cell;
use crate::solver::guess::network::Weights;

/// The positions that are compared in one lesson.
const TRIALS: usize = 8;
/// The policy's favourites, which most trials start with.
const FAVOURITES: Cut = cut(6, 0.025);
/// The other candidates, drawn at random, that the policy's lessons rank too.
const OUTSIDERS: usize = 2;
/// How often the last trial starts with such an outsider.
const TRY_OUTSIDER: f64 = 0.5;
/// How often a trial that is a step or more deep goes another.
const GO_DEEPER: f64 = 0.3;
/// How often a lesson for the value network comes with one for the policy.
const TEACH_POLICY: f64 = 0.25;
/// How often the game goes on with any of the favourites, and not the first.
const EXPLORATION: f64 = 0.2;
/// Positions with so few open cells recur in most games, so only a share of them is studied.
const OPENING_CELLS: u32 = 12;
const STUDY_OPENING: f64 = 0.35;
/// With so few layouts, playoffs decide and the value network is not asked.
const ENDGAME_LAYOUTS: u32 = 3000;

pub(super) struct Practice<'a> {
    pub lessons: Lessons,
    sandbox: Sandbox<'a>,
    random: Xoshiro256PlusPlus,
}

impl<'a> Practice<'a> {
    pub fn new(weights: &'a Weights, random: Xoshiro256PlusPlus) -> Self {
        Self {
            lessons: Lessons::default(),
            sandbox: Sandbox::new(weights),
            random,
        }
    }

    /// Plays a game up to its endgame. A position is studied as often as a real game would get that far.
    pub fn play(&mut self, settings: Settings) -> Option<()> {
        self.sandbox.start(settings, Luck(self.random.random()))?;
        let mut reach = 1.0;
        while reach > HOPELESS
            && !self
                .sandbox
                .logic
                .counter
                .odds
                .layouts
                .is_at_most(ENDGAME_LAYOUTS)
        {
            self.sandbox.logic.known.tidy();
            let guess = self
                .sandbox
                .known_best()
                .or_else(|| self.take_turn(reach))?;
            reach *= guess.safety;
            let luck = Luck(self.random.random());
            self.sandbox.draw(luck);
            self.sandbox.survive(guess.spot, luck)?;
            self.sandbox.play_safe_cells()?;
        }
        Some(())
    }

    /// Chooses a guess in the counted position, perhaps learns from it, and leaves it counted.
    fn take_turn(&mut self, reach: f64) -> Option<Guess> {
        let mut candidates = self.sandbox.candidates();
        let favourites = rivals(&candidates, FAVOURITES).len();
        let is_opening = self.sandbox.logic.known.open_cells() <= OPENING_CELLS;
        let study = if is_opening {
            reach * STUDY_OPENING
        } else {
            reach
        };
        if candidates.len() > 1 && self.random.random_bool(study) {
            let width = candidates.len().min(FAVOURITES.width + OUTSIDERS);
            for index in FAVOURITES.width..width {
                let outsider = self.random.random_range(index..candidates.len());
                candidates.swap(index, outsider);
            }
            candidates.truncate(width);
            if self.random.random_bool(TEACH_POLICY) {
                self.teach_policy(&candidates)?;
                self.sandbox.count()?;
            }
            if favourites > 1 {
                self.teach_value(&candidates, favourites);
                self.sandbox.count()?;
            }
        }
        let explores = self.random.random_bool(EXPLORATION);
        let step = candidates.get(if explores {
            self.random.random_range(..favourites.max(1))
        } else {
            0
        })?;
        Some(Guess::new(step.spot, step.safety))
    }

    /// Searches the `candidates`, which have just been ranked.
    fn teach_policy(&mut self, candidates: &[Candidate]) -> Option<()> {
        let (logic, field) = (
            &self.sandbox.logic,
            &self.sandbox.guesser.workspace.judge.field,
        );
        let (board, best_safety) = (
            field.board(logic, self.sandbox.turn.mines),
            1.0 - field.lowest,
        );
        let describe = |step: &Candidate| {
            (
                step.spot,
                field.cell(logic, step.spot),
                field.net_safety(&logic.known, step.spot),
            )
        };
        let described: Vec<_> = candidates.iter().map(describe).collect();
        let rated = self.sandbox.rate(candidates.to_vec())?;
        let best = rated.first()?.worth;
        let steps = described.into_iter().filter_map(|(spot, cell, safety)| {
            let step = rated.iter().find(|step| step.spot == spot)?;
            Some((cell, safety / best_safety, (step.worth / best) as f32))
        });
        self.lessons.policies.push(PolicyLesson {
            board,
            steps: steps.collect(),
        });
        Some(())
    }

    fn teach_value(&mut self, candidates: &[Candidate], favourites: usize) {
        let mut spots: [Spot; TRIALS] =
            std::array::from_fn(|index| candidates[index % favourites].spot);
        if self.random.random_bool(TRY_OUTSIDER) {
            spots[TRIALS - 1] = candidates[self.random.random_range(..candidates.len())].spot;
        }
        let openings: Vec<_> = spots
            .into_iter()
            .filter_map(|spot| Some((spot, self.any_number(spot)?)))
            .collect();
        let shared = Luck(self.random.random());
        let mut trials = Vec::with_capacity(TRIALS);
        for (index, &(spot, number)) in openings.iter().enumerate() {
            let is_repeat = openings[..index].contains(&(spot, number));
            let checkpoint = self.sandbox.logic.known.checkpoint();
            self.sandbox.logic.known.open(spot, number);
            trials.extend(self.trial(is_repeat, shared));
            self.sandbox.logic.known.rewind(checkpoint);
        }
        if trials.len() > 1 {
            self.lessons.values.push(trials);
        }
    }

    /// A number that `spot` may show, each as often as it would.
    fn any_number(&mut self, spot: Spot) -> Option<u8> {
        (0..3).find_map(|_| {
            self.sandbox.draw(Luck(self.random.random()));
            self.sandbox.number(spot)
        })
    }

    /// Plays the position out with `luck`; or, if it `goes_deeper`, one that a deeper search would come to.
    fn trial(&mut self, mut goes_deeper: bool, luck: Luck) -> Option<Trial> {
        let sandbox = &mut self.sandbox;
        sandbox.count()?;
        while goes_deeper {
            let spot = if sandbox.logic.known.has_safe_cell() {
                telling_cell(&sandbox.logic.known)?
            } else {
                sandbox.candidates().first()?.spot
            };
            let own = Luck(self.random.random());
            sandbox.draw(own);
            sandbox.survive(spot, own)?;
            sandbox.count()?;
            goes_deeper = self.random.random_bool(GO_DEEPER);
        }
        (sandbox.logic.known.unknown_cells() > 0).then_some(())?;
        let judge = &mut sandbox.guesser.workspace.judge;
        let sketch = judge.sketch(&sandbox.logic, sandbox.turn.mines).clone();
        sandbox.draw(luck);
        Some(Trial {
            sketch,
            result: sandbox.play_out(luck)? as f32,
        })
    }
}
