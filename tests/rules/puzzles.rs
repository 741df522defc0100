//! Games whose first step deals a board of a given difficulty.

use demine::review::Reviewer;
use demine::{Difficulty, ErrorKind, Game, Layout, Move, Rules, Seed, Settings};

use super::{cell, settings};

fn puzzle(difficulty: Difficulty) -> Settings {
    let plain = settings(9, 9, 15, difficulty.rules());
    plain.with_difficulty(Some(difficulty)).unwrap()
}

#[test]
fn the_first_step_deals_the_puzzle_of_its_seed_wherever_it_goes() {
    for (&difficulty, start) in Difficulty::ALL.iter().zip((1..).map(|row| cell(row, 2))) {
        let (settings, seed) = (puzzle(difficulty), Seed::new(3));
        let mut game = Game::new(settings, seed);
        game.step(start).unwrap();
        let board = game.board().unwrap();
        assert_eq!(
            (board.start(), board.difficulty()),
            (Some(start), Some(difficulty))
        );
        let dealt = Layout::deal_puzzle(settings.size(), 15, difficulty, seed, start);
        assert_eq!(Ok(board.into_layout()), dealt);
    }
}

#[test]
fn a_difficulty_takes_no_other_rules_than_its_own() {
    let refusal = settings(9, 9, 15, Rules::Classic).with_difficulty(Some(Difficulty::Pair));
    assert!(
        refusal
            .unwrap_err()
            .to_string()
            .contains("deals noguess boards, not classic")
    );
}

#[test]
fn a_save_keeps_the_difficulty_before_the_first_step_and_after_it() {
    for &difficulty in Difficulty::ALL {
        let mut game = Game::restore(&Game::new(puzzle(difficulty), Seed::new(3)).save()).unwrap();
        game.step(cell(5, 5)).unwrap();
        let game = Game::restore(&game.save()).unwrap();
        assert_eq!(game.settings(), Some(puzzle(difficulty)));
        assert_eq!(game.board().unwrap().difficulty(), Some(difficulty));
    }
}

#[test]
fn saves_of_puzzles_restore_as_the_games_that_they_were() {
    let stored = include_str!("../data/saves-1.2/puzzles.txt");
    let lines = stored.lines().filter(|line| !line.starts_with('#'));
    assert_eq!(lines.clone().count(), 10);
    let describe = |line: &str| {
        let word = line.split(' ').next().unwrap();
        let game = Game::restore(word).unwrap();
        let difficulty = game.settings().unwrap().difficulty().unwrap();
        format!("{word} {difficulty} {} {}", game.rules(), game.position())
    };
    assert_eq!(
        Vec::from_iter(lines.clone().map(describe)),
        Vec::from_iter(lines)
    );
}

#[test]
fn a_deal_that_gives_up_undoes_the_flags_before_it() {
    let settings = settings(1, 4, 1, Rules::Modern).with_difficulty(Some(Difficulty::Guess));
    let mut game = Game::new(settings.unwrap(), Seed::new(1));
    let refusal = game.play_all(&[Move::Flag(cell(1, 4)), Move::Step(cell(1, 1))]);
    assert_eq!(refusal.unwrap_err().kind(), ErrorKind::GaveUp);
    assert_eq!(game.flags(), 0);
}

#[test]
fn a_puzzle_has_no_luck_as_its_layouts_are_not_equally_likely() {
    let mut game = Game::new(puzzle(Difficulty::Guess), Seed::new(3));
    game.step(cell(5, 5)).unwrap();
    assert_eq!(Reviewer::default().review(&game).luck(), None);
}
