//! Finding, opening and writing replay files.

use std::fs;
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use demine::replay::{Replay, ReplayError, ReplayFormat};

use crate::boards::open_input;
use crate::stdout::Stdout;

/// The replay in a file, or on standard input for `-`.
pub fn open_replay(path: &Path) -> anyhow::Result<Replay> {
    let (source, name) = open_input(path)?;
    Replay::read(source).context(name)
}

pub fn writable_format() -> impl TypedValueParser<Value = ReplayFormat> {
    let formats = ReplayFormat::ALL
        .iter()
        .filter(|format| format.is_writable());
    PossibleValuesParser::new(formats.map(|format| format.name()))
        .try_map(|name| name.parse::<ReplayFormat>())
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
