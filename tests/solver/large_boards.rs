//! Positions past the range of a float, and past the budget.

use demine::solver::{Analysis, Budget, Level, Options, Player, analyze};
use demine::{Cell, Game, Layout, Position, Rules, Seed, Status};

use crate::{assert_close, settings};

fn layout(side: u32, mines: u32) -> Layout {
    Layout::deal(
        settings(side, side, mines, Rules::Classic),
        Seed::new(1),
        Cell::new(1, 1),
    )
    .unwrap()
}

/// The position in which the safe cells that `is_open` picks are open.
fn showing(layout: &Layout, is_open: impl Fn(Cell) -> bool) -> Position {
    let symbol = |cell: Cell| {
        let number = layout.number(cell).filter(|_| is_open(cell));
        let row_end = (cell.col() == layout.size().cols()).then_some('/');
        [
            Some(number.map_or('.', |number| char::from(b'0' + number))),
            row_end,
        ]
    };
    layout
        .size()
        .cells()
        .flat_map(symbol)
        .flatten()
        .collect::<String>()
        .parse()
        .unwrap()
}

fn is_on_lattice(cell: Cell) -> bool {
    cell.row() % 2 == 1 && cell.col() % 2 == 1
}

fn chances(position: &Position, layout: &Layout, budget: Budget) -> Analysis {
    let options = Options::default().best_step(false).budget(budget);
    let analysis = analyze(position, Some(layout.mines()), &options).unwrap();
    assert!(analysis.safe().iter().all(|&cell| !layout.is_mine(cell)));
    assert!(
        analysis
            .certain_mines()
            .iter()
            .all(|&cell| layout.is_mine(cell))
    );
    analysis
}

fn expected_mines(analysis: &Analysis) -> f64 {
    analysis
        .size()
        .cells()
        .filter_map(|cell| analysis.probability(cell))
        .sum()
}

#[test]
fn the_largest_board_is_counted_exactly() {
    let layout = layout(255, 13_000);
    let position = showing(&layout, |cell| cell.row() % 9 < 2 && cell.col() % 7 < 3);
    let analysis = chances(&position, &layout, Budget::DEFAULT);
    assert!(analysis.is_exact());
    assert!(analysis.layouts_log10().unwrap() > 5000.0);
    assert_close(expected_mines(&analysis) / 13_000.0, 1.0);
}

#[test]
fn the_best_step_of_a_hard_position_is_as_safe_as_its_count_says() {
    let position = include_str!("../data/hard-lattice.txt").parse().unwrap();
    let analysis = analyze(&position, Some(72), &Options::default()).unwrap();
    let best = analysis.best().unwrap();
    assert!(analysis.is_exact() && analysis.safe().is_empty());
    assert_close(best.safety, 1.0 - analysis.probability(best.cell).unwrap());
}

#[test]
fn a_lattice_past_the_budget_gets_an_estimate_with_proved_cells() {
    let layout = layout(61, 1100);
    let analysis = chances(&showing(&layout, is_on_lattice), &layout, Budget::DEFAULT);
    assert!(!analysis.is_exact());
    assert_eq!(analysis.layouts_log10(), None);
    assert!(!analysis.safe().is_empty());
    assert!((expected_mines(&analysis) - 1100.0).abs() < 5.0);
}

#[test]
fn an_estimate_is_far_closer_to_the_count_than_the_density_is() {
    let layout = layout(15, 60);
    let position = showing(&layout, is_on_lattice);
    let [exact, estimate] =
        [Budget::DEFAULT, Budget::NONE].map(|budget| chances(&position, &layout, budget));
    assert!(exact.is_exact());
    let error = |guess: &dyn Fn(Cell) -> f64| -> f64 {
        let gap = |cell| Some((exact.probability(cell)? - guess(cell)).abs());
        layout.size().cells().filter_map(gap).sum()
    };
    let by_density_alone = error(&|_| 60.0 / 225.0);
    assert!(error(&|cell| estimate.probability(cell).unwrap()) < by_density_alone / 5.0);
}

#[test]
fn the_largest_board_is_cleared() {
    let mut game = Game::new(settings(255, 255, 5000, Rules::Modern), Seed::new(1));
    assert_eq!(
        game.play_out(&mut Player::new(Level::Strong)).unwrap(),
        Status::Won
    );
}

#[test]
fn the_densest_kata_board_is_lost_only_by_a_guess() {
    let mut player = Player::new(Level::Strong);
    for seed in 0..10 {
        let mut game = Game::new(settings(50, 50, 1500, Rules::Kata), Seed::new(seed));
        let mut last = Vec::new();
        while !game.status().is_over() {
            last = game.play_round(&mut player).unwrap();
        }
        assert!(last.last().unwrap().reason().is_guess());
    }
}
