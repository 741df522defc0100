use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use demine_core::Seed;
use demine_core::text::count;
use serde::Serialize;

use super::figures::ranks;
use super::limits::LimitsMet;
use super::{BotTally, Fault, pairs_of};
use crate::exam::ExamSummary;
use crate::log::{Conditions, Entrant, Header, Text};
use crate::review::{BotReview, PairReview};
use crate::stats::{PairTally, SprtVerdict, wilson};
use crate::{Outcome, Sprt};

/// The most stretches of missing games that a summary lists for one bot.
const LISTED_GAPS: usize = 20;

/// The results of a match: as JSON through `Serialize`, and as tables through `Display`.
#[derive(Debug, Serialize)]
pub struct Summary {
    pub(crate) seed: Option<Text<Seed>>,
    pub(super) games: u64,
    pub(super) planned_games: u64,
    pub(crate) settings: Conditions,
    pub(super) shard: Option<String>,
    pub(super) only_game: Option<u64>,
    pub(super) stopped: Stop,
    pub(crate) bots: Vec<BotSummary>,
    pub(crate) pairs: Vec<PairSummary>,
    pub(super) sprt: Option<SprtSummary>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) run: Option<Cost>,
}

/// Why a match has no more games.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Stop {
    /// Every game was played.
    Finished,
    /// The sequential test was decided.
    Sprt,
    /// The file has fewer boards than there were to be games.
    OutOfBoards,
    /// A signal came.
    Interrupted,
    /// An error came.
    Error,
    /// The logs lack games.
    Incomplete,
}

#[derive(Debug, Serialize)]
pub struct BotSummary {
    pub name: String,
    pub command: String,
    /// From 1. Bots with the same score share theirs.
    pub rank: usize,
    pub games: u64,
    pub wins: u64,
    pub win_rate: f64,
    pub ci95: [f64; 2],
    pub results: BTreeMap<Outcome, u64>,
    pub turns: u64,
    pub retries: u64,
    pub redone: u64,
    pub moves: u64,
    pub seconds: f64,
    pub ms_per_move: Option<f64>,
    pub ms_per_turn: Option<f64>,
    pub slowest_turn_ms: Option<f64>,
    pub games_per_second: Option<f64>,
    pub first_faults: Vec<Fault>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub missing: Option<Missing>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub limits: Option<LimitsMet>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub review: Option<BotReview>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub problems: Option<ExamSummary>,
}

/// The games that a bot was meant to play, and that no log holds.
#[derive(Debug, Default, Serialize)]
pub struct Missing {
    pub games: u64,
    /// The first and last game of each of the first few stretches.
    pub ranges: Vec<[u64; 2]>,
}

#[derive(Debug, Serialize)]
pub struct PairSummary {
    pub a: String,
    pub b: String,
    pub games: u64,
    pub only_a: u64,
    pub only_b: u64,
    pub difference: f64,
    pub ci95: [f64; 2],
    pub p_value: f64,
    #[serde(flatten)]
    pub review: Option<PairReview>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub problems: Option<PairCosts>,
}

/// How two bots' costs differ in an exam.
#[derive(Debug, Serialize)]
pub struct PairCosts {
    pub cost_difference: f64,
    pub ci95: [f64; 2],
    pub p_value: f64,
}

#[derive(Debug, Serialize)]
pub(super) struct SprtSummary {
    pub margin: f64,
    pub adjusted: bool,
    pub llr: [f64; 2],
    pub bounds: [f64; 2],
    pub better: Option<SprtVerdict>,
}

/// What one run played and took, apart from what its log held already.
#[derive(Debug, Serialize)]
pub struct Cost {
    /// The games of all bots together.
    pub games: u64,
    pub jobs: usize,
    pub seconds: f64,
    /// The arena's and the bots' together.
    pub cpu_seconds: f64,
}

