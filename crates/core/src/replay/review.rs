//! The review of a replay, by the reviewer of all other games.

use super::recorded::Replay;
use crate::review::{Loss, Review, ReviewedStep, Reviewer, WitnessedStep};
use crate::solver::View;
use crate::{Move, Status};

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
        let indices: Vec<_> = (self.given_moves..moves.len())
            .filter(steps_on_something)
            .collect();
        let mut playback = self.playback();
        playback.seek(self.given_moves);
        let start = playback.position().clone();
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
        let review =
            reviewer.review_witnessed(View::new(&start, layout.mines(), self.rules), steps);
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
        self.review.steps().get(self.step_of(index)?)
    }

    /// The place of that move among the review's steps.
    pub fn step_of(&self, index: usize) -> Option<usize> {
        self.indices.binary_search(&index).ok()
    }

    /// The indices of the moves that were [mistakes](Review::mistakes), the costliest first.
    pub fn mistakes(&self) -> Vec<usize> {
        let steps = self.review.mistakes().into_iter();
        steps.map(|step| self.indices[step]).collect()
    }

    /// Whether the [loss](Review::loss) was avoidable. It is `None` if there was none, or if that is unknown.
    pub fn was_loss_avoidable(&self) -> Option<bool> {
        let loss = self.review.loss().filter(|&loss| loss != Loss::Unknown)?;
        Some(loss == Loss::Avoidable)
    }
}
