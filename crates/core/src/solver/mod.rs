//! Exact analysis and strong play, from a position alone. No type here leads to a layout.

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

mod judge;

pub(crate) mod review;

mod api;

#[cfg(feature = "training")]
pub mod training;

pub use api::{Analysis, AnalysisParts, Best, Candidate, ChanceTracker, Options, Player, analyze};
pub use budget::Budget;
pub(crate) use budget::{Meter, Spent};
pub use guess::Level;
pub use knowledge::{Impossible, View};
pub(crate) use proof::Prover;
pub use proof::{Action, Advice, Deduction, Reason};
