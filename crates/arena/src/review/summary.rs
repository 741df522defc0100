//! What reviews add to a summary. A figure that would come from only some of the games is `None`.

use std::collections::BTreeMap;

use demine_core::solver::Topic;
use serde::Serialize;

use super::tally::VerdictCounts;
use crate::Outcome;
use crate::log::{Mistake, NamedVerdict, Text, VERDICTS};
use crate::results::BotTally;
use crate::stats::{Millionths, PairTally};

pub type ByVerdict = BTreeMap<NamedVerdict, u64>;

#[derive(Debug, Serialize)]
pub struct BotReview {
    pub adjusted_win_rate: Option<f64>,
    pub adjusted_ci95: Option<[f64; 2]>,
    pub adjusted_gain: Option<f64>,
    pub cleared: Option<f64>,
    pub steps: Option<ByVerdict>,
    pub losses: Option<ByVerdict>,
    pub unrated_steps: Option<u64>,
    pub unrated_losses: Option<u64>,
    pub costliest_mistakes: Option<Vec<ListedMistake>>,
    pub mistakes_by_pattern: Option<BTreeMap<Text<Topic>, u64>>,
    pub unreviewed_games: u64,
}

#[derive(Debug, Serialize)]
pub struct ListedMistake {
    pub game: u64,
    cell: [u32; 2],
    verdict: NamedVerdict,
    cost: f64,
    cost_exact: bool,
}

#[derive(Debug, Serialize)]
pub struct PairReview {
    pub adjusted_difference: Option<f64>,
    pub adjusted_ci95: Option<[f64; 2]>,
    pub adjusted_gain: Option<f64>,
}

impl BotReview {
    pub fn new(tally: &BotTally) -> Self {
        let (games, reviewed) = (tally.games(), &tally.review);
        let unreviewed_games = games - reviewed.games;
        let unreviewed_wins = tally.count(Outcome::Won) - reviewed.wins;
        let (has_all, has_all_losses) =
            (unreviewed_games == 0, unreviewed_games == unreviewed_wins);
        let adjusted = reviewed.luck.of_all(games);
        let (adjusted_win_rate, adjusted_ci95) = adjusted.map(|found| found.win_rate()).unzip();
        let (steps, unrated_steps) = has_all.then(|| by_verdict(reviewed.steps)).unzip();
        let (losses, unrated_losses) = has_all_losses.then(|| by_verdict(reviewed.losses)).unzip();
        let boards_cleared =
            reviewed.cleared as f64 / f64::from(Millionths::ONE.0) + unreviewed_wins as f64;
        let mistakes = reviewed.costliest.iter().map(ListedMistake::new);
        Self {
            adjusted_win_rate,
            adjusted_ci95,
            adjusted_gain: adjusted.map(|found| found.gain),
            cleared: (has_all_losses && games > 0).then(|| boards_cleared / games as f64),
            steps,
            losses,
            unrated_steps,
            unrated_losses,
            mistakes_by_pattern: (has_all && !reviewed.lacks_topics)
                .then(|| reviewed.missed.clone()),
            costliest_mistakes: has_all_losses.then(|| mistakes.collect()),
            unreviewed_games,
        }
    }
}

/// The count of each verdict, and that of none.
fn by_verdict(counts: VerdictCounts) -> (ByVerdict, u64) {
    let named = VERDICTS.into_iter().flatten().map(NamedVerdict);
    let [.., unrated] = counts;
    (named.zip(counts).collect(), unrated)
}

impl ListedMistake {
    fn new(&(game, mistake): &(u64, Mistake)) -> Self {
        Self {
            game,
            cell: mistake.cell,
            verdict: mistake.verdict,
            cost: mistake.cost.fraction(),
            cost_exact: mistake.cost_exact,
        }
    }
}

impl PairReview {
    pub fn new(tally: &PairTally) -> Self {
        let adjusted = tally.adjusted();
        Self {
            adjusted_difference: adjusted.map(|found| found.mean),
            adjusted_ci95: adjusted.map(|found| found.split().interval()),
            adjusted_gain: adjusted.map(|found| found.gain),
        }
    }
}
