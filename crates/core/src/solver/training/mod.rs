//! Fitting the networks to the player's own games by reinforcement learning, and measuring players.

mod batch;
mod checkpoint;
mod learn;
mod measure;
mod objective;
mod play;
mod products;
mod trainer;

pub use checkpoint::{Checkpoint, CheckpointError};
pub use learn::randomise;
pub use measure::{
    AdvantageMeter, BotFault, ByPhase, Challenger, CheckedVerdict, Contestant, Phase, RegretMeter,
    VerdictMeter, techniques,
};
pub use objective::Objective;
pub use trainer::{Plan, Trainer};

pub use crate::solver::guess::Strategy;
pub use crate::solver::network::model::{NetworkFileError, Shape};
pub use crate::solver::network::{Networks, Role};
