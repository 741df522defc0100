//! What is said of a game that has ended: its figures, and what its review found.

use std::time::Duration;

use demine::Status;
use demine::replay::ReplayReview;
use demine::review::Verdict;

use crate::play::scene::{Remark, counted};

/// How a game went.
pub struct Scorecard {
    pub status: Status,
    pub time: Duration,
    pub bbbv: u32,
    pub bbbv_solved: u32,
    pub clicks: u64,
}

impl Scorecard {
    pub fn remark(&self) -> Remark {
        let (seconds, solved) = (self.time.as_secs_f64(), f64::from(self.bbbv_solved));
        let mut figures = format!("{seconds:.2} s, 3BV {}/{}", self.bbbv_solved, self.bbbv);
        if seconds > 0.0 {
            figures += &format!(", {:.2} 3BV/s", solved / seconds);
        }
        if self.clicks > 0 {
            let efficiency = 100.0 * solved / self.clicks as f64;
            let clicks = counted(self.clicks, "click", "clicks");
            figures += &format!(", {clicks}, efficiency {efficiency:.0}%");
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
    let count = |verdict| review.review().count(verdict) as u64;
    let (guesses, mistakes) = (
        count(Some(Verdict::BestGuess)),
        review.mistakes().len() as u64,
    );
    let unjudged = match count(None) {
        0 => String::new(),
        steps => format!(
            " {} too hard to judge.",
            counted(steps, "step was", "steps were")
        ),
    };
    if guesses + mistakes == 0 && unjudged.is_empty() {
        return "Every step was safe.".to_owned();
    }
    let guesses = counted(guesses, "best guess", "best guesses");
    format!(
        "{guesses} and {}.{unjudged}",
        counted(mistakes, "mistake", "mistakes")
    )
}
