//! Setting problems one by one, until each has been solved.

use std::collections::VecDeque;

use super::problem::Problem;

/// So many other problems come before one that was missed comes back.
const BETWEEN_TRIES: usize = 3;

/// The order in which some problems are set, and how they went.
#[derive(Clone, Debug)]
pub struct Drill {
    /// Each with whether it has been missed.
    waiting: VecDeque<(Problem, bool)>,
    count: usize,
    solved_at_once: usize,
}

impl Drill {
    /// One that begins with the first of `problems`.
    pub fn new(problems: impl IntoIterator<Item = Problem>) -> Self {
        let waiting = VecDeque::from_iter(problems.into_iter().map(|problem| (problem, false)));
        Self {
            count: waiting.len(),
            waiting,
            solved_at_once: 0,
        }
    }

    /// The problem to answer now, unless all are solved.
    pub fn problem(&self) -> Option<&Problem> {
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

    /// How many problems it has.
    pub fn count(&self) -> usize {
        self.count
    }

    /// How many of them have been solved.
    pub fn solved(&self) -> usize {
        self.count - self.waiting.len()
    }

    /// How many of those were solved at the first try.
    pub fn solved_at_once(&self) -> usize {
        self.solved_at_once
    }
}
