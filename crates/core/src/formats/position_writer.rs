//! Writing a position in any format.

use std::io::Write;

use super::{WriteError, analysis_link};
use crate::{Position, names};

/// A way to write a position down. [`read_position`](super::read_position) reads them all.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum PositionFormat {
    /// Our own, on one line: the rows joined by `/`, and `mines=N` if the total is known or `cut=SIDES` if it is cut.
    Position,
    /// A link that opens the position in JSMinesweeper. It needs the mine total.
    AnalysisLink,
}

names! {
    PositionFormat, "position formats":
    Position => "position", AnalysisLink => "analysis-link",
}

/// Writes a position as one line, with the board's number of `mines`, flagged ones included.
///
/// ```
/// use demine::formats::{PositionFormat, write_position};
///
/// let mut link = Vec::new();
/// write_position(&mut link, &"F1./11.".parse()?, Some(1), PositionFormat::AnalysisLink)?;
/// assert!(link.ends_with(b"?analysis=adacaaab2bScS\n"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn write_position(
    mut out: impl Write,
    position: &Position,
    mines: Option<u32>,
    format: PositionFormat,
) -> Result<(), WriteError> {
    let size = position.size();
    match (format, mines) {
        (PositionFormat::AnalysisLink, _) | (_, Some(_)) if !position.cut().is_empty() => {
            return Err(WriteError::Cut);
        }
        (PositionFormat::Position, None) => writeln!(out, "{position}"),
        (PositionFormat::Position, Some(mines)) => writeln!(out, "{position} mines={mines}"),
        (PositionFormat::AnalysisLink, None) => return Err(WriteError::NoMineTotal),
        (PositionFormat::AnalysisLink, Some(mines)) if mines > size.area() => {
            return Err(WriteError::TooManyMines { mines, size });
        }
        (PositionFormat::AnalysisLink, Some(mines)) => {
            analysis_link::write(&mut out, position, mines)
        }
    }?;
    Ok(())
}
