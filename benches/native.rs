//! The native side of `js/bench.js`: the same work, in CPU microseconds a game and a position.

use std::hint::black_box;

use cpu_time::ProcessTime;
use demine::solver::{Level, Options, Player, analyze};
use demine::{Game, Position, Preset, Rules, Seed};

const GAMES: u64 = 2000;
const ROUNDS: usize = 20;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let (settings, mut player) = (
        Preset::Expert.settings(Rules::Classic)?,
        Player::new(Level::Strong),
    );
    let turn = std::env::args()
        .nth(1)
        .and_then(|turn| turn.parse().ok())
        .unwrap_or(0);
    let mut began = ProcessTime::now();
    // The earlier turns fill the player's cache of openings, as they do in JavaScript.
    for seed in 0..GAMES * (turn + 1) {
        if seed == GAMES * turn {
            began = ProcessTime::now();
        }
        Game::new(settings, Seed::from(seed)).play_out(&mut player)?;
    }
    let game = began.elapsed().as_secs_f64() * 1e6 / GAMES as f64;

    let (lines, options) = (
        include_str!("peers/data/expert-positions.txt").lines(),
        Options::default().best_step(false),
    );
    let began = ProcessTime::now();
    for line in (0..ROUNDS).flat_map(|_| lines.clone()) {
        black_box(analyze(&line.parse::<Position>()?, Some(99), &options)?);
    }
    let position = began.elapsed().as_secs_f64() * 1e6 / (ROUNDS * lines.count()) as f64;
    println!("{game} {position}");
    Ok(())
}
