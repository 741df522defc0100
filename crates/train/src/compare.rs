//! `train compare`: what players win more than a baseline, and in which phase of the game.

use std::io::Write;
use std::ops::Add;

use anyhow::ensure;
use demine_arena::{Adviser, CommandLine};
use demine_core::solver::training::{AdvantageMeter, ByPhase, Challenger, Phase};
use demine_core::text::Table;
use demine_core::{Seed, Settings};
use rayon::prelude::*;

use crate::board_set::BoardSet;
use crate::player::{self, NamedPlayer};
use crate::statistics::{Mean, merge};

/// Larger boards have more layouts than the sampler's floats can count.
const MOST_CELLS: u32 = 1000;

#[derive(clap::Args)]
pub struct Comparison {
    #[command(flatten)]
    boards: BoardSet,
    /// The PLAYER to measure against. It plays every rollout, so a fast one is best
    #[arg(value_parser = player::parse)]
    baseline: NamedPlayer,
    /// The PLAYERs to measure. Each after the first is also paired with the first. Here one may be
    /// 'bot COMMAND' too: a program that speaks UMI
    #[arg(value_parser = parse_challenger, required = true)]
    challengers: Vec<Entrant>,
    /// The pairs of rollouts for each guess on which a player and the baseline differ
    #[arg(long, default_value_t = 16, value_parser = clap::value_parser!(u32).range(1..))]
    rollouts: u32,
}

#[derive(Clone)]
enum Entrant {
    Player(Box<NamedPlayer>),
    Bot(CommandLine),
}

fn parse_challenger(text: &str) -> Result<Entrant, String> {
    match text.strip_prefix("bot ") {
        Some(command) => command.parse().map(Entrant::Bot),
        None => player::parse(text).map(|player| Entrant::Player(player.into())),
    }
}

impl Entrant {
    fn name(&self) -> String {
        match self {
            Self::Player(player) => player.name.clone(),
            Self::Bot(command) => command.to_string(),
        }
    }

    fn start(&self) -> anyhow::Result<Challenger<'_>> {
        Ok(match self {
            Self::Player(player) => Challenger::new(&player.contestant),
            Self::Bot(command) => {
                let mut bot = Adviser::start(command)?;
                Challenger::bot(command.to_string(), Box::new(move |view| bot.step(view)))
            }
        })
    }
}

/// Gains in chance of winning: in all, and by phase.
#[derive(Clone, Copy, Default)]
pub struct Gains {
    all: Mean,
    by_phase: ByPhase<Mean>,
}

impl Comparison {
    pub fn run(self, out: &mut impl Write) -> anyhow::Result<()> {
        let settings = simulated(&self.boards)?;
        let gains = self
            .boards
            .shards()
            .map(|seeds| self.measure(settings, seeds))
            .try_reduce_with(|one, other| Ok(merge(one, other)))
            .transpose()?;
        let names: Vec<_> = self.challengers.iter().map(Entrant::name).collect();
        let over_baseline = names.iter().map(|name| (name, &self.baseline.name));
        let over_first = names[1..].iter().map(|name| (name, &names[0]));
        for ((player, other), gains) in over_baseline
            .chain(over_first)
            .zip(gains.unwrap_or_default())
        {
            gains.print(&format!("{player} over {other}"), out)?;
        }
        Ok(())
    }

    /// Each challenger's gains over the baseline, and then each later one's over the first.
    fn measure(
        &self,
        settings: Settings,
        seeds: impl Iterator<Item = Seed>,
    ) -> anyhow::Result<Vec<Gains>> {
        let baseline = &self.baseline.contestant;
        let meter = |entrant| {
            Ok(AdvantageMeter::new(
                baseline,
                Entrant::start(entrant)?,
                self.rollouts,
            ))
        };
        let mut meters: Vec<_> = self
            .challengers
            .iter()
            .map(meter)
            .collect::<anyhow::Result<_>>()?;
        let mut gains = vec![Gains::default(); 2 * meters.len() - 1];
        for seed in seeds {
            let samples: Option<Vec<_>> = meters
                .iter_mut()
                .map(|meter| meter.sample(settings, seed))
                .collect::<Result<_, _>>()?;
            let Some(samples) = samples else { continue };
            let over_first = samples[1..]
                .iter()
                .map(|sample| ByPhase(Phase::ALL.map(|phase| sample[phase] - samples[0][phase])));
            for (gains, sample) in gains
                .iter_mut()
                .zip(samples.iter().copied().chain(over_first))
            {
                gains.push(sample);
            }
        }
        Ok(gains)
    }
}

/// The settings of `boards`, if rollouts can be played on them.
pub fn simulated(boards: &BoardSet) -> anyhow::Result<Settings> {
    let settings = boards.settings()?;
    ensure!(
        settings.size().area() <= MOST_CELLS,
        "rollouts need a board of at most {MOST_CELLS} cells"
    );
    ensure!(
        matches!(
            settings.rules(),
            demine_core::Rules::Classic | demine_core::Rules::Modern
        ),
        "rollouts need the classic or the modern rules"
    );
    Ok(settings)
}

impl Gains {
    pub fn push(&mut self, sample: ByPhase<f64>) {
        self.all.push(sample.0.iter().sum());
        for phase in Phase::ALL {
            self.by_phase[phase].push(sample[phase]);
        }
    }

    pub fn print(&self, title: &str, out: &mut impl Write) -> std::io::Result<()> {
        writeln!(out, "{title}: {} points", self.all)?;
        let rows =
            Phase::ALL.map(|phase| vec![format!("  {phase:?}"), self.by_phase[phase].to_string()]);
        out.write_all(Table::new(1, ["  phase", "points"]).of(&rows).as_bytes())
    }
}

impl Add for Gains {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        let by_phase =
            ByPhase(Phase::ALL.map(|phase| self.by_phase[phase] + other.by_phase[phase]));
        Self {
            all: self.all + other.all,
            by_phase,
        }
    }
}
