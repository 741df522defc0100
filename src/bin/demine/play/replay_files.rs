//! Opening a replay to watch, and saving one.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Write};
use std::path::Path;

use anyhow::{Context, bail, ensure};
use demine::arena::GameSearch;
use demine::replay::{Replay, ReplayFormat};

use super::scene::Remark;
use crate::boards::open_input;

pub fn open(path: &Path) -> anyhow::Result<Replay> {
    let (source, name) = open_input(path)?;
    let mut source = BufReader::new(source);
    let start = source.fill_buf().with_context(|| name.clone())?;
    ensure!(
        !start.starts_with(b"{\""),
        "{name} looks like an arena log; say which game to watch with --game N"
    );
    Replay::read(source).context(name)
}

pub fn open_arena_game(path: &Path, number: u64, bot: Option<&str>) -> anyhow::Result<Replay> {
    let (source, name) = open_input(path)?;
    let mut search = GameSearch::new(number, bot);
    search.read(Path::new(&name), BufReader::new(source))?;
    match &search.games()?[..] {
        [game] => Ok(game.to_replay()?),
        several => {
            let names: Vec<_> = several.iter().map(|game| game.bot()).collect();
            let names = names.join(", ");
            bail!("several bots played game {number}; name one with --bot: {names}")
        }
    }
}

/// Writes `replay` to a new file in the current folder, and says how that went.
pub fn save(replay: &Replay) -> Remark {
    match write_new_file(replay) {
        Ok(name) => Remark::Good(format!("Saved. Watch it with: demine play --replay {name}")),
        Err(error) => Remark::of_failure(error),
    }
}

fn write_new_file(replay: &Replay) -> anyhow::Result<String> {
    let mut contents = Vec::new();
    replay.write(&mut contents, ReplayFormat::Evf)?;
    for number in 1u64.. {
        let name = format!("demine-{number}.evf");
        match File::create_new(&name).and_then(|mut file| file.write_all(&contents)) {
            Ok(()) => return Ok(name),
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {}
            Err(error) => return Err(error).context(format!("cannot write {name}")),
        }
    }
    unreachable!("no folder holds that many files")
}
