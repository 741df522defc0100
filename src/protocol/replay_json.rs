//! A replay's figures and its reviewed moves, under the keys of `demine review --json`.

use serde::{Serialize, Serializer};

use crate::Status;
use crate::clicks::{eight_way_zini, fewest, human_zini, zini};
use crate::replay::{Mismatch, Replay, ReplayReview};
use crate::review::Verdict;
use crate::serialization::AppraisalJson;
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
    pub mode: &'static str,
    pub status: &'static str,
    pub rows: u32,
    pub cols: u32,
    pub mines: u32,
    pub won: bool,
    pub time_ms: u64,
    pub bbbv: u32,
    pub bbbv_solved: u32,
    pub left: u32,
    pub right: u32,
    pub chord: u32,
    pub effective_clicks: u32,
    pub openings: u32,
    pub islands: u32,
    pub path: f64,
    pub zini: u32,
    pub human_zini: u32,
    pub eight_way_zini: u32,
    pub min_clicks: Option<u32>,
    pub clicks: u32,
    pub bbbv_per_second: Option<f64>,
    pub ioe: Option<f64>,
    pub correctness: Option<f64>,
    pub throughput: Option<f64>,
    pub qg: Option<f64>,
    pub stnb: Option<f64>,
    pub rqp: Option<f64>,
    #[serde(serialize_with = "write_mismatches")]
    pub mismatches: Vec<Mismatch>,
}

impl ReplayFigures {
    /// The figures of `replay`, whose fewest clicks are searched for within `budget`.
    pub fn of(replay: &Replay, budget: Budget) -> Self {
        let (layout, statistics) = (replay.layout(), replay.statistics());
        Self {
            player: printable(replay.player()),
            program: printable(replay.program()),
            format: replay.format().map(|format| format.name()),
            version: printable(replay.version()),
            mode: replay.mode().name(),
            status: replay.status().name(),
            rows: layout.size().rows(),
            cols: layout.size().cols(),
            mines: layout.mines(),
            won: replay.status() == Status::Won,
            time_ms: statistics.time.as_millis() as u64,
            bbbv: statistics.bbbv,
            bbbv_solved: statistics.bbbv_solved,
            left: statistics.left,
            right: statistics.right,
            chord: statistics.chord,
            effective_clicks: statistics.effective_clicks,
            openings: statistics.openings,
            islands: statistics.islands,
            path: (10.0 * statistics.path).round() / 10.0,
            zini: zini(layout),
            human_zini: human_zini(layout),
            eight_way_zini: eight_way_zini(layout),
            min_clicks: fewest(layout, budget).minimum(),
            clicks: statistics.clicks(),
            bbbv_per_second: statistics.bbbv_per_second(),
            ioe: statistics.ioe(),
            correctness: statistics.correctness(),
            throughput: statistics.throughput(),
            qg: statistics.qg(),
            stnb: statistics.stnb(),
            rqp: statistics.rqp(),
            mismatches: replay.mismatches(),
        }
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
    avoidable: Option<bool>,
    mistakes: Vec<usize>,
    #[serde(serialize_with = "write_moves")]
    moves: (&'a Replay, &'a ReplayReview),
}

impl<'a> ReplayMoves<'a> {
    /// The moves of `replay`, whose own review `review` must be.
    pub fn of(replay: &'a Replay, review: &'a ReplayReview) -> Self {
        Self {
            verdicts: review,
            avoidable: review.was_loss_avoidable(),
            mistakes: review.mistakes(),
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
    struct TimedMoveJson {
        #[serde(rename = "move")]
        chosen: String,
        time_ms: u64,
        #[serde(flatten)]
        appraisal: Option<AppraisalJson>,
        fatal: bool,
    }
    to.collect_seq(replay.moves().iter().enumerate().map(|(index, timed)| {
        let step = review.of_move(index);
        TimedMoveJson {
            chosen: timed.chosen.to_string(),
            time_ms: timed.time.as_millis() as u64,
            appraisal: step.map(|step| step.appraisal.into()),
            fatal: step.is_some_and(|step| step.is_fatal),
        }
    }))
}
