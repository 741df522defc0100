//! Graph neural networks: a policy that ranks steps, a value network that compares positions, and an
//! estimator of the chance of winning.
//!
//! They use only additions and multiplications in a fixed order, so every machine gets the same bits.

mod candidates;
mod evaluator;
pub mod input;
pub mod math;
pub mod model;
mod product;

pub use candidates::{ScoredStep, sort_by_score};
pub use evaluator::Evaluator;
pub use model::{Networks, Role};
#[cfg(feature = "training")]
pub use {evaluator::StepNode, model::Network};
