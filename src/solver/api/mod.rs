//! The solver's public face: the analysis of one position, and the player of whole games.

mod analysis;
mod options;
mod player;

pub use analysis::{Analysis, Best, analyze};
pub use options::Options;
pub use player::Player;
