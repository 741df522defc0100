//! What the networks are told about a position. None of it depends on how the board is turned.

mod board;
mod cell;
mod encoder;
mod features;
mod fifty_fifty;
mod graph;
mod observation;
mod pattern;
mod planes;
mod progress;
mod regions;

#[cfg(feature = "training")]
pub use board::FAMILIAR_CELLS;
pub use board::{BoardFeatures, Crop, ScaleFeatures};
pub use cell::CellFeatures;
pub use encoder::{ContextFeatures, Encoder, RegionFeatures};
pub use graph::{EdgeType, InputGraph, NodeType};
pub use observation::Observation;
pub use pattern::{CELL_PATTERNS, CLUE_PATTERNS};
pub use planes::Planes;
