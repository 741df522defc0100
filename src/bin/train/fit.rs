//! `train weights`, `train policy` and `train estimator`: training runs, with checkpoints.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::ensure;
use demine::solver::training::{
    Checkpoint, Network, Objective, Shape, Trainer, random_network, with_new_estimator,
    with_new_policy,
};

use crate::curriculum::{Curriculum, FOR_THE_ESTIMATOR, FOR_THE_PLAYER};
use crate::files;
use crate::player::{self, NamedPlayer};

/// The learning rate falls to this, by the 1.5th power of the rounds left.
const LAST_RATE: f32 = 3e-5;
const TIME_BETWEEN_CHECKPOINTS: Duration = Duration::from_secs(30);
const NARROWEST: usize = 32;
const SEED_OF_NEW_WEIGHTS: u64 = 0;

#[derive(clap::Args)]
struct TrainingRun {
    /// The rounds in the whole run
    rounds: u64,
    /// Where the network goes. Its checkpoint is FILE.checkpoint
    file: PathBuf,
    /// Go on from FILE.checkpoint
    #[arg(long)]
    resume: bool,
    /// The games of a round
    #[arg(long, default_value_t = 1000, value_parser = clap::value_parser!(u16).range(1..))]
    games: u16,
    /// The learning rate of the first round
    #[arg(long, default_value_t = 0.003)]
    rate: f32,
}

#[derive(clap::Args)]
pub struct PlayerFit {
    #[command(flatten)]
    run: TrainingRun,
    /// Start from this network, and not from random weights
    #[arg(long, value_name = "NETWORK", conflicts_with = "NewShape")]
    from: Option<PathBuf>,
    #[command(flatten)]
    shape: NewShape,
}

#[derive(clap::Args)]
struct NewShape {
    /// The units in each layer of the policy: a multiple of 32
    #[arg(long, default_value_t = NARROWEST)]
    policy_width: usize,
    /// How often the policy's cells take in their neighbours and their clues. With 0 it sees each candidate alone
    #[arg(long, default_value_t = 0)]
    policy_passes: usize,
    /// The units in each layer of the value network: a multiple of 32
    #[arg(long, default_value_t = NARROWEST)]
    value_width: usize,
    /// How often the value network's cells take in their neighbours
    #[arg(long, default_value_t = 1)]
    message_passes: usize,
}

#[derive(clap::Args)]
pub struct PolicyFit {
    #[command(flatten)]
    run: TrainingRun,
    /// The network whose value network teaches, in place of the built-in one. FILE gets it, with the policy fitted
    #[arg(long, value_name = "NETWORK")]
    from: Option<PathBuf>,
    /// Start from random weights with this many units in each layer, and not from the network's policy
    #[arg(long)]
    width: Option<usize>,
    /// How often the cells of such a new policy take in their neighbours and their clues
    #[arg(long, default_value_t = 2, requires = "width")]
    passes: usize,
}

#[derive(clap::Args)]
pub struct EstimatorFit {
    #[command(flatten)]
    run: TrainingRun,
    /// The PLAYER whose wins are estimated. FILE gets its network, with the estimator fitted
    #[arg(value_parser = player::parse)]
    player: NamedPlayer,
    /// Start from random weights with this many units in each layer, and not from the player's estimator
    #[arg(long)]
    width: Option<usize>,
}

impl PlayerFit {
    pub fn run(self) -> anyhow::Result<()> {
        let NewShape {
            policy_width,
            policy_passes,
            value_width,
            message_passes,
        } = self.shape;
        let shape = Shape {
            policy_width,
            policy_passes,
            value_width,
            message_passes,
            estimator_width: NARROWEST,
        };
        let network = match &self.from {
            Some(path) => files::read(path, Network::from_bytes)?,
            None => random_network(shape, SEED_OF_NEW_WEIGHTS)?,
        };
        self.run.fit(Objective::Player, network, &FOR_THE_PLAYER)
    }
}

impl PolicyFit {
    pub fn run(self) -> anyhow::Result<()> {
        let mut network = match &self.from {
            Some(path) => files::read(path, Network::from_bytes)?,
            None => Network::built_in(),
        };
        if let Some(width) = self.width {
            network = with_new_policy(&network, width, self.passes)?;
        }
        self.run.fit(Objective::Policy, network, &FOR_THE_PLAYER)
    }
}

impl EstimatorFit {
    pub fn run(self) -> anyhow::Result<()> {
        let player = self.player.contestant;
        let network = match self.width {
            Some(width) => with_new_estimator(&player.network, width)?,
            None => player.network,
        };
        self.run.fit(
            Objective::Estimator(player.strategy),
            network,
            &FOR_THE_ESTIMATOR,
        )
    }
}

impl TrainingRun {
    fn fit(
        &self,
        objective: Objective,
        network: Network,
        curriculum: &Curriculum,
    ) -> anyhow::Result<()> {
        ensure!(
            self.rate > 0.0 && self.rate < 1.0,
            "the rate must lie between 0 and 1"
        );
        let mut trainer = Trainer::new(objective, self.start(network)?);
        // A path that cannot be written should fail before the work, and not after it.
        files::replace(&self.checkpoint_path(), &trainer.checkpoint().to_bytes())?;
        let mut saved = Instant::now();
        for round in trainer.checkpoint().rounds_done()..self.rounds {
            let left = 1.0 - round as f32 / self.rounds as f32;
            let rate = LAST_RATE + (self.rate - LAST_RATE) * left * left.sqrt();
            let losses = trainer.run_round(&curriculum.games(round, self.games.into())?, rate);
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

    fn start(&self, network: Network) -> anyhow::Result<Checkpoint> {
        let path = self.checkpoint_path();
        if !self.resume {
            ensure!(
                !path.exists(),
                "{} holds an unfinished run; add --resume to go on with it, or remove it",
                path.display()
            );
            return Ok(Checkpoint::new(network));
        }
        let checkpoint = files::read(&path, Checkpoint::from_bytes)?;
        let done = checkpoint.rounds_done();
        ensure!(
            done <= self.rounds,
            "the run has done {done} rounds already, which is more than {}",
            self.rounds
        );
        Ok(checkpoint)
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
