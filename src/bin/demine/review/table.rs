//! Many games, a row each. Rows are written as they come, so the widths are settled beforehand.

use std::path::{Path, PathBuf};

use demine::coach::Day;
use demine::review::{Loss, Verdict};
use demine::{Preset, Status};
use demine_core::text::{Table, TableStyle, printable};

use super::files::{SET_EXTENSION, has_extension};
use super::game::{ReviewedGame, file_name};

/// The columns that a table for people fits.
const WIDTH: usize = 100;
const WIDEST_FILE: usize = 26;

/// The heads of the columns for people, each as wide as its figures can be.
const BRIEF: [&str; 9] = [
    "file",
    "date      ",
    "board  ",
    "result    ",
    "seconds",
    "  3BV",
    "3BV/s",
    " IOE",
    "errors",
];
const FULL: [&str; 19] = [
    "file",
    "player",
    "date",
    "mode",
    "result",
    "rows",
    "cols",
    "mines",
    "seconds",
    "bbbv",
    "bbbv_solved",
    "bbbv_per_second",
    "stnb",
    "ioe",
    "clicks",
    "guesses",
    "errors",
    "cost",
    "loss",
];

#[derive(Clone)]
pub struct GameTable {
    table: Table,
    style: TableStyle,
    /// That of all the files, which is left out of their names.
    folder: PathBuf,
}

impl GameTable {
    pub fn new(paths: &[PathBuf], style: TableStyle) -> Self {
        let mut folders = paths
            .first()
            .into_iter()
            .flat_map(|path| path.ancestors().skip(1));
        let shared = folders.find(|folder| paths.iter().all(|path| path.starts_with(folder)));
        let mut own = Self {
            table: match style {
                TableStyle::Csv => Table::new(2, FULL),
                _ => Table::new(4, BRIEF),
            }
            .styled(style),
            style,
            folder: shared
                .filter(|_| style != TableStyle::Csv)
                .map(Path::to_owned)
                .unwrap_or_default(),
        };
        for path in paths {
            let name = own.name(path, has_extension(path, SET_EXTENSION).then_some(999));
            own.table.fit(&[name]);
        }
        own
    }

    pub fn heads(&self) -> String {
        self.table.head()
    }

    pub fn row(&self, game: &ReviewedGame) -> String {
        let (replay, stats) = (&game.replay, game.replay.statistics());
        let (size, mines) = (replay.layout().size(), replay.layout().mines());
        let missing = if self.style == TableStyle::Csv {
            ""
        } else {
            "-"
        };
        let text = |figure: Option<String>| figure.unwrap_or(missing.to_owned());
        let decimal = |figure: Option<f64>, places: usize| {
            text(figure.map(|figure| format!("{figure:.places$}")))
        };
        let (name, date) = (
            self.name(&game.path, game.number),
            text(replay.date().and_then(Day::of).map(|day| day.to_string())),
        );
        let review = game.review.as_ref().map(|(review, _)| review.review());
        let (loss, errors) = (review.and_then(|review| review.loss()), game.errors());
        let error_count = text(review.map(|_| errors.len().to_string()));
        if self.style == TableStyle::Csv {
            let guesses =
                review.map(|review| review.steps().len() - review.count(Some(Verdict::Safe)));
            let cost = errors
                .iter()
                .filter_map(|error| error.cost)
                .fold(0.0, |sum, cost| sum + cost);
            return self.table.line(&[
                name,
                printable(replay.player()),
                date,
                replay.mode().to_string(),
                game.result().to_owned(),
                size.rows().to_string(),
                size.cols().to_string(),
                mines.to_string(),
                decimal(Some(game.seconds()), 3),
                stats.bbbv.to_string(),
                stats.bbbv_solved.to_string(),
                decimal(stats.bbbv_per_second(), 3),
                decimal(stats.stnb(), 3),
                decimal(stats.ioe(), 3),
                stats.clicks().to_string(),
                text(guesses.map(|guesses| guesses.to_string())),
                error_count,
                decimal(review.map(|_| cost), 4),
                text(loss.map(|loss| loss.to_string())),
            ]);
        }
        let board = match Preset::of(size, mines) {
            Some(Preset::Expert) => "expert".to_owned(),
            _ => format!("{}x{}", size.rows(), size.cols()),
        };
        let result = match (replay.status(), loss) {
            (Status::Lost, Some(loss @ (Loss::Avoidable | Loss::Forced))) => loss.name(),
            _ => game.result(),
        };
        let cells = [
            name,
            date,
            board,
            result.to_owned(),
            decimal(Some(game.seconds()), 2),
            stats.bbbv.to_string(),
            decimal(stats.bbbv_per_second(), 2),
            decimal(stats.ioe(), 2),
            error_count,
        ];
        let line = self.table.line(&cells);
        // Figures that no person reaches take their room from the file's name.
        match self.style {
            TableStyle::Text => Table::end_of(line.trim_end(), WIDTH) + "\n",
            _ => line,
        }
    }

    fn name(&self, path: &Path, number: Option<u64>) -> String {
        let name = file_name(path.strip_prefix(&self.folder).unwrap_or(path), number);
        match self.style {
            TableStyle::Text => Table::end_of(&name, WIDEST_FILE),
            _ => name,
        }
    }
}
