//! Saving a replay.

use std::fs::File;
use std::io::{self, Write};

use anyhow::Context;
use demine_core::replay::{Replay, ReplayFormat};

use super::scene::Remark;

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
