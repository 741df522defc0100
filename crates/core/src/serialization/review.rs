//! A review as JSON, for the protocol's `review` and for replays.

use serde::{Serialize, Serializer};

use crate::review::{Loss, Review, ReviewedStep, Verdict};
use crate::solver::{Deduction, Pattern, Reason};

impl Serialize for Review {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        ReviewJson::from(self).serialize(serializer)
    }
}

#[derive(Serialize)]
struct ReviewJson<'a> {
    steps: Vec<StepJson<'a>>,
    luck: Option<f64>,
    mistakes: Vec<usize>,
    loss: Option<&'static str>,
}

#[derive(Serialize)]
struct StepJson<'a> {
    #[serde(rename = "move")]
    chosen: String,
    #[serde(flatten)]
    appraisal: AppraisalJson<'a>,
    fatal: bool,
}

/// The keys that tell what one step was.
#[derive(Serialize)]
pub struct AppraisalJson<'a> {
    risk: Option<f64>,
    exact: bool,
    /// False only if the step was proved safe.
    guess: bool,
    needless: bool,
    safer: Option<SaferJson>,
    verdict: Option<&'static str>,
    cost: Option<f64>,
    cost_exact: bool,
    better: Option<[u32; 2]>,
    proof: Option<&'a [Deduction]>,
    pattern: Option<&'static str>,
    missed: Option<&'static str>,
}

#[derive(Serialize)]
struct SaferJson {
    row: u32,
    col: u32,
    risk: f64,
}

impl<'a> From<&'a Review> for ReviewJson<'a> {
    fn from(review: &'a Review) -> Self {
        let step = |(index, step): (usize, &ReviewedStep)| StepJson {
            chosen: step.chosen.to_string(),
            appraisal: AppraisalJson::of(review, index),
            fatal: step.is_fatal,
        };
        Self {
            steps: review.steps().iter().enumerate().map(step).collect(),
            luck: review.luck(),
            mistakes: review.mistakes(),
            loss: review.loss().map(Loss::name),
        }
    }
}

impl<'a> AppraisalJson<'a> {
    /// Those of the step at `index`.
    pub fn of(review: &'a Review, index: usize) -> Self {
        let step = review.steps()[index];
        let found = step.appraisal;
        Self {
            pattern: step.pattern().map(Pattern::name),
            missed: found.is_mistake().then(|| step.topic.name()),
            proof: review.proof(index).map(Reason::proof),
            risk: found.risk,
            exact: found.is_risk_exact,
            guess: found.verdict != Some(Verdict::Safe),
            needless: found.was_avoidable(),
            safer: found.safer.map(|(cell, risk)| SaferJson {
                row: cell.row(),
                col: cell.col(),
                risk,
            }),
            verdict: found.verdict.map(Verdict::name),
            cost: found.cost,
            cost_exact: found.is_cost_exact,
            better: found.better.map(|cell| [cell.row(), cell.col()]),
        }
    }
}
