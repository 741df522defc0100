//! What the chance of winning adds to an analysis: `cargo bench --bench win_estimate`.
//!
//! The positions have a safe cell, so their best step costs nothing, and the estimate is all that is added.

use std::hint::black_box;
use std::time::Duration;

use cpu_time::ThreadTime;
use demine::solver::{Level, Options, Player, analyze};
use demine::{Game, Position, Preset, Rules, Seed};

const GAMES: u64 = 100;
/// Each analysis is timed this often, and the least time counts.
const REPEATS: usize = 5;

fn main() {
    let (without, with) = (
        Options::default().best_step(false),
        Options::default().endgame_layouts(0),
    );
    let times = |(position, mines): (Position, u32)| {
        let plain = time(&position, mines, &without);
        (plain, time(&position, mines, &with).saturating_sub(plain))
    };
    let (plain, added): (Vec<_>, Vec<_>) = positions().into_iter().map(times).unzip();
    println!("{} positions of {GAMES} expert games", plain.len());
    println!("CPU time             median  99th percentile");
    print_row("the chances alone", plain);
    print_row("added by the estimate", added);
}

fn positions() -> Vec<(Position, u32)> {
    let settings = Preset::Expert.settings(Rules::Classic).unwrap();
    let (mut player, mut positions) = (Player::new(Level::Fast), Vec::new());
    for seed in 0..GAMES {
        let mut game = Game::new(settings, Seed::new(seed));
        while !game.status().is_over() {
            let position = (game.position().clone(), game.view().mines());
            let round = game.play_round(&mut player).unwrap();
            let is_certain = round.iter().all(|hint| !hint.reason().is_guess());
            positions.extend(is_certain.then_some(position));
        }
    }
    positions
}

fn time(position: &Position, mines: u32, options: &Options) -> Duration {
    let once = |_| {
        let start = ThreadTime::now();
        black_box(analyze(position, Some(mines), options).unwrap());
        start.elapsed()
    };
    (0..REPEATS).map(once).min().unwrap()
}

fn print_row(name: &str, mut times: Vec<Duration>) {
    times.sort_unstable();
    let [median, rare] = [50, 99].map(|percent| times[times.len() * percent / 100].as_micros());
    println!("{name:<21} {median:>3} µs {rare:>12} µs");
}
