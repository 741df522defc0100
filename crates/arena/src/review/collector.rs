use std::cell::RefCell;
use std::collections::BTreeMap;
use std::num::NonZeroUsize;

use demine_core::Game;
use demine_core::review::Reviewer;
use demine_core::workers::Workers;

use super::game::review_game;
use super::tally::ReviewTally;
use crate::deal::Deal;
use crate::log::{GameReview, Header, Record, play_back};
use crate::results::{FigureStore, Outcomes};
use crate::{ArenaError, LineError, Outcome};

/// The games that may wait for each reviewer: enough to outlast a slow review, and a bound on memory.
const BACKLOG: usize = 32;

type Reviewers = Workers<(GameLabel, Deal, Game), (GameLabel, GameReview)>;

/// Finds each game's review in the logs, or else computes it, and counts it once.
/// A bot is known by its place in the results.
#[derive(Default)]
pub struct ReviewCollector {
    /// Reviews the games that come without a review, if the match is to be reviewed.
    reviewers: Option<Reviewers>,
    /// The games that are reviewed, or being so. One log may have the moves that another lacks.
    taken: BTreeMap<usize, Outcomes>,
    tallies: BTreeMap<usize, ReviewTally>,
    pub figures: RefCell<FigureStore>,
}

/// Whose game a review is of, and which.
struct GameLabel {
    place: usize,
    game: u64,
    result: Outcome,
}

impl ReviewCollector {
    pub fn with_reviewers(jobs: usize) -> Result<Self, ArenaError> {
        let mut reviewer = Reviewer::default();
        let review = move |(label, deal, game)| (label, review_game(&mut reviewer, &deal, &game));
        let threads = NonZeroUsize::new(jobs).unwrap_or(NonZeroUsize::MIN);
        let reviewers = Workers::start(threads, BACKLOG, review);
        Ok(Self {
            reviewers: Some(reviewers.map_err(ArenaError::cannot("start a job"))?),
            ..Self::default()
        })
    }

    pub fn has_reviewers(&self) -> bool {
        self.reviewers.is_some()
    }

    /// Takes the review that a record has, or else has its moves reviewed. Without reviewers, it
    /// takes only those on which a sequential test depends.
    pub fn enter(
        &mut self,
        header: &Header,
        place: usize,
        record: &Record<'_>,
    ) -> Result<(), LineError> {
        if header.settings.problems || (!self.has_reviewers() && !header.sprt_adjusted) {
            return Ok(());
        }
        let (game, result, taken) = (
            record.game,
            record.result,
            self.taken.entry(place).or_default(),
        );
        let label = GameLabel {
            place,
            game,
            result,
        };
        let finished = match (record.review.clone(), &mut self.reviewers) {
            _ if taken.get(game).is_some() => return Ok(()),
            (Some(review), _) => Some((label, review)),
            (None, Some(reviewers)) if record.played.is_some() => {
                let (deal, played) = play_back(header, record)?;
                reviewers.submit((label, deal, played))
            }
            (None, _) => return Ok(()),
        };
        taken.insert(game, result);
        Ok(finished.map_or(Ok(()), |finished| self.credit(finished))?)
    }

    /// Waits for the reviewers, and gives the totals of each bot that has any.
    pub fn settle(&mut self) -> Result<&BTreeMap<usize, ReviewTally>, ArenaError> {
        while let Some(finished) = self.reviewers.as_mut().and_then(Workers::wait) {
            self.credit(finished)?;
        }
        Ok(&self.tallies)
    }

    /// Refuses a review of games of which not one has its moves.
    pub fn check_reviewable(&self) -> Result<(), ArenaError> {
        if self.has_reviewers() && !self.taken.is_empty() && self.tallies.is_empty() {
            return Err(ArenaError::NothingToReview);
        }
        Ok(())
    }

    fn credit(&mut self, (label, review): (GameLabel, GameReview)) -> Result<(), ArenaError> {
        let GameLabel {
            place,
            game,
            result,
        } = label;
        self.tallies
            .entry(place)
            .or_default()
            .add(game, result, &review);
        review.luck.map_or(Ok(()), |luck| {
            self.figures.get_mut().insert(place, game, luck)
        })
    }
}
