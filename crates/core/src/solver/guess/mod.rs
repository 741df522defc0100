//! Choosing a step when no cell is safe.

mod expectimax;
mod forced;
mod guesser;
mod level;
pub mod opening;
mod opening_cache;
mod step;
mod strategy;
mod suspects;
#[cfg(test)]
mod tests;
mod unavoidable;

pub use expectimax::{Expectimax, SearchMemory};
pub use forced::sealed_regions;
pub use guesser::{Guesser, Turn, UNAVOIDABLE_WORK};
pub use level::Level;
pub use step::{Guess, is_untouched};
pub use strategy::{Iteration, Strategy};
pub use unavoidable::TwinFinder;
