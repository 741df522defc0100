//! A game's pace and a player's history, under the keys of `demine review --json`.

use std::collections::BTreeMap;
use std::time::Duration;

use serde::{Serialize, Serializer};

use crate::coach::{History, Pace, Tally, Totals, Waste};

fn milliseconds(time: Duration) -> u64 {
    time.as_millis() as u64
}

#[derive(Serialize)]
struct TallyJson {
    patterns: Vec<TopicJson>,
    wasted: BTreeMap<&'static str, u64>,
    advice: Vec<String>,
}

#[derive(Serialize)]
struct TopicJson {
    pattern: &'static str,
    count: u64,
    time_ms: u64,
    errors: u64,
}

impl From<&Tally> for TallyJson {
    fn from(tally: &Tally) -> Self {
        let topics = tally.topics().map(|(topic, tally)| TopicJson {
            pattern: topic.name(),
            count: tally.count,
            time_ms: milliseconds(tally.time),
            errors: tally.errors,
        });
        Self {
            patterns: topics.collect(),
            wasted: Waste::ALL
                .iter()
                .map(|&kind| (kind.name(), tally.wasted(kind)))
                .collect(),
            advice: tally.advice(),
        }
    }
}

impl Serialize for Pace {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct PauseJson {
            index: usize,
            time_ms: u64,
            pattern: &'static str,
        }
        #[derive(Serialize)]
        struct PaceJson {
            blind_clicks: usize,
            blind_ms: u64,
            pauses: Vec<PauseJson>,
            #[serde(flatten)]
            tally: TallyJson,
        }
        let pauses = self.pauses().iter().map(|pause| PauseJson {
            index: pause.index,
            time_ms: milliseconds(pause.time),
            pattern: pause.topic.name(),
        });
        let (blind_clicks, time) = self.blind_clicks();
        PaceJson {
            blind_clicks,
            blind_ms: milliseconds(time),
            pauses: pauses.collect(),
            tally: self.tally().into(),
        }
        .serialize(serializer)
    }
}

#[derive(Serialize)]
struct TotalsJson {
    name: String,
    games: usize,
    won: usize,
    aided: usize,
    lost: usize,
    best_ms: Option<u64>,
    bbbv_per_second: Option<f64>,
}

impl From<(String, Totals)> for TotalsJson {
    fn from((name, totals): (String, Totals)) -> Self {
        let Totals {
            games,
            won,
            aided,
            lost,
            best_time,
            speed,
        } = totals;
        Self {
            name,
            games,
            won,
            aided,
            lost,
            best_ms: best_time.map(milliseconds),
            bbbv_per_second: speed,
        }
    }
}

impl Serialize for History {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct HistoryJson {
            games: usize,
            won: usize,
            lost: usize,
            longest_streak: usize,
            current_streak: usize,
            boards: Vec<TotalsJson>,
            trend: Vec<TotalsJson>,
            #[serde(flatten)]
            tally: TallyJson,
        }
        let (
            Totals {
                games, won, lost, ..
            },
            streaks,
        ) = (self.totals(), self.streaks());
        let trend = self
            .trend()
            .into_iter()
            .map(|period| (period.first_day.to_string(), period.totals).into());
        HistoryJson {
            games,
            won,
            lost,
            longest_streak: streaks.longest,
            current_streak: streaks.current,
            boards: self.boards().into_iter().map(Into::into).collect(),
            trend: trend.collect(),
            tally: self.tally().into(),
        }
        .serialize(serializer)
    }
}
