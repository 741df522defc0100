//! Rebuilds what the player has learned from its own games, and measures what each technique adds.

use std::error::Error;
use std::fs::File;
use std::process::ExitCode;

use demine::solver::training::{Trainer, techniques};
use demine::{Game, Preset, Rules, Seed, Settings, Size, Status};

const USAGE: &str = "usage: train weights ROUNDS FILE | train techniques GAMES SEED";

const GAMES_PER_ROUND: u64 = 1000;
const FIRST_RATE: f32 = 3e-3;
const LAST_RATE: f32 = 3e-5;

type Outcome = Result<(), Box<dyn Error>>;

fn main() -> ExitCode {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let arguments: Vec<&str> = arguments.iter().map(String::as_str).collect();
    match run(&arguments) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("train: {error}");
            ExitCode::FAILURE
        }
    }
}

fn run(arguments: &[&str]) -> Outcome {
    let number = |word: &str| {
        word.parse()
            .map_err(|_| format!("{word} is not a number; {USAGE}"))
    };
    match *arguments {
        ["weights", rounds, path] => fit_weights(number(rounds)?, path),
        ["techniques", games, seed] => compare_techniques(number(games)?, Seed::new(number(seed)?)),
        _ => Err(USAGE.into()),
    }
}

fn fit_weights(rounds: u64, path: &str) -> Outcome {
    // A path that cannot be written should fail before the work, and not after it.
    File::options().append(true).create(true).open(path)?;
    let mut trainer = Trainer::default();
    for round in 0..rounds {
        let games = round * GAMES_PER_ROUND + 1..=(round + 1) * GAMES_PER_ROUND;
        let games: Vec<_> = games.map(varied_settings).collect();
        let left = 1.0 - round as f32 / rounds as f32;
        let (error, regret) = trainer.train(
            &games,
            LAST_RATE + (FIRST_RATE - LAST_RATE) * left * left.sqrt(),
        );
        eprintln!(
            "round {}: squared error {error:.5}, regret {regret:.5}",
            round + 1
        );
    }
    Ok(std::fs::write(path, trainer.weights())?)
}

/// Prints each player's win rate on the same expert boards, and its gain over the one before, with 95% intervals.
fn compare_techniques(games: u64, series: Seed) -> Outcome {
    let settings = Preset::Expert.settings(Rules::Classic)?;
    let mut game = Game::new(settings, series);
    let mut before: Vec<bool> = Vec::new();
    let percent = |count: f64| 100.0 * count / games as f64;
    for (technique, mut player) in techniques() {
        let mut won = Vec::new();
        for number in 1..=games {
            game.deal(settings, series.for_board(number));
            won.push(game.play_out(&mut player)? == Status::Won);
        }
        let count = |pair| {
            before
                .iter()
                .zip(&won)
                .filter(|&(&old, &new)| (old, new) == pair)
                .count() as f64
        };
        let (gained, lost) = (count((false, true)), count((true, false)));
        let wins = percent(won.iter().filter(|&&won| won).count() as f64);
        let (gain, interval) = (
            percent(gained - lost),
            percent(1.96 * (gained + lost).sqrt()),
        );
        println!("{technique:<32} {wins:6.2}% {gain:+6.2} ± {interval:.2}");
        before = won;
    }
    Ok(())
}

/// Mostly expert boards, with the other presets, and boards of any shape and density among them.
fn varied_settings(game: u64) -> Settings {
    let (rules, rows, cols, mines) = match game % 20 {
        0..=11 => (Rules::Classic, 16, 30, 99),
        12..=13 => (Rules::Modern, 16, 30, 99),
        14..=15 => (Rules::Classic, 16, 16, 40),
        16..=17 => (Rules::Classic, 9, 9, 10),
        _ => {
            let (rows, cols, percent) = (5 + game % 19, 5 + game % 37, 12 + game % 17);
            (
                Rules::Classic,
                rows as u32,
                cols as u32,
                (rows * cols * percent / 100) as u32,
            )
        }
    };
    let size = Size::new(rows, cols).expect("no side is longer than 41");
    Settings::new(size, Some(mines), rules).expect("the mines are 12% to 28% of at least 25 cells")
}
