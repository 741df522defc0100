//! Bots ranked over matches on different boards.

use std::io::BufRead;
use std::path::Path;

use demine_core::Seed;
use demine_core::text::{Table, TableStyle, count, percent};
use serde::Serialize;

use super::figures::{estimate_cells, estimate_titles, or_dash, points, ranks};
use super::{MatchResults, Summary};
use crate::log::{Conditions, Entry, Reader, Text};
use crate::{ArenaError, LineError, chart};

const MOST_MATCHES: usize = 100;

/// The results in the logs of any number of matches.
pub struct Leaderboard {
    matches: Vec<MatchResults>,
    /// How many games are reviewed at once, if they are.
    review_jobs: Option<usize>,
}

/// A leaderboard, as JSON through `Serialize`.
#[derive(Debug, Serialize)]
pub struct Standings {
    columns: Vec<Column>,
    leaderboard: Vec<Standing>,
}

#[derive(Debug, Serialize)]
struct Column {
    name: String,
    seed: Option<Text<Seed>>,
    settings: Conditions,
}

#[derive(Debug, Serialize)]
struct Standing {
    name: String,
    rank: usize,
    /// The mean of its rates, if it has one in every column.
    score: Option<f64>,
    ci95: Option<[f64; 2]>,
    columns: Vec<Option<Rate>>,
    faults: u64,
}

#[derive(Clone, Copy, Debug, Serialize)]
struct Rate {
    games: u64,
    wins: u64,
    win_rate: f64,
    ci95: [f64; 2],
}

impl Leaderboard {
    /// One whose win rates have the luck taken out if it is given `review_jobs`.
    pub fn new(review_jobs: Option<usize>) -> Self {
        Self {
            matches: Vec::new(),
            review_jobs,
        }
    }

    /// Merges in the log that `source` holds, and that messages call `path`.
    pub fn read(&mut self, path: &Path, source: impl BufRead) -> Result<(), ArenaError> {
        let mut current = 0;
        let visit = |entry: Entry<'_>| {
            if let Entry::Header(header) = &entry {
                current = self
                    .matches
                    .iter()
                    .take_while(|known| !known.takes(header))
                    .count();
            }
            if current == MOST_MATCHES {
                return Err(LineError::from(format!(
                    "a leaderboard has at most {MOST_MATCHES} columns"
                )));
            }
            if current == self.matches.len() {
                self.matches.push(MatchResults::new(self.review_jobs)?);
            }
            self.matches[current].enter(&entry)
        };
        Reader::new(path, source).read(visit).map(drop)
    }

    /// Ranks the bots, once all logs have been read.
    pub fn standings(mut self) -> Result<Standings, ArenaError> {
        if self.matches.is_empty() {
            return Err(ArenaError::Request("the logs are empty".to_owned()));
        }
        let summaries: Vec<_> = self
            .matches
            .iter_mut()
            .map(MatchResults::summary)
            .collect::<Result<_, _>>()?;
        let mut leaderboard: Vec<Standing> = Vec::new();
        for bot in summaries.iter().flat_map(|summary| &summary.bots) {
            if leaderboard.iter().all(|known| known.name != bot.name) {
                leaderboard.push(Standing::of(&bot.name, &summaries));
            }
        }
        let merits = Vec::from_iter(leaderboard.iter().map(Standing::merit));
        leaderboard
            .iter_mut()
            .zip(ranks(&merits))
            .for_each(|(bot, rank)| bot.rank = rank);
        leaderboard.sort_by_key(|bot| bot.rank);
        Ok(Standings {
            columns: summaries
                .iter()
                .map(|own| Column::of(own, &summaries))
                .collect(),
            leaderboard,
        })
    }
}

impl Column {
    fn of(own: &Summary, all: &[Summary]) -> Self {
        let mut name = own.settings.name();
        if let Some(seed) = own.seed.filter(|_| {
            all.iter()
                .filter(|other| other.settings.name() == name)
                .count()
                > 1
        }) {
            name += &format!(", seed {}", seed.0);
        }
        Self {
            name,
            seed: own.seed,
            settings: own.settings.clone(),
        }
    }
}