impl Summary {
    /// Sums up `games` boards, with a tally for each of the header's bots and for each pair.
    pub(crate) fn new(
        header: &Header,
        games: u64,
        stopped: Stop,
        tallies: &[BotTally],
        pairs: &[PairTally],
        is_reviewed: bool,
    ) -> Self {
        let (bots, is_exam) = (&header.bots, header.settings.problems);
        let is_reviewed = is_reviewed && !is_exam;
        let mut summaries = Vec::from_iter(
            bots.iter()
                .zip(tallies)
                .map(|(bot, tally)| BotSummary::new(bot, tally, is_reviewed, is_exam)),
        );
        let merits = Vec::from_iter(summaries.iter().map(BotSummary::merit));
        summaries
            .iter_mut()
            .zip(ranks(&merits))
            .for_each(|(bot, rank)| bot.rank = rank);
        let pair_summary = |((first, second), tally): ((usize, usize), _)| {
            PairSummary::new(&bots[first], &bots[second], tally, is_reviewed, is_exam)
        };
        Self {
            seed: header.seed,
            games,
            planned_games: header.games,
            settings: header.settings.clone(),
            shard: header.shard.clone(),
            only_game: header.only_game,
            stopped,
            bots: summaries,
            pairs: pairs_of(bots.len()).zip(pairs).map(pair_summary).collect(),
            sprt: header
                .sprt
                .zip(pairs.first())
                .map(|(test, tally)| SprtSummary::new(test, tally, header.sprt_adjusted)),
            run: None,
        }
    }

    pub(super) fn with_missing(mut self, missing: Vec<Missing>) -> Self {
        self.bots
            .iter_mut()
            .zip(missing)
            .for_each(|(bot, missing)| bot.missing = Some(missing));
        self
    }

    pub(super) fn with_limits(mut self, limits: impl Iterator<Item = LimitsMet>) -> Self {
        for (bot, limits) in self.bots.iter_mut().zip(limits) {
            bot.limits = Some(limits);
        }
        self
    }

    /// Whether it lists only the first of some bot's missing games.
    pub fn abridges_missing_games(&self) -> bool {
        let mut missing = self.bots.iter().filter_map(|bot| bot.missing.as_ref());
        missing.any(Missing::is_abridged)
    }

    /// Whether its review lacks figures, since the moves of some games were not kept.
    pub fn lacks_moves(&self) -> bool {
        self.reviews()
            .any(|(_, review)| review.unreviewed_games > 0)
    }

    /// The bots, the best first.
    pub(crate) fn ranked(&self) -> impl Iterator<Item = &BotSummary> {
        let mut bots = Vec::from_iter(&self.bots);
        bots.sort_by_key(|bot| bot.rank);
        bots.into_iter()
    }

    /// Each bot's name and review, if the match was reviewed.
    pub(crate) fn reviews(&self) -> impl Iterator<Item = (&str, &BotReview)> {
        self.ranked()
            .filter_map(|bot| Some((bot.name.as_str(), bot.review.as_ref()?)))
    }

    /// The pair of the bots at two places, the earlier one first.
    pub(crate) fn pair(&self, places: (usize, usize)) -> &PairSummary {
        let place = pairs_of(self.bots.len()).position(|pair| pair == places);
        &self.pairs[place.expect("every two bots are a pair")]
    }

    /// The settings and the seed, in words.
    pub(crate) fn conditions(&self) -> String {
        match self.seed {
            Some(seed) => format!("{}, seed {}", self.settings, seed.0),
            None => self.settings.to_string(),
        }
    }

    /// How many games there are, and why no more, in words.
    pub(super) fn extent(&self) -> String {
        let noun = if self.settings.problems {
            "problem"
        } else {
            "game"
        };
        let games = match self.only_game {
            Some(game) => format!("{noun} {game} alone"),
            None if self.games >= self.planned_games => count(self.games, noun),
            None => format!("{} of {}", self.games, count(self.planned_games, noun)),
        };
        let why = match self.stopped {
            Stop::Finished => "finished",
            Stop::Sprt => "stopped, since the SPRT is decided",
            Stop::OutOfBoards => "stopped, since the file has no more boards",
            Stop::Interrupted => "interrupted",
            Stop::Error => "stopped by an error",
            Stop::Incomplete => "incomplete",
        };
        match &self.shard {
            Some(shard) => format!("{games}, shard {shard}: {why}"),
            None => format!("{games}: {why}"),
        }
    }

    pub(crate) fn with_cost(self, cost: Cost) -> Self {
        Self {
            run: Some(cost),
            ..self
        }
    }
}

