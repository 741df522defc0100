//! Layouts that need no guess.

use std::collections::BTreeMap;

use demine::{Board, Cell, ErrorKind, Game, Layout, Rules, Seed, Settings, Size};
use proptest::prelude::*;

use crate::checker::needs_no_guess;
use crate::support::*;

fn settings(rows: u32, cols: u32, mines: u32) -> Settings {
    Settings::new(Size::new(rows, cols).unwrap(), Some(mines), Rules::NoGuess).unwrap()
}

fn text(layout: Layout, start: Cell) -> String {
    Board::new(layout).with_start(start).unwrap().to_string()
}

#[track_caller]
fn assert_is_as_asked(layout: Layout, settings: Settings, start: Cell) {
    assert_eq!(Some(layout.mines()), settings.mines());
    assert_eq!(layout.number(start), Some(0));
    let board = text(layout, start);
    assert!(needs_no_guess(&board), "{board}");
}

#[track_caller]
fn check_boards(settings: Settings, count: u64) {
    let size = settings.size();
    for (seed, start) in (0..count).zip(size.cells().step_by(7).collect::<Vec<_>>().iter().cycle())
    {
        let layout = Layout::deal(settings, Seed::new(seed), *start).unwrap();
        assert_is_as_asked(layout, settings, *start);
    }
}

#[test]
fn logic_alone_clears_the_presets() {
    check_boards(settings(9, 9, 10), 100);
    check_boards(settings(16, 16, 40), 40);
    check_boards(settings(16, 30, 99), 40);
}

#[test]
fn logic_alone_clears_repaired_boards() {
    check_boards(settings(16, 30, 130), 20);
    check_boards(settings(16, 30, 170), 20);
    check_boards(settings(30, 16, 300), 10);
    check_boards(settings(50, 50, 1000), 2);
}

#[test]
fn a_board_may_be_narrow_or_as_full_as_the_rules_allow() {
    check_boards(settings(1, 100, 10), 3);
    check_boards(settings(60, 3, 40), 3);
    check_boards(settings(9, 9, 72), 12);
}

#[test]
fn the_checker_refuses_most_boards_that_are_dealt_without_care() {
    let modern = Settings::new(Size::new(16, 30).unwrap(), Some(99), Rules::Modern).unwrap();
    let start = Cell::new(8, 15);
    let deal = |seed| text(Layout::deal(modern, Seed::new(seed), start).unwrap(), start);
    let cleared = (0..20).filter(|&seed| needs_no_guess(&deal(seed))).count();
    assert!((1..10).contains(&cleared), "{cleared} of 20");
}

/// Every layout that has a zero at `start` and needs no guess.
fn all_boards(settings: Settings, start: Cell) -> Vec<String> {
    let size = settings.size();
    let choices =
        (0..1u32 << size.area()).filter(|bits| Some(bits.count_ones()) == settings.mines());
    let to_layout = |bits: u32| {
        let mines = size
            .cells()
            .zip(0..)
            .filter(|(_, bit)| bits >> bit & 1 == 1);
        Layout::new(size, mines.map(|(cell, _)| cell)).unwrap()
    };
    let layouts = choices
        .map(to_layout)
        .filter(|layout| layout.number(start) == Some(0));
    let boards = layouts.map(|layout| text(layout, start));
    boards.filter(|board| needs_no_guess(board)).collect()
}

#[test]
fn where_they_are_common_all_such_layouts_are_equally_likely() {
    const DRAWS_EACH: u32 = 20;
    let (settings, start) = (settings(4, 5, 4), Cell::new(1, 1));
    let mut seen: BTreeMap<_, _> = all_boards(settings, start)
        .into_iter()
        .map(|board| (board, 0))
        .collect();
    for seed in 0..seen.len() as u64 * u64::from(DRAWS_EACH) {
        let board = text(
            Layout::deal(settings, Seed::new(seed), start).unwrap(),
            start,
        );
        *seen.get_mut(&board).expect("it needs no guess") += 1;
    }
    assert!(
        seen.values().all(|&count| count > 0),
        "some layout is never dealt"
    );

    // Pearson's statistic has a mean of `freedom`, and a variance of twice that.
    let (expected, freedom) = (f64::from(DRAWS_EACH), seen.len() as f64 - 1.0);
    let statistic: f64 = seen
        .values()
        .map(|&count| (f64::from(count) - expected).powi(2) / expected)
        .sum();
    assert!(
        (statistic - freedom).abs() < 4.0 * (2.0 * freedom).sqrt(),
        "{statistic} for {freedom}"
    );
}

#[test]
fn a_game_has_the_layout_that_its_seed_and_first_step_give() {
    for settings in [settings(16, 30, 99), settings(16, 30, 170)] {
        let (seed, start) = (Seed::new(3), Cell::new(2, 9));
        let mut game = Game::new(settings, seed);
        game.step(start).unwrap();
        assert_eq!(
            game.layout(),
            Ok(&Layout::deal(settings, seed, start).unwrap())
        );
    }
}

#[test]
fn where_there_is_none_the_search_gives_up_and_the_game_is_as_it_was() {
    // On two rows, a mine without another above or below it is always a 50/50.
    let mut game = Game::new(settings(2, 5, 1), Seed::new(1));
    let before = game.to_string();
    assert_eq!(
        game.step(Cell::new(1, 3)).unwrap_err().kind(),
        ErrorKind::GaveUp
    );
    assert_eq!(game.to_string(), before);
    assert_eq!(game.layout().unwrap_err().kind(), ErrorKind::NotDealt);
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn any_size_density_and_first_step_gives_a_board_that_needs_no_guess(
        (rows, cols) in (4..13u32, 4..13u32),
        (mines, start, seed) in any::<(u32, u32, u64)>(),
    ) {
        let settings = settings(rows, cols, 1 + mines % (rows * cols - 9));
        let start = Cell::new(1 + start % rows, 1 + start / rows % cols);
        assert_is_as_asked(Layout::deal(settings, Seed::new(seed), start).unwrap(), settings, start);
    }
}
