//! Many games of a player: their totals, streaks and trend.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::time::{Duration, SystemTime};

use time::{Date, UtcDateTime};

use super::tally::Tally;
use crate::replay::{PlayMode, Replay};
use crate::text::{board_name, count};
use crate::{Size, Status};

/// A trend has days for its periods, or else the shortest of the others that leave no more than this many.
const MOST_PERIODS: usize = 12;
/// Earlier and later wins are compared only if each has this many.
const LEAST_WINS: usize = 5;
/// Their speeds must differ by this many standard errors, which chance gives about once in 25 times with so few.
const CLEAR_CHANGE: f64 = 2.5;

/// Players are told apart by so many letters of their names.
const LONGEST_NAME: usize = 40;

/// A day of the calendar. It displays as `2026-12-31`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Day(pub(super) Date);

impl Day {
    /// That of `time` in UTC, up to the year 9999.
    pub fn of(time: SystemTime) -> Option<Self> {
        let seconds = time.duration_since(SystemTime::UNIX_EPOCH).ok()?.as_secs();
        Some(Self(
            UtcDateTime::from_unix_timestamp(seconds.try_into().ok()?)
                .ok()?
                .date(),
        ))
    }
}

impl fmt::Display for Day {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// All that is kept of one game.
#[derive(Clone, Copy, Debug)]
struct Entry {
    date: Option<SystemTime>,
    board: (Size, u32),
    status: Status,
    /// Whether a program helped, or the board was known.
    is_aided: bool,
    time: Duration,
    speed: Option<f64>,
}

/// Games, in any order. It keeps a few dozen bytes of each.
#[derive(Clone, Debug, Default)]
pub struct History {
    entries: Vec<Entry>,
    tally: Tally,
    digests: BTreeSet<u64>,
    copies: usize,
    players: BTreeSet<String>,
}

/// How some games went. Times and speeds are those of the wins without help and on unknown boards.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Totals {
    /// Unfinished ones included.
    pub games: usize,
    /// The wins.
    pub won: usize,
    /// Those of them with help, or on a known board.
    pub aided: usize,
    /// The losses.
    pub lost: usize,
    /// The shortest time.
    pub best_time: Option<Duration>,
    /// The mean 3BV/s.
    pub speed: Option<f64>,
}

/// The games of a day, a week, a month or some years, on one kind of board.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Period {
    /// The day on which it begins.
    pub first_day: Day,
    /// How they went.
    pub totals: Totals,
}

/// Wins in a row, by date. A win with help neither counts nor ends one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Streaks {
    /// The most.
    pub longest: usize,
    /// Those since the latest loss.
    pub current: usize,
}

impl History {
    /// That of one game, with the [tally](super::Pace::tally) of its moves if they were reviewed.
    pub fn of(replay: &Replay, tally: Tally) -> Self {
        let (statistics, layout) = (replay.statistics(), replay.layout());
        let entry = Entry {
            date: replay.date(),
            board: (layout.size(), layout.mines()),
            status: replay.status(),
            is_aided: matches!(replay.mode(), PlayMode::Cheat | PlayMode::KnownBoard),
            time: statistics.time,
            speed: statistics.bbbv_per_second(),
        };
        Self {
            entries: vec![entry],
            tally,
            digests: [replay.digest()].into(),
            copies: 0,
            players: [String::from_iter(
                replay.player().chars().take(LONGEST_NAME),
            )]
            .into(),
        }
    }

    /// Takes in more games, unless it has them all.
    pub fn add(&mut self, more: &Self) {
        self.copies += more.copies;
        if more.digests.is_subset(&self.digests) {
            self.copies += more.entries.len();
            return;
        }
        self.digests.extend(&more.digests);
        self.players.extend(more.players.iter().cloned());
        self.entries.extend(&more.entries);
        self.tally.add(&more.tally);
    }

    /// What a reader of its figures should know, in sentences.
    pub fn notes(&self) -> Vec<String> {
        let notes = [
            (self.copies > 0).then(|| {
                format!(
                    "Left out, as the same game again: {}.",
                    count(self.copies, "replay")
                )
            }),
            (self.players.len() > 1).then(|| {
                format!(
                    "These figures mix the games of {} players.",
                    self.players.len()
                )
            }),
        ];
        notes.into_iter().flatten().collect()
    }

    /// Where the time and the clicks of them all went.
    pub fn tally(&self) -> &Tally {
        &self.tally
    }

    /// Those of all games, whose times and speeds mix boards.
    pub fn totals(&self) -> Totals {
        totals(&self.entries)
    }

    /// The name and the totals of each kind of board, the most played first.
    pub fn boards(&self) -> Vec<(String, Totals)> {
        let named = |games: Vec<Entry>| {
            (
                board_name(games[0].board.0, games[0].board.1),
                totals(&games),
            )
        };
        self.by_board().into_iter().map(named).collect()
    }

