//! From outcomes to tables: counting games, merging logs and summing up.

mod figure_store;
pub(crate) mod figures;
mod leaderboard;
mod limits;
mod merged;
mod outcomes;
mod redo;
mod summary;
mod table;
mod tally;

pub(super) use figure_store::FigureStore;
pub use leaderboard::{Leaderboard, Standings};
pub(super) use merged::BotResults;
pub use merged::MatchResults;
pub(super) use outcomes::Outcomes;
pub(super) use redo::Tries;
pub(super) use summary::{BotSummary, Cost, PairSummary};
pub use summary::{Stop, Summary};
pub use tally::Fault;
pub(super) use tally::{BotTally, pairs_of};
