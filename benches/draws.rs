//! Drawing a layout for a position, and moves under the rules that do so: `cargo bench --bench draws`.

use std::hint::black_box;
use std::time::Duration;

use cpu_time::ThreadTime;
use demine::solver::{Level, Player};
use demine::{Game, Layout, Preset, Rules, Seed, Settings, Size, Status, Tile};

fn main() {
    println!("CPU time, µs                          count    median      99th     worst");
    let expert = |rules| Preset::Expert.settings(rules).unwrap();
    let largest = |rules| Settings::new(Size::new(255, 255).unwrap(), Some(13_411), rules).unwrap();
    let mut draws = Vec::new();
    play(expert(Rules::Modern), 300, |game| {
        draws.push(time(|| Layout::draw(game.view(), Seed::new(1)).unwrap()));
    });
    print_row("a draw, expert", draws);
    for rules in [Rules::Forgiving, Rules::Strict] {
        print_row(
            &format!("a step, {rules} expert"),
            play(expert(rules), 2_000, |_| {}),
        );
        print_row(
            &format!("a step, {rules} 255x255"),
            play(largest(rules), 2, |_| {}),
        );
    }
    let mut anywhere = Vec::new();
    play(expert(Rules::Strict), 100, |game| {
        let is_hidden = |&cell: &_| game.position().tile(cell) == Some(Tile::Hidden);
        for cell in game.size().cells().filter(is_hidden).step_by(23) {
            let mut game = game.clone();
            anywhere.push(time(|| game.step(cell)));
        }
    });
    print_row("a step anywhere, strict expert", anywhere);
}

/// The time of each of the player's steps in so many `games`. `visit` sees each position that it is asked about.
fn play(settings: Settings, games: u64, mut visit: impl FnMut(&Game)) -> Vec<Duration> {
    let (mut player, mut times) = (Player::new(Level::Fast), Vec::new());
    for seed in 0..games {
        let mut game = Game::new(settings, Seed::new(seed));
        while !game.status().is_over() {
            visit(&game);
            for cell in player.steps(game.view()).unwrap().to_vec() {
                if game.position().tile(cell) == Some(Tile::Hidden) {
                    times.push(time(|| game.step(cell)));
                }
            }
        }
        assert!(game.status() == Status::Won || !settings.rules().forgives_forced_guesses());
    }
    times
}

fn time<T>(work: impl FnOnce() -> T) -> Duration {
    let start = ThreadTime::now();
    black_box(work());
    start.elapsed()
}

fn print_row(name: &str, mut times: Vec<Duration>) {
    times.sort_unstable();
    let [median, rare, worst] =
        [50, 99, 100].map(|percent| times[(times.len() - 1) * percent / 100].as_secs_f64() * 1e6);
    println!(
        "{name:<34} {:>8} {median:>9.1} {rare:>9.1} {worst:>9.1}",
        times.len()
    );
}
