use std::io::BufRead;
use std::ops::{ControlFlow, RangeInclusive};
use std::path::Path;

use demine_core::text::printable;

use super::limits::LimitsMet;
use super::redo::HeldRecords;
use super::summary::Missing;
use super::{BotTally, FigureStore, Outcomes, Stop, Summary, Tries, pairs_of};
use crate::log::{Entrant, Entry, Header, Reader, Record};
use crate::review::ReviewCollector;
use crate::stats::PairTally;
use crate::{ArenaError, LineError, Outcome, check_bot_count};

/// The results in any number of logs of one match, each game counted once.
#[derive(Default)]
pub struct MatchResults {
    /// The first header, cleared of what the others do not share.
    header: Option<Header>,
    bots: Vec<BotResults>,
    reviews: ReviewCollector,
    faults: HeldRecords,
}

/// What the logs hold of one bot.
pub struct BotResults {
    entrant: Entrant,
    /// The most games that any log meant it to play.
    planned: u64,
    limits: LimitsMet,
    pub tally: BotTally,
    pub tries: Tries,
}

impl BotResults {
    fn gaps(&self, decided_at: Option<u64>) -> impl Iterator<Item = RangeInclusive<u64>> {
        self.tries.outcomes.gaps(decided_at.unwrap_or(self.planned))
    }
}

impl MatchResults {
    /// Results that also review the games, if they are given the number to review at a time.
    pub fn new(review_jobs: Option<usize>) -> Result<Self, ArenaError> {
        Ok(Self {
            reviews: review_jobs
                .map(ReviewCollector::with_reviewers)
                .transpose()?
                .unwrap_or_default(),
            ..Self::default()
        })
    }

    /// Merges in the log that `source` holds, and that messages call `path`.
    pub fn read(&mut self, path: &Path, source: impl BufRead) -> Result<(), ArenaError> {
        Reader::new(path, source)
            .read(|entry| self.enter(&entry))
            .map(drop)
    }

    /// Whether `header` is of the same match as the logs so far.
    pub(super) fn takes(&self, header: &Header) -> bool {
        self.header
            .as_ref()
            .is_none_or(|own| own.check_same_boards(header).is_ok())
    }

    pub(crate) fn enter(&mut self, entry: &Entry<'_>) -> Result<(), LineError> {
        match entry {
            Entry::Header(header) => Ok(self.enter_header(header)?),
            Entry::Record(record) => self.enter_record(record),
        }
    }

    fn enter_header(&mut self, header: &Header) -> Result<(), String> {
        let first = self.header.get_or_insert_with(|| header.clone());
        first.check_same_match(header)?;
        first.games = first.games.max(header.games);
        first
            .shard
            .take_if(|shard| Some(&*shard) != header.shard.as_ref());
        first
            .only_game
            .take_if(|game| Some(*game) != header.only_game);
        first.sprt.take_if(|test| {
            Some(*test) != header.sprt || first.sprt_adjusted != header.sprt_adjusted
        });
        let (shared, own) = (&mut first.settings, &header.settings);
        shared
            .movetime_ms
            .take_if(|time| Some(*time) != own.movetime_ms);
        shared
            .retries
            .take_if(|retries| Some(*retries) != own.retries);
        for entrant in &header.bots {
            let place = self.place_of(&entrant.name).unwrap_or(self.bots.len());
            check_bot_count(place + 1)?;
            if place == self.bots.len() {
                let (tally, tries) = Default::default();
                self.bots.push(BotResults {
                    entrant: entrant.clone(),
                    planned: 0,
                    limits: LimitsMet::default(),
                    tally,
                    tries,
                });
            }
            self.bots[place].planned = self.bots[place].planned.max(header.games);
            self.bots[place].limits.add(own);
        }
        Ok(())
    }

    fn enter_record(&mut self, record: &Record<'_>) -> Result<(), LineError> {
        let place = self.place_of_record(record)?;
        let is_new = self.bots[place].tries.enter(record)?;
        match record.result.is_fault() {
            true => Ok(self.faults.hold(record)?),
            false => self.count(place, record, is_new),
        }
    }

