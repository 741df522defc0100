//! Exact analysis and strong play, from a position alone.
//!
//! [`analyze`] gives every certain cell, every chance of a mine and the best step. A [`Player`] plays
//! whole games. Neither can cheat: no type here leads to a layout.

// The stages, each of which imports only from those before it. Empty lines keep rustfmt from sorting them.
mod budget;

mod grid;

mod knowledge;

mod deduce;

mod count;

mod estimate;

mod proof;

mod endgame;

mod network;

mod guess;

pub(crate) mod review;

mod api;

#[cfg(feature = "training")]
#[doc(hidden)]
pub mod training;

pub use api::{Analysis, Best, Candidate, Options, Player, analyze};
#[cfg(feature = "cli")]
#[doc(hidden)]
pub use api::{AnalysisParts, ChanceTracker};
pub use budget::Budget;
pub(crate) use budget::{Meter, Spent};
pub use guess::Level;
pub use knowledge::{Impossible, View};
pub(crate) use proof::Prover;
pub use proof::{Action, Advice, Deduction, Reason};
