//! Finding, opening and writing replay files.

use std::fs;
use std::fs::File;
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow, ensure};
use clap::builder::TypedValueParser;
use demine::replay::{Replay, ReplayError, ReplayFormat};
use demine_core::text::count;

use crate::boards::open_input;
use crate::game_flags::one_of;
use crate::messages::complain;
use crate::stdout::Stdout;

/// That of Metasweeper's sets of games.
pub const SET_EXTENSION: &str = "evfs";

const EXTENSIONS: &str = ".avf, .rmv, .evf, .evfs, .mvf or .rawvf";

/// A game of a file, and its number if the file has several.
pub type NumberedGame = (Option<u64>, anyhow::Result<Replay>);

/// Gives `take` the games in a file, or on standard input for `-`: all, or the one that is `wanted`.
pub fn each_game<T>(
    path: &Path,
    wanted: Option<u64>,
    take: impl FnMut(NumberedGame) -> T,
) -> anyhow::Result<Vec<T>> {
    let (source, name) = open_input(path)?;
    let bytes = Replay::bytes_of(source).with_context(|| name.clone())?;
    ensure!(
        !bytes.starts_with(b"{\""),
        "{name} looks like an arena log; `demine replay` and `demine play --replay` show one of its games with --game N"
    );
    let games = Replay::games_in(&bytes);
    let length = games.len() as u64;
    if let Some(number) = wanted {
        ensure!(
            (1..=length).contains(&number),
            "{name} has {}, and no game {number}",
            count(length, "game")
        );
    }
    let chosen = (1..)
        .zip(games)
        .filter(|&(number, _)| wanted.is_none_or(|wanted| wanted == number));
    let read = |(number, game): (u64, Result<&[u8], _>)| {
        let number = (length > 1).then_some(number);
        let place = || number.map_or(name.clone(), |number| format!("{name}, game {number}"));
        (
            number,
            game.and_then(Replay::from_bytes).with_context(place),
        )
    };
    Ok(chosen.map(read).map(take).collect())
}

/// The only game of a file, or the one that is `wanted`.
pub fn open_replay(path: &Path, wanted: Option<u64>) -> anyhow::Result<Replay> {
    let mut games = each_game(path, wanted, |(_, game)| game)?;
    ensure!(
        games.len() == 1,
        "{} is a set of {} games; name one with --game N",
        path.display(),
        games.len()
    );
    games.remove(0)
}

/// Whether a file is a set of Metasweeper's, and so no arena log.
pub fn is_set_of_games(path: &Path) -> bool {
    let bytes = File::open(path)
        .ok()
        .filter(|_| path.is_file())
        .and_then(|file| Replay::bytes_of(file).ok());
    bytes.is_some_and(
        |bytes| !matches!(Replay::games_in(&bytes)[..], [Ok(only)] if only.len() == bytes.len()),
    )
}

pub fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension()
        .is_some_and(|own| own.eq_ignore_ascii_case(extension))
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
        let (mut entries, mut folders) = (Vec::new(), vec![path.clone()]);
        while let Some(folder) = folders.pop() {
            let listed = look_in(&folder, &mut entries, &mut folders);
            let context = || format!("cannot list {}", folder.display());
            listed.with_context(context).unwrap_or_else(&mut *fail);
        }
        entries.sort();
        let (found, skipped): (Vec<_>, Vec<_>) = entries.into_iter().partition(|entry| {
            let mut extensions = ReplayFormat::ALL
                .iter()
                .map(|format| format.name())
                .chain([SET_EXTENSION]);
            extensions.any(|extension| has_extension(entry, extension))
        });
        if found.is_empty() {
            fail(anyhow!(
                "{} has no file that ends in {EXTENSIONS}",
                path.display()
            ));
        }
        note_skipped(&skipped);
        files.extend(found);
    }
    files
}

fn note_skipped(skipped: &[PathBuf]) {
    const MOST_NAMED: usize = 10;
    let names = skipped
        .iter()
        .take(MOST_NAMED)
        .map(|path| path.display().to_string());
    let names = Vec::from_iter(names.chain((skipped.len() > MOST_NAMED).then(|| "...".to_owned())));
    if !names.is_empty() {
        let (files, names) = (count(skipped.len(), "file"), names.join(", "));
        complain(format_args!(
            "note: skipped {files} not ending in {EXTENSIONS}: {names}"
        ));
    }
}

/// A link to a folder is not followed, as it may lead in a circle.
fn look_in(folder: &Path, files: &mut Vec<PathBuf>, folders: &mut Vec<PathBuf>) -> io::Result<()> {
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        match entry.file_type()?.is_dir() {
            true => folders.push(entry.path()),
            false => files.push(entry.path()),
        }
    }
    Ok(())
}
