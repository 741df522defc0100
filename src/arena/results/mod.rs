//! From outcomes to tables: counting games, merging logs and summing up.

mod ledger;
mod limits;
mod sheet;
mod summary;
mod table;
mod tally;

pub(super) use ledger::Account;
pub use ledger::Ledger;
pub(super) use sheet::Sheet;
pub(super) use summary::Cost;
pub use summary::{Stop, Summary};
pub use tally::Fault;
pub(super) use tally::{BotTally, pairs_of};
