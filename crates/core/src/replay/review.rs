//! The review of a replay, by the reviewer of all other games.

use super::recorded::Replay;
use crate::review::{Review, ReviewedStep, Reviewer, Verdict, WitnessedStep};
use crate::solver::View;
use crate::{Move, Position, Rules, Status};

/// A [`Review`], and which of a replay's moves each of its steps was.
#[derive(Clone, Debug, PartialEq)]
pub struct ReplayReview {
    review: Review,
    /// For each of its steps, the index among the moves.
    indices: Vec<usize>,
}

impl Replay {
    /// Judges every step and chord by what the player could see before it.
    pub fn review(&self, reviewer: &mut Reviewer) -> ReplayReview {
        let (layout, moves) = (self.layout(), self.moves());
        let steps_on_something =
            |&index: &usize| matches!(moves[index].chosen, Move::Step(_) | Move::Chord(_));
        let indices: Vec<_> = (0..moves.len()).filter(steps_on_something).collect();
        let mut playback = self.playback();
        let steps = indices.iter().map(|&index| {
            playback.seek(index);
            let opened = self
                .course
                .opened_by(index)
                .map(|index| layout.size().cell(index));
            WitnessedStep {
                chosen: moves[index].chosen,
                stepped_on: playback.stepped_on(moves[index].chosen).collect(),
                shown: opened
                    .filter_map(|cell| Some((cell, layout.number(cell)?)))
                    .collect(),
                is_fatal: index + 1 == moves.len() && self.status() == Status::Lost,
            }
        });
        // Whatever the rules were, they did not protect a first step that hit a mine.
        let was_lost_at_once = self.status() == Status::Lost && indices.len() == 1;
        let rules = if was_lost_at_once {
            Rules::Kata
        } else {
            self.rules
        };
        let start = Position::hidden(layout.size());
        let review = reviewer.review_witnessed(View::new(&start, layout.mines(), rules), steps);
        ReplayReview { review, indices }
    }
}

impl ReplayReview {
    /// The steps and chords, in order.
    pub fn review(&self) -> &Review {
        &self.review
    }

    /// What the move at `index` among the replay's [moves](Replay::moves) was. A flag has no review.
    pub fn of_move(&self, index: usize) -> Option<&ReviewedStep> {
        let step = self.indices.binary_search(&index).ok()?;
        self.review.steps().get(step)
    }

    /// The indices of the moves that were [mistakes](Verdict::is_mistake), the costliest first.
    ///
    /// One whose cost the budget did not reach is placed by its risk, which no cost exceeds.
    pub fn mistakes(&self) -> Vec<usize> {
        let appraisals = self.review.steps().iter().map(|step| step.appraisal);
        let mut mistakes: Vec<_> = (appraisals.zip(&self.indices))
            .filter(|(found, _)| found.verdict.is_some_and(Verdict::is_mistake))
            .map(|(found, &index)| (found.cost.or(found.risk).unwrap_or(0.0), index))
            .collect();
        mistakes.sort_by(|one, other| other.0.total_cmp(&one.0));
        mistakes.into_iter().map(|(_, index)| index).collect()
    }

    /// Whether the fatal step was a risk that the player need not have taken: a known mine, or a needless
    /// guess that cost something. A 50/50 that is taken early costs nothing, as it would have come anyway.
    ///
    /// It is `None` if the game was not lost, or if the budget did not reach that step.
    pub fn was_loss_avoidable(&self) -> Option<bool> {
        let fatal = self.review.fatal_step()?.appraisal;
        match fatal.verdict {
            Some(Verdict::KnownMine) => Some(true),
            Some(Verdict::NeedlessGuess) => Some(!fatal.is_free()),
            _ => fatal.is_risk_exact.then_some(false),
        }
    }
}
