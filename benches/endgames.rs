//! `demine analyze` beside another build: `cargo bench --bench endgames -- [COMMAND [FILE [FLAG]...]]`.
//!
//! The positions are those of a FILE, one a line, or else every turn of some expert games. The two commands
//! take turns, and must agree wherever both have searched to the end. Times are by the wall clock.

use std::io::{BufRead, BufReader, Lines, Write};
use std::process::{Child, ChildStdout, Command, Stdio};
use std::time::Instant;

use demine::solver::{Level, Player};
use demine::{Game, Preset, Rules, Seed};
use serde_json::Value;

const GAMES: u64 = 400;

struct Analyst {
    name: String,
    child: Child,
    answers: Lines<BufReader<ChildStdout>>,
    seconds: Vec<f64>,
    solved: usize,
}

fn main() {
    let args = Vec::from_iter(std::env::args().skip(1).filter(|arg| arg != "--bench"));
    let positions = match args.get(1) {
        Some(file) => std::fs::read_to_string(file)
            .unwrap()
            .lines()
            .map(String::from)
            .collect(),
        None => turns(),
    };
    let commands = [env!("CARGO_BIN_EXE_demine")]
        .into_iter()
        .chain(args.first().map(String::as_str));
    let mut analysts = Vec::from_iter(
        commands.map(|name| Analyst::start(name, args.get(2..).unwrap_or_default())),
    );
    for position in &positions {
        let chances = Vec::from_iter(
            analysts
                .iter_mut()
                .filter_map(|one| one.win_chance(position)),
        );
        assert!(
            chances
                .iter()
                .all(|chance| (chance - chances[0]).abs() < 1e-12),
            "{chances:?} in {position}"
        );
    }
    println!(
        "{} positions\n    in all  99.9th percentile  solved",
        positions.len()
    );
    analysts.into_iter().for_each(Analyst::report);
}

fn turns() -> Vec<String> {
    let settings = Preset::Expert.settings(Rules::Modern).unwrap();
    let (mut player, mut positions) = (Player::new(Level::Fast), Vec::new());
    for seed in 0..GAMES {
        let mut game = Game::new(settings, Seed::new(seed));
        while !game.status().is_over() {
            positions.push(format!("{} mines={}", game.position(), game.mines()));
            for cell in game.next_steps(&mut player).unwrap().to_vec() {
                let _ = game.step(cell);
            }
        }
    }
    positions
}

impl Analyst {
    fn start(name: &str, flags: &[String]) -> Self {
        let mut command = Command::new(name);
        command.args(["analyze", "-", "--json"]).args(flags);
        let mut child = command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let answers = BufReader::new(child.stdout.take().unwrap()).lines();
        Self {
            name: name.to_owned(),
            child,
            answers,
            seconds: Vec::new(),
            solved: 0,
        }
    }

    fn win_chance(&mut self, position: &str) -> Option<f64> {
        let start = Instant::now();
        writeln!(self.child.stdin.as_ref().unwrap(), "{position}").unwrap();
        let answer = self.answers.next().unwrap().unwrap();
        self.seconds.push(start.elapsed().as_secs_f64());
        let chance = serde_json::from_str::<Value>(&answer).unwrap()["best"]["win_chance"].as_f64();
        self.solved += usize::from(chance.is_some());
        chance
    }

    fn report(mut self) {
        assert!(self.child.wait().unwrap().success());
        self.seconds.sort_by(f64::total_cmp);
        let (all, rare) = (
            self.seconds.iter().sum::<f64>(),
            self.seconds[self.seconds.len() * 999 / 1000],
        );
        println!(
            "{all:>8.2} s {:>15.1} ms {:>7}  {}",
            1e3 * rare,
            self.solved,
            self.name
        );
    }
}
