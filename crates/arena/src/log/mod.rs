//! The log: JSON Lines, with a header and then one record for each bot's game.

mod game_review;
mod header;
mod info;
mod packed_moves;
mod playback;
mod reader;
mod record;
mod writer;

pub(super) use game_review::{Answer, GameReview, Mistake, NamedVerdict, VERDICTS};
pub(super) use header::{BoardFile, Conditions, Entrant, Header, Text};
pub(super) use info::{Commentary, InfoLine};
pub(super) use packed_moves::{PackedMoves, unpack_moves};
pub(super) use playback::play_back;
pub use reader::records_that_count;
pub(super) use reader::{Entry, Reader};
pub use record::KeepMoves;
pub(super) use record::{BotEffort, PackedBoard, Record};
pub(super) use writer::Writer;
