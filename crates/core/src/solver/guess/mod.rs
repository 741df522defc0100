//! Choosing a step when no cell is safe.

mod expectimax;
mod forced;
mod guesser;
mod level;
pub mod opening;
mod opening_cache;
mod rating;
mod step;
mod strategy;
mod suspects;
#[cfg(test)]
mod tests;
mod unavoidable;

pub use guesser::{Guesser, Turn};
pub use level::Level;
pub use rating::Rater;
pub use step::{Guess, is_untouched};
pub use strategy::Strategy;
