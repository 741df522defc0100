//! What a review finds.

use std::fmt;

use crate::Move;
use crate::solver::review::{Appraisal, Verdict};
use crate::text::percent;

/// A smaller cost would be written as 0.0 points.
const LEAST_COST_TOLD: f64 = 0.0005;

/// A step, or a chord that stepped on something.
///
/// It displays as a line of the protocol, with its appraisal as the comment.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ReviewedStep {
    /// The move.
    pub chosen: Move,
    /// What the position before it says of it.
    pub appraisal: Appraisal,
    /// Whether it hit a mine.
    pub is_fatal: bool,
}

/// The steps of a game, in order. Flags prove nothing and risk nothing, so they are left out.
#[derive(Clone, Debug, PartialEq)]
pub struct Review {
    pub(super) steps: Vec<ReviewedStep>,
    pub(super) luck: Option<f64>,
}

impl Review {
    /// Every move that stepped on something, but for the step on a board's own start cell.
    pub fn steps(&self) -> &[ReviewedStep] {
        &self.steps
    }

    /// How many steps got this verdict; with `None`, how many the budget left without one.
    pub fn count(&self, verdict: Option<Verdict>) -> usize {
        self.steps
            .iter()
            .filter(|step| step.appraisal.verdict == verdict)
            .count()
    }

    /// The step that lost the game.
    pub fn fatal_step(&self) -> Option<&ReviewedStep> {
        self.steps.last().filter(|step| step.is_fatal)
    }

    /// What chance gave the player, in wins. A game's result, 1 or 0, less its luck has the player's
    /// win rate for its mean, and varies far less.
    ///
    /// That needs all fitting layouts to be equally likely, so it is `None` for a `noguess` board and
    /// for a loaded one.
    pub fn luck(&self) -> Option<f64> {
        self.luck
    }
}

impl fmt::Display for ReviewedStep {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}  # {}", self.chosen, self.appraisal)
    }
}

impl Appraisal {
    /// Whether the step was rated, and cost too little to tell.
    pub(crate) fn is_free(&self) -> bool {
        self.cost.is_some_and(|cost| cost < LEAST_COST_TOLD)
    }
}

impl fmt::Display for Appraisal {
    /// Such as `risk 20.00%, a worse guess: 1 1 wins about 3.2 points more`.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let about = |is_exact| if is_exact { "" } else { "about " };
        let Some(risk) = self.risk else {
            return f.write_str("risk unknown");
        };
        write!(f, "risk {}{}", about(self.is_risk_exact), percent(risk, 2))?;
        f.write_str(match self.verdict {
            Some(Verdict::Safe) => "",
            Some(Verdict::BestGuess) => ", a best guess",
            Some(Verdict::WorseGuess) => ", a worse guess",
            Some(Verdict::NeedlessGuess) => ", a needless guess",
            Some(Verdict::KnownMine) => ", a known mine",
            None if self.is_risk_exact => ", a guess",
            None => ", perhaps a guess",
        })?;
        let points = self
            .cost
            .filter(|_| !self.is_free())
            .map(|cost| format!("{}{:.1} points", about(self.is_cost_exact), 100.0 * cost));
        match (self.safer, self.better, points) {
            (Some((safe, 0.0)), _, Some(points)) => {
                write!(f, ": {safe} was safe, and wins {points} more")
            }
            (Some((safe, 0.0)), _, None) => write!(f, ": {safe} was safe"),
            (_, Some(better), Some(points)) => write!(f, ": {better} wins {points} more"),
            (Some((safer, risk)), ..) => write!(
                f,
                "; {safer} had {}{}",
                about(self.is_risk_exact),
                percent(risk, 2)
            ),
            _ => Ok(()),
        }
    }
}
