use std::io::BufRead;
use std::path::Path;

use super::limits::LimitsMet;
use super::summary::Missing;
use super::{BotTally, Sheet, Stop, Summary, pairs_of};
use crate::arena::log::{Entrant, Entry, Header, Reader, Record};
use crate::arena::stats::Paired;
use crate::arena::{ArenaError, LineError, Outcome, check_bot_count};
use crate::text::printable;

/// The results in any number of logs of one match, each game counted once.
#[derive(Default)]
pub struct Ledger {
    /// The first header, cleared of what the others do not share.
    header: Option<Header>,
    accounts: Vec<Account>,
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

impl Ledger {
    /// Merges in the log that `source` holds, and that messages call `path`.
    pub fn read(&mut self, path: &Path, source: impl BufRead) -> Result<(), ArenaError> {
        Reader::new(path, source)
            .read(|entry| self.enter(&entry))
            .map(drop)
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
        first.sprt.take_if(|test| Some(*test) != header.sprt);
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
            .or_else(|| self.place_of(&printable(&**bot)));
        let account =
            &mut self.accounts[place.ok_or_else(|| format!("no header names the bot '{bot}'"))?];
        match account.sheet.get(*game) {
            None => {
                account.sheet.insert(*game, *result);
                account
                    .tally
                    .add(*game, *result, record.effort(), record.why.as_deref());
                Ok(())
            }
            Some(known) => record.check_agrees(known),
        }
    }

    fn place_of(&self, name: &str) -> Option<usize> {
        self.accounts
            .iter()
            .position(|account| account.entrant.name == name)
    }

    pub(crate) fn into_parts(self) -> (Option<Header>, Vec<Account>) {
        (self.header, self.accounts)
    }

    fn header(&self) -> Result<&Header, ArenaError> {
        self.header
            .as_ref()
            .ok_or_else(|| ArenaError::Request("the log is empty".to_owned()))
    }

    /// Sums the logs up.
    pub fn summary(&self) -> Result<Summary, ArenaError> {
        let mut header = self.header()?.clone();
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
            .map(|pair| self.paired(pair))
            .collect();
        let missing: Vec<_> = self
            .accounts
            .iter()
            .map(|account| Missing::new(self.gaps(account)))
            .collect();
        let stop = match self.decided_at() {
            Some(_) => Stop::Sprt,
            None if missing.iter().all(Missing::is_nothing) => Stop::Finished,
            None => Stop::Incomplete,
        };
        let boards = Sheet::games_in_any(self.accounts.iter().map(|account| &account.sheet));
        let limits = self.accounts.iter().map(|account| account.limits.clone());
        Ok(Summary::new(&header, boards, stop, &tallies, &pairs)
            .with_missing(missing)
            .with_limits(limits))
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

    fn paired(&self, pair: (usize, usize)) -> Paired {
        let mut counts = Paired::default();
        self.common_games(pair)
            .for_each(|(_, a_won, b_won)| counts.add(a_won, b_won));
        counts
    }

    /// The game after which a sequential test ended the match.
    fn decided_at(&self) -> Option<u64> {
        let test = self
            .header
            .as_ref()?
            .sprt
            .filter(|_| self.accounts.len() == 2)?;
        let mut counts = Paired::default();
        for (game, a_won, b_won) in self.common_games((0, 1)) {
            counts.add(a_won, b_won);
            if game != counts.games {
                return None;
            }
            if test.verdict(counts).is_some() {
                return Some(game);
            }
        }
        None
    }

    fn gaps<'a>(
        &self,
        account: &'a Account,
    ) -> impl Iterator<Item = std::ops::RangeInclusive<u64>> + use<'a> {
        account
            .sheet
            .gaps(self.decided_at().unwrap_or(account.planned))
    }

    /// The games that the bot called `name`, or else the only bot, has yet to play.
    pub fn missing(&self, name: Option<&str>) -> Result<impl Iterator<Item = u64>, ArenaError> {
        Ok(self.gaps(&self.accounts[self.choose(name)?]).flatten())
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
