//! `train calibrate`: a reliability table of the win estimate, from plain games.

use std::io::Write;
use std::ops::Add;

use demine_arena::Z_95;
use demine_core::solver::Player;
use demine_core::solver::training::Contestant;
use demine_core::text::Table;
use demine_core::{Game, Seed, Settings, Status, Tile};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use rayon::prelude::*;

use crate::board_set::BoardSet;
use crate::player::{self, NamedPlayer};
use crate::statistics::merge;

const BINS: usize = 10;
/// About how many positions are taken at random from the steps of a whole game.
const POSITIONS_PER_GAME: f64 = 6.0;
/// The kinds of position, each with a table of its own.
const KINDS: [&str; 2] = [
    "before any step, drawn at random",
    "before the first step and each guess",
];

#[derive(clap::Args)]
pub struct Calibration {
    #[command(flatten)]
    boards: BoardSet,
    /// The PLAYER that estimates and plays
    #[arg(value_parser = player::parse, default_value = "strong")]
    player: NamedPlayer,
}

/// The positions whose estimates fall in one tenth of the range. Those of a game share its result, so
/// the interval is worked out from each game's sums.
#[derive(Clone, Copy, Default)]
struct Bin {
    positions: f64,
    estimates: f64,
    wins: f64,
    squared_errors: f64,
}

impl Calibration {
    pub fn run(self, out: &mut impl Write) -> anyhow::Result<()> {
        let (settings, contestant) = (self.boards.settings()?, &self.player.contestant);
        let shards = self.boards.shards().map(|mut seeds| {
            let mut player = contestant.player();
            seeds.try_fold(vec![Bin::default(); KINDS.len() * BINS], |bins, seed| {
                anyhow::Ok(merge(bins, play(settings, seed, contestant, &mut player)?))
            })
        });
        let bins = shards
            .try_reduce_with(|one, other| Ok(merge(one, other)))
            .transpose()?;
        for (kind, bins) in KINDS.iter().zip(bins.unwrap_or_default().chunks(BINS)) {
            let used = bins.iter().filter(|bin| bin.positions > 0.0);
            let table = Table::new(0, ["  positions", "estimate", "won", "estimate less won"]);
            write!(
                out,
                "{kind}\n{}",
                table.of(&Vec::from_iter(used.map(Bin::row)))
            )?;
        }
        Ok(())
    }
}

/// The bins of one game.
fn play(
    settings: Settings,
    seed: Seed,
    contestant: &Contestant,
    player: &mut Player,
) -> anyhow::Result<Vec<Bin>> {
    let mut bins = vec![Bin::default(); KINDS.len() * BINS];
    let (mut game, mut random) = (
        Game::new(settings, seed),
        Xoshiro256PlusPlus::seed_from_u64(seed.get()),
    );
    let share = (POSITIONS_PER_GAME / f64::from(settings.size().area())).min(1.0);
    while !game.status().is_over() {
        let steps = player.steps(game.view())?.to_vec();
        let is_guess = player.is_guessing();
        for step in steps {
            let is_taken = [random.random_bool(share), is_guess];
            let is_open = matches!(game.position().tile(step), Some(Tile::Open(_)));
            if is_open || game.status().is_over() {
                continue;
            }
            if let Some(estimate) = is_taken
                .contains(&true)
                .then(|| contestant.win_estimate(game.view()))
                .flatten()
            {
                for kind in (0..KINDS.len()).filter(|&kind| is_taken[kind]) {
                    let bin =
                        &mut bins[kind * BINS + ((estimate * BINS as f64) as usize).min(BINS - 1)];
                    bin.positions += 1.0;
                    bin.estimates += estimate;
                }
            }
            game.step(step)?;
        }
    }
    for bin in &mut bins {
        bin.wins = bin.positions * f64::from(game.status() == Status::Won);
        bin.squared_errors = (bin.estimates - bin.wins).powi(2);
    }
    Ok(bins)
}

impl Bin {
    fn row(&self) -> Vec<String> {
        let percent = |sum: f64| 100.0 * sum / self.positions;
        let (error, reach) = (
            self.estimates - self.wins,
            Z_95 * self.squared_errors.sqrt(),
        );
        vec![
            self.positions.to_string(),
            format!("{:.2}%", percent(self.estimates)),
            format!("{:.2}%", percent(self.wins)),
            format!("{:+.2} ± {:.2}", percent(error), percent(reach)),
        ]
    }
}

impl Add for Bin {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            positions: self.positions + other.positions,
            estimates: self.estimates + other.estimates,
            wins: self.wins + other.wins,
            squared_errors: self.squared_errors + other.squared_errors,
        }
    }
}
