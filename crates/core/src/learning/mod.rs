//! What a learning bot needs: episodes to act in, and positions with exact labels, as plain arrays.

pub mod encoding;
mod environments;
mod labeller;
mod reward;

pub use environments::{Environments, Episode};
pub use labeller::{Label, LabelError, Labeller};
pub use reward::Reward;

pub use crate::solver::ChanceTracker;
