//! What can be said of a position that is too hard to count.

mod assess;
mod cluster;
mod clustering;
mod components;
mod join_graph;
mod odds;
mod patches;
mod piecewise;

pub use assess::{Assessment, Precision, assess, settle_without_total};
pub use odds::LEAST_DENSITY;
pub use piecewise::Estimate;
