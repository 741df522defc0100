//! What the networks are told about a counted position. None of it depends on how the board is turned.

mod board;
mod cell;
mod encoder;
mod features;
mod fifty_fifty;
mod graph;
mod planes;
mod progress;
mod regions;

pub use board::{BoardFeatures, Crop};
pub use cell::CellFeatures;
pub use encoder::{ContextFeatures, Encoder, RegionFeatures};
pub use graph::{EdgeType, InputGraph, NodeType};
pub use planes::Planes;
