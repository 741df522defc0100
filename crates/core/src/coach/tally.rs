//! Time, errors and wasted clicks, added up over any number of games, and the advice that they bear out.

use std::collections::BTreeMap;
use std::time::Duration;

use crate::names;
use crate::solver::Topic;
use crate::text::{Table, count};

/// A topic is called slow only if it came up this often, and was slow in most of them.
const LEAST_FINDS: u64 = 4;
/// One error may be a slip of the hand.
const LEAST_ERRORS: u64 = 2;
const LEAST_WASTED_CLICKS: u64 = 10;
/// What costs less than this share of the time is not worth practising.
const LEAST_SHARE: f64 = 0.03;
/// Good players waste some clicks for speed, so only a kind with this share of all is too much.
const LEAST_WASTED_SHARE: f64 = 0.1;
const MOST_ADVICE: usize = 2;

/// How the steps of one topic went.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct TopicTally {
    /// How often it was found. Further steps that the same deduction allowed are not counted again.
    pub count: u64,
    /// From the step before each of them, with any flags between.
    pub time: Duration,
    /// How many of those took more than twice as long as their game's usual step from a single clue.
    pub slow: u64,
    /// The mistakes that it would have prevented, or for a guess the worse guesses.
    pub errors: u64,
}

/// A kind of click that solves nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Waste {
    /// A left click that opened nothing.
    IdleLeft,
    /// A chord that opened nothing.
    IdleChord,
    /// A right click that changed no flag.
    IdleRight,
    /// A wrong flag, a flag taken away, or one set again.
    Correction,
    /// A right flag that no chord used. Rankings count it as effective.
    UnusedFlag,
}

names! {
    Waste, "kinds of waste":
    IdleLeft => "idle_left", IdleChord => "idle_chords", IdleRight => "idle_right",
    Correction => "corrections", UnusedFlag => "unused_flags",
}

impl Waste {
    /// So many `clicks` of this kind, such as `3 chords that opened nothing`.
    pub fn in_words(self, clicks: u64) -> String {
        let (noun, clause) = match self {
            Self::IdleLeft => ("left click", " that opened nothing"),
            Self::IdleChord => ("chord", " that opened nothing"),
            Self::IdleRight => ("right click", " that changed no flag"),
            Self::Correction => ("click", " on flags that were wrong or taken back"),
            Self::UnusedFlag => ("flag", " that no chord used"),
        };
        count(clicks, noun) + clause
    }

    fn remedy(self) -> &'static str {
        match self {
            Self::IdleLeft | Self::IdleRight => "Aim before you click",
            Self::IdleChord => "Chord only where it opens something",
            Self::Correction => "Flag only what you are sure of",
            Self::UnusedFlag => "Flag only where a chord follows",
        }
    }
}

/// Where the time and the clicks of some games went, after the blind clicks that opened them.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    pub(super) topics: BTreeMap<Topic, TopicTally>,
    pub(super) wasted: BTreeMap<Waste, u64>,
    pub(super) clicks: u64,
}

impl Tally {
    /// Each topic that came up, the simplest first.
    pub fn topics(&self) -> impl Iterator<Item = (Topic, TopicTally)> {
        self.topics.iter().map(|(&topic, &tally)| (topic, tally))
    }

    /// The clicks of one kind.
    pub fn wasted(&self, kind: Waste) -> u64 {
        self.wasted.get(&kind).copied().unwrap_or(0)
    }

    /// Each kind of which there were any, with its number.
    pub fn wasted_in_words(&self) -> Vec<String> {
        self.wasted
            .iter()
            .filter(|(_, clicks)| **clicks > 0)
            .map(|(kind, &clicks)| kind.in_words(clicks))
            .collect()
    }

    /// Takes in those of more games.
    pub fn add(&mut self, more: &Self) {
        for (topic, more) in more.topics() {
            let own = self.topics.entry(topic).or_default();
            *own = TopicTally {
                count: own.count + more.count,
                time: own.time + more.time,
                slow: own.slow + more.slow,
                errors: own.errors + more.errors,
            };
        }
        more.wasted
            .iter()
            .for_each(|(&kind, more)| *self.wasted.entry(kind).or_default() += more);
        self.clicks += more.clicks;
    }

    /// The one or two things most worth practising, as sentences. There are none where the games are too few to tell.
    pub fn advice(&self) -> Vec<String> {
        let most_missed = self
            .topics()
            .filter(|(_, tally)| tally.errors >= LEAST_ERRORS)
            .max_by_key(|(_, tally)| tally.errors);
        let errors = most_missed.map(|(topic, TopicTally { errors, .. })| match topic {
            Topic::BASIC => format!(
                "Check before you click: a single clue would have prevented {errors} mistakes."
            ),
            Topic::Guess => {
                format!("Practise guessing: {errors} guesses were worse than the best.")
            }
            _ => format!(
                "Practise {}: it would have prevented {errors} mistakes.",
                topic.in_words()
            ),
        });
        let mut costs = Vec::from_iter(self.slow_topics().chain(self.wasteful_habits()));
        costs.sort_by(|one, other| other.0.total_cmp(&one.0));
        errors
            .into_iter()
            .chain(costs.into_iter().map(|cost| cost.1))
            .take(MOST_ADVICE)
            .collect()
    }

    /// Each with its share of the time beyond what steps from single clues would have taken.
    fn slow_topics(&self) -> impl Iterator<Item = (f64, String)> {
        let each = |tally: TopicTally| tally.time.as_secs_f64() / tally.count as f64;
        let basic = self
            .topics
            .get(&Topic::BASIC)
            .filter(|tally| tally.count >= LEAST_FINDS)
            .copied()
            .map(each);
        let all: f64 = self
            .topics()
            .map(|(_, tally)| tally.time.as_secs_f64())
            .sum();
        self.topics().filter_map(move |(topic, tally)| {
            let (basic, times) = (basic?, tally.count);
            let lost = tally.time.as_secs_f64() - times as f64 * basic;
            let is_slow = topic != Topic::Guess && times >= LEAST_FINDS && 2 * tally.slow > times && lost >= LEAST_SHARE * all;
            is_slow.then(|| (lost / all, format!(
                "Practise {}: it came up {times} times and took {:.2} s each, where a single clue took {basic:.2} s.",
                topic.in_words(), each(tally)
            )))
        })
    }

    /// Each with its share of the clicks, halved, as a wasted click is quicker than one that needs thought.
    fn wasteful_habits(&self) -> impl Iterator<Item = (f64, String)> {
        self.wasted.iter().filter_map(|(&kind, &clicks)| {
            let share = clicks as f64 / self.clicks as f64;
            let words = || {
                format!(
                    "{}: {} were {:.0}% of all clicks.",
                    kind.remedy(),
                    kind.in_words(clicks),
                    100.0 * share
                )
            };
            (clicks >= LEAST_WASTED_CLICKS && share >= LEAST_WASTED_SHARE)
                .then(|| (share / 2.0, words()))
        })
    }

    /// The topics as a table for people.
    pub fn table(&self) -> String {
        let row = |(topic, tally): (Topic, TopicTally)| {
            let seconds = tally.time.as_secs_f64();
            let each = if tally.count == 0 {
                "-".to_owned()
            } else {
                format!("{:.2}", seconds / tally.count as f64)
            };
            vec![
                topic.to_string(),
                tally.count.to_string(),
                format!("{seconds:.2}"),
                each,
                tally.errors.to_string(),
            ]
        };
        Table::new(1, ["pattern", "times", "seconds", "each", "errors"])
            .of(&Vec::from_iter(self.topics().map(row)))
    }
}
