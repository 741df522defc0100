//! The solver's public face: the analysis of one position, and the player of whole games.

mod analysis;
mod chance_tracker;
mod conclusion;
mod options;
mod parts;
mod player;

#[cfg(feature = "training")]
pub use analysis::analyze_with;
pub use analysis::{Analysis, analyze};
pub use chance_tracker::ChanceTracker;
pub use conclusion::{Best, Candidate};
pub use options::Options;
pub use parts::AnalysisParts;
pub use player::Player;
