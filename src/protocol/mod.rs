//! Commands and replies, over any reader and writer.
//!
//! A line goes from `lines` through `command` to a `session`, whose `reply` is written as
//! `text` or as `json`. `serve` is the loop around them.

mod analysis_grid;
mod arguments;
mod command;
mod decode;
mod json;
mod lines;
mod move_line;
mod picture;
mod refusal;
mod replay_json;
mod reply;
mod serve;
mod session;
mod text;
pub mod umi;
mod words;

pub use crate::serialization::AppraisalJson;
pub use analysis_grid::AnalysisGrid;
pub use lines::{LineBuffer, MAX_LINE, TooLong};
pub use move_line::parse_moves;
pub use picture::{Look, Notation, Picture, symbol_style};
pub use refusal::{Code, Refusal};
pub use replay_json::{ReplayFigures, ReplayMoves};
pub use serve::{Presentation, Soundness, serve};
pub use session::{Defaults, Session};
pub use words::{Quoted, command_text};
