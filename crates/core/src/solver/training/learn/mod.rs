//! Gradient descent on samples.

mod initial;
mod learner;
mod optimiser;
mod sample;

pub use initial::randomise;
pub use learner::Learner;
pub use optimiser::Optimiser;
pub use sample::{Sample, Samples, Sibling, Target};
