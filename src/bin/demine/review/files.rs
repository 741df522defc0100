//! Finding, opening and writing replay files.

use std::fs;
use std::io::{self, BufRead, BufReader, IsTerminal};
use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow, ensure};
use clap::builder::TypedValueParser;
use demine::replay::{Replay, ReplayError, ReplayFormat};

use crate::boards::open_input;
use crate::game_flags::one_of;
use crate::stdout::Stdout;

/// The replay in a file, or on standard input for `-`.
pub fn open_replay(path: &Path) -> anyhow::Result<Replay> {
    let (source, name) = open_input(path)?;
    let mut source = BufReader::new(source);
    let start = source.fill_buf().with_context(|| name.clone())?;
    ensure!(
        !start.starts_with(b"{\""),
        "{name} looks like an arena log; `demine replay` and `demine play --replay` show one of its games with --game N"
    );
    Replay::read(source).context(name)
}

pub fn writable_format() -> impl TypedValueParser<Value = ReplayFormat> {
    one_of(
        ReplayFormat::ALL
            .iter()
            .filter(|format| format.is_writable()),
        ReplayFormat::name,
    )
}

pub fn print_replay(replay: &Replay, format: ReplayFormat) -> anyhow::Result<()> {
    ensure!(
        format != ReplayFormat::Evf || !io::stdout().is_terminal(),
        "evf is binary; redirect the output to a file, or pass --to rawvf"
    );
    match replay.write(Stdout::open(), format) {
        // Unwrapped, so that a closed pipe is recognised.
        Err(ReplayError::Io(error)) => Err(error.into()),
        outcome => Ok(outcome?),
    }
}

/// The files that `paths` name, with the replays in each folder and below it in the order of their paths.
pub fn list(paths: &[PathBuf], fail: &mut impl FnMut(anyhow::Error)) -> Vec<PathBuf> {
    let mut files = Vec::new();
    for path in paths {
        if !path.is_dir() {
            files.push(path.clone());
            continue;
        }
        let (mut found, mut folders) = (Vec::new(), vec![path.clone()]);
        while let Some(folder) = folders.pop() {
            let listed = look_in(&folder, &mut found, &mut folders);
            let context = || format!("cannot list {}", folder.display());
            listed.with_context(context).unwrap_or_else(&mut *fail);
        }
        if found.is_empty() {
            let path = path.display();
            fail(anyhow!(
                "{path} has no file that ends in .avf, .rmv, .evf, .mvf or .rawvf"
            ));
        }
        found.sort();
        files.append(&mut found);
    }
    files
}

/// A link to a folder is not followed, as it may lead in a circle.
fn look_in(
    folder: &Path,
    replays: &mut Vec<PathBuf>,
    folders: &mut Vec<PathBuf>,
) -> io::Result<()> {
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let path = entry.path();
        let extension = path.extension().and_then(|extension| extension.to_str());
        if entry.file_type()?.is_dir() {
            folders.push(path);
        } else if extension.is_some_and(|name| name.parse::<ReplayFormat>().is_ok()) {
            replays.push(path);
        }
    }
    Ok(())
}
