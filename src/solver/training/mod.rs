//! Fitting the networks to the player's own games, by reinforcement learning.

mod adam;
mod advantage;
mod agent;
mod backprop;
mod checkpoint;
mod contestant;
mod estimator_play;
mod layout;
mod loss;
mod objective;
mod phase;
mod regret;
mod samples;
mod self_play;
mod simulator;
mod teacher;
mod trainer;

pub use advantage::AdvantageMeter;
pub use checkpoint::{Checkpoint, CheckpointError};
pub use contestant::{Contestant, techniques};
pub use objective::Objective;
pub use phase::{ByPhase, Phase};
pub use regret::RegretMeter;
pub use trainer::{Losses, Trainer, random_network, with_new_estimator, with_new_policy};

pub use crate::solver::guess::Strategy;
pub use crate::solver::network::Network;
pub use crate::solver::network::model::{NetworkFileError, Shape};
