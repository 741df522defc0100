//! `train weights` and `train estimator`: training runs, with checkpoints.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::ensure;
use demine_core::solver::training::{
    Checkpoint, Networks, Objective, Plan, Role, Shape, Trainer, randomise,
};

use crate::curriculum::{Curriculum, FOR_THE_ESTIMATOR, FOR_THE_PLAYER};
use crate::files;
use crate::player::{self, NamedPlayer};

const TIME_BETWEEN_CHECKPOINTS: Duration = Duration::from_secs(30);

#[derive(clap::Args)]
struct TrainingRun {
    /// The rounds in the whole run
    rounds: u64,
    /// Where the networks go. The run's checkpoint is FILE.checkpoint
    file: PathBuf,
    /// Go on from FILE.checkpoint
    #[arg(long)]
    resume: bool,
    /// The games of a round
    #[arg(long, default_value_t = 400, value_parser = clap::value_parser!(u16).range(1..))]
    games: u16,
    /// The learning rate of the first round
    #[arg(long, default_value_t = 0.002)]
    rate: f32,
    /// The cells that the positions of a batch have in all
    #[arg(long, default_value_t = 4096, value_parser = clap::value_parser!(u32).range(16..=1 << 20))]
    batch: u32,
    /// Start a network from random weights of this shape, such as policy=64x5: the units in each
    /// layer, and how often its cells take in their neighbours
    #[arg(long, value_name = "NETWORK=WIDTHxPASSES", value_parser = parse_shape)]
    shape: Vec<(Role, Shape)>,
}

#[derive(clap::Args)]
pub struct PlayerFit {
    #[command(flatten)]
    run: TrainingRun,
    /// Start from the networks in this file, and not from random weights
    #[arg(long, value_name = "FILE")]
    from: Option<PathBuf>,
}

#[derive(clap::Args)]
pub struct EstimatorFit {
    #[command(flatten)]
    run: TrainingRun,
    /// The PLAYER whose wins are estimated. FILE gets its networks, with the estimator fitted
    #[arg(value_parser = player::parse)]
    player: NamedPlayer,
}

fn parse_shape(text: &str) -> Result<(Role, Shape), String> {
    let parse = || {
        let (name, shape) = text.split_once('=')?;
        let (width, passes) = shape.split_once('x')?;
        let shape = Shape {
            width: width.parse().ok()?,
            passes: passes.parse().ok()?,
        };
        Some((
            Role::ALL.into_iter().find(|role| role.name() == name)?,
            shape,
        ))
    };
    let names = Role::ALL.map(Role::name).join(", ");
    parse().ok_or_else(|| format!("a shape is like policy=64x5, and the networks are {names}"))
}

impl PlayerFit {
    pub fn run(self) -> anyhow::Result<()> {
        let objective = Objective::Player;
        let mut networks = Networks::built_in();
        if let Some(path) = &self.from {
            networks = files::read(path, Networks::from_bytes)?;
        } else {
            for &role in objective.roles() {
                let shape = networks.shape(role);
                randomise(&mut networks, role, shape)?;
            }
        }
        self.run.fit(objective, networks, &FOR_THE_PLAYER)
    }
}

impl EstimatorFit {
    pub fn run(self) -> anyhow::Result<()> {
        let player = self.player.contestant;
        let objective = Objective::Estimator(player.strategy);
        self.run.fit(objective, player.networks, &FOR_THE_ESTIMATOR)
    }
}

impl TrainingRun {
    fn fit(
        &self,
        objective: Objective,
        mut networks: Networks,
        curriculum: &Curriculum,
    ) -> anyhow::Result<()> {
        ensure!(
            self.rate > 0.0 && self.rate < 1.0,
            "the rate must lie between 0 and 1"
        );
        for &(role, shape) in &self.shape {
            let is_fitted = objective.roles().contains(&role);
            ensure!(is_fitted, "this command does not fit the {}", role.name());
            randomise(&mut networks, role, shape)?;
        }
        let plan = Plan {
            objective,
            rounds: self.rounds,
            learning_rate: self.rate,
            batch_cells: self.batch as usize,
        };
        let start = self.start(networks)?;
        // A path that cannot be written should fail before the work, and not after it.
        files::replace(&self.checkpoint_path(), &start.to_bytes())?;
        self.train(Trainer::new(plan, start), curriculum)?;
        Ok(std::fs::remove_file(self.checkpoint_path())?)
    }

    fn train(&self, mut trainer: Trainer, curriculum: &Curriculum) -> anyhow::Result<()> {
        let (started, mut saved) = (Instant::now(), Instant::now());
        for round in trainer.checkpoint().rounds_done()..self.rounds {
            let losses = trainer.run_round(|round| curriculum.games(round, self.games.into()));
            let losses = losses
                .iter()
                .map(|(role, loss)| format!("{} {loss:.6}", role.name()));
            let seconds = started.elapsed().as_secs_f32();
            eprintln!(
                "round {}, {seconds:.1} s: {}",
                round + 1,
                Vec::from_iter(losses).join(", ")
            );
            if saved.elapsed() > TIME_BETWEEN_CHECKPOINTS {
                self.save(trainer.checkpoint())?;
                saved = Instant::now();
            }
        }
        self.save(trainer.checkpoint())
    }

    fn start(&self, networks: Networks) -> anyhow::Result<Checkpoint> {
        let path = self.checkpoint_path();
        if !self.resume {
            ensure!(
                !path.exists(),
                "{} holds an unfinished run; add --resume to go on with it, or remove it",
                path.display()
            );
            return Ok(Checkpoint::new(networks));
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
        files::replace(&self.file, &checkpoint.networks().to_bytes())
    }

    fn checkpoint_path(&self) -> PathBuf {
        let mut path = self.file.clone().into_os_string();
        path.push(".checkpoint");
        path.into()
    }
}
