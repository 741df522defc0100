//! From bytes to lines, and from lines to cells, however the file was saved.

mod cells;
mod delimited;
mod line_kind;
mod lines;
mod separators;
mod span;

pub(super) use cells::{Margins, split_cells};
pub(super) use delimited::{DelimitedRows, LONGEST_ROW, fields, is_blank_row};
pub(super) use line_kind::{Kind, classify, is_bare_link, next_content, width, without_comment};
pub(super) use lines::{Line, Lines};
pub(super) use separators::is_separator;
pub(super) use span::Span;
