//! Proofs: certain moves with their reasons, and the test of whether a board needs a guess.

mod advice;
mod explain;
mod prover;

pub use advice::{Action, Advice, Grounds, Reason};
pub use explain::certain_moves;
pub(crate) use prover::Prover;
