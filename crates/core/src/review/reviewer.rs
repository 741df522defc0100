//! Playing a game's steps again, with an appraiser that sees only what the player saw.

use std::collections::BTreeMap;

use super::report::{Review, ReviewedStep};
use crate::interrupt::checkpoint;
use crate::solver::review::{Appraiser, Verdict};
use crate::solver::{Budget, Spotter, Topic, View};
use crate::{Cell, Game, Move, Recorded, Rules, Settings, Status, Tile};

/// A step of a game that was played under other rules than a [`Game`]'s, and what came of it.
pub(crate) struct WitnessedStep {
    pub chosen: Move,
    pub stepped_on: Vec<Cell>,
    /// The cells that it opened, with their numbers.
    pub shown: Vec<(Cell, u8)>,
    pub is_fatal: bool,
}

/// Reviews games. It keeps its memory from one to the next, which never changes a review.
#[derive(Clone, Debug, Default)]
pub struct Reviewer {
    budget: Budget,
    appraiser: Appraiser,
    spotter: Spotter,
}

impl Reviewer {
    /// A reviewer that spends at most `budget` on all the steps of one game together. Past that, risks
    /// are first estimated and then unknown.
    pub fn new(budget: Budget) -> Self {
        Self {
            budget,
            ..Self::default()
        }
    }

    /// Reviews the steps of `game` so far.
    pub fn review(&mut self, game: &Game) -> Review {
        // A game that was set back to its beginning may have been begun on another cell.
        let first_step = game.record().steps().next().map(|(step, _)| step.cell());
        let is_begun_elsewhere =
            matches!((first_step, game.first_step()), (Some(made), Some(dealt)) if made != dealt);
        let is_as_dealt = game.seed().is_some() && !is_begun_elsewhere;
        let is_picked =
            game.rules() == Rules::NoGuess || game.settings().is_some_and(Settings::needs_a_search);
        let is_fair = is_as_dealt && !is_picked;
        let mut review = Review {
            steps: Vec::new(),
            luck: is_fair.then_some(0.0),
            proofs: BTreeMap::new(),
        };
        let Some(mut again) = game.at_its_beginning() else {
            return review;
        };
        // A layout that needs no guess is loaded with its start cell, or else is begun there.
        let is_begun_at_its_start = game.rules().needs_start_cell()
            && game.settings().is_none()
            && again.open_cells() == 0
            && first_step.is_some_and(|cell| {
                game.layout()
                    .is_ok_and(|layout| layout.number(cell) == Some(0))
            });
        let rules = match (is_as_dealt, is_begun_at_its_start) {
            (true, _) => game.rules(),
            // Nothing proves that such a layout needs no guess later on.
            (false, true) => Rules::Modern,
            (false, false) => again.view().rules(),
        };
        let view = View::new(again.position(), game.mines(), rules);
        self.start(view);
        let flag_test = game.record().steps_before_flag_test();
        let fatal = (game.record().steps().count().checked_sub(1))
            .filter(|_| game.status() == Status::Lost);
        let (mut cells, mut revealed) = (Vec::new(), game.reveals().peekable());
        let steps = game.record().steps().take_while(|_| checkpoint().is_ok());
        for (index, (chosen, stepped_on)) in steps.enumerate() {
            cells.clear();
            cells.extend(stepped_on);
            while let Some((mine, _)) = revealed.next_if(|&(_, steps)| steps <= index) {
                self.reveal(mine);
            }
            self.appraise(chosen, &cells, Some(index) == fatal, &mut review);
            let counts_luck = is_fair && flag_test.is_none_or(|steps| index < steps);
            let luck: f64 = cells
                .iter()
                .map(|&cell| self.step(&mut again, cell, counts_luck))
                .sum();
            let luck = luck + unforgiven_luck(&review.steps[index], rules);
            review.luck = review.luck.map(|earlier| earlier + luck);
        }

        review
    }

    /// Reviews steps that were made from `start` on. Nothing is known of their deal, so they have no luck.
    pub(crate) fn review_witnessed(
        &mut self,
        start: View,
        steps: impl Iterator<Item = WitnessedStep>,
    ) -> Review {
        self.start(start);
        let mut review = Review {
            steps: Vec::new(),
            luck: None,
            proofs: BTreeMap::new(),
        };
        for step in steps.take_while(|_| checkpoint().is_ok()) {
            self.appraise(step.chosen, &step.stepped_on, step.is_fatal, &mut review);
            for (cell, number) in step.shown {
                self.open(cell, number);
            }
        }
        review
    }

    fn start(&mut self, view: View) {
        self.appraiser.start(view, self.budget);
        self.spotter.start(view);
        view.known_mines()
            .iter()
            .for_each(|&mine| self.reveal(mine));
    }

    fn open(&mut self, cell: Cell, number: u8) {
        self.appraiser.open(cell, number);
        self.spotter.open(cell, number);
    }

    fn reveal(&mut self, mine: Cell) {
        self.appraiser.reveal(mine);
        self.spotter.reveal(mine);
    }

    /// Adds to `review` a move that steps on `cells`.
    fn appraise(&mut self, chosen: Move, cells: &[Cell], is_fatal: bool, review: &mut Review) {
        let appraisal = self.appraiser.appraise(cells, is_fatal);
        if let Some(proof) = appraisal
            .safe_cell()
            .and_then(|safe| self.appraiser.proof_of(safe))
        {
            review.proofs.insert(review.steps.len(), proof);
        }
        let (topic, is_follow_up) = match appraisal.verdict {
            Some(Verdict::Safe) => self.spotter.follow(cells),
            Some(Verdict::KnownMine | Verdict::NeedlessGuess) if appraisal.is_mistake() => {
                let overlooked = [Some(appraisal.cell), appraisal.safe_cell()]
                    .into_iter()
                    .flatten();
                let mut topics = overlooked.map(|cell| self.spotter.topic_of(cell));
                (
                    topics
                        .find(|&topic| topic != Topic::Guess)
                        .unwrap_or(Topic::Chain),
                    false,
                )
            }
            _ => (Topic::Guess, false),
        };
        review.steps.push(ReviewedStep {
            topic,
            is_follow_up,
            chosen,
            appraisal,
            is_fatal,
        });
    }

    /// Steps on `cell` unless the game is past that, and returns the step's luck.
    fn step(&mut self, game: &mut Game, cell: Cell, counts_luck: bool) -> f64 {
        if game.status().is_over() || game.position().tile(cell) != Some(Tile::Hidden) {
            return 0.0;
        }
        let odds = counts_luck.then(|| self.appraiser.odds(cell)).flatten();
        game.play_as_recorded(Move::Step(cell))
            .expect("the game is on, and the cell is on its board");
        let number = |cell| match game.position().tile(cell) {
            Some(Tile::Open(number)) => Some(number),
            _ => None,
        };
        for changed in game.changes() {
            if let Some(number) = number(changed) {
                self.open(changed, number);
            }
        }
        odds.map_or(0.0, |odds| odds.luck(number(cell)))
    }
}

/// Where forced guesses are forgiven, every game that goes on can be won. So all that luck can decide is whether
/// a needless guess comes off.
fn unforgiven_luck(step: &ReviewedStep, rules: Rules) -> f64 {
    let cost = step
        .appraisal
        .cost
        .filter(|_| rules.forgives_forced_guesses());
    cost.map_or(0.0, |risk| risk - f64::from(step.is_fatal))
}
