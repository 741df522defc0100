use std::cmp::Reverse;
use std::collections::BTreeMap;

use demine_core::solver::Topic;

use crate::Outcome;
use crate::log::{GameReview, Mistake, Text, VERDICTS};
use crate::stats::LuckFit;

/// How many of a bot's mistakes are listed.
const LISTED_MISTAKES: usize = 5;

/// A count for each of the [`VERDICTS`].
pub type VerdictCounts = [u64; VERDICTS.len()];

/// The totals of one bot's reviewed games, which are the same in whatever order those come.
#[derive(Clone, Debug, Default)]
pub struct ReviewTally {
    pub games: u64,
    pub wins: u64,
    /// In millionths of a board.
    pub cleared: u64,
    pub steps: VerdictCounts,
    pub losses: VerdictCounts,
    pub luck: LuckFit,
    pub missed: BTreeMap<Text<Topic>, u64>,
    /// Whether some review does not say what its mistakes missed.
    pub lacks_topics: bool,
    /// The costliest mistakes, each of another game, with that game's number.
    pub costliest: Vec<(u64, Mistake)>,
}

impl ReviewTally {
    pub fn add(&mut self, game: u64, result: Outcome, review: &GameReview) {
        let (won, fatal) = (result == Outcome::Won, review.fatal.map(|named| named.0));
        self.games += 1;
        self.wins += u64::from(won);
        self.cleared += u64::from(review.cleared.0.unsigned_abs());
        for (place, verdict) in VERDICTS.into_iter().enumerate() {
            self.steps[place] += u64::from(review.steps[place]);
            self.losses[place] += u64::from(result == Outcome::Lost && fatal == verdict);
        }
        for (&topic, &mistakes) in &review.missed {
            *self.missed.entry(topic).or_default() += u64::from(mistakes);
        }
        self.lacks_topics |= review.mistake.is_some() && review.missed.is_empty();
        if let Some(luck) = review.luck {
            self.luck.add_game(won, luck);
        }
        if let Some(mistake) = review.mistake {
            self.costliest.push((game, mistake));
            self.costliest
                .sort_by_key(|&(game, mistake)| (Reverse(mistake.cost), game));
            self.costliest.truncate(LISTED_MISTAKES);
        }
    }
}
