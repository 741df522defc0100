use std::collections::{BTreeSet, HashMap};
use std::hash::Hash;

use demine::{Cell, Error, Game, Layout, Rules, Seed, Settings, Size, Status};

use crate::{cell, settings};

fn seeds(count: u64) -> impl Iterator<Item = Seed> {
    (0..count).map(Seed::new)
}

fn deal(settings: Settings, seed: Seed, first_step: Cell) -> Layout {
    Layout::deal(settings, seed, first_step).unwrap()
}

fn kata_without_a_count(side: u32) -> Settings {
    Settings::new(Size::new(side, side).unwrap(), None, Rules::Kata).unwrap()
}

/// Pearson's test: every one of `outcomes` results occurs, about equally often.
#[track_caller]
fn assert_uniform<T: Eq + Hash>(results: impl Iterator<Item = T>, outcomes: usize) {
    let mut counts = HashMap::new();
    results.for_each(|result| *counts.entry(result).or_insert(0.0) += 1.0);
    assert_eq!(counts.len(), outcomes);
    let expected = counts.values().sum::<f64>() / outcomes as f64;
    let squares = counts.values().map(|count| (count - expected).powi(2));
    let chi_squared = squares.sum::<f64>() / expected;
    let freedom = outcomes as f64 - 1.0;
    let deviations = (chi_squared - freedom) / (2.0 * freedom).sqrt();
    assert!(
        deviations.abs() < 4.0,
        "{chi_squared} with {freedom} degrees of freedom"
    );
}

#[test]
fn the_kata_may_put_a_mine_under_the_first_step() {
    let first_step = |seed| Game::new(settings(3, 3, 5, Rules::Kata), seed).step(cell(1, 1));
    assert!(seeds(20).any(|seed| first_step(seed) == Ok(Status::Lost)));
}

#[test]
fn a_classic_first_step_is_safe_even_if_every_other_cell_is_a_mine() {
    let full = settings(3, 4, 11, Rules::Classic);
    for (seed, first_step) in seeds(12).zip(full.size().cells()) {
        assert_eq!(Game::new(full, seed).step(first_step), Ok(Status::Won));
    }
}

#[test]
fn a_modern_first_step_opens_a_zero_even_on_the_fullest_board() {
    let full = settings(4, 5, 11, Rules::Modern);
    for (seed, first_step) in seeds(20).zip(full.size().cells()) {
        let layout = deal(full, seed, first_step);
        assert_eq!((layout.number(first_step), layout.mines()), (Some(0), 11));
    }
}

#[test]
fn protected_rules_lay_the_mines_at_the_first_step_and_not_at_a_flag() {
    let mut game = Game::new(settings(9, 9, 10, Rules::Classic), Seed::new(1));
    game.flag(cell(1, 1)).unwrap();
    game.step(cell(1, 1)).unwrap();
    assert_eq!(game.layout(), Err(Error::NotDealt));
    game.step(cell(5, 5)).unwrap();
    assert_eq!(game.layout().unwrap().mines(), 10);
}

#[test]
fn every_kata_layout_is_equally_likely() {
    let layouts = seeds(40_000).map(|seed| deal(settings(3, 3, 4, Rules::Kata), seed, cell(1, 1)));
    assert_uniform(layouts, 126); // 4 of 9 cells
}

#[test]
fn every_classic_layout_is_equally_likely() {
    let layouts =
        seeds(40_000).map(|seed| deal(settings(3, 4, 3, Rules::Classic), seed, cell(2, 2)));
    assert_uniform(layouts, 165); // 3 of 11 cells
}

#[test]
fn every_modern_layout_is_equally_likely_along_a_series_of_boards() {
    let series = (1..=40_000).map(|number| Seed::new(7).for_board(number));
    let layouts = series.map(|seed| deal(settings(4, 4, 6, Rules::Modern), seed, cell(1, 2)));
    assert_uniform(layouts, 210); // 6 of 10 cells
}

#[test]
fn every_cell_of_the_largest_board_is_as_likely_to_hold_a_mine() {
    let sparse = settings(255, 255, 2_000, Rules::Classic);
    let mines = |seed| {
        deal(sparse, seed, cell(1, 1))
            .mine_cells()
            .collect::<Vec<_>>()
    };
    // Blocks of 15 by 15 cells, but for the one with the sheltered first step.
    let blocks = seeds(40)
        .flat_map(mines)
        .map(|mine| ((mine.row() - 1) / 15, (mine.col() - 1) / 15));
    assert_uniform(blocks.filter(|&block| block != (0, 0)), 17 * 17 - 1);
}

#[test]
fn the_kata_draws_every_count_in_its_range_equally_often() {
    let counts = || seeds(10_000).map(|seed| Game::new(kata_without_a_count(10), seed).mines());
    assert_eq!((counts().min(), counts().max()), (Some(20), Some(60)));
    assert_uniform(counts(), 41);
}

#[test]
fn naming_the_drawn_count_deals_the_same_layout() {
    for seed in seeds(50) {
        let drawn = deal(kata_without_a_count(10), seed, cell(1, 1));
        assert_eq!(
            drawn,
            deal(
                settings(10, 10, drawn.mines(), Rules::Kata),
                seed,
                cell(1, 1)
            )
        );
    }
}

#[test]
fn another_classic_first_step_moves_at_most_one_mine() {
    let expert = settings(16, 30, 99, Rules::Classic);
    for seed in seeds(200) {
        let mines = |first_step| {
            deal(expert, seed, first_step)
                .mine_cells()
                .collect::<BTreeSet<_>>()
        };
        assert!(mines(cell(1, 1)).difference(&mines(cell(9, 9))).count() <= 1);
    }
}

#[test]
fn dealing_again_is_the_same_as_a_new_game() {
    let mut reused = crate::game("x../...");
    let all = [
        (9, 30, Rules::Kata),
        (9, 10, Rules::Modern),
        (9, 20, Rules::Kata),
        (70, 9, Rules::Classic),
    ];
    for (seed, (cols, mines, rules)) in seeds(40).zip(all.into_iter().cycle()) {
        let mut fresh = Game::new(settings(9, cols, mines, rules), seed);
        reused.deal(settings(9, cols, mines, rules), seed);
        for game in [&mut fresh, &mut reused] {
            game.flag(cell(1, 1)).unwrap();
            game.step(cell(5, 5)).unwrap();
        }
        assert_eq!(reused.to_string(), fresh.to_string());
        assert_eq!(
            (reused.status(), reused.flags()),
            (fresh.status(), fresh.flags())
        );
    }
}
