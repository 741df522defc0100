//! What is said of a game that has ended: its figures, and what its review found.

use std::time::Duration;

use demine_core::coach::Pace;
use demine_core::problems::Problem;
use demine_core::replay::{Replay, ReplayReview};
use demine_core::review::Verdict;
use demine_core::solver::Level;
use demine_core::text::count;
use demine_core::{Stats, Status};

use super::drills::Drills;
use crate::activity::Activity;
use crate::scene::Remark;

/// How a game went.
pub struct Scorecard {
    pub status: Status,
    pub time: Duration,
    pub stats: Stats,
    /// If it began at a position, its 3BV says nothing of its player.
    pub is_whole_game: bool,
}

impl Scorecard {
    pub fn remark(&self) -> Remark {
        let (stats, seconds) = (self.stats, self.time.as_secs_f64());
        let mut figures = format!("{seconds:.2} s, 3BV {}/{}", stats.bbbv_solved, stats.bbbv);
        if let Some(speed) = stats.bbbv_per_second(self.time) {
            figures += &format!(", {speed:.2} 3BV/s");
        }
        if let Some(efficiency) = stats.efficiency() {
            let clicks = count(stats.clicks, "click");
            figures += &format!(", {clicks}, efficiency {:.0}%", 100.0 * efficiency);
        }
        if !self.is_whole_game {
            figures = format!("{seconds:.2} s");
        }
        match self.status {
            Status::Won => Remark::Good(format!("Won in {figures}")),
            Status::Lost => Remark::Bad(format!("Lost after {figures}")),
            _ => Remark::Plain(format!("Unfinished after {figures}")),
        }
    }
}

/// Whether a loss could have been avoided, or else how much was left to luck.
pub fn judgement(review: &ReplayReview) -> Remark {
    let whole = review.review();
    Remark::Plain(match whole.fatal_step().zip(whole.loss_in_words()) {
        Some((fatal, words)) => {
            format!("{words} At {}: {}.", fatal.appraisal.cell, fatal.appraisal)
        }
        None => tally(review),
    })
}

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

fn tally(review: &ReplayReview) -> String {
    let (whole, mistakes) = (review.review(), review.mistakes().len());
    let guesses =
        whole.steps().len() - whole.count(Some(Verdict::Safe)) - whole.count(None) - mistakes;
    let unjudged = match review.review().count(None) {
        0 if guesses + mistakes == 0 => return "Every step was safe.".to_owned(),
        0 => String::new(),
        steps => format!(" Too hard to judge: {}.", count(steps, "step")),
    };
    format!(
        "{} and {}.{unjudged}",
        count(guesses, "best guess"),
        count(mistakes, "mistake")
    )
}
