//! The rules of the game, one test a rule, through the public Rust API.

mod against_a_naive_engine;
mod allocation;
mod chords;
mod dealing;
mod faces;
mod flags;
mod from_a_position;
mod known_mines;
mod loading;
mod naive;
mod puzzles;
mod saving;
mod seeds;
#[cfg(feature = "serde")]
mod serializing;
mod settings;
mod slices;
mod statistics;
mod steps;
mod undoing;
mod winning;

use demine::solver::View;
use demine::{Cell, Game, Layout, Rules, Seed, Settings, Size, Tile};

fn cell(row: u32, col: u32) -> Cell {
    Cell::new(row, col)
}

fn game(layout: &str) -> Game {
    game_under(Rules::Kata, layout)
}

fn game_under(rules: Rules, layout: &str) -> Game {
    Game::load(layout.parse::<Layout>().unwrap(), rules)
}

fn game_at(position: &str, mines: u32, rules: Rules, seed: u64) -> Game {
    Game::from_position(
        View::new(&position.parse().unwrap(), mines, rules),
        Seed::new(seed),
    )
    .unwrap()
}

fn settings(rows: u32, cols: u32, mines: u32, rules: Rules) -> Settings {
    Settings::new(Size::new(rows, cols).unwrap(), Some(mines), rules).unwrap()
}

/// Compares the board with a picture of it, one row a line.
#[track_caller]
fn assert_board(game: &Game, picture: &str) {
    let (board, expected) = (game.to_string(), picture.split_whitespace());
    assert_eq!(
        board.lines().collect::<Vec<_>>(),
        expected.collect::<Vec<_>>()
    );
}

/// Makes `moves` moves that each set or take away the flag on `cell`.
fn dither(game: &mut Game, cell: Cell, moves: usize) {
    for _ in 0..moves {
        match game.position().tile(cell) {
            Some(Tile::Flag) => game.unflag(cell).unwrap(),
            _ => game.flag(cell).unwrap(),
        };
    }
}
