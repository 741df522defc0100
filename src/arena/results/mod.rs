//! From outcomes to tables: counting games, merging logs and summing up.

mod columns;
mod ledger;
mod limits;
mod luck_book;
mod review_desk;
mod review_summary;
mod review_table;
mod review_tally;
mod sheet;
mod summary;
mod table;
mod tally;

pub(super) use columns::{lead, lead_interval, rate_interval};
pub(super) use ledger::Account;
pub use ledger::Ledger;
pub(super) use luck_book::LuckBook;
pub(super) use sheet::Sheet;
pub(super) use summary::{BotSummary, Cost, PairSummary};
pub use summary::{Stop, Summary};
pub use tally::Fault;
pub(super) use tally::{BotTally, pairs_of};
