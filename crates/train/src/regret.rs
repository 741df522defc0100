//! `train regret`: a map of what better guesses could still win.

use std::io::Write;

use demine_core::solver::training::RegretMeter;
use rayon::prelude::*;

use crate::board_set::BoardSet;
use crate::compare::{Gains, simulated};
use crate::player::{self, NamedPlayer};

#[derive(clap::Args)]
pub struct RegretMap {
    #[command(flatten)]
    boards: BoardSet,
    /// The PLAYER whose guesses are tried
    #[arg(value_parser = player::parse)]
    player: NamedPlayer,
    /// The PLAYER that plays the rollouts
    #[arg(long, value_parser = player::parse, default_value = "fast")]
    roller: NamedPlayer,
    /// The rollouts of each candidate in each of three heats. More find smaller mistakes
    #[arg(long, default_value_t = 200, value_parser = clap::value_parser!(u32).range(1..))]
    rollouts: u32,
}

impl RegretMap {
    pub fn run(self, out: &mut impl Write) -> anyhow::Result<()> {
        let settings = simulated(&self.boards)?;
        let shards = self.boards.shards().map(|seeds| {
            let mut meter = RegretMeter::new(
                &self.player.contestant,
                &self.roller.contestant,
                self.rollouts,
            );
            let mut regret = Gains::default();
            seeds
                .filter_map(|seed| meter.sample(settings, seed))
                .for_each(|sample| regret.push(sample));
            regret
        });
        let regret = shards.reduce(Gains::default, |one, other| one + other);
        regret.print(&format!("regret of {}", self.player.name), out)?;
        Ok(())
    }
}
