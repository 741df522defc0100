//! `serde` for the public types. The crate page lists their forms, which the protocol's JSON shares.

mod analysis;
mod coach;
mod replay;
mod review;
mod values;

pub use analysis::AnalysisJson;
pub use replay::{ReplayFigures, ReplayMoves};
pub use review::AppraisalJson;
