//! The two small neural networks: a policy that ranks steps, and a graph network that values positions.
//!
//! They use only additions and multiplications in a fixed order, so every machine gets the same bits.

mod evaluator;
pub mod input;
pub mod math;
pub mod model;

pub use evaluator::{Candidate, Evaluator, sort_by_score};
pub use model::Network;
