//! The arena's promises about bot programs, without a shell, so that they are tried on Windows too.
#![cfg(feature = "cli")]

mod bot;

use std::fs::{self, File};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};
use std::{env, thread};

use assert_cmd::prelude::*;
use predicates::str::contains;
use serde_json::Value;
use tempfile::TempDir;

/// The smallest board, which any first step wins.
const TINY: &str = "--rows 1 --cols 2 --mines 1 --seed 1 --jobs 1";

/// The command of a bot with this [`habit`](bot).
fn bot(habit: &str) -> String {
    format!(
        "\"{}\" bot::play --exact --ignored --nocapture habit={habit}",
        env::current_exe().unwrap().display()
    )
}

fn demine(folder: &TempDir, arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_demine"));
    command.current_dir(folder).args(arguments.split(' '));
    command
}

#[track_caller]
fn wait_until(event: &str, has_happened: impl Fn() -> bool) {
    let deadline = Instant::now() + Duration::from_secs(20);
    while !has_happened() {
        assert!(Instant::now() < deadline, "gave up waiting until {event}");
        thread::sleep(Duration::from_millis(10));
    }
}

/// Each of a bot's processes holds a lock on a file for as long as it lives.
fn locks(folder: &TempDir) -> Vec<File> {
    let paths = fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().path());
    paths
        .filter(|path| path.extension().is_some_and(|end| end == "lock"))
        .map(|path| File::open(path).unwrap())
        .collect()
}

#[track_caller]
fn assert_all_end(folder: &TempDir, processes: usize) {
    assert_eq!(locks(folder).len(), processes);
    wait_until("every process ends", || {
        locks(folder).iter().all(|file| file.try_lock().is_ok())
    });
}

/// Plays three games, of which the bot spoils the second, and gives the record's `why`.
#[track_caller]
fn misbehave(habit: &str, result: &str, processes: usize) -> String {
    let (folder, movetime) = (
        tempfile::tempdir().unwrap(),
        if result == "timeout" { 1000 } else { 20_000 },
    );
    demine(
        &folder,
        &format!("arena {TINY} --games 3 --movetime {movetime} --log log --bot"),
    )
    .arg(bot(habit))
    .assert()
    .success();
    let log = fs::read_to_string(folder.path().join("log")).unwrap();
    let records = Vec::from_iter(
        log.lines()
            .skip(1)
            .map(|line| serde_json::from_str::<Value>(line).unwrap()),
    );
    assert_eq!(
        Vec::from_iter(records.iter().map(|record| &record["result"])),
        ["won", result, "won"],
        "{log}"
    );
    assert_all_end(&folder, processes);
    records[1]["why"].as_str().unwrap_or_default().to_owned()
}

#[test]
fn a_bot_that_hangs_or_talks_for_ever_times_out() {
    for habit in ["hang", "chatter"] {
        assert!(misbehave(habit, "timeout", 2).contains("no answer came within 1000 ms"));
    }
    assert!(misbehave("mumble", "timeout", 2).contains(r#"the line "step" never ended"#));
}

#[test]
fn no_flood_fills_the_memory_or_blocks_the_match() {
    assert!(misbehave("endless-line", "illegal", 2).contains("more than 1 MiB"));
    assert!(misbehave("endless-errors", "timeout", 2).len() < 2000);
    misbehave("many-errors", "won", 1);
}

#[test]
fn a_crash_is_told_with_its_status_and_its_last_words() {
    let why = misbehave("exit", "crash", 2);
    assert!(why.contains(": 3") && why.contains("last words"), "{why}");
    assert!(misbehave("rubbish", "illegal", 2).contains("hello"));
}

#[test]
fn no_child_outlives_its_bot_even_if_it_holds_the_pipes() {
    misbehave("fork-and-exit", "crash", 3);
    misbehave("fork", "won", 2);
    misbehave("ignore-quit", "won", 1);
}

#[test]
fn a_bot_that_never_reads_the_largest_board_times_out() {
    let folder = tempfile::tempdir().unwrap();
    let mut arena = demine(
        &folder,
        "arena --rows 255 --cols 255 --mines 9 --games 1 --movetime 500 --bot",
    );
    arena
        .arg(bot("deaf"))
        .assert()
        .success()
        .stderr(contains("timeout"));
    assert_all_end(&folder, 1);
}

#[test]
fn a_slow_answer_within_the_movetime_is_charged_and_counts() {
    let folder = tempfile::tempdir().unwrap();
    let run = demine(
        &folder,
        &format!("arena {TINY} --games 3 --movetime 20000 --json --bot"),
    )
    .arg(bot("slow"))
    .unwrap();
    let found = &serde_json::from_slice::<Value>(&run.stdout).unwrap()["bots"][0];
    assert!(
        found["wins"] == 3 && found["slowest_turn_ms"].as_f64().unwrap() > 50.0,
        "{found}"
    );
}

#[cfg(any(windows, target_os = "linux"))]
#[test]
fn a_hanging_bot_does_not_outlive_a_killed_arena() {
    let folder = tempfile::tempdir().unwrap();
    let mut arena = demine(&folder, &format!("arena {TINY} --movetime 60000 --bot"))
        .arg(bot("hang"))
        .stdout(Stdio::null())
        .spawn()
        .unwrap();
    wait_until("the bot hangs", || folder.path().join("spoiling").exists());
    arena.kill().and_then(|()| arena.wait()).unwrap();
    assert_all_end(&folder, 1);
}

#[test]
fn the_built_in_bot_passes_the_check_as_a_program_whose_path_is_not_quoted() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("bots")).unwrap();
    let path = std::path::Path::new("bots").join(format!("new{}", env::consts::EXE_SUFFIX));
    fs::hard_link(env!("CARGO_BIN_EXE_demine"), folder.path().join(&path))
        .or_else(|_| fs::copy(env!("CARGO_BIN_EXE_demine"), folder.path().join(&path)).map(drop))
        .unwrap();
    demine(&folder, "check-bot --movetime 60000")
        .arg(format!("{} bot", path.display()))
        .assert()
        .success();
}
