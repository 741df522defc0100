//! What is said of a game that has ended: its figures, and what its review found.

use std::time::Duration;

use demine_core::replay::ReplayReview;
use demine_core::review::Verdict;
use demine_core::text::count;
use demine_core::{Stats, Status};

use crate::scene::Remark;

/// How a game went.
pub struct Scorecard {
    pub status: Status,
    pub time: Duration,
    pub stats: Stats,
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
        match self.status {
            Status::Won => Remark::Good(format!("Won in {figures}")),
            Status::Lost => Remark::Bad(format!("Lost after {figures}")),
            _ => Remark::Plain(format!("Unfinished after {figures}")),
        }
    }
}

/// Whether a loss could have been avoided, or else how much was left to luck.
pub fn judgement(review: &ReplayReview) -> Remark {
    let Some(fatal) = review.review().fatal_step() else {
        return Remark::Plain(tally(review));
    };
    let finding = match (review.was_loss_avoidable(), fatal.appraisal.verdict) {
        (Some(true), _) => "The loss could have been avoided",
        (Some(false), Some(Verdict::NeedlessGuess)) => "The loss could only have been put off",
        (Some(false), Some(Verdict::WorseGuess)) => {
            "A guess could not be avoided, but there was a better one"
        }
        (Some(false), _) => "The loss could not have been avoided",
        (None, _) => "It is too hard to tell whether the loss could have been avoided",
    };
    Remark::Plain(format!(
        "{finding}. At {}: {}.",
        fatal.appraisal.cell, fatal.appraisal
    ))
}

fn tally(review: &ReplayReview) -> String {
    let guesses = review.review().count(Some(Verdict::BestGuess));
    let mistakes = review.mistakes().len();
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
