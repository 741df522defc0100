//! Many games, a row each. Rows are written as they come, so the widths are settled beforehand.

use std::path::PathBuf;

use demine::replay::ReplayReview;
use demine::review::Verdict;
use unicode_width::UnicodeWidthStr;

use super::game::{ReviewedGame, decimals, file_name};

/// The heads of the columns, each as wide as its figures mostly are.
const STATISTICS: [&str; 9] = [
    "   board",
    "    result",
    " seconds",
    "    3BV",
    " 3BV/s",
    "   STNB",
    "  IOE",
    "clicks",
    "fewest",
];
const REVIEW: [&str; 4] = ["guesses", "mistakes", " cost", "     loss"];

pub struct GameTable {
    file_width: usize,
    has_review: bool,
}

impl GameTable {
    pub fn new(paths: &[PathBuf], has_review: bool) -> Self {
        let widths = paths.iter().map(|path| file_name(path).width());
        Self {
            file_width: widths.fold("file".len(), usize::max),
            has_review,
        }
    }

    fn columns(&self) -> impl Iterator<Item = &'static str> {
        let review = self.has_review.then_some(REVIEW).into_iter().flatten();
        STATISTICS.into_iter().chain(review)
    }

    fn line(&self, file: &str, cells: impl Iterator<Item = String>, rest: &str) -> String {
        let padding = " ".repeat(self.file_width - file.width());
        let cells = cells.zip(self.columns());
        let cells: String = cells
            .map(|(cell, head)| format!("  {cell:>0$}", head.len()))
            .collect();
        format!("{file}{padding}{cells}  {rest}")
            .trim_end()
            .to_owned()
            + "\n"
    }

    pub fn heads(&self) -> String {
        self.line("file", self.columns().map(str::to_owned), "player")
    }

    pub fn row(&self, game: &ReviewedGame) -> String {
        let figures = &game.figures;
        let statistics: [_; STATISTICS.len()] = [
            format!("{}x{}/{}", figures.rows, figures.cols, figures.mines),
            game.result().to_owned(),
            decimals(Some(game.seconds())),
            match figures.won {
                true => figures.bbbv.to_string(),
                false => format!("{}/{}", figures.bbbv_solved, figures.bbbv),
            },
            decimals(figures.bbbv_per_second),
            decimals(figures.stnb),
            decimals(figures.ioe),
            figures.clicks.to_string(),
            (figures.min_clicks).map_or("-".to_owned(), |clicks| clicks.to_string()),
        ];
        let cells = statistics
            .into_iter()
            .chain(game.review.iter().flat_map(review_cells));
        let warnings = figures
            .mismatches
            .iter()
            .map(|mismatch| format!("  # {mismatch}"));
        self.line(
            &game.file,
            cells,
            &(figures.player.clone() + &warnings.collect::<String>()),
        )
    }
}

fn review_cells(found: &ReplayReview) -> [String; REVIEW.len()] {
    let (review, mistakes) = (found.review(), found.mistakes());
    let costs = mistakes
        .iter()
        .filter_map(|&index| found.of_move(index)?.appraisal.cost);
    let loss = match (review.fatal_step(), found.was_loss_avoidable()) {
        (None, _) => "-",
        (_, None) => "unknown",
        (_, Some(true)) => "avoidable",
        (_, Some(false)) => "forced",
    };
    [
        (review.steps().len() - review.count(Some(Verdict::Safe))).to_string(),
        mistakes.len().to_string(),
        format!("{:.1}", 100.0 * costs.fold(0.0, |sum, cost| sum + cost)),
        loss.to_owned(),
    ]
}
