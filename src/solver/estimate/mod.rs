//! What can be said of a position that is too hard to count.

mod assess;
mod belief_propagation;
mod patches;

pub use assess::{Assessment, Precision, assess, settle_without_total};
pub use belief_propagation::Estimate;
