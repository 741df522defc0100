//! Setting problems one by one, until each has been solved.

use std::collections::VecDeque;

use super::problem::Problem;
use crate::play::Remark;
use crate::text::count;

/// So many other problems come before one that was missed comes back.
const BETWEEN_TRIES: usize = 3;

/// The order in which some problems are set, and how they went.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Drill<P = Problem> {
    /// Each with whether it has been missed.
    waiting: VecDeque<(P, bool)>,
    count: usize,
    solved_at_once: usize,
}

impl<P> Drill<P> {
    /// One that begins with the first of `problems`.
    pub fn new(problems: impl IntoIterator<Item = P>) -> Self {
        let waiting = VecDeque::from_iter(problems.into_iter().map(|problem| (problem, false)));
        Self {
            count: waiting.len(),
            waiting,
            solved_at_once: 0,
        }
    }

    /// The problem to answer now, unless all are solved.
    pub fn problem(&self) -> Option<&P> {
        self.waiting.front().map(|(problem, _)| problem)
    }

    /// Whether that one has been missed before.
    pub fn is_another_try(&self) -> bool {
        self.waiting
            .front()
            .is_some_and(|&(_, was_missed)| was_missed)
    }

    /// Goes on to the next. One that was not solved comes back a little later.
    pub fn go_on(&mut self, is_solved: bool) {
        match self.waiting.pop_front() {
            Some((_, was_missed)) if is_solved => self.solved_at_once += usize::from(!was_missed),
            Some((problem, _)) => self
                .waiting
                .insert(BETWEEN_TRIES.min(self.waiting.len()), (problem, true)),
            None => {}
        }
    }

    /// What its user is to do now, or how it went once all are solved.
    #[doc(hidden)]
    pub fn prompt(&self) -> Remark {
        match self.problem() {
            None => Remark::Good(self.score()),
            Some(_) if self.is_another_try() => {
                Remark::Plain("You missed this one before. Make the best step.".to_owned())
            }
            Some(_) => Remark::Plain(
                "Make the best step: a safe one, or else the guess that wins most.".to_owned(),
            ),
        }
    }

    /// How it has gone, in a sentence.
    pub fn score(&self) -> String {
        format!(
            "You solved {} of {}, {} at the first try.",
            self.solved(),
            count(self.count, "problem"),
            self.solved_at_once
        )
    }

    /// How many problems it has.
    pub fn count(&self) -> usize {
        self.count
    }

    /// How many of them have been solved.
    pub fn solved(&self) -> usize {
        self.count.saturating_sub(self.waiting.len())
    }

    /// How many of those were solved at the first try.
    pub fn solved_at_once(&self) -> usize {
        self.solved_at_once
    }
}
