//! Commands and replies, over any reader and writer.
//!
//! A line goes from `lines` through `command` to a `session`, whose `reply` is written as
//! `text` or as `json`. `serve` is the loop around them.

mod arguments;
mod command;
mod decode;
mod json;
mod lines;
mod move_line;
mod picture;
mod refusal;
mod reply;
mod review_json;
mod serve;
mod session;
mod text;
pub mod umi;
mod words;

pub use json::AnalysisJson;
pub use lines::{LineBuffer, MAX_LINE, TooLong};
pub use move_line::parse_moves;
pub use picture::{Look, Notation, Picture, symbol_style};
pub use refusal::{Code, Refusal};
pub use review_json::AppraisalJson;
pub use serve::{Presentation, Soundness, serve};
pub use session::{Defaults, Session};
pub use words::{Quoted, command_text};
