//! Layouts that are drawn to fit a position.

use demine::solver::{Options, View, analyze};
use demine::{Error, Layout, Position, Rules, Seed, Tile};

use crate::assert_even;
use crate::oracle::Oracle;
use crate::positions::{Clues, Sample, expert_guesses, square_layout};

fn draw(position: &Position, mines: u32, seed: u64) -> Result<Layout, Error> {
    Layout::draw(View::new(position, mines, Rules::Classic), Seed::new(seed))
}

pub fn fits(layout: &Layout, position: &Position) -> bool {
    let mut tiles = position.size().cells().zip(position.tiles());
    tiles.all(
        |(cell, tile)| !matches!(tile, Tile::Open(number) if layout.number(cell) != Some(number)),
    )
}

#[test]
fn every_layout_that_fits_is_drawn_as_often_as_any_other() {
    for (position, mines) in [
        ("1.1....2/......../..2.....", 6),
        ("01F.../12..../F21.../...F..", 5),
        (".1.1...", 2),
        (".../...", 2),
        ("1.1", 1),
    ] {
        let position: Position = position.parse().unwrap();
        let layouts = Oracle::new(&position).layouts(Some(mines));
        assert_even(
            (0..60 * layouts.len() as u64).map(|seed| draw(&position, mines, seed).unwrap()),
            &layouts,
        );
    }
}

/// Beyond 1,000 hidden cells the counts no longer fit a float.
#[test]
fn on_a_large_board_each_cell_gets_a_mine_with_its_chance() {
    const DRAWS: u64 = 1_000;
    let Sample { position, layout } = Sample::showing(square_layout(40, 330, 1), |cell| {
        cell.row() == 9 || cell.row() % 9 + cell.col() % 7 == 0
    });
    let chances = analyze(
        &position,
        Some(layout.mines()),
        &Options::default().best_step(false),
    )
    .unwrap();
    let draws =
        Vec::from_iter((0..DRAWS).map(|seed| draw(&position, layout.mines(), seed).unwrap()));
    assert!(
        draws
            .iter()
            .all(|drawn| fits(drawn, &position) && drawn.mines() == layout.mines())
    );
    for cell in position.size().cells() {
        let expected = chances.probability(cell).unwrap_or(0.0) * DRAWS as f64;
        let seen = draws.iter().filter(|drawn| drawn.is_mine(cell)).count() as f64;
        let deviation = (expected * (1.0 - expected / DRAWS as f64)).sqrt();
        assert!(
            (seen - expected).abs() <= 5.0 * deviation,
            "{cell}: {seen} for {expected}"
        );
    }
}

#[test]
fn a_draw_fits_each_position_of_real_games() {
    for (seed, Sample { position, .. }) in (0..).zip(expert_guesses(40)) {
        let drawn = draw(&position, 99, seed).unwrap();
        assert!(fits(&drawn, &position) && drawn.mines() == 99, "{position}");
    }
}

#[test]
fn past_the_budget_none_is_drawn() {
    let Sample { position, layout } = Clues::FullLattice.sample(60, 30, 1);
    assert_eq!(
        draw(&position, layout.mines(), 1),
        Err(Error::TooHardToDraw)
    );
}
