//! Appraising the steps of a game as it goes, from its positions alone.

mod appraiser;
mod cost;
mod luck;
mod shared_budget;
mod verdict;

pub use appraiser::{Appraisal, Appraiser};
pub use verdict::Verdict;
