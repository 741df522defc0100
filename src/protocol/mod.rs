//! Commands and replies, over any reader and writer.

mod lines;
mod move_line;
mod refusal;
pub mod umi;
mod words;

pub use lines::{LineBuffer, MAX_LINE, TooLong};
pub use move_line::parse_moves;
pub use refusal::{Code, Refusal};
pub use words::{Quoted, command_text};
