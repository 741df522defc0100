//! The review of a match: each game's by the library's reviewer, their totals, and their tables.

mod collector;
mod game;
mod summary;
mod table;
mod tally;

pub(crate) use collector::ReviewCollector;
pub(crate) use game::review_game;
pub(crate) use summary::{BotReview, PairReview};
pub(crate) use tally::ReviewTally;
