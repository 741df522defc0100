//! Measuring players by rollouts, which is far sharper than counting their wins.

mod advantage;
mod challenger;
mod contestant;
mod followed_game;
mod phase;
mod regret;
mod verdicts;

pub use advantage::AdvantageMeter;
pub use challenger::{BotFault, Challenger};
pub use contestant::{Contestant, techniques};
pub use phase::{ByPhase, Phase};
pub use regret::RegretMeter;
pub use verdicts::{CheckedVerdict, VerdictMeter};
