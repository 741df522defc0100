//! Positions past the range of a float, and past the budget.

use demine::solver::{Analysis, Budget, Level, Options, Player, analyze};
use demine::{Game, Rules, Seed, Status};

use crate::positions::{Clues, Sample, square_layout};
use crate::{assert_close, settings};

/// The analysis of `sample`, whose certain cells must agree with its layout.
pub fn chances(sample: &Sample, budget: Budget) -> Analysis {
    let Sample { position, layout } = sample;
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
    let layout = square_layout(255, 13_000, 1);
    let sample = Sample::showing(layout, |cell| cell.row() % 9 < 2 && cell.col() % 7 < 3);
    let analysis = chances(&sample, Budget::DEFAULT);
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
    let sample = Clues::Lattice.sample(61, 30, 1);
    let analysis = chances(&sample, Budget::DEFAULT);
    assert!(!analysis.is_exact());
    assert_eq!(analysis.layouts_log10(), None);
    assert!(!analysis.safe().is_empty());
    assert!((expected_mines(&analysis) - f64::from(sample.layout.mines())).abs() < 1.0);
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
