//! Cooperative cancellation: long jobs pass checkpoints, from which their caller can unwind them.
//!
//! A job that is not cancelled is not changed in any way, and none has to pass an error up.

use std::cell::Cell;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

thread_local! {
    static IS_CANCELLED: Cell<Option<fn() -> bool>> = const { Cell::new(None) };
}

/// A job was given up before its end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cancelled;

/// Runs `job`, until `is_cancelled` holds at one of its checkpoints. That is asked up to a million
/// times a second, so it must be cheap.
///
/// A cancelled job leaves a game between two moves. A player or a reviewer that it used must be dropped.
pub fn cancellable<T>(is_cancelled: fn() -> bool, job: impl FnOnce() -> T) -> Result<T, Cancelled> {
    let outer = IS_CANCELLED.replace(Some(is_cancelled));
    let outcome = catch_unwind(AssertUnwindSafe(job));
    IS_CANCELLED.set(outer);
    outcome.map_err(|payload| match payload.is::<Cancelled>() {
        true => Cancelled,
        false => resume_unwind(payload),
    })
}

/// Unwinds to [`cancellable`], if this thread is in one and its job is no longer wanted.
#[inline]
pub(crate) fn checkpoint() {
    if IS_CANCELLED
        .get()
        .is_some_and(|is_cancelled| is_cancelled())
    {
        resume_unwind(Box::new(Cancelled));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::solver::{Options, analyze};
    use crate::{Game, Preset, Rules, Seed};

    fn safety_of_the_best_step() -> f64 {
        let analysis = analyze(&".1.".parse().unwrap(), Some(1), &Options::default());
        analysis.unwrap().best().unwrap().safety
    }

    #[test]
    fn an_analysis_is_cancelled_only_inside_a_job_that_is_not_wanted() {
        assert_eq!(cancellable(|| false, safety_of_the_best_step), Ok(0.5));
        assert_eq!(
            cancellable(|| true, safety_of_the_best_step),
            Err(Cancelled)
        );
        assert_eq!(safety_of_the_best_step(), 0.5);
    }

    #[test]
    fn a_first_step_that_was_cancelled_can_be_made_again() {
        let settings = Preset::Beginner.settings(Rules::NoGuess).unwrap();
        let [mut game, mut twin] = [1, 1].map(|seed| Game::new(settings, Seed::new(seed)));
        let centre = settings.size().centre();
        assert_eq!(cancellable(|| true, || game.step(centre)), Err(Cancelled));
        assert_eq!(game.step(centre), twin.step(centre));
        assert_eq!(game.position(), twin.position());
    }

    #[test]
    #[should_panic = "a fault"]
    fn a_panic_is_not_taken_for_a_cancellation() {
        let _ = cancellable(|| true, || panic!("a fault"));
    }
}
