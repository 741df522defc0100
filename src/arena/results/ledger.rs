use std::io::BufRead;
use std::ops::{ControlFlow, RangeInclusive};
use std::path::Path;

use super::limits::LimitsMet;
use super::review_desk::ReviewDesk;
use super::summary::Missing;
use super::{BotTally, LuckBook, Sheet, Stop, Summary, pairs_of};
use crate::arena::log::{Entrant, Entry, Header, Reader, Record};
use crate::arena::stats::{PairTally, Score};
use crate::arena::{ArenaError, LineError, Outcome, check_bot_count};
use crate::text::printable;

/// The results in any number of logs of one match, each game counted once.
#[derive(Default)]
pub struct Ledger {
    /// The first header, cleared of what the others do not share.
    header: Option<Header>,
    accounts: Vec<Account>,
    reviews: ReviewDesk,
}

/// What the logs hold of one bot.
pub struct Account {
    entrant: Entrant,
    /// The most games that any log meant it to play.
    planned: u64,
    limits: LimitsMet,
    pub tally: BotTally,
    pub sheet: Sheet,
}

impl Account {
    fn gaps(&self, decided_at: Option<u64>) -> impl Iterator<Item = RangeInclusive<u64>> {
        self.sheet.gaps(decided_at.unwrap_or(self.planned))
    }
}

impl Ledger {
    /// A ledger that also reviews the games, `jobs` at a time.
    pub fn reviewing(jobs: usize) -> Result<Self, ArenaError> {
        Ok(Self {
            reviews: ReviewDesk::with_reviewers(jobs)?,
            ..Self::default()
        })
    }

    /// Merges in the log that `source` holds, and that messages call `path`.
    pub fn read(&mut self, path: &Path, source: impl BufRead) -> Result<(), ArenaError> {
        Reader::new(path, source).read(|entry| self.enter(&entry))?;
        self.await_reviews()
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
            let place = self.place_of(&entrant.name).unwrap_or(self.accounts.len());
            check_bot_count(place + 1)?;
            if place == self.accounts.len() {
                let (tally, sheet) = Default::default();
                self.accounts.push(Account {
                    entrant: entrant.clone(),
                    planned: 0,
                    limits: LimitsMet::default(),
                    tally,
                    sheet,
                });
            }
            self.accounts[place].planned = self.accounts[place].planned.max(header.games);
            self.accounts[place].limits.add(own);
        }
        Ok(())
    }

    fn enter_record(&mut self, record: &Record<'_>) -> Result<(), LineError> {
        let Record {
            game, bot, result, ..
        } = record;
        let place = self
            .place_of(bot)
            .or_else(|| self.place_of(&printable(&**bot)))
            .ok_or_else(|| format!("no header names the bot '{bot}'"))?;
        let account = &mut self.accounts[place];
        match account.sheet.get(*game) {
            None => {
                account.sheet.insert(*game, *result);
                account
                    .tally
                    .add(*game, *result, record.effort(), record.why.as_deref());
            }
            Some(known) => record.check_agrees(known)?,
        }
        let header = self.header.as_ref().expect("a header named the bot");
        self.reviews.enter(header, place, record)
    }

    fn await_reviews(&mut self) -> Result<(), ArenaError> {
        for (&place, tally) in self.reviews.settle()? {
            self.accounts[place].tally.review.clone_from(tally);
        }
        Ok(())
    }

    fn place_of(&self, name: &str) -> Option<usize> {
        self.accounts
            .iter()
            .position(|account| account.entrant.name == name)
    }

    pub(crate) fn into_parts(
        mut self,
    ) -> Result<(Option<Header>, Vec<Account>, LuckBook), ArenaError> {
        self.await_reviews()?;
        self.reviews.check_reviewable()?;
        Ok((self.header, self.accounts, self.reviews.luck.into_inner()))
    }

    fn header(&self) -> Result<&Header, ArenaError> {
        self.header
            .as_ref()
            .ok_or_else(|| ArenaError::Request("the log is empty".to_owned()))
    }

    /// Sums the logs up.
    pub fn summary(&self) -> Result<Summary, ArenaError> {
        let mut header = self.header()?.clone();
        self.reviews.check_reviewable()?;
        header.bots = self
            .accounts
            .iter()
            .map(|account| account.entrant.clone())
            .collect();
        header.sprt.take_if(|_| self.accounts.len() != 2);
        let tallies: Vec<_> = self
            .accounts
            .iter()
            .map(|account| account.tally.clone())
            .collect();
        let pairs: Vec<_> = pairs_of(self.accounts.len())
            .map(|pair| self.follow(pair, |_, _| ControlFlow::Continue(())))
            .collect::<Result<_, _>>()?;
        let decided_at = self.decided_at()?;
        let missing: Vec<_> = self
            .accounts
            .iter()
            .map(|account| Missing::new(account.gaps(decided_at)))
            .collect();
        let stop = match decided_at {
            Some(_) => Stop::Sprt,
            None if missing.iter().all(Missing::is_nothing) => Stop::Finished,
            None => Stop::Incomplete,
        };
        let boards = Sheet::games_in_any(self.accounts.iter().map(|account| &account.sheet));
        let is_reviewed = self.reviews.has_reviewers();
        let limits = self.accounts.iter().map(|account| account.limits.clone());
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
        let other = &self.accounts[second].sheet;
        self.accounts[first]
            .sheet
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
        let (mut tally, mut book) = (PairTally::default(), self.reviews.luck.borrow_mut());
        for (game, a_won, b_won) in self.common_games(pair) {
            let mut score = |place, won| book.get(place, game).map(|luck| Score { won, luck });
            tally.add(score(pair.0, a_won)?, score(pair.1, b_won)?);
            if visit(game, &tally).is_break() {
                break;
            }
        }
        Ok(tally)
    }

    /// The game after which a sequential test ended the match.
    fn decided_at(&self) -> Result<Option<u64>, ArenaError> {
        let header = self.header()?;
        let Some(test) = header.sprt.filter(|_| self.accounts.len() == 2) else {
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
    pub fn missing(&self, name: Option<&str>) -> Result<impl Iterator<Item = u64>, ArenaError> {
        let account = &self.accounts[self.choose(name)?];
        Ok(account.gaps(self.decided_at()?).flatten())
    }

    /// The games that it played and did not win.
    pub fn lost(&self, name: Option<&str>) -> Result<impl Iterator<Item = u64>, ArenaError> {
        let games = self.accounts[self.choose(name)?].sheet.iter();
        Ok(games
            .filter(|&(_, outcome)| outcome != Outcome::Won)
            .map(|(game, _)| game))
    }

    /// The games that just one of the two bots in `names`, or else of the only two, won.
    pub fn differing(&self, names: &[String]) -> Result<impl Iterator<Item = u64>, ArenaError> {
        let pair = match names {
            [first, second] => (self.choose(Some(first))?, self.choose(Some(second))?),
            [] if self.accounts.len() == 2 => (0, 1),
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
            None if self.accounts.len() == 1 => Ok(0),
            None => Err(self.ask_for("name a bot")),
        }
    }

    fn ask_for(&self, request: &str) -> ArenaError {
        let names = self
            .accounts
            .iter()
            .map(|account| format!("'{}'", account.entrant.name));
        ArenaError::Request(format!(
            "{request}; the logs have {}",
            names.collect::<Vec<_>>().join(", ")
        ))
    }
}
