//! Simulated games, and the training samples that they give.

mod agent;
mod estimator_play;
mod layout;
mod record;
mod self_play;
mod simulator;

pub use agent::Agent;
pub use estimator_play::EstimatorPlay;
pub use layout::CommonRandom;
pub use self_play::SelfPlay;
pub use simulator::{HOPELESS, Simulator, Table};
