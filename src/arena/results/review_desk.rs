use std::cell::RefCell;
use std::collections::BTreeMap;

use super::luck_book::LuckBook;
use super::review_tally::ReviewTally;
use super::sheet::Sheet;
use crate::arena::log::{GameReview, Header, Record, play_back};
use crate::arena::review::Panel;
use crate::arena::{ArenaError, LineError, Outcome};

/// Comes by the review of each game in some logs, once. A bot is known by its place in the ledger.
#[derive(Default)]
pub struct ReviewDesk {
    /// Reviews the games that come without a review, if the match is to be reviewed.
    panel: Option<Panel<GameLabel>>,
    /// The games that are reviewed, or being so. One log may have the moves that another lacks.
    taken: BTreeMap<usize, Sheet>,
    tallies: BTreeMap<usize, ReviewTally>,
    pub luck: RefCell<LuckBook>,
}

/// Whose game a review is of, and which.
struct GameLabel {
    place: usize,
    game: u64,
    result: Outcome,
}

impl ReviewDesk {
    pub fn with_reviewers(jobs: usize) -> Result<Self, ArenaError> {
        Ok(Self {
            panel: Some(Panel::new(jobs)?),
            ..Self::default()
        })
    }

    pub fn has_reviewers(&self) -> bool {
        self.panel.is_some()
    }

    /// Takes the review that a record has, or else has its moves reviewed. Without reviewers, it
    /// takes only those on which a sequential test depends.
    pub fn enter(
        &mut self,
        header: &Header,
        place: usize,
        record: &Record<'_>,
    ) -> Result<(), LineError> {
        if !self.has_reviewers() && !header.sprt_adjusted {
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
        let finished = match (record.review, &mut self.panel) {
            _ if taken.get(game).is_some() => return Ok(()),
            (Some(review), _) => Some((label, review)),
            (None, Some(panel)) if record.played.is_some() => {
                let (deal, played) = play_back(header, record)?;
                panel.submit(label, deal, played)?
            }
            (None, _) => return Ok(()),
        };
        taken.insert(game, result);
        Ok(finished.map_or(Ok(()), |finished| self.credit(finished))?)
    }

    /// Waits for the reviewers, and gives the totals of each bot that has any.
    pub fn settle(&mut self) -> Result<&BTreeMap<usize, ReviewTally>, ArenaError> {
        while let Some(finished) = self.panel.as_mut().map_or(Ok(None), Panel::collect)? {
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
        review
            .luck
            .map_or(Ok(()), |luck| self.luck.get_mut().insert(place, game, luck))
    }
}
