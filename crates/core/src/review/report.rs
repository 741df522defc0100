//! What a review finds.

use std::collections::BTreeMap;
use std::fmt;

use crate::solver::review::{Appraisal, Verdict};
use crate::solver::{Pattern, Reason, Topic};
use crate::text::percent;
use crate::{Move, names};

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
    /// What a safe step needed, or what would have prevented a mistake. Of any other step it is a guess.
    pub topic: Topic,
    /// Whether it only used again what an earlier step had found.
    pub(crate) is_follow_up: bool,
}

impl ReviewedStep {
    /// The pattern by which it was safe, if that has a name.
    pub fn pattern(&self) -> Option<Pattern> {
        self.topic
            .pattern()
            .filter(|_| self.appraisal.verdict == Some(Verdict::Safe))
    }
}

/// The steps of a game, in order. Flags prove nothing and risk nothing, so they are left out.
#[derive(Clone, Debug, PartialEq)]
pub struct Review {
    pub(super) steps: Vec<ReviewedStep>,
    pub(super) luck: Option<f64>,
    /// Those of the `better` cells that were safe, by the place of their steps.
    pub(super) proofs: BTreeMap<usize, Reason>,
}

/// Whether the step that lost a game had to be risked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Loss {
    /// It was on a known mine, or was a needless guess that cost something.
    Avoidable,
    /// No cell was safe, or its risk had to be run anyway.
    Forced,
    /// The budget did not reach it.
    Unknown,
}

names!(Loss, "losses": Avoidable => "avoidable", Forced => "forced", Unknown => "unknown");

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

    /// The places among the steps of the [mistakes](Appraisal::is_mistake), the costliest first.
    pub fn mistakes(&self) -> Vec<usize> {
        let found = |index: usize| self.steps[index].appraisal;
        let cost = |&index: &usize| found(index).cost.unwrap_or(1.0);
        let mut mistakes =
            Vec::from_iter((0..self.steps.len()).filter(|&index| found(index).is_mistake()));
        mistakes.sort_by(|one, other| cost(other).total_cmp(&cost(one)));
        mistakes
    }

    /// Why the [`better`](Appraisal::better) cell of the step at `index` was safe, if it was.
    pub fn proof(&self, index: usize) -> Option<&Reason> {
        self.proofs.get(&index)
    }

    /// The appraisal of the step at `index` in words, with that proof.
    ///
    /// # Panics
    /// If there is no such step.
    pub fn comment(&self, index: usize) -> String {
        let step = self.steps[index];
        match (
            self.proof(index),
            step.pattern().filter(|&pattern| pattern != Pattern::Basic),
        ) {
            (Some(proof), _) => format!("{} ({proof})", step.appraisal),
            (None, Some(_)) => format!("{}, by {}", step.appraisal, step.topic.in_words()),
            (None, None) => step.appraisal.to_string(),
        }
    }

    /// Whether the fatal step had to be risked, if the game was lost.
    pub fn loss(&self) -> Option<Loss> {
        let fatal = self.fatal_step()?.appraisal;
        Some(match fatal.verdict {
            Some(Verdict::KnownMine | Verdict::NeedlessGuess) if fatal.is_mistake() => {
                Loss::Avoidable
            }
            Some(Verdict::NeedlessGuess) if fatal.cost.is_none() => Loss::Unknown,
            _ if fatal.is_risk_exact => Loss::Forced,
            _ => Loss::Unknown,
        })
    }

    /// That in a sentence.
    pub fn loss_in_words(&self) -> Option<String> {
        let fatal = self.fatal_step()?;
        let (found, probably) = (
            fatal.appraisal,
            if fatal.appraisal.is_cost_exact {
                ""
            } else {
                "probably "
            },
        );
        let (cell, better) = (found.cell, found.better.unwrap_or(found.cell));
        Some(match (self.loss()?, found.verdict, fatal.chosen) {
            (Loss::Unknown, ..) => {
                "Whether the loss could have been avoided is past the budget.".to_owned()
            }
            (_, Some(Verdict::KnownMine), Move::Chord(_)) => {
                "The loss could have been avoided: the chord had to hit a mine.".to_owned()
            }
            (_, Some(Verdict::KnownMine), _) => {
                format!("The loss could have been avoided: {cell} was a proved mine.")
            }
            (Loss::Avoidable, ..) => {
                format!("The loss could have been avoided: {better} was proved safe.")
            }
            (_, Some(Verdict::NeedlessGuess), _) => format!(
                "The loss could {probably}not have been avoided: {better} was safe, but waiting would not have helped."
            ),
            (_, Some(Verdict::WorseGuess), _) => {
                format!("The loss was on a forced guess, but {better} was {probably}a better one.")
            }
            _ => "The loss could not have been avoided: no cell was safe.".to_owned(),
        })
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
            .filter(|&cost| cost >= LEAST_COST_TOLD)
            .map(|cost| format!("{}{:.1} points", about(self.is_cost_exact), 100.0 * cost));
        match (self.safe_cell(), self.better.zip(points), self.safer) {
            (Some(safe), Some((_, points)), _) => {
                write!(f, ": {safe} was safe, and wins {points} more")
            }
            (Some(safe), ..) => write!(f, ": {safe} was safe"),
            (_, Some((better, points)), _) => write!(f, ": {better} wins {points} more"),
            (.., Some((safer, risk))) => write!(
                f,
                "; {safer} had {}{}",
                about(self.is_risk_exact),
                percent(risk, 2)
            ),
            _ => Ok(()),
        }
    }
}
