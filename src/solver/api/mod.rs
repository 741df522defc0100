//! The solver's public face: the analysis of one position, and the player of whole games.

mod analysis;
mod conclusion;
mod options;
mod player;

#[cfg(feature = "training")]
pub use analysis::analyze_with;
pub use analysis::{Analysis, analyze};
pub use conclusion::{Best, Candidate};
pub use options::Options;
pub use player::Player;
