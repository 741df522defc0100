//! A match as an SVG picture: the bots' intervals, their losses, and how their differences settled.

mod course;
mod losses;
mod rates;

use course::Course;
use demine_core::drawing::canvas::Canvas;

use super::{ArenaError, MatchResults, Summary};

/// The most pairs whose course is drawn.
const MOST_COURSES: usize = 3;

/// Draws the logs in `results`, which `summary` sums up.
pub fn draw(results: &MatchResults, summary: &Summary) -> Result<String, ArenaError> {
    let mut ranking: Vec<_> = (0..summary.bots.len()).collect();
    ranking.retain(|&place| summary.bots[place].games > 0);
    ranking.sort_by_key(|&place| summary.bots[place].rank);
    let bots: Vec<_> = ranking.iter().map(|&place| &summary.bots[place]).collect();

    let mut canvas = Canvas::new(
        "A Minesweeper match",
        &summary.conditions(),
        &summary.subheading(),
    );
    if !bots.is_empty() {
        rates::draw_bots(&mut canvas, &bots);
        if !summary.settings.problems {
            losses::draw(&mut canvas, &bots);
        }
    }
    let neighbours = ranking
        .windows(2)
        .map(|two| (two[0].min(two[1]), two[0].max(two[1])));
    let pairs = neighbours.map(|places| (places, summary.pair(places)));
    for (places, pair) in pairs
        .filter(|(_, pair)| pair.games > 0 && pair.problems.is_none())
        .take(MOST_COURSES)
    {
        Course::trace(results, places, pair)?.draw(&mut canvas);
    }
    Ok(canvas.finish())
}

/// A bot's name, and its rate with the interval.
type RateRow<'a> = (&'a str, (f64, [f64; 2]));

/// Draws each of `charts` under its title.
pub(crate) fn draw_leaderboard<'a>(
    notes: &str,
    charts: impl Iterator<Item = (&'a str, Vec<RateRow<'a>>)>,
) -> String {
    let mut canvas = Canvas::new(
        "A Minesweeper leaderboard",
        "Win rates, with their 95% intervals",
        notes,
    );
    for (title, rows) in charts.filter(|(_, rows)| !rows.is_empty()) {
        rates::draw(
            &mut canvas,
            title,
            &Vec::from_iter(rows.into_iter().map(|(name, rate)| (name, vec![rate]))),
        );
    }
    canvas.finish()
}
