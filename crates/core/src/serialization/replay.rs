//! A replay's figures and its reviewed moves, under the keys of `demine review --json`.

use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};

use super::AppraisalJson;
use crate::Status;
use crate::clicks::{eight_way_zini, fewest, human_zini, zini};
use crate::coach::{Day, Pace};
use crate::replay::{Mismatch, Replay, ReplayReview, ReplayStatistics};
use crate::review::Verdict;
use crate::solver::Budget;
use crate::text::printable;

/// All that is told of a replay without reviewing its moves. Names are [printable].
#[derive(Serialize)]
#[allow(missing_docs, reason = "the manual's page on replays has the keys")]
pub struct ReplayFigures {
    pub player: String,
    pub program: String,
    pub format: Option<&'static str>,
    pub version: String,
    pub date: Option<String>,
    pub mode: &'static str,
    pub status: &'static str,
    pub rows: u32,
    pub cols: u32,
    pub mines: u32,
    pub won: bool,
    #[serde(flatten)]
    pub statistics: ReplayStatistics,
    pub zini: u32,
    pub human_zini: u32,
    pub eight_way_zini: u32,
    pub min_clicks: Option<u32>,

    #[serde(serialize_with = "write_mismatches")]
    pub mismatches: Vec<Mismatch>,
}

impl ReplayFigures {
    /// The figures of `replay`, whose fewest clicks are searched for within `budget`.
    pub fn of(replay: &Replay, budget: Budget) -> Self {
        let (layout, mut statistics) = (replay.layout(), replay.statistics());
        statistics.path = (10.0 * statistics.path).round() / 10.0;
        Self {
            player: printable(replay.player()),
            program: printable(replay.program()),
            format: replay.format().map(|format| format.name()),
            version: printable(replay.version()),
            date: replay.date().and_then(Day::of).map(|day| day.to_string()),
            mode: replay.mode().name(),
            status: replay.status().name(),
            rows: layout.size().rows(),
            cols: layout.size().cols(),
            mines: layout.mines(),
            won: replay.status() == Status::Won,
            statistics,
            zini: zini(layout),
            human_zini: human_zini(layout),
            eight_way_zini: eight_way_zini(layout),
            min_clicks: fewest(layout, budget).minimum(),

            mismatches: replay.mismatches(),
        }
    }
}

impl Serialize for ReplayStatistics {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let counts = [
            ("bbbv", self.bbbv),
            ("bbbv_solved", self.bbbv_solved),
            ("openings", self.openings),
            ("islands", self.islands),
            ("left", self.left),
            ("right", self.right),
            ("chord", self.chord),
            ("clicks", self.clicks()),
            ("effective_clicks", self.effective_clicks),
        ];
        let measures = [
            ("path", Some(self.path)),
            ("bbbv_per_second", self.bbbv_per_second()),
            ("ioe", self.ioe()),
            ("correctness", self.correctness()),
            ("throughput", self.throughput()),
            ("qg", self.qg()),
            ("stnb", self.stnb()),
            ("rqp", self.rqp()),
        ];
        let mut object = serializer.serialize_map(Some(1 + counts.len() + measures.len()))?;
        object.serialize_entry("time_ms", &(self.time.as_millis() as u64))?;
        for (key, count) in counts {
            object.serialize_entry(key, &count)?;
        }
        for (key, measure) in measures {
            object.serialize_entry(key, &measure)?;
        }
        object.end()
    }
}

fn write_mismatches<S: Serializer>(mismatches: &[Mismatch], to: S) -> Result<S::Ok, S::Error> {
    #[derive(Serialize)]
    struct MismatchJson {
        figure: &'static str,
        stated: i64,
        found: i64,
    }
    to.collect_seq(mismatches.iter().map(|mismatch| MismatchJson {
        figure: mismatch.figure,
        stated: mismatch.stated,
        found: mismatch.found,
    }))
}

/// A replay's moves, and what its review says of them.
#[derive(Serialize)]
pub struct ReplayMoves<'a> {
    #[serde(serialize_with = "write_verdicts")]
    verdicts: &'a ReplayReview,
    loss: Option<&'static str>,
    avoidable: Option<bool>,
    mistakes: Vec<usize>,
    pace: Pace,
    #[serde(serialize_with = "write_moves")]
    moves: (&'a Replay, &'a ReplayReview),
}

impl<'a> ReplayMoves<'a> {
    /// The moves of `replay`, whose own review `review` must be.
    pub fn of(replay: &'a Replay, review: &'a ReplayReview) -> Self {
        Self {
            verdicts: review,
            loss: review.review().loss().map(|loss| loss.name()),
            avoidable: review.was_loss_avoidable(),
            mistakes: review.mistakes(),
            pace: Pace::of(replay, review),
            moves: (replay, review),
        }
    }
}

fn write_verdicts<S: Serializer>(review: &ReplayReview, to: S) -> Result<S::Ok, S::Error> {
    let count = |&verdict: &Verdict| (verdict.name(), review.review().count(Some(verdict)));
    to.collect_map(Verdict::ALL.iter().map(count))
}

fn write_moves<S: Serializer>(
    (replay, review): &(&Replay, &ReplayReview),
    to: S,
) -> Result<S::Ok, S::Error> {
    #[derive(Serialize)]
    struct TimedMoveJson<'a> {
        #[serde(rename = "move")]
        chosen: String,
        time_ms: u64,
        #[serde(flatten)]
        appraisal: Option<AppraisalJson<'a>>,
        fatal: bool,
    }
    to.collect_seq(replay.moves().iter().enumerate().map(|(index, timed)| {
        let step = review.of_move(index);
        TimedMoveJson {
            chosen: timed.chosen.to_string(),
            time_ms: timed.time.as_millis() as u64,
            appraisal: review
                .step_of(index)
                .map(|step| AppraisalJson::of(review.review(), step)),
            fatal: step.is_some_and(|step| step.is_fatal),
        }
    }))
}
