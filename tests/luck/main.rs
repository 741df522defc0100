//! Intervals and sequential tests with the luck taken out, in simulated matches on small boards.
//! `benches/luck.rs` does the same on expert boards.
#![cfg(feature = "cli")]

mod bots;
mod pool;

use std::sync::LazyLock;

use bots::Habit;
use demine::{Rules, Settings, Size};
use demine_arena::{Sprt, SprtVerdict};
use pool::{Pool, Rivals};

const MATCHES: u32 = 1000;
/// 5%, and two and a half standard errors of so many matches.
const MOST_WRONG: f64 = 0.067;

static POOLS: LazyLock<[Pool; Habit::ALL.len()]> = LazyLock::new(|| {
    let settings = Settings::new(Size::new(4, 5).unwrap(), Some(4), Rules::Classic).unwrap();
    Habit::ALL.map(|habit| Pool::play(habit, settings, 1500))
});

fn pool(habit: Habit) -> &'static Pool {
    &POOLS[habit as usize]
}

/// Each bot but `fast`, against that.
fn matchups() -> impl Iterator<Item = (Habit, Rivals<'static>)> {
    let others = Habit::ALL.into_iter().filter(|&habit| habit != Habit::Fast);
    others.map(|habit| (habit, Rivals::new(pool(habit), pool(Habit::Fast))))
}

#[test]
fn luck_has_a_mean_of_zero_whatever_the_bot_does() {
    for habit in Habit::ALL {
        let drift = pool(habit).drift;
        assert!(drift.abs() < 3.0, "{habit:?}: {drift} standard errors");
    }
}

#[test]
fn taking_luck_out_helps_every_bot_and_good_ones_most() {
    for habit in Habit::ALL {
        let (gain, is_good) = (
            pool(habit).gain(),
            matches!(habit, Habit::Strong | Habit::Fast),
        );
        assert!(gain > if is_good { 3.0 } else { 1.1 }, "{habit:?}: {gain}");
    }
    for (habit, rivals) in matchups() {
        assert!(rivals.gain() > 1.2, "{habit:?}: {}", rivals.gain());
    }
}

#[test]
fn a_bots_interval_holds_its_win_rate_in_95_percent_of_matches_of_any_length() {
    for habit in Habit::ALL {
        for games in [20, 60, 400] {
            let missed = 1.0 - pool(habit).coverage(games, MATCHES);
            assert!(missed < MOST_WRONG, "{habit:?}, {games} games: {missed}");
        }
    }
}

#[test]
fn a_pairs_interval_holds_its_difference_in_95_percent_of_matches_of_any_length() {
    for (habit, rivals) in matchups() {
        for games in [20, 60, 400] {
            let missed = 1.0 - rivals.coverage(games, MATCHES);
            assert!(missed < MOST_WRONG, "{habit:?}, {games} games: {missed}");
        }
    }
}

#[test]
fn a_crash_too_rare_to_have_been_seen_is_allowed_for() {
    let twins = Rivals::new(pool(Habit::Fast), pool(Habit::Fast)).with_lead(0.01);
    for games in [100, 200, 300, 500] {
        let missed = 1.0 - twins.coverage(games, MATCHES);
        assert!(missed < MOST_WRONG, "{games} games: {missed}");
    }
}

#[test]
fn the_sequential_test_keeps_both_its_error_rates() {
    let test = Sprt::try_from(10.0).unwrap();
    for (habit, rivals) in matchups() {
        for (lead, right) in [(0.0, SprtVerdict::Neither), (0.1, SprtVerdict::A)] {
            let trials = rivals.with_lead(lead).trials(test, true, right, MATCHES);
            assert!(
                trials.wrong < MOST_WRONG,
                "{habit:?}, {lead}: {}",
                trials.wrong
            );
        }
    }
}

#[test]
fn the_sequential_test_stops_sooner_with_the_luck_taken_out() {
    let rivals = Rivals::new(pool(Habit::Strong), pool(Habit::Fast)).with_lead(0.0);
    let test = Sprt::try_from(2.0).unwrap();
    let games = |is_adjusted| {
        rivals
            .trials(test, is_adjusted, SprtVerdict::Neither, 100)
            .mean_games
    };
    let (plain, adjusted) = (games(false), games(true));
    assert!(adjusted < plain / 2.0, "{adjusted} games against {plain}");
}
