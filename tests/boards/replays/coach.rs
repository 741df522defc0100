//! The pace of a replay, and the history of many.

use std::time::{Duration, SystemTime};

use demine::coach::{History, Pace, Tally, Waste};
use demine::problems::Problem;
use demine::replay::{PlayMode, Replay, ReplayFormat, TimedMove};
use demine::review::Reviewer;
use demine::solver::{Level, Pattern, Player, Topic};
use demine::{Game, Layout, Preset, Rules, Seed};
use predicates::str::contains;

use crate::support::demine;

const ONE_ONE: Topic = Topic::Pattern(Pattern::OneOne);

/// Two blind clicks; a flag that no chord uses; an idle click; a long pause before a safe step; and a known mine.
const VIDEO: &str = "Player: =Ann\nWidth: 9\nHeight: 1\nBoard:\n00*00*00*\nEvents:\n\
    0.00 lc (8 8)\n0.00 lr (8 8)\n0.20 lc (104 8)\n0.20 lr (104 8)\n0.50 lc (56 8)\n0.50 lr (56 8)\n\
    0.80 rc (40 8)\n0.80 rr (40 8)\n0.90 lc (8 8)\n0.90 lr (8 8)\n\
    4.00 lc (72 8)\n4.00 lr (72 8)\n4.40 lc (88 8)\n4.40 lr (88 8)\n";

fn pace(replay: &Replay) -> Pace {
    Pace::of(replay, &replay.review(&mut Reviewer::default()))
}

/// An expert game that follows hints, at 200 ms a step and `slow` for the first step of each 1-1.
fn hinted_game(seed: u64, slow: u64) -> Replay {
    let mut game = Game::new(
        Preset::Expert.settings(Rules::NoGuess).unwrap(),
        Seed::new(seed),
    );
    let (mut player, mut moves) = (Player::new(Level::Fast), Vec::new());
    while !game.status().is_over() {
        moves.push(game.hint(&mut player).unwrap().chosen());
        game.play(moves[moves.len() - 1]).unwrap();
    }
    let mut time = Duration::ZERO;
    let timed = Reviewer::default()
        .review(&game)
        .steps()
        .iter()
        .map(|step| {
            time += Duration::from_millis(if step.topic == ONE_ONE { slow } else { 200 });
            TimedMove::new(time, step.chosen)
        })
        .collect::<Vec<_>>();
    Replay::from_game(&game, &timed).unwrap()
}

#[test]
fn a_pace_accounts_for_all_the_time_and_sets_the_blind_clicks_apart() {
    let replay = Replay::from_bytes(VIDEO.as_bytes()).unwrap();
    let (pace, milliseconds) = (pace(&replay), Duration::from_millis);
    assert_eq!(pace.blind_clicks(), (3, milliseconds(500)));
    let pauses = Vec::from_iter(
        pace.pauses()
            .iter()
            .map(|pause| (pause.index, pause.time.as_millis(), pause.topic)),
    );
    assert_eq!(
        pauses,
        [
            (4, 3200, Topic::BASIC),
            (5, 400, Topic::BASIC),
            (3, 300, Topic::BASIC)
        ]
    );
    let topics = Vec::from_iter(
        pace.tally()
            .topics()
            .map(|(topic, tally)| (topic, tally.count, tally.time.as_millis(), tally.errors)),
    );
    assert_eq!(
        topics,
        [(Topic::BASIC, 1, 3500, 1), (Topic::Guess, 1, 400, 0)]
    );
    assert_eq!(
        Vec::from_iter(Waste::ALL.iter().map(|&kind| pace.tally().wasted(kind))),
        [1, 0, 0, 0, 1]
    );
    assert!(pace.tally().advice().is_empty(), "one error is no habit");

    let problems = Problem::of_replay(&replay, &replay.review(&mut Reviewer::default()));
    assert_eq!(
        Vec::from_iter(problems.iter().map(Problem::comment)),
        [
            "move 5: a pause of 3.2 s, basic",
            "move 6: a mistake, basic"
        ]
    );
}

#[test]
fn the_advice_names_the_slow_pattern_and_nothing_for_an_even_player() {
    let advice = |slow| {
        let mut tally = Tally::default();
        (0..3).for_each(|seed| tally.add(pace(&hinted_game(seed, slow)).tally()));
        tally.advice()
    };
    assert!(
        matches!(&advice(1500)[..], [only] if only.starts_with("Practise the 1-1 pattern")),
        "{:?}",
        advice(1500)
    );
    assert_eq!(advice(200), [""; 0]);
}

