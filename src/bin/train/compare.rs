//! `train compare` and `train techniques`: paired matches on the same boards.

use std::path::PathBuf;

use demine::solver::training::{Network, player, techniques};
use demine::solver::{Level, Player};
use demine::{Game, Rules, Seed, Settings, Size, Status};
use rayon::prelude::*;

use crate::files;

/// A 95% interval reaches this many standard errors each way.
const Z_95: f64 = 1.96;

#[derive(clap::Args)]
pub struct Comparison {
    /// The network to measure against
    baseline: PathBuf,
    /// The network to measure
    challenger: PathBuf,
    #[arg(long, default_value_t = Level::Fast)]
    level: Level,
    #[command(flatten)]
    boards: Ablation,
}

#[derive(clap::Args)]
pub struct Ablation {
    /// The games that each player plays
    #[arg(value_parser = clap::value_parser!(u32).range(1..))]
    games: u32,
    /// The series of boards
    seed: Seed,
    #[arg(long, default_value_t = 16)]
    rows: u32,
    #[arg(long, default_value_t = 30)]
    cols: u32,
    #[arg(long, default_value_t = 99)]
    mines: u32,
    #[arg(long, default_value_t = Rules::Classic)]
    rules: Rules,
}

impl Comparison {
    pub fn run(self) -> anyhow::Result<()> {
        let mut players = Vec::new();
        for path in [self.baseline, self.challenger] {
            let network = files::read(&path, Network::from_bytes)?;
            players.push((path.display().to_string(), player(self.level, network)));
        }
        self.boards.print_match(players)
    }
}

impl Ablation {
    pub fn run(self) -> anyhow::Result<()> {
        self.print_match(techniques())
    }

    /// Prints each player's win rate, and its gain over the one before with the 95% interval.
    fn print_match(&self, players: Vec<(impl AsRef<str>, Player)>) -> anyhow::Result<()> {
        let percent = |count: f64| 100.0 * count / f64::from(self.games);
        let mut before: Option<Vec<bool>> = None;
        for (name, player) in players {
            let won = self.play(player)?;
            let wins = won.iter().filter(|&&won| won).count();
            print!("{:<34} {:6.2}%", name.as_ref(), percent(wins as f64));
            if let Some(before) = before {
                let count = |pair| {
                    before
                        .iter()
                        .zip(&won)
                        .filter(|&(&old, &new)| (old, new) == pair)
                        .count() as f64
                };
                let (gained, lost) = (count((false, true)), count((true, false)));
                print!(
                    " {:+6.2} ± {:.2}",
                    percent(gained - lost),
                    percent(Z_95 * (gained + lost).sqrt())
                );
            }
            println!();
            before = Some(won);
        }
        Ok(())
    }

    fn play(&self, player: Player) -> anyhow::Result<Vec<bool>> {
        let settings = Settings::new(
            Size::new(self.rows, self.cols)?,
            Some(self.mines),
            self.rules,
        )?;
        let play = |player: &mut Player, number: u32| {
            let mut game = Game::new(settings, self.seed.for_board(number.into()));
            Ok(game.play_out(player)? == Status::Won)
        };
        (1..=self.games)
            .into_par_iter()
            .map_with(player, play)
            .collect()
    }
}
