//! The one board or position in a program's own string: in our notation, or else as any file has it.
//!
//! Our notation comes first, since it is quicker, and since a small board that a file leaves
//! ambiguous is not so there.

use super::error::TextPlace;
use super::{BoardReader, PositionReader, ReadError};
use crate::{Board, Layout, Position, Sides};

/// The board that `text` holds, in any format.
///
/// ```
/// use demine::{Cell, formats::board_in_text};
///
/// assert_eq!(board_in_text("x../... start=2,3")?.start(), Some(Cell::new(2, 3)));
/// assert_eq!(board_in_text("03 02 00 01 02 00")?.to_string(), "..x/...");
/// # Ok::<(), demine::formats::ReadError>(())
/// ```
pub fn board_in_text(text: &str) -> Result<Board, ReadError> {
    if let Ok(layout) = text.parse::<Layout>() {
        return Ok(layout.into());
    }
    // Rows on lines of their own, as `demine_generate` writes them, may be given a start too.
    if let Some((rows, start)) = text.split_once("start=")
        && let Ok(layout) = rows.parse::<Layout>()
        && !rows.contains('/')
    {
        return board_in_text(&format!("{layout}/ start={}\n", start.trim()));
    }
    let mut boards = BoardReader::new(text.as_bytes());
    match (boards.next().transpose()?, boards.next().transpose()?) {
        (Some(board), None) => Ok(board),
        _ => {
            Err(TextPlace::START
                .error("the text holds several boards, and only one is wanted here"))
        }
    }
}

/// The position that `text` holds, in any format, and the number of mines if it gives that. It is also
/// `cut` at those sides.
pub fn position_in_text(text: &str, cut: Sides) -> Result<(Position, Option<u32>), ReadError> {
    let own = text.parse().and_then(|position: Position| {
        let sides = position.cut() | cut;
        Ok((position.with_cut(sides)?, None))
    });
    own.or_else(|_| PositionReader::new(text.as_bytes()).with_cut(cut).only())
}
