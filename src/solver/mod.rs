//! Exact analysis and strong play, from a position alone.
//!
//! [`analyze`] gives every certain cell, every chance of a mine and the best step. A [`Player`] plays
//! whole games. Neither can cheat: no type here leads to a layout.

mod advice;
mod analysis;
mod budget;
mod count;
mod endgame;
mod estimate;
mod explain;
mod grid;
mod guess;
mod impossible;
mod knowledge;
mod level;
mod logic;
mod options;
mod pairs;
mod player;
mod prover;
mod surroundings;
mod view;

pub use advice::{Action, Advice, Reason};
pub use analysis::{Analysis, Best, analyze};
pub use budget::Budget;
#[cfg(feature = "training")]
#[doc(hidden)]
pub use guess::training;
pub use impossible::Impossible;
pub use level::Level;
pub use options::Options;
pub use player::Player;
pub(crate) use prover::Prover;
pub use view::View;
