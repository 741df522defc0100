//! What follows a game that has ended: advice, and a drill.

use demine_core::coach::Pace;
use demine_core::play::Remark;
use demine_core::problems::Problem;
use demine_core::replay::{Replay, ReplayReview};
use demine_core::solver::Level;

use super::drills::Drills;
use crate::activity::Activity;

/// A drill of a game's mistakes and long pauses, or why there is none.
pub fn drill_of(
    replay: &Replay,
    review: &ReplayReview,
    level: Level,
) -> Result<Box<dyn Activity>, Remark> {
    match Problem::of_replay(replay, review) {
        none if none.is_empty() => Err(Remark::Good(
            "This game has no mistake and no long pause to drill.".to_owned(),
        )),
        problems => Ok(Box::new(Drills::new(problems, level))),
    }
}

/// The one thing most worth practising, if the game shows any.
pub fn advice(replay: &Replay, review: &ReplayReview) -> Option<Remark> {
    Pace::of(replay, review)
        .tally()
        .advice()
        .into_iter()
        .next()
        .map(Remark::Plain)
}
