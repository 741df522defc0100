//! From outcomes to tables: counting games, merging logs and summing up.

pub(crate) mod figures;
mod limits;
mod merged;
mod outcomes;
mod summary;
mod table;
mod tally;

pub(super) use merged::BotResults;
pub use merged::MatchResults;
pub(super) use outcomes::Outcomes;
pub(super) use summary::{BotSummary, Cost, PairSummary};
pub use summary::{Stop, Summary};
pub use tally::Fault;
pub(super) use tally::{BotTally, pairs_of};
