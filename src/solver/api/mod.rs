//! The solver's public face: the analysis of one position, and the player of whole games.

mod analysis;
#[cfg(feature = "cli")]
mod chance_tracker;
mod conclusion;
mod options;
#[cfg(feature = "cli")]
mod parts;
mod player;

#[cfg(feature = "training")]
pub use analysis::analyze_with;
pub use analysis::{Analysis, analyze};
#[cfg(feature = "cli")]
pub use chance_tracker::ChanceTracker;
pub use conclusion::{Best, Candidate};
pub use options::Options;
#[cfg(feature = "cli")]
pub use parts::AnalysisParts;
pub use player::Player;
