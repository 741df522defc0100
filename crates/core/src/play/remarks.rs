//! What is said to a person about their game.

use std::time::Duration;

use super::TimedGame;
use crate::replay::{Replay, ReplayReview};
use crate::review::Verdict;
use crate::solver::Deduction;
use crate::text::count;
use crate::{Difficulty, Hint, Rules, Stats, Status};

/// The analysis takes all fitting layouts for equally likely, which those of `noguess` rules are not.
pub const NOGUESS_CHANCES: &str =
    "The chances are those of a random board. This one needs no guess.";

/// A paragraph under the board.
#[derive(Clone, Debug)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize),
    serde(tag = "tone", content = "text", rename_all = "snake_case")
)]
#[allow(missing_docs, reason = "the names say it all")]
pub enum Remark {
    Plain(String),
    Good(String),
    Bad(String),
}

/// A clause of the library's as a sentence.
pub fn sentence(clause: impl ToString) -> String {
    let mut text = clause.to_string() + ".";
    if let Some(first) = text.get_mut(..1) {
        first.make_ascii_uppercase();
    }
    text
}

impl TimedGame {
    /// What its rules promise, for before its first step.
    pub fn promise(&self) -> &'static str {
        let game = self.game();
        match self.difficulty() {
            _ if game.rules() == Rules::Forgiving => {
                "Start anywhere. When no cell is safe, any guess that may be safe will be."
            }
            _ if game.rules() == Rules::Strict => {
                "Start anywhere. A guess that is forced will be safe, and any other a mine."
            }
            _ if game.first_step().is_some() => {
                "The mines lie as they did, and the marked cell is safe."
            }
            _ if game.layout().is_ok() => "The mines are laid, so even the first step is a guess.",
            Some(Difficulty::Single) => "Start anywhere. One clue at a time will clear this board.",
            Some(Difficulty::Pair) => {
                "Start anywhere. You will need two clues together, and no guess."
            }
            Some(Difficulty::Chain) => {
                "Start anywhere. You will need a chain of clues, and no guess."
            }
            Some(Difficulty::Total) => {
                "Start anywhere. You will need to count the mines, and no guess."
            }
            Some(_) => "Start anywhere. You will have to guess.",
            None if game.rules() == Rules::NoGuess => {
                "Start anywhere. You will never have to guess."
            }
            None => "Start anywhere: the first step is safe.",
        }
    }

    /// How it went, once it has ended.
    pub fn scorecard(&self) -> Option<Scorecard> {
        let game = self.game();
        let stats = Stats {
            clicks: self.clicks(),
            ..game.status().is_over().then(|| game.stats().ok())??
        };
        Some(Scorecard {
            status: game.status(),
            time: self.clock.elapsed(),
            stats,
            is_whole_game: game.start_position().is_none(),
        })
    }
}

/// Why a win is not among the best times.
pub const UNRANKED: &str = "It is not ranked, as it had help or a board that could be known.";

/// How the `time` of a win compares with the `best` of its kind before.
pub fn ranking(time: Duration, best: Option<Duration>) -> Remark {
    match best.map(|best| (best, best.as_secs_f64())) {
        None => Remark::Good("Your first win on such a board.".to_owned()),
        Some((best, seconds)) if time < best => {
            Remark::Good(format!("A new best time! It was {seconds:.2} s."))
        }
        Some((_, seconds)) => Remark::Plain(format!("Your best time is {seconds:.2} s.")),
    }
}

/// How a game went.
pub struct Scorecard {
    status: Status,
    time: Duration,
    stats: Stats,
    /// If it began at a position, its 3BV says nothing of its player.
    is_whole_game: bool,
}

impl Scorecard {
    /// That of a recorded game.
    pub fn of(replay: &Replay) -> Self {
        let statistics = replay.statistics();
        Self {
            status: replay.status(),
            time: statistics.time,
            stats: statistics.into(),
            is_whole_game: replay.given_moves() == 0,
        }
    }

    /// From the first step to the last move.
    pub fn time(&self) -> Duration {
        self.time
    }

    /// In words.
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

/// A hint with all its reason.
pub fn hint_in_words(hint: &Hint) -> String {
    match hint.unflags_first() {
        true => format!("Unflag and {}: {}.", hint.chosen(), hint.reason()),
        false => sentence(format!("{}: {}", hint.chosen(), hint.reason())),
    }
}

/// The deduction at `place` in a `proof`, for a board on which its cells are marked.
pub fn deduction_in_words(proof: &[Deduction], place: usize) -> String {
    format!(
        "Deduction {} of {}: {}.",
        place + 1,
        proof.len(),
        told(&proof[place])
    )
}

/// What a deduction does with the cells that are marked.
fn told(deduction: &Deduction) -> String {
    let grounds = match (deduction.clues.len(), deduction.total) {
        (0, _) => "the mine total proves",
        (1, false) => "the marked clue proves",
        (_, false) => "the marked clues together prove",
        (_, true) => "with the mine total, what is marked proves",
    };
    let found = match (deduction.safe.is_empty(), deduction.mines.is_empty()) {
        (true, _) => "the marked mines",
        (false, true) => "the marked cells safe",
        (false, false) => "the marked mines and safe cells",
    };
    format!("{grounds} {found}")
}
