//! The best time for each kind of game, in a file that several windows share.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::path::Path;
use std::time::Duration;

use anyhow::Context;
use demine_core::play::milliseconds;
use demine_files::Kind;

use super::store::{cannot_write, read};

const FILE: &str = "best-times.json";
/// It is locked while that is read and replaced.
const LOCK: &str = "best-times.lock";

/// Milliseconds for each kind of game.
type BestTimes = BTreeMap<String, u64>;

/// Enters the time of a won game in `folder`, and gives the best of its kind before. Where the file was
/// damaged, the time starts a new one, and the error says so.
pub fn enter(folder: &Path, kind: String, time: Duration) -> anyhow::Result<Option<Duration>> {
    let time = milliseconds(time);

    let path = folder.join(FILE);
    let lock = fs::create_dir_all(folder).and_then(|()| File::create(folder.join(LOCK)));
    let lock = lock.with_context(|| cannot_write(&path))?;
    // Some file systems have no locks.
    let _ = lock.lock();
    let (mut times, damage) = match read(&path, anyhow::Ok::<BestTimes>) {
        Ok(times) => (times.unwrap_or_default(), Ok(())),
        Err(fault) if path.exists() => return Err(fault),
        Err(fault) => (BestTimes::new(), Err(fault)),
    };
    let best = times.get(&kind).copied();
    if best.is_none_or(|best| time < best) {
        times.insert(kind, time);
        let contents = serde_json::to_string(&times)? + "\n";
        Kind::ANY
            .write(&path, contents.as_bytes())
            .with_context(|| cannot_write(&path))?;
    }
    damage.context("your time is the first of a new list")?;
    Ok(best.map(Duration::from_millis))
}
