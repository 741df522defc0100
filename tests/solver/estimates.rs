//! Estimates, held against counts and against the layouts behind them. `benches/estimates.rs` tries more.

use std::time::{Duration, Instant};

use demine::solver::{Analysis, Budget, Level, Options, Player, View, analyze};
use demine::{Cell, Position, Rules};

use crate::large_boards::chances;
use crate::positions::{Clues, expert_guesses};
use crate::{analysis, assert_close};

const LATTICE_BESIDE_A_GAME: &str = include_str!("../data/lattice-beside-a-game.txt");

fn estimate(position: &Position, mines: u32) -> Analysis {
    let estimate = analyze(
        position,
        Some(mines),
        &Options::default().budget(Budget::NONE),
    )
    .unwrap();
    assert!(!estimate.is_exact());
    estimate
}

/// The cells that an estimate leaves open to doubt, with their chances.
fn unproved(estimate: &Analysis) -> impl Iterator<Item = (Cell, f64)> {
    let cells = estimate.size().cells();
    cells
        .filter_map(|cell| Some((cell, estimate.probability(cell)?)))
        .filter(|&(_, chance)| 0.0 < chance && chance < 1.0)
}

#[test]
fn clues_that_share_cells_are_not_counted_twice() {
    let position = ".101./.101./23221/.....".parse().unwrap();
    let best = estimate(&position, 5).best().unwrap();
    assert_close(best.safety, 2.0 / 3.0);
}

#[test]
fn even_odds_are_not_called_safe() {
    let position = include_str!("../data/expert-even-odds.txt");
    let (estimate, exact) = (
        estimate(&position.parse().unwrap(), 99),
        analysis(position, 99),
    );
    let chance = estimate.probability(Cell::new(3, 24)).unwrap();
    assert!((0.51..0.53).contains(&chance), "{chance}");
    let best = estimate.best().unwrap();
    assert_close(best.safety, 1.0 - exact.probability(best.cell).unwrap());
}

#[test]
fn the_guesses_of_real_games_get_their_true_safety_without_a_budget() {
    let guesses = expert_guesses(20);
    assert!(guesses.len() > 30);
    for guess in guesses {
        let best = estimate(&guess.position, 99).best().unwrap();
        let exact = chances(&guess, Budget::DEFAULT);
        assert_close(best.safety, 1.0 - exact.probability(best.cell).unwrap());
    }
}

#[test]
fn a_hard_component_does_not_spoil_an_easy_one() {
    let estimate = estimate(&LATTICE_BESIDE_A_GAME.parse().unwrap(), 316);
    assert!(estimate.best().unwrap().safety < 1.0);

    // The game alone, with as many mines in the lattice's place as make its density the same.
    let hidden = |row: &str| ".".repeat(25) + &row[25..];
    let game = Vec::from_iter(LATTICE_BESIDE_A_GAME.lines().map(hidden)).join("/");
    let corner = Cell::new(1, 43);
    let without_best = Options::default().best_step(false);
    let exact = (100..900)
        .map(|mines| analyze(&game.parse().unwrap(), Some(mines), &without_best).unwrap())
        .find(|exact| exact.probability(corner) >= estimate.probability(corner))
        .unwrap();
    let in_game = Vec::from_iter(unproved(&estimate).filter(|(cell, _)| cell.col() > 25));
    assert!(in_game.iter().any(|&(cell, _)| cell == Cell::new(24, 30)));
    for (cell, chance) in in_game {
        let error = chance - exact.probability(cell).unwrap();
        assert!(error.abs() < 0.005, "{error} at {cell}");
    }
}

#[test]
fn a_long_component_is_proved_from_end_to_end_without_a_budget_or_a_total() {
    // Each clue of a ring has one mine in the cells on its two sides. Their number is even, so the third
    // cell of the first clue is safe.
    let position = include_str!("../data/ring.txt").parse().unwrap();
    let options = Options::default().trust_flags(true);
    let [exact, estimate] = [Budget::DEFAULT, Budget::NONE]
        .map(|budget| analyze(&position, None, &options.budget(budget)).unwrap());
    assert!(exact.is_exact() && !exact.safe().is_empty());
    assert_eq!(estimate.safe(), exact.safe());
}

#[test]
fn a_lattice_that_a_budget_can_count_is_estimated_closely_without_one() {
    let position = include_str!("../data/hard-lattice.txt").parse().unwrap();
    let exact = analyze(&position, Some(72), &Options::default().best_step(false)).unwrap();
    let estimate = estimate(&position, 72);
    let error = |(cell, chance): (Cell, f64)| (chance - exact.probability(cell).unwrap()).abs();
    let errors = Vec::from_iter(unproved(&estimate).map(error));
    let mean = errors.iter().sum::<f64>() / errors.len() as f64;
    assert!(0.0001 < mean && mean < 0.01, "{mean}");
}

#[test]
fn nearly_certain_cells_of_the_largest_lattice_are_seldom_wrong() {
    let sample = Clues::FullLattice.sample(255, 21, 1);
    let estimate = chances(&sample, Budget::NONE);
    let sure =
        Vec::from_iter(unproved(&estimate).filter(|(_, chance)| (chance - 0.5).abs() >= 0.48));
    let is_wrong = |&&(cell, chance): &&(Cell, f64)| sample.layout.is_mine(cell) != (chance > 0.5);
    let wrong = sure.iter().filter(is_wrong).count();
    assert!(sure.len() > 1000);
    assert!(wrong * 50 <= sure.len(), "{wrong} of {}", sure.len());
}

#[test]
fn scattered_clues_get_the_same_estimate_every_time_and_only_true_proofs() {
    let sample = Clues::Scattered.sample(101, 35, 1);
    let estimate = chances(&sample, Budget::NONE);
    assert!(!estimate.safe().is_empty());
    assert_eq!(estimate, chances(&sample, Budget::NONE));
    let certain = estimate.size().cells().filter(|&cell| {
        let chance = estimate.probability(cell);
        chance == Some(0.0) || chance == Some(1.0)
    });
    assert_eq!(
        certain.count(),
        estimate.safe().len() + estimate.certain_mines().len()
    );
}

#[test]
fn a_deadline_that_has_passed_still_gets_a_step_by_the_lowest_clue() {
    // Every cell is under a clue, and the clue at 2 2 leaves its own cells the most room.
    let row = |row| {
        if row % 2 == 1 {
            ".4".repeat(30) + "."
        } else {
            ".".repeat(61)
        }
    };
    let text = Vec::from_iter((0..61).map(row))
        .join("/")
        .replacen('4', "3", 1);
    let position = text.parse().unwrap();
    let view = View::new(&position, 1400, Rules::Classic);
    let mut player = Player::new(Level::Strong);
    assert_eq!(
        player.steps_before(view, Instant::now()).unwrap(),
        [Cell::new(1, 1)]
    );
    player.set_time_limit(Some(Duration::ZERO));
    assert_eq!(player.steps(view).unwrap(), [Cell::new(1, 1)]);
}
