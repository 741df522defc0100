//! Holding what a file's header states against what its events give.

use std::fmt;

use super::recorded::Replay;
use super::statistics::ReplayStatistics;
use crate::Status;
use crate::formats::recording::{Claim, Figure};
use crate::text::count;

/// A figure of a file's header that its events do not bear out.
///
/// It displays as a sentence, such as `the header says 3BV 130, but the game has 3BV 125`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Mismatch {
    /// `won` (1 or 0), `time_ms`, `bbbv`, `bbbv_solved`, `left`, `right` or `chord`.
    pub figure: &'static str,
    /// What the header says.
    pub stated: i64,
    /// What the events give.
    pub found: i64,
    kind: Figure,
}

impl Replay {
    /// Where the header disagrees with the events, by more than its program's way of counting explains.
    ///
    /// The file has then been edited or cut short. No checksum is verified, so one that agrees may be
    /// forged all the same.
    pub fn mismatches(&self) -> Vec<Mismatch> {
        let statistics = self.statistics();
        let check = |claim: &Claim| {
            let found = self.figure(claim.figure, &statistics);
            let agrees = claim.excess.contains(&(claim.stated - found))
                || (claim.figure == Figure::Time && self.was_given_up_at(claim.stated));
            (!agrees).then_some(Mismatch {
                figure: key(claim.figure),
                stated: claim.stated,
                found,
                kind: claim.figure,
            })
        };
        self.recording.claims.iter().filter_map(check).collect()
    }

    pub(super) fn figure(&self, figure: Figure, statistics: &ReplayStatistics) -> i64 {
        match figure {
            Figure::Won => (self.status() == Status::Won).into(),
            Figure::Time => statistics.time.as_millis() as i64,
            Figure::Bbbv => statistics.bbbv.into(),
            Figure::BbbvSolved => statistics.bbbv_solved.into(),
            Figure::Left => statistics.left.into(),
            Figure::Right => statistics.right.into(),
            Figure::Chord => statistics.chord.into(),
        }
    }

    /// Whether the game is unfinished, and `time` is between its last move and its last event.
    fn was_given_up_at(&self, time: i64) -> bool {
        let (first_step, last) = (self.course.first_step, self.recording.events.last());
        let span = first_step
            .zip(last)
            .map(|((_, start), last)| last.time - start);
        let last_move = self.course.time().as_millis() as i64;
        !self.status().is_over() && (last_move..=span.unwrap_or(0).into()).contains(&time)
    }
}

fn key(figure: Figure) -> &'static str {
    match figure {
        Figure::Won => "won",
        Figure::Time => "time_ms",
        Figure::Bbbv => "bbbv",
        Figure::BbbvSolved => "bbbv_solved",
        Figure::Left => "left",
        Figure::Right => "right",
        Figure::Chord => "chord",
    }
}

impl fmt::Display for Mismatch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [stated, found] = [self.stated, self.found].map(|value| match self.kind {
            Figure::Won if value == 1 => "a win".to_owned(),
            Figure::Won => "no win".to_owned(),
            Figure::Time => format!("{:.3} s", value as f64 / 1000.0),
            Figure::Bbbv => format!("3BV {value}"),
            Figure::BbbvSolved => format!("solved 3BV {value}"),
            Figure::Left => count(value.unsigned_abs(), "left click"),
            Figure::Right => count(value.unsigned_abs(), "right click"),
            Figure::Chord => count(value.unsigned_abs(), "chord"),
        });
        write!(f, "the header says {stated}, but the game has {found}")
    }
}
