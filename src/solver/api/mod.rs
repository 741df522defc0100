//! The solver's public face: the analysis of one position, and the player of whole games.

mod analysis;
mod options;
mod player;
#[cfg(feature = "cli")]
mod shared_budget;

pub use analysis::{Analysis, Best, analyze};
pub use options::Options;
pub use player::Player;
#[cfg(feature = "cli")]
pub(crate) use shared_budget::SharedBudget;