    fn place_of_record(&self, Record { bot, .. }: &Record<'_>) -> Result<usize, String> {
        let place = self
            .place_of(bot)
            .or_else(|| self.place_of(&printable(&**bot)));
        place.ok_or_else(|| format!("no header names the bot '{bot}'"))
    }

    /// A record that is not new may still have the moves that an earlier one lacked.
    fn count(&mut self, place: usize, record: &Record<'_>, is_new: bool) -> Result<(), LineError> {
        let (tally, game) = (&mut self.bots[place].tally, record.game);
        if is_new {
            tally.add(game, record.result, record.effort(), record.why.as_deref());
        }
        if let Some(answer) = record.answer.as_ref().filter(|_| is_new) {
            tally.exam.add(game, record.result == Outcome::Won, answer);
            self.reviews
                .figures
                .get_mut()
                .insert(place, game, answer.cost)?;
        }
        let header = self.header.as_ref().expect("a header named the bot");
        self.reviews.enter(header, place, record)
    }

    /// Counts the faults that nothing has replaced, and waits for the reviews.
    fn settle(&mut self) -> Result<(), ArenaError> {
        let mut counted = Vec::from_iter(self.bots.iter().map(|_| Outcomes::default()));
        std::mem::take(&mut self.faults).release(|record| {
            let (place, game) = (self.place_of_record(record)?, record.game);
            if record.redo < self.bots[place].tries.redo(game) {
                return Ok(());
            }
            let is_new = counted[place].get(game).is_none();
            counted[place].insert(game, record.result);
            self.count(place, record, is_new)
        })?;
        self.bots
            .iter_mut()
            .for_each(|bot| bot.tally.redone = bot.tries.redone());
        for (&place, tally) in self.reviews.settle()? {
            self.bots[place].tally.review.clone_from(tally);
        }
        Ok(())
    }

    fn place_of(&self, name: &str) -> Option<usize> {
        self.bots.iter().position(|bot| bot.entrant.name == name)
    }

    /// What a resumed run goes on from. Faults that are to be played again are not counted.
    pub(crate) fn into_parts(
        mut self,
        redo_faults: bool,
    ) -> Result<(Option<Header>, Vec<BotResults>, FigureStore), ArenaError> {
        if redo_faults {
            self.faults = HeldRecords::default();
        }
        self.settle()?;
        self.reviews.check_reviewable()?;
        Ok((self.header, self.bots, self.reviews.figures.into_inner()))
    }

    fn header(&self) -> Result<&Header, ArenaError> {
        self.header
            .as_ref()
            .ok_or_else(|| ArenaError::Request("the log is empty".to_owned()))
    }

    /// Sums the logs up, once all have been read.
    pub fn summary(&mut self) -> Result<Summary, ArenaError> {
        self.settle()?;
        let mut header = self.header()?.clone();
        self.reviews.check_reviewable()?;
        header.bots = self.bots.iter().map(|bot| bot.entrant.clone()).collect();
        header.sprt.take_if(|_| self.bots.len() != 2);
        let tallies: Vec<_> = self.bots.iter().map(|bot| bot.tally.clone()).collect();
        let pairs: Vec<_> = pairs_of(self.bots.len())
            .map(|pair| self.follow(pair, |_, _| ControlFlow::Continue(())))
            .collect::<Result<_, _>>()?;
        let decided_at = self.decided_at()?;
        let missing: Vec<_> = self
            .bots
            .iter()
            .map(|bot| Missing::new(bot.gaps(decided_at)))
            .collect();
        let stop = match decided_at {
            Some(_) => Stop::Sprt,
            None if missing.iter().all(Missing::is_nothing) => Stop::Finished,
            None => Stop::Incomplete,
        };
        let boards = Outcomes::games_in_any(self.bots.iter().map(|bot| &bot.tries.outcomes));
        let is_reviewed = self.reviews.has_reviewers();
        let limits = self.bots.iter().map(|bot| bot.limits.clone());
        Ok(
            Summary::new(&header, boards, stop, &tallies, &pairs, is_reviewed)
                .with_missing(missing)
                .with_limits(limits),
        )
    }

