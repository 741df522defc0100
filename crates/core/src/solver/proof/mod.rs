//! Proofs: certain moves with their deductions, and the test of which means a board needs.

mod advice;
mod deduction;
mod deductions;
mod explainer;
mod inference;
mod naming;
mod prover;
mod round;
mod shortest;
mod wording;

pub use advice::{Action, Advice, Reason};
pub use deduction::Deduction;
pub(crate) use prover::Prover;
pub use round::Round;
pub use shortest::{proof_of, shortest_proof};
