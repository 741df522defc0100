//! Saving a replay.

use std::path::Path;

use anyhow::Context;
use demine_core::replay::{Replay, ReplayFormat};

use super::scene::{Remark, failure};

/// Writes `replay` to a new file in the current folder, and says how that went.
pub fn save(replay: &Replay) -> Remark {
    match write_new_file(replay) {
        Ok(name) => Remark::Good(format!("Saved. Watch it with: demine play --replay {name}")),
        Err(error) => failure(error),
    }
}

fn write_new_file(replay: &Replay) -> anyhow::Result<String> {
    let mut contents = Vec::new();
    replay.write(&mut contents, ReplayFormat::Evf)?;
    let path = demine_files::write_new(
        Path::new("."),
        |number| format!("demine-{number}.evf"),
        &contents,
    );
    let path = path.context("cannot write a replay in this folder")?;
    Ok(path.file_name().unwrap_or_default().display().to_string())
}
