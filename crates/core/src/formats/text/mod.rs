//! From bytes to lines, and from lines to symbols, however the file was saved.

mod line_kind;
mod lines;
mod span;
mod symbols;

pub(super) use line_kind::{
    Kind, after_fence, is_bare_link, is_prose, next_content, without_comment,
};
pub(super) use lines::{Decoded, Line, Lines, LinesOf};
pub(super) use span::Span;
pub(super) use symbols::*;
