//! A match as an SVG picture: the bots' intervals, their losses, and how their differences settled.

mod course;
mod losses;
mod rates;

use std::cmp::Reverse;

use course::Course;
use demine_core::drawing::canvas::Canvas;

use super::results::BotSummary;
use super::{ArenaError, MatchResults, Summary};

/// The most pairs whose course is drawn.
const MOST_COURSES: usize = 3;

/// Draws the logs in `results`, which `summary` sums up.
pub fn draw(results: &MatchResults, summary: &Summary) -> Result<String, ArenaError> {
    let mut ranking: Vec<_> = (0..summary.bots.len()).collect();
    ranking.retain(|&place| summary.bots[place].games > 0);
    // Rates are not negative, so their bits are in their order.
    ranking.sort_by_key(|&place| Reverse(best_estimate(&summary.bots[place]).to_bits()));
    let bots: Vec<_> = ranking.iter().map(|&place| &summary.bots[place]).collect();

    let mut canvas = Canvas::new(
        "A Minesweeper match",
        &summary.conditions(),
        &summary.subheading(),
    );
    if !bots.is_empty() {
        rates::draw(&mut canvas, &bots);
        losses::draw(&mut canvas, &bots);
    }
    let neighbours = ranking
        .windows(2)
        .map(|two| (two[0].min(two[1]), two[0].max(two[1])));
    let pairs = neighbours.map(|places| (places, summary.pair(places)));
    for (places, pair) in pairs.filter(|(_, pair)| pair.games > 0).take(MOST_COURSES) {
        Course::trace(results, places, pair)?.draw(&mut canvas);
    }
    Ok(canvas.finish())
}

fn best_estimate(bot: &BotSummary) -> f64 {
    let adjusted = bot
        .review
        .as_ref()
        .and_then(|found| found.adjusted_win_rate);
    adjusted.unwrap_or(bot.win_rate)
}
