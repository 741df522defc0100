//! Opening the files that the command line names, and the boards in them.

use std::fs::File;
use std::io::{self, BufRead, BufReader, IsTerminal, Read};
use std::path::Path;

use anyhow::{Context, anyhow, ensure};
use demine::Board;
use demine::formats::{BoardReader, Format, Legend, ReadError, Remedy};
use demine_screenshot::is_picture;

use crate::messages::complain;

/// The boards of a file, in `format` if one is given, read as they are asked for.
pub fn open_boards(
    path: &Path,
    format: Option<Format>,
    legend: &LegendFlag,
) -> anyhow::Result<impl Iterator<Item = anyhow::Result<Board>> + Send + use<>> {
    let (mut source, name) = open_buffered(path)?;
    ensure!(
        !source.fill_buf().is_ok_and(is_picture),
        "{name} is a picture, which shows a position and no layout; analyze reads it, and so does convert --to position"
    );
    let boards = match format {
        Some(format) => BoardReader::with_format(source, format),
        None => BoardReader::new(source),
    };
    let boards = boards.with_legend(legend.get());
    Ok(boards.map(move |board| board.map_err(with_advice).with_context(|| name.clone())))
}

#[derive(Clone, Debug, Default, PartialEq, clap::Args)]
pub struct LegendFlag {
    /// What a pasted grid's symbols mean in our notation, as in '_=0 #=. *=F'; blank is a space or an empty cell
    #[arg(long, value_name = "PAIRS", allow_hyphen_values = true)]
    legend: Option<Legend>,
}

impl LegendFlag {
    pub fn get(&self) -> Legend {
        self.legend.clone().unwrap_or_default()
    }
}

/// Adds the flag with which the file may be read.
pub fn with_advice(error: ReadError) -> anyhow::Error {
    let advice = match &error {
        ReadError::Text {
            settled_by: formats @ [_, ..],
            ..
        } => {
            let flags = formats.iter().map(|format| format!("--from {format}"));
            format!("pass {}", Vec::from_iter(flags).join(" or "))
        }
        ReadError::Text {
            remedy: Some(Remedy::Legend(example)),
            ..
        } => {
            format!("say what its symbols mean, as with --legend '{example}'")
        }
        ReadError::Text {
            remedy: Some(Remedy::Move),
            ..
        } => "name one with --move N".to_owned(),
        _ => return error.into(),
    };
    anyhow!("{error} ({advice})")
}

/// The board for a single game: the first of `boards`, which are those of the file at `path`.
///
/// The second is read too, because a stray empty line makes two boards of one.
pub fn first_board(
    path: &Path,
    mut boards: impl Iterator<Item = anyhow::Result<Board>>,
) -> anyhow::Result<Board> {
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

/// The same, with a way to look at its first bytes.
pub fn open_buffered(path: &Path) -> anyhow::Result<(impl BufRead + Send + use<>, String)> {
    open(path).map(|(source, name)| (BufReader::new(source), name))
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
