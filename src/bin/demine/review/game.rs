//! All that `review` finds out about one file.

use std::io::{self, Write};
use std::path::Path;

use demine::Status;
use demine::replay::{Replay, ReplayReview};
use demine::review::Reviewer;
use demine::solver::Budget;
use demine_core::serialization::{ReplayFigures, ReplayMoves};
use demine_core::text::printable;
use serde::Serialize;

pub struct ReviewedGame {
    file: String,
    /// Its place in the file, if that has several games.
    number: Option<u64>,
    pub replay: Replay,
    pub figures: ReplayFigures,
    pub review: Option<ReplayReview>,
}

/// A path as it is shown.
pub fn file_name(path: &Path) -> String {
    printable(path.as_os_str().as_encoded_bytes())
}

/// A ratio to three decimals, or a dash where there is none.
pub fn decimals(ratio: Option<f64>) -> String {
    ratio.map_or("-".to_owned(), |ratio| format!("{ratio:.3}"))
}

impl ReviewedGame {
    pub fn new(
        path: &Path,
        number: Option<u64>,
        replay: Replay,
        budget: Budget,
        reviews_moves: bool,
    ) -> Self {
        Self {
            file: file_name(path),
            number,
            figures: ReplayFigures::of(&replay, budget),
            review: reviews_moves.then(|| replay.review(&mut Reviewer::new(budget))),
            replay,
        }
    }

    pub fn name(&self) -> String {
        self.number.map_or(self.file.clone(), |number| {
            format!("{}#{number}", self.file)
        })
    }

    pub fn result(&self) -> &'static str {
        match self.replay.status() {
            Status::Playing => "unfinished",
            ended => ended.name(),
        }
    }

    pub fn seconds(&self) -> f64 {
        self.figures.statistics.time.as_millis() as f64 / 1000.0
    }

    pub fn write_json(&self, out: &mut impl Write) -> io::Result<()> {
        #[derive(Serialize)]
        struct ReviewedGameJson<'a> {
            file: &'a str,
            #[serde(skip_serializing_if = "Option::is_none")]
            game: Option<u64>,
            #[serde(flatten)]
            figures: &'a ReplayFigures,
            #[serde(flatten)]
            moves: Option<ReplayMoves<'a>>,
        }
        let game = ReviewedGameJson {
            file: &self.file,
            game: self.number,
            figures: &self.figures,
            moves: (self.review.as_ref()).map(|review| ReplayMoves::of(&self.replay, review)),
        };
        serde_json::to_writer(&mut *out, &game)?;
        writeln!(out)
    }
}
