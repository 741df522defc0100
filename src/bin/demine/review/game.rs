//! All that `review` finds out about one game.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use demine::Status;
use demine::coach::{History, Pace};
use demine::replay::{Replay, ReplayReview};
use demine::review::{Appraisal, Reviewer};
use demine::solver::Budget;
use demine_core::serialization::{ReplayFigures, ReplayMoves};
use demine_core::text::printable;
use serde::Serialize;

pub struct ReviewedGame {
    pub path: PathBuf,
    /// Its place in the file, if that has several games.
    pub number: Option<u64>,
    pub replay: Replay,
    pub review: Option<(ReplayReview, Pace)>,
}

/// A path as it is shown, with the `number` of one of its games.
pub fn file_name(path: &Path, number: Option<u64>) -> String {
    let number = number.map(|number| format!("#{number}"));
    printable(path.as_os_str().as_encoded_bytes()) + &number.unwrap_or_default()
}

impl ReviewedGame {
    /// Without a `reviewer`, its moves are left out.
    pub fn new(
        path: &Path,
        number: Option<u64>,
        replay: Replay,
        reviewer: Option<&mut Reviewer>,
    ) -> Self {
        let review = reviewer.map(|reviewer| replay.review(reviewer));
        let with_pace = |review| {
            let pace = Pace::of(&replay, &review);
            (review, pace)
        };
        Self {
            path: path.to_owned(),
            number,
            review: review.map(with_pace),
            replay,
        }
    }

    pub fn result(&self) -> &'static str {
        match self.replay.status() {
            Status::Playing => "unfinished",
            ended => ended.name(),
        }
    }

    pub fn seconds(&self) -> f64 {
        self.replay
            .moves()
            .last()
            .map_or(0.0, |last| last.time.as_secs_f64())
    }

    /// The mistakes after the blind clicks.
    pub fn errors(&self) -> Vec<Appraisal> {
        let Some((review, pace)) = &self.review else {
            return Vec::new();
        };
        let later = review
            .mistakes()
            .into_iter()
            .filter(|&index| !pace.is_blind(index));
        later
            .filter_map(|index| Some(review.of_move(index)?.appraisal))
            .collect()
    }

    pub fn history(&self) -> History {
        let tally = self.review.as_ref().map(|(_, pace)| pace.tally().clone());
        History::of(&self.replay, tally.unwrap_or_default())
    }

    /// Its fewest clicks are searched for within `budget`.
    pub fn write_json(&self, budget: Budget, out: &mut impl Write) -> io::Result<()> {
        #[derive(Serialize)]
        struct ReviewedGameJson<'a> {
            file: String,
            #[serde(skip_serializing_if = "Option::is_none")]
            game: Option<u64>,
            #[serde(flatten)]
            figures: ReplayFigures,
            #[serde(flatten)]
            moves: Option<ReplayMoves<'a>>,
        }
        let game = ReviewedGameJson {
            file: file_name(&self.path, None),
            game: self.number,
            figures: ReplayFigures::of(&self.replay, budget),
            moves: (self.review.as_ref()).map(|(review, _)| ReplayMoves::of(&self.replay, review)),
        };
        serde_json::to_writer(&mut *out, &game)?;
        writeln!(out)
    }
}