/// One that is won in `seconds` on a `day` of 2026, or else lost.
fn short_game(day: u64, seconds: Option<f64>) -> Replay {
    let steps = [
        (0.0, "1 1"),
        seconds.map_or((1.0, "1 3"), |seconds| (seconds, "1 4")),
    ];
    let moves = steps
        .map(|(time, step)| TimedMove::new(Duration::from_secs_f64(time), step.parse().unwrap()));
    let replay =
        Replay::from_moves("..x.".parse::<Layout>().unwrap(), Rules::Classic, moves).unwrap();
    replay.with_date(SystemTime::UNIX_EPOCH + Duration::from_secs(1_767_225_600 + 86_400 * day))
}

fn history(games: impl IntoIterator<Item = Replay>) -> History {
    let mut history = History::default();
    games
        .into_iter()
        .for_each(|game| history.add(&History::of(&game, Tally::default())));
    history
}

#[test]
fn streaks_go_by_date_and_help_earns_nothing() {
    let helped = short_game(5, Some(0.5)).with_mode(PlayMode::Cheat);
    let games = [
        (4, Some(2.0)),
        (0, Some(4.0)),
        (3, None),
        (1, Some(3.0)),
        (2, Some(3.0)),
    ]
    .map(|(day, seconds)| short_game(day, seconds));
    let history = history(games.into_iter().chain([helped]));
    let (totals, streaks) = (history.totals(), history.streaks());
    assert_eq!(
        (totals.won, totals.aided, totals.lost, totals.best_time),
        (5, 1, 1, Some(Duration::from_secs(2)))
    );
    assert_eq!(
        (streaks.longest, streaks.current, history.trend().len()),
        (3, 1, 6)
    );
    assert_eq!(
        history.days().map(|days| days.1.to_string()).as_deref(),
        Some("2026-01-06")
    );
    assert_eq!(history.trend_in_words(), None);
}

#[test]
fn a_copy_of_a_game_in_another_format_counts_once() {
    let (game, mut file) = (short_game(1, Some(2.0)), Vec::new());
    game.write(&mut file, ReplayFormat::Evf).unwrap();
    let history = history([
        game,
        short_game(2, Some(2.0)),
        Replay::from_bytes(&file).unwrap(),
    ]);
    assert_eq!(
        (history.totals().games, history.notes()),
        (
            2,
            vec!["Left out, as the same game again: 1 replay.".to_owned()]
        )
    );
}

#[test]
fn a_trend_is_called_one_only_if_it_is_clear() {
    let words = |gain: f64| {
        let history = history(
            (0..200).map(|day| short_game(day, Some(4.0 + (day % 3) as f64 - gain * day as f64))),
        );
        assert_eq!(history.trend().len(), 7, "months");
        history.trend_in_words().unwrap()
    };
    assert!(
        words(0.01).contains("were faster")
            && words(-0.01).contains("were slower")
            && words(0.0).contains("not clearly")
    );
}

#[test]
fn a_folder_is_a_table_that_fits_a_terminal_a_csv_file_or_a_picture() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(
        folder.path().join(format!("{}.rawvf", "long ".repeat(20))),
        VIDEO,
    )
    .unwrap();
    for day in 0..3 {
        let file = std::fs::File::create(folder.path().join(format!("{day}.evf"))).unwrap();
        short_game(day, Some(0.001))
            .write(file, ReplayFormat::Evf)
            .unwrap();
    }
    let review = |flags: &str| {
        let run = demine(&format!("review . {flags}"))
            .current_dir(&folder)
            .assert()
            .success();
        String::from_utf8(run.get_output().stdout.clone()).unwrap()
    };
    let table = review("");
    assert!(
        table.lines().all(|line| line.chars().count() <= 100),
        "{table}"
    );
    assert!(
        table.contains("4 games from 2026-01-01 to 2026-01-03: 3 won, and 1 lost."),
        "{table}"
    );
    let csv = review("--table csv");
    assert!(
        csv.lines().count() == 5 && csv.contains(",'=Ann,,standard,lost,1,9,3,4.400,"),
        "{csv}"
    );
    assert!(review("--table markdown").starts_with("| file | date |"));
    assert_eq!(review("--svg -").matches("<circle").count(), 3);
    demine("problems .")
        .current_dir(&folder)
        .assert()
        .success()
        .stdout(contains("mines=3  # ./long long"));
}