impl Standing {
    fn of(name: &str, summaries: &[Summary]) -> Self {
        let rate = |summary: &Summary| {
            let bot = summary
                .bots
                .iter()
                .find(|bot| bot.name == name && bot.games > 0)?;
            let (win_rate, ci95) = bot.best_estimate();
            Some(Rate {
                games: bot.games,
                wins: bot.wins,
                win_rate,
                ci95,
            })
        };
        let columns = Vec::from_iter(summaries.iter().map(rate));
        let (score, ci95) = columns
            .iter()
            .copied()
            .collect::<Option<Vec<_>>>()
            .map(|all| mean(&all))
            .unzip();
        Self {
            name: name.to_owned(),
            rank: 1,
            score,
            ci95,
            columns,
            faults: summaries
                .iter()
                .flat_map(|summary| &summary.bots)
                .filter(|bot| bot.name == name)
                .map(|bot| bot.faults())
                .sum(),
        }
    }

    /// A bot with fewer columns comes after one with more.
    fn merit(&self) -> (usize, f64) {
        let rates = || self.columns.iter().flatten().map(|rate| rate.win_rate);
        (rates().count(), rates().sum())
    }

    /// The score, and then each column's rate.
    fn estimates(&self) -> impl Iterator<Item = Option<(f64, [f64; 2])>> {
        let columns = self
            .columns
            .iter()
            .map(|rate| rate.map(|rate| (rate.win_rate, rate.ci95)));
        std::iter::once(self.score.zip(self.ci95)).chain(columns)
    }
}

/// With an interval by the method of variance estimates recovery: each side is as for independent errors.
fn mean(rates: &[Rate]) -> (f64, [f64; 2]) {
    let count = rates.len() as f64;
    let mean = rates.iter().map(|rate| rate.win_rate).sum::<f64>() / count;
    let reach = |end: usize| {
        rates
            .iter()
            .map(|rate| (rate.ci95[end] - rate.win_rate).powi(2))
            .sum::<f64>()
            .sqrt()
            / count
    };
    (mean, [mean - reach(0), mean + reach(1)])
}

impl Standings {
    /// As a table.
    pub fn table(&self, style: TableStyle) -> String {
        // People get each interval as its longer side, so that many columns fit.
        let cells = |estimate: Option<(f64, [f64; 2])>| match style {
            TableStyle::Csv => estimate_cells(estimate, style),
            _ => vec![or_dash(estimate.map(|(rate, [low, high])| {
                format!(
                    "{} ± {}",
                    percent(rate, 2),
                    points((rate - low).max(high - rate))
                )
            }))],
        };
        let titles = self.titles().flat_map(|name| {
            estimate_titles(name, style)
                .into_iter()
                .take(cells(None).len())
        });
        let titles = ["bot".to_owned(), "rank".to_owned()]
            .into_iter()
            .chain(titles)
            .chain(["faults".to_owned()]);
        let row = |bot: &Standing| {
            [bot.name.clone(), bot.rank.to_string()]
                .into_iter()
                .chain(bot.estimates().flat_map(cells))
                .chain([bot.faults.to_string()])
                .collect()
        };
        Table::new(1, titles)
            .styled(style)
            .of(&Vec::from_iter(self.leaderboard.iter().map(row)))
    }

    /// As an SVG picture, with a chart for the score and for each column.
    pub fn draw(&self) -> String {
        let chart = |(column, title)| {
            let rows = self
                .leaderboard
                .iter()
                .filter_map(move |bot| Some((bot.name.as_str(), bot.estimates().nth(column)??)));
            (title, rows.collect())
        };
        let faults = self.leaderboard.iter().filter(|bot| bot.faults > 0);
        let faults = faults.map(|bot| {
            format!(
                "{}: {}, counted as lost\n",
                bot.name,
                count(bot.faults, "fault")
            )
        });
        chart::draw_leaderboard(
            &String::from_iter(faults),
            self.titles().enumerate().map(chart),
        )
    }

    fn titles(&self) -> impl Iterator<Item = &str> {
        std::iter::once("mean").chain(self.columns.iter().map(|column| column.name.as_str()))
    }
}