    /// The first and the last day, of the games that have a date.
    pub fn days(&self) -> Option<(Day, Day)> {
        let days = || self.entries.iter().filter_map(Entry::day);
        days().min().zip(days().max())
    }

    /// Those of the games that have a date.
    pub fn streaks(&self) -> Streaks {
        by_date(&self.entries)
            .iter()
            .fold(Streaks::default(), |so_far, game| {
                let current = match game.status {
                    Status::Lost => 0,
                    _ => so_far.current + usize::from(game.is_a_fair_win()),
                };
                Streaks {
                    current,
                    longest: so_far.longest.max(current),
                }
            })
    }

    /// The dated games on the most played board, in at most twelve periods.
    pub fn trend(&self) -> Vec<Period> {
        let games = self.most_played();
        let month = |day: Date| day.replace_day(1).ok();
        let years =
            |span: i32| move |day: Date| Date::from_ordinal_date(day.year() / span * span, 1).ok();
        let week = |day: Date| {
            Date::from_julian_day(
                day.to_julian_day() - i32::from(day.weekday().number_days_from_monday()),
            )
            .ok()
        };
        let first_days: [&dyn Fn(Date) -> Option<Date>; 6] =
            [&Some, &week, &month, &years(1), &years(10), &years(1000)];
        let periods = |first_day: &dyn Fn(Date) -> Option<Date>| {
            let begins = |game: &Entry| game.day().and_then(|day| first_day(day.0));
            let periods = games.chunk_by(|one, next| begins(one) == begins(next));
            Vec::from_iter(periods.filter_map(|games| {
                Some(Period {
                    first_day: Day(begins(&games[0])?),
                    totals: totals(games),
                })
            }))
        };
        first_days
            .into_iter()
            .map(periods)
            .find(|periods| periods.len() <= MOST_PERIODS)
            .unwrap_or_default()
    }

    /// Whether the later half of the wins on that board were faster or slower than the earlier, in a sentence. There is none
    /// if they are too few to tell.
    pub fn trend_in_words(&self) -> Option<String> {
        let speeds = Vec::from_iter(self.wins().into_iter().map(|(_, speed)| speed));
        let (earlier, later) = speeds.split_at(speeds.len() / 2);
        let [(before, one), (after, other)] = [earlier, later].map(|half| {
            let (length, mean) = (
                half.len() as f64,
                half.iter().sum::<f64>() / half.len() as f64,
            );
            (
                mean,
                half.iter().map(|speed| (speed - mean).powi(2)).sum::<f64>()
                    / (length - 1.0)
                    / length,
            )
        });
        let change = match (after - before).abs() > CLEAR_CHANGE * (one + other).sqrt() {
            true if after > before => "faster",
            true => "slower",
            false => "not clearly faster or slower",
        };
        (earlier.len() >= LEAST_WINS).then(|| {
            format!("The latest {} wins were {change} than the {} before: {after:.2} 3BV/s against {before:.2}.", later.len(), earlier.len())
        })
    }

    /// The day and the speed of each unaided win on that board, in order.
    pub(super) fn wins(&self) -> Vec<(Day, f64)> {
        let wins = self.most_played().into_iter().filter(Entry::is_a_fair_win);
        wins.filter_map(|game| game.day().zip(game.speed)).collect()
    }

    fn most_played(&self) -> Vec<Entry> {
        by_date(self.by_board().first().map_or(&[], Vec::as_slice))
    }

    fn by_board(&self) -> Vec<Vec<Entry>> {
        let mut boards = BTreeMap::<_, Vec<_>>::new();
        for &game in &self.entries {
            let (size, mines) = game.board;
            boards
                .entry((size.rows(), size.cols(), mines))
                .or_default()
                .push(game);
        }
        let mut boards = Vec::from_iter(boards.into_values());
        boards.sort_by_key(|games| std::cmp::Reverse(games.len()));
        boards
    }
}

impl Entry {
    fn day(&self) -> Option<Day> {
        self.date.and_then(Day::of)
    }

    fn is_a_fair_win(&self) -> bool {
        self.status == Status::Won && !self.is_aided
    }
}

fn by_date(games: &[Entry]) -> Vec<Entry> {
    let mut dated = Vec::from_iter(games.iter().copied().filter(|game| game.day().is_some()));
    dated.sort_by_key(|game| game.date);
    dated
}

fn totals(games: &[Entry]) -> Totals {
    let count = |status| games.iter().filter(|game| game.status == status).count();
    let fair = || games.iter().filter(|game| game.is_a_fair_win());
    let speeds = || fair().filter_map(|game| game.speed);
    Totals {
        games: games.len(),
        won: count(Status::Won),
        aided: count(Status::Won) - fair().count(),
        lost: count(Status::Lost),
        best_time: fair().map(|game| game.time).min(),
        speed: speeds()
            .next()
            .map(|_| speeds().sum::<f64>() / speeds().count() as f64),
    }
}
