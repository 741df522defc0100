//! Many games, a row each. Rows are written as they come, so the widths are settled beforehand.

use std::path::PathBuf;

use demine::replay::ReplayReview;
use demine::review::Verdict;
use demine_core::text::Table;

use super::files::{SET_EXTENSION, has_extension};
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

#[derive(Clone)]
pub struct GameTable {
    table: Table,
    titles: Vec<&'static str>,
}

impl GameTable {
    pub fn new(paths: &[PathBuf], has_review: bool) -> Self {
        let review: &[_] = if has_review { &REVIEW } else { &[] };
        let titles = [&["file"], &STATISTICS[..], review].concat();
        let mut table = Table::new(1, titles.clone());
        for path in paths {
            let number = if has_extension(path, SET_EXTENSION) {
                "#999"
            } else {
                ""
            };
            table.fit(&[file_name(path) + number]);
        }
        Self { table, titles }
    }

    pub fn heads(&self) -> String {
        self.table.line(&[&self.titles[..], &["player"]].concat())
    }

    pub fn row(&self, game: &ReviewedGame) -> String {
        let (figures, stats) = (&game.figures, &game.figures.statistics);
        let statistics: [_; STATISTICS.len()] = [
            format!("{}x{}/{}", figures.rows, figures.cols, figures.mines),
            game.result().to_owned(),
            decimals(Some(game.seconds())),
            match figures.won {
                true => stats.bbbv.to_string(),
                false => format!("{}/{}", stats.bbbv_solved, stats.bbbv),
            },
            decimals(stats.bbbv_per_second()),
            decimals(stats.stnb()),
            decimals(stats.ioe()),
            stats.clicks().to_string(),
            (figures.min_clicks).map_or("-".to_owned(), |clicks| clicks.to_string()),
        ];
        let mut cells = vec![game.name()];
        cells.extend(statistics);
        cells.extend(game.review.iter().flat_map(review_cells));
        cells.push(figures.player.clone());
        cells.extend(
            figures
                .mismatches
                .iter()
                .map(|mismatch| format!("# {mismatch}")),
        );
        self.table.line(&cells)
    }
}

fn review_cells(found: &ReplayReview) -> [String; REVIEW.len()] {
    let (review, mistakes) = (found.review(), found.mistakes());
    let costs = mistakes
        .iter()
        .filter_map(|&index| found.of_move(index)?.appraisal.cost);
    let loss = review.loss().map_or("-", |loss| loss.name());
    [
        (review.steps().len() - review.count(Some(Verdict::Safe))).to_string(),
        mistakes.len().to_string(),
        format!("{:.1}", 100.0 * costs.fold(0.0, |sum, cost| sum + cost)),
        loss.to_owned(),
    ]
}
