//! Seeds that people have stored deal the same layouts in every release.
//!
//! The expected values were worked out from the definition in `docs/rules.md`, not by this crate.

use demine::{Board, Difficulty, Game, Preset, Rules, Seed, Settings, Size};

use crate::cell;

#[test]
fn each_golden_seed_deals_its_layout() {
    let golden = include_str!("../data/golden-layouts.txt");
    for line in golden.lines().filter(|line| !line.starts_with('#')) {
        let words: Vec<_> = line.split(' ').collect();
        let [rows, cols, mines, rules, seed, row, col, layout] = words[..] else {
            panic!("malformed line: {line}");
        };
        let [rows, cols, row, col] = [rows, cols, row, col].map(|word| word.parse().unwrap());
        let size = Size::new(rows, cols).unwrap();
        let settings = Settings::new(size, mines.parse().ok(), rules.parse().unwrap()).unwrap();
        let mut game = Game::new(settings, seed.parse().unwrap());
        game.step(cell(row, col)).unwrap();
        assert_eq!(game.layout().unwrap().to_string(), layout, "{line}");
    }
}

/// These are the boards of release 1.1.0.
#[test]
fn each_golden_seed_deals_its_puzzle_on_a_preset() {
    let golden = include_str!("../data/golden-puzzles.txt");
    for line in golden.lines().filter(|line| !line.starts_with('#')) {
        let [preset, kind, seed, board] = line.splitn(4, ' ').collect::<Vec<_>>()[..] else {
            panic!("malformed line: {line}");
        };
        let difficulty = kind.parse::<Difficulty>().ok();
        let settings = preset
            .parse::<Preset>()
            .unwrap()
            .settings(difficulty.map_or(Rules::NoGuess, Difficulty::rules));
        let mut game = Game::new(
            settings.unwrap().with_difficulty(difficulty).unwrap(),
            seed.parse().unwrap(),
        );
        let board: Board = demine::formats::board_in_text(board).unwrap();
        game.step(board.start().unwrap()).unwrap();
        assert_eq!(game.board().unwrap(), board, "{line}");
    }
}

#[test]
fn a_series_of_boards_keeps_its_seeds() {
    let seeds = [1, 2, 1_000_000].map(|number| Seed::new(7).for_board(number).get());
    assert_eq!(seeds, [7, 6238072747940578786, 4814504311164996434]);
}
