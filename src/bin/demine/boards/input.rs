//! Opening the files of boards and positions that the command line names.

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::Path;

use anyhow::Context;
use demine::formats::{BoardReader, Format, read_position};
use demine::{Board, Position};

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
    Ok(boards.map(move |board| board.with_context(|| name.clone())))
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

/// The position in a file, and the number of mines if the file gives it.
pub fn open_position(path: &Path) -> anyhow::Result<(Position, Option<u32>)> {
    let (source, name) = open(path)?;
    read_position(source).context(name)
}

/// A file, or standard input for `-`, and its name for messages.
fn open(path: &Path) -> anyhow::Result<(Box<dyn Read + Send>, String)> {
    if is_standard_input(path) {
        if io::stdin().is_terminal() {
            complain("reading from the terminal; end with Ctrl-D");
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
