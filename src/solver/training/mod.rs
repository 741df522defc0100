//! Fitting the networks to the player's own games, by reinforcement learning.

mod adam;
mod backprop;
mod checkpoint;
mod layout;
mod loss;
mod players;
mod samples;
mod self_play;
mod simulator;
mod trainer;

pub use checkpoint::{Checkpoint, CheckpointError};
pub use players::{player, techniques};
pub use trainer::{Losses, Trainer, random_network};

pub use crate::solver::network::Network;
pub use crate::solver::network::model::{NetworkFileError, Shape};
