//! Commands and replies, over any reader and writer.
//!
//! A line goes through `command` to a `session`, whose `reply` is written as
//! `text` or as `json`. `serve` is the loop around them.

mod analysis_grid;
mod arguments;
mod command;

mod json;

mod board_text;
mod move_line;
mod refusal;

mod reply;
mod serve;
mod session;
mod text;
pub mod umi;
mod words;

pub use analysis_grid::AnalysisGrid;
pub use board_text::{BoardText, Look, Notation, symbol_style};
pub use move_line::parse_moves;
pub use refusal::{Code, Refusal};
pub use serve::{Presentation, Soundness, serve};
pub use session::{Defaults, Session};
pub use words::{Quoted, command_text};
