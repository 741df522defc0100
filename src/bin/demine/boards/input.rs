//! Opening the files of boards and positions that the command line names.

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::Path;

use anyhow::{Context, anyhow};
use demine::formats::{BoardReader, Format, PositionReader, ReadError, read_position};
use demine::{Board, Position};

use super::mine_total::MineTotalFlags;
use crate::messages::complain;

/// The boards of a file, in `format` if one is given, read as they are asked for.
pub fn open_boards(
    path: &Path,
    format: Option<Format>,
) -> anyhow::Result<impl Iterator<Item = anyhow::Result<Board>> + Send + use<>> {
    let (source, name) = open(path)?;
    let boards = match format {
        Some(format) => BoardReader::with_format(source, format),
        None => BoardReader::new(source),
    };
    Ok(boards.map(move |board| board.map_err(with_advice).with_context(|| name.clone())))
}

/// Adds the flag that settles an ambiguous file.
fn with_advice(error: ReadError) -> anyhow::Error {
    match error {
        ReadError::Text { settled_by, .. } if !settled_by.is_empty() => {
            let flags: Vec<_> = settled_by
                .iter()
                .map(|format| format!("--from {format}"))
                .collect();
            anyhow!("{error} (pass {})", flags.join(" or "))
        }
        _ => error.into(),
    }
}

/// The board for a single game: the file's first.
///
/// The second is read too, because a stray empty line makes two boards of one.
pub fn open_board(path: &Path, format: Option<Format>) -> anyhow::Result<Board> {
    let mut boards = open_boards(path, format)?;
    let first = boards.next().transpose()?;
    let first = first.with_context(|| format!("{} holds no board", name(path)))?;
    if boards.next().transpose()?.is_some() {
        let (name, size) = (name(path), first.layout().size());
        complain(format_args!(
            "{name} holds several boards; taking the first, of {size}"
        ));
    }
    Ok(first)
}

/// The position in a file, and the number of mines if the `flags` or else the file give it.
pub fn open_position(
    path: &Path,
    flags: MineTotalFlags,
) -> anyhow::Result<(Position, Option<u32>)> {
    let (source, name) = open(path)?;
    let (position, mines_in_file) = read_position(source).context(name)?;
    let mines = flags.total(position.size())?.or(mines_in_file);
    Ok((position, mines))
}

/// One of the positions of a file.
pub struct FiledPosition {
    pub position: Position,
    pub mines: Option<u32>,
    /// Where it begins, counted from 1.
    pub line: u64,
}

/// The same for each position of a file, read as they are asked for.
pub fn open_positions(
    path: &Path,
    flags: MineTotalFlags,
) -> anyhow::Result<impl Iterator<Item = anyhow::Result<FiledPosition>> + use<>> {
    let (source, name) = open(path)?;
    let mut reader = PositionReader::new(source);
    Ok(std::iter::from_fn(move || {
        let read = reader.next()?.with_context(|| name.clone());
        let line = reader.line();
        Some(read.and_then(|(position, mines_in_file)| {
            let total = flags.total(position.size());
            let mines = total.with_context(|| format!("{name}: line {line}"))?;
            Ok(FiledPosition {
                position,
                mines: mines.or(mines_in_file),
                line,
            })
        }))
    }))
}

/// A file, or standard input for `-`, and its name for messages.
pub fn open(path: &Path) -> anyhow::Result<(Box<dyn Read + Send>, String)> {
    if is_standard_input(path) {
        if io::stdin().is_terminal() {
            complain("reading from the terminal; end with Ctrl-D, or on Windows with Ctrl-Z");
        }
        return Ok((Box::new(io::stdin()), name(path)));
    }
    let file = File::open(path).with_context(|| format!("cannot open {}", name(path)))?;
    Ok((Box::new(file), name(path)))
}

fn is_standard_input(path: &Path) -> bool {
    path.as_os_str() == "-"
}

fn name(path: &Path) -> String {
    if is_standard_input(path) {
        return "standard input".to_owned();
    }
    path.display().to_string()
}
