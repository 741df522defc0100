//! Pictures of a position.

mod findings;
mod heat_map;

pub use findings::{CellFinding, Findings};
pub use heat_map::write_heat_map;
