//! From bytes to lines, and from lines to cells, however the file was saved.

mod bytes;
mod cells;
mod lines;
mod separators;
mod sheet;
mod span;
mod surroundings;

pub(super) use bytes::Bytes;
pub(super) use cells::{Margins, split_cells};
pub(super) use lines::{Encoding, Line, Lines};
pub(super) use separators::is_separator;
pub(super) use sheet::{DelimitedRows, LONGEST_ROW, fields, is_blank_row};
pub(super) use span::Span;
pub(super) use surroundings::{Kind, classify, is_bare_link, next_content, width, without_comment};
