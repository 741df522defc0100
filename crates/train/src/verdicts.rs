//! `train verdicts`: how often rollouts agree with a review's estimates.

use std::io::Write;

use demine_core::solver::training::{CheckedVerdict, VerdictMeter};
use rayon::prelude::*;

use crate::board_set::BoardSet;
use crate::compare::simulated;
use crate::player::{self, NamedPlayer};

#[derive(clap::Args)]
pub struct VerdictCheck {
    #[command(flatten)]
    boards: BoardSet,
    /// The PLAYER that plays the rollouts
    #[arg(long, value_parser = player::parse, default_value = "fast")]
    roller: NamedPlayer,
    /// The most pairs of rollouts for a guess
    #[arg(long, default_value_t = 5000, value_parser = clap::value_parser!(u32).range(1..))]
    rollouts: u32,
}

impl VerdictCheck {
    pub fn run(self, out: &mut impl Write) -> anyhow::Result<()> {
        let settings = simulated(&self.boards)?;
        let shards = self.boards.shards().flat_map_iter(|seeds| {
            let mut meter = VerdictMeter::new(&self.roller.contestant, self.rollouts);
            seeds.flat_map(move |seed| meter.sample(settings, seed))
        });
        let all: Vec<CheckedVerdict> = shards.collect();
        let count = |accused, worse| {
            all.iter()
                .filter(|one| (one.is_accused, one.is_worse) == (accused, worse))
                .count()
        };
        let (confirmed, refuted, missed) =
            (count(true, true), count(true, false), count(false, true));
        let mean_error =
            all.iter().map(|one| one.error.abs()).sum::<f64>() / all.len().max(1) as f64;
        writeln!(out, "guesses checked: {}", all.len())?;
        writeln!(
            out,
            "called worse: {}, of which rollouts confirm {confirmed}",
            confirmed + refuted
        )?;
        writeln!(
            out,
            "worse by rollouts: {}, of which the review misses {missed}",
            confirmed + missed
        )?;
        Ok(writeln!(
            out,
            "mean difference in cost: {:.2} points",
            100.0 * mean_error
        )?)
    }
}