impl BotSummary {
    /// Its win rate and interval, with the luck taken out if that was done.
    pub fn best_estimate(&self) -> (f64, [f64; 2]) {
        let adjusted = self
            .review
            .as_ref()
            .and_then(|found| found.adjusted_win_rate.zip(found.adjusted_ci95));
        adjusted.unwrap_or((self.win_rate, self.ci95))
    }

    pub fn faults(&self) -> u64 {
        self.results
            .iter()
            .filter(|(outcome, _)| outcome.is_fault())
            .map(|(_, games)| games)
            .sum()
    }

    /// What it is ranked by.
    fn merit(&self) -> Option<f64> {
        let in_exam = self.problems.as_ref().map(|exam| -exam.all.mean_cost);
        (self.games > 0).then(|| in_exam.unwrap_or(self.best_estimate().0))
    }

    fn new(entrant: &Entrant, tally: &BotTally, is_reviewed: bool, is_exam: bool) -> Self {
        let (games, wins, effort) = (tally.games(), tally.count(Outcome::Won), tally.effort);
        let ratio = |amount: f64, per: u64| (per > 0).then(|| amount / per as f64);
        let milliseconds = effort.micros as f64 / 1e3;
        Self {
            name: entrant.name.clone(),
            command: entrant.command.clone(),
            rank: 1,
            redone: tally.redone,
            problems: is_exam.then(|| tally.exam.summary()),
            games,
            wins,
            win_rate: ratio(wins as f64, games).unwrap_or(0.0),
            ci95: wilson(wins as f64, games as f64),
            results: Outcome::ALL
                .map(|outcome| (outcome, tally.count(outcome)))
                .into(),
            turns: effort.turns,
            retries: effort.retries,
            moves: effort.moves,
            seconds: effort.micros as f64 / 1e6,
            ms_per_move: ratio(milliseconds, effort.moves),
            ms_per_turn: ratio(milliseconds, effort.turns),
            slowest_turn_ms: effort.slowest.map(|micros| micros as f64 / 1e3),
            games_per_second: ratio(games as f64 * 1e6, effort.micros),
            first_faults: tally.faults.clone(),
            missing: None,
            limits: None,
            review: is_reviewed.then(|| BotReview::new(tally)),
        }
    }
}

impl Missing {
    pub fn new(gaps: impl Iterator<Item = RangeInclusive<u64>>) -> Self {
        let mut missing = Self::default();
        for (first, last) in gaps.map(RangeInclusive::into_inner) {
            missing.games += last - first + 1;
            if missing.ranges.len() < LISTED_GAPS {
                missing.ranges.push([first, last]);
            }
        }
        missing
    }

    /// Whether there are more games than the ranges hold.
    pub fn is_abridged(&self) -> bool {
        let lengths = self.ranges.iter().map(|[first, last]| last - first + 1);
        lengths.sum::<u64>() < self.games
    }

    pub fn is_nothing(&self) -> bool {
        self.games == 0
    }
}

impl PairSummary {
    fn new(
        first: &Entrant,
        second: &Entrant,
        tally: &PairTally,
        is_reviewed: bool,
        is_exam: bool,
    ) -> Self {
        let (counts, costs) = (tally.counts, tally.costs);
        Self {
            a: first.name.clone(),
            b: second.name.clone(),
            games: counts.games,
            only_a: counts.only_a,
            only_b: counts.only_b,
            difference: counts.split().difference(),
            ci95: counts.split().interval(),
            p_value: counts.p_value(),
            review: is_reviewed.then(|| PairReview::new(tally)),
            problems: is_exam.then(|| PairCosts {
                cost_difference: costs.mean(),
                ci95: costs.interval(),
                p_value: costs.p_value(),
            }),
        }
    }
}

impl SprtSummary {
    fn new(test: Sprt, tally: &PairTally, is_adjusted: bool) -> Self {
        let counts = tally.split(is_adjusted);
        Self {
            margin: test.into(),
            adjusted: is_adjusted && tally.adjusted().is_some(),
            llr: test.evidence(counts),
            bounds: Sprt::bounds(),
            better: test.verdict(counts),
        }
    }
}
