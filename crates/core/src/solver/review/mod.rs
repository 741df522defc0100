//! Appraising the steps of a game as it goes, from its positions alone.

mod appraisal;
mod appraiser;
mod luck;
mod shared_budget;
mod verdict;

pub use appraisal::Appraisal;
#[cfg(feature = "training")]
pub use appraisal::BEST_GUESS_MARGIN;
pub use appraiser::Appraiser;
pub use verdict::Verdict;
