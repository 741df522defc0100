//! `train play` and `train techniques`: plain games on the same boards.

use std::io::Write;
use std::ops::Add;
use std::time::Duration;

use demine_arena::thread_time;
use demine_core::solver::training;
use demine_core::text::Table;
use demine_core::{Game, Seed, Settings, Status};
use rayon::prelude::*;

use crate::board_set::BoardSet;
use crate::player::{self, NamedPlayer};
use crate::statistics::{Mean, merge};

#[derive(clap::Args)]
pub struct PlainMatch {
    #[command(flatten)]
    boards: BoardSet,
    /// The PLAYERs. Each is paired with the one before it
    #[arg(value_parser = player::parse, required = true)]
    players: Vec<NamedPlayer>,
}

#[derive(Clone, Copy, Default)]
struct Standing {
    wins: Mean,
    /// Over the player before.
    gain: Mean,
    time: Duration,
}

impl PlainMatch {
    pub fn run(self, out: &mut impl Write) -> anyhow::Result<()> {
        print_match(&self.boards, &self.players, out)
    }
}

pub fn techniques(boards: &BoardSet, out: &mut impl Write) -> anyhow::Result<()> {
    let named = |(name, contestant): (&str, _)| NamedPlayer {
        name: name.to_owned(),
        contestant,
    };
    print_match(
        boards,
        &Vec::from_iter(training::techniques().into_iter().map(named)),
        out,
    )
}

/// Prints each player's win rate and speed, and its gain over the one before with the 95% interval.
fn print_match(
    boards: &BoardSet,
    players: &[NamedPlayer],
    out: &mut impl Write,
) -> anyhow::Result<()> {
    let settings = boards.settings()?;
    let shards = boards.shards().map(|seeds| play(settings, seeds, players));
    let standings = shards
        .try_reduce_with(|one, other| Ok(merge(one, other)))
        .transpose()?;
    let row = |(index, (player, standing)): (usize, (&NamedPlayer, Standing))| {
        vec![
            player.name.clone(),
            format!("{:.2}%", 100.0 * standing.wins.value()),
            format!("{:.0}", boards.games as f64 / standing.time.as_secs_f64()),
            if index > 0 {
                standing.gain.to_string()
            } else {
                String::new()
            },
        ]
    };
    let rows: Vec<_> = players
        .iter()
        .zip(standings.unwrap_or_default())
        .enumerate()
        .map(row)
        .collect();
    let table = Table::new(1, ["player", "won", "games a CPU second", "gain"]);
    Ok(out.write_all(table.of(&rows).as_bytes())?)
}

fn play(
    settings: Settings,
    seeds: impl Iterator<Item = Seed> + Clone,
    players: &[NamedPlayer],
) -> anyhow::Result<Vec<Standing>> {
    let (mut standings, mut before) = (Vec::new(), Vec::new());
    for named in players {
        let (mut player, start) = (named.contestant.player(), thread_time());
        let result = |seed| {
            Ok(f64::from(
                Game::new(settings, seed).play_out(&mut player)? == Status::Won,
            ))
        };
        let results = seeds
            .clone()
            .map(result)
            .collect::<anyhow::Result<Vec<f64>>>()?;
        let mut standing = Standing {
            time: thread_time() - start,
            ..Standing::default()
        };
        results
            .iter()
            .for_each(|&result| standing.wins.push(result));
        results
            .iter()
            .zip(before)
            .for_each(|(own, other): (_, f64)| standing.gain.push(own - other));
        standings.push(standing);
        before = results;
    }
    Ok(standings)
}

impl Add for Standing {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            wins: self.wins + other.wins,
            gain: self.gain + other.gain,
            time: self.time + other.time,
        }
    }
}
