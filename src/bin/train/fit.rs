//! `train weights`: a training run, with checkpoints.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::ensure;
use demine::solver::training::{Checkpoint, Network, Shape, Trainer, random_network};

use crate::{curriculum, files};

const GAMES_PER_ROUND: u64 = 1000;
/// The learning rate falls from the first to the last, by the 1.5th power of the rounds left.
const FIRST_RATE: f32 = 3e-3;
const LAST_RATE: f32 = 3e-5;
const TIME_BETWEEN_CHECKPOINTS: Duration = Duration::from_secs(30);

#[derive(clap::Args)]
pub struct Fit {
    /// The rounds of 1,000 games in the whole run
    rounds: u64,
    /// Where the network goes. Its checkpoint is FILE.checkpoint
    file: PathBuf,
    /// Go on from FILE.checkpoint
    #[arg(long, conflicts_with_all = ["from", "NewShape"])]
    resume: bool,
    /// Start from this network, and not from random weights
    #[arg(long, value_name = "NETWORK", conflicts_with = "NewShape")]
    from: Option<PathBuf>,
    #[command(flatten)]
    shape: NewShape,
}

#[derive(clap::Args)]
struct NewShape {
    /// The units in each layer of the policy: a multiple of 32
    #[arg(long, default_value_t = 32)]
    policy_width: usize,
    /// The units in each layer of the value network: a multiple of 32
    #[arg(long, default_value_t = 32)]
    value_width: usize,
    /// How often the value network's cells take in their neighbours
    #[arg(long, default_value_t = 1)]
    message_passes: usize,
}

impl Fit {
    pub fn run(self) -> anyhow::Result<()> {
        let mut trainer = Trainer::new(self.start()?);
        // A path that cannot be written should fail before the work, and not after it.
        files::replace(&self.checkpoint_path(), &trainer.checkpoint().to_bytes())?;
        let mut saved = Instant::now();
        for round in trainer.checkpoint().rounds_done()..self.rounds {
            let games = round * GAMES_PER_ROUND + 1..=(round + 1) * GAMES_PER_ROUND;
            let games: Vec<_> = games.map(curriculum::settings_of).collect();
            let left = 1.0 - round as f32 / self.rounds as f32;
            let losses = trainer.run_round(
                &games,
                LAST_RATE + (FIRST_RATE - LAST_RATE) * left * left.sqrt(),
            );
            eprintln!(
                "round {}: squared error {:.5}, regret {:.5}",
                round + 1,
                losses.value_error,
                losses.policy_regret
            );
            if saved.elapsed() > TIME_BETWEEN_CHECKPOINTS {
                self.save(trainer.checkpoint())?;
                saved = Instant::now();
            }
        }
        self.save(trainer.checkpoint())?;
        Ok(std::fs::remove_file(self.checkpoint_path())?)
    }

    fn start(&self) -> anyhow::Result<Checkpoint> {
        let checkpoint = self.checkpoint_path();
        if self.resume {
            let state = files::read(&checkpoint, Checkpoint::from_bytes)?;
            let done = state.rounds_done();
            ensure!(
                done <= self.rounds,
                "the run has done {done} rounds already, which is more than {}",
                self.rounds
            );
            return Ok(state);
        }
        ensure!(
            !checkpoint.exists(),
            "{} holds an unfinished run; add --resume to go on with it, or remove it",
            checkpoint.display()
        );
        let NewShape {
            policy_width,
            value_width,
            message_passes,
        } = self.shape;
        Ok(Checkpoint::new(match &self.from {
            Some(path) => files::read(path, Network::from_bytes)?,
            None => random_network(
                Shape {
                    policy_width,
                    value_width,
                    message_passes,
                },
                0,
            )?,
        }))
    }

    fn save(&self, checkpoint: &Checkpoint) -> anyhow::Result<()> {
        files::replace(&self.checkpoint_path(), &checkpoint.to_bytes())?;
        files::replace(&self.file, &checkpoint.network().to_bytes())
    }

    fn checkpoint_path(&self) -> PathBuf {
        let mut path = self.file.clone().into_os_string();
        path.push(".checkpoint");
        path.into()
    }
}
