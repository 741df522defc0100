//! `demine bench`: the player's speed on fixed games, and a fingerprint of all its decisions.

use std::hash::Hasher;
use std::io::{LineWriter, Write};
use std::process::ExitCode;

use demine::solver::{Level, Player};
use demine::{Game, Preset, Rules, Seed, Status};
use demine_arena::thread_time;
use demine_core::text::Table;
use fnv::FnvHasher;

use crate::stdout::Stdout;

/// The series of boards that is played.
const SERIES: Seed = Seed::new(1);

#[derive(clap::Args)]
pub struct BenchArgs {
    /// Play a twentieth of the games
    #[arg(long)]
    quick: bool,
}

impl BenchArgs {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        let mut out = LineWriter::new(Stdout::open());
        let mut fingerprint = FnvHasher::default();
        writeln!(out, "Expert boards under classic rules\n")?;
        let table = Table::new(1, ["level ", " games", "  won", "games a CPU second"]);
        out.write_all(table.head().as_bytes())?;
        for (level, games) in [
            (Level::Fast, 10_000),
            (Level::Strong, 2_000),
            (Level::Max, 100),
        ] {
            let games = if self.quick { games / 20 } else { games };
            let start = thread_time();
            let wins = play(level, games, &mut fingerprint)?;
            let speed = games as f64 / (thread_time() - start).as_secs_f64();
            let row = [
                level.to_string(),
                games.to_string(),
                wins.to_string(),
                format!("{speed:.0}"),
            ];
            out.write_all(table.line(&row).as_bytes())?;
        }
        writeln!(out, "\nfingerprint {:016x}", fingerprint.finish())?;
        Ok(ExitCode::SUCCESS)
    }
}

/// Plays the first `games` of the series, adds each step to the `fingerprint`, and returns the wins.
fn play(level: Level, games: u64, fingerprint: &mut FnvHasher) -> anyhow::Result<u64> {
    let settings = Preset::Expert.settings(Rules::Classic)?;
    let (mut player, mut game) = (Player::new(level), Game::new(settings, SERIES));
    let mut wins = 0;
    for number in 1..=games {
        game.deal(settings, SERIES.for_board(number));
        while !game.status().is_over() {
            for &step in player.steps(game.view())? {
                fingerprint.write(&[u8::try_from(step.row())?, u8::try_from(step.col())?]);
                if game.step(step)?.is_over() {
                    break;
                }
            }
        }
        wins += u64::from(game.status() == Status::Won);
    }
    Ok(wins)
}
