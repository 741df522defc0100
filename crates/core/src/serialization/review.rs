//! A review as JSON, for the protocol's `review` and for replays.

use serde::{Serialize, Serializer};

use crate::review::{Appraisal, Review, ReviewedStep, Verdict};

impl Serialize for Review {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        ReviewJson::from(self).serialize(serializer)
    }
}

#[derive(Serialize)]
struct ReviewJson {
    steps: Vec<StepJson>,
    luck: Option<f64>,
}

#[derive(Serialize)]
struct StepJson {
    #[serde(rename = "move")]
    chosen: String,
    #[serde(flatten)]
    appraisal: AppraisalJson,
    fatal: bool,
}

/// The keys that tell what one step was.
#[derive(Serialize)]
pub struct AppraisalJson {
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
}

#[derive(Serialize)]
struct SaferJson {
    row: u32,
    col: u32,
    risk: f64,
}

impl From<&Review> for ReviewJson {
    fn from(review: &Review) -> Self {
        let step = |step: &ReviewedStep| StepJson {
            chosen: step.chosen.to_string(),
            appraisal: step.appraisal.into(),
            fatal: step.is_fatal,
        };
        Self {
            steps: review.steps().iter().map(step).collect(),
            luck: review.luck(),
        }
    }
}

impl From<Appraisal> for AppraisalJson {
    fn from(found: Appraisal) -> Self {
        Self {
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
