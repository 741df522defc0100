//! The solver's public face: the analysis of one position, and the player of whole games.

mod analysis;
mod chance_tracker;
mod conclusion;
mod density;
mod explanation;
mod options;
mod part;
mod player;
mod stored;

pub(crate) use analysis::analyze_setup;
#[cfg(feature = "training")]
pub use analysis::analyze_whole;
pub use analysis::{Analysis, analyze};
pub use chance_tracker::ChanceTracker;
pub use conclusion::{Best, Candidate};
pub use density::{Density, NotADensity};
pub use options::Options;
pub use player::Player;
pub use stored::AnalysisParts;
