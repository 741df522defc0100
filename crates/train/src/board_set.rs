//! The boards that a measurement is made on.

use demine_core::{Rules, Seed, Settings, Size};
use rayon::prelude::*;

/// The most games that a thread takes at a time. Its players remember their openings that long.
const GAMES_PER_SHARD: u64 = 50_000;

#[derive(clap::Args)]
pub struct BoardSet {
    /// The games that each player plays
    #[arg(value_parser = clap::value_parser!(u64).range(1..=1_000_000_000))]
    pub games: u64,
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

impl BoardSet {
    pub fn settings(&self) -> anyhow::Result<Settings> {
        Ok(Settings::new(
            Size::new(self.rows, self.cols)?,
            Some(self.mines),
            self.rules,
        )?)
    }

    /// The seeds of the games, in shards for the threads.
    pub fn shards(
        &self,
    ) -> impl ParallelIterator<Item = impl Iterator<Item = Seed> + Clone + Send> {
        let (games, series) = (self.games, self.seed);
        let length = games
            .div_ceil(rayon::current_num_threads() as u64)
            .min(GAMES_PER_SHARD);
        (0..games.div_ceil(length))
            .into_par_iter()
            .map(move |shard| {
                (shard * length + 1..=games.min((shard + 1) * length))
                    .map(move |number| series.for_board(number))
            })
    }
}
