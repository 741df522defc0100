//! Exact analysis and strong play, from a position alone. No type here leads to a game's layout.

// The stages, each of which imports only from those before it. Empty lines keep rustfmt from sorting them.
mod budget;

mod grid;

mod knowledge;

mod deduce;

mod count;

mod draw;

mod estimate;

mod pattern;

mod proof;

mod endgame;

mod network;

mod guess;

mod arbiter;

mod judge;

pub(crate) mod review;

mod api;

#[cfg(feature = "training")]
pub mod training;

pub(crate) use api::analyze_setup;
pub use api::{
    Analysis, AnalysisParts, Best, Candidate, ChanceTracker, Density, NotADensity, Options, Player,
    analyze,
};
pub(crate) use arbiter::{Arbiter, Standing};
pub use budget::Budget;
pub(crate) use budget::{Meter, Spent};
pub(crate) use count::CountError;
pub(crate) use draw::draw_mines;
pub use guess::Level;
pub use knowledge::{Impossible, View};
pub(crate) use pattern::Spotter;
pub use pattern::{Pattern, Topic};
pub(crate) use proof::Prover;
pub use proof::{Action, Advice, Deduction, Reason};