    /// Each game that two bots both played, and whether each of them won it.
    fn common_games(
        &self,
        (first, second): (usize, usize),
    ) -> impl Iterator<Item = (u64, bool, bool)> {
        let other = &self.bots[second].tries.outcomes;
        self.bots[first]
            .tries
            .outcomes
            .iter()
            .filter_map(|(game, outcome)| {
                Some((
                    game,
                    outcome == Outcome::Won,
                    other.get(game)? == Outcome::Won,
                ))
            })
    }

    /// Tallies two bots' common games in order, and shows `visit` each game's number and the tally so far.
    pub(crate) fn follow(
        &self,
        pair: (usize, usize),
        mut visit: impl FnMut(u64, &PairTally) -> ControlFlow<()>,
    ) -> Result<PairTally, ArenaError> {
        let (mut tally, mut figures) = (PairTally::default(), self.reviews.figures.borrow_mut());
        let is_exam = self.header()?.settings.problems;
        for (game, a_won, b_won) in self.common_games(pair) {
            tally.add_in(
                is_exam,
                [
                    (a_won, figures.get(pair.0, game)?),
                    (b_won, figures.get(pair.1, game)?),
                ],
            );
            if visit(game, &tally).is_break() {
                break;
            }
        }
        Ok(tally)
    }

    /// The game after which a sequential test ended the match.
    fn decided_at(&self) -> Result<Option<u64>, ArenaError> {
        let header = self.header()?;
        let Some(test) = header.sprt.filter(|_| self.bots.len() == 2) else {
            return Ok(None);
        };
        let mut decided_at = None;
        self.follow((0, 1), |game, tally| {
            if game == tally.counts.games {
                if test.verdict(tally.split(header.sprt_adjusted)).is_none() {
                    return ControlFlow::Continue(());
                }
                decided_at = Some(game);
            }
            ControlFlow::Break(())
        })?;
        Ok(decided_at)
    }

    /// The games that the bot called `name`, or else the only bot, has yet to play.
    pub fn missing(&mut self, name: Option<&str>) -> Result<impl Iterator<Item = u64>, ArenaError> {
        self.settle()?;
        let bot = &self.bots[self.choose(name)?];
        Ok(bot.gaps(self.decided_at()?).flatten())
    }

    /// The games that it played and did not win.
    pub fn lost(&self, name: Option<&str>) -> Result<impl Iterator<Item = u64>, ArenaError> {
        let games = self.bots[self.choose(name)?].tries.outcomes.iter();
        Ok(games
            .filter(|&(_, outcome)| outcome != Outcome::Won)
            .map(|(game, _)| game))
    }

    /// The games that just one of the two bots in `names`, or else of the only two, won.
    pub fn differing(&self, names: &[String]) -> Result<impl Iterator<Item = u64>, ArenaError> {
        let pair = match names {
            [first, second] => (self.choose(Some(first))?, self.choose(Some(second))?),
            [] if self.bots.len() == 2 => (0, 1),
            _ => return Err(self.ask_for("name two bots")),
        };
        Ok(self
            .common_games(pair)
            .filter(|(_, a_won, b_won)| a_won != b_won)
            .map(|(game, ..)| game))
    }

    fn choose(&self, name: Option<&str>) -> Result<usize, ArenaError> {
        self.header()?;
        match name.map(printable) {
            Some(name) => self
                .place_of(&name)
                .ok_or_else(|| self.ask_for(&format!("no bot is called '{name}'"))),
            None if self.bots.len() == 1 => Ok(0),
            None => Err(self.ask_for("name a bot")),
        }
    }

    fn ask_for(&self, request: &str) -> ArenaError {
        let names = self
            .bots
            .iter()
            .map(|bot| format!("'{}'", bot.entrant.name));
        ArenaError::Request(format!(
            "{request}; the logs have {}",
            names.collect::<Vec<_>>().join(", ")
        ))
    }
}
