//! What the arena does on every system. `tests/arena` has the rest, and needs a Unix shell.

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};
use std::thread::sleep;
use std::time::{Duration, Instant};

use assert_cmd::assert::Assert;
use predicates::str::contains;
use serde_json::Value;

use crate::common::{BINARY, PATIENCE, demine, stdout};

const MATCH: &str = "arena --bot builtin:fast --seed 7 --jobs 1 --log log";

fn run_in(folder: &Path, arguments: &str) -> Assert {
    demine(arguments).current_dir(folder).assert()
}

fn json(finished: Assert) -> Value {
    serde_json::from_str(&stdout(finished.success())).unwrap()
}

#[test]
fn a_log_that_is_cut_off_is_resumed_reported_on_and_replayed() {
    let folder = tempfile::tempdir().unwrap();
    let run = |arguments: &str| run_in(folder.path(), arguments);
    let played = json(run(&format!("{MATCH} --games 5 --json")));
    let replay = stdout(run("replay log --game 5").success());
    let log = fs::read(folder.path().join("log")).unwrap();
    // In the header, in the last game, and before the last newline.
    for length in [9, log.len() - 9, log.len() - 1] {
        fs::write(folder.path().join("log"), &log[..length]).unwrap();
        run(&format!("{MATCH} --games 5 --resume")).success();
        let report = json(run("report log --json"));
        assert_eq!(report["bots"][0]["moves"], played["bots"][0]["moves"]);
        assert_eq!(stdout(run("replay log --game 5").success()), replay);
    }
}

#[test]
fn the_log_of_a_running_match_can_be_read_but_not_written() {
    let folder = tempfile::tempdir().unwrap();
    let mut running = Command::new(BINARY)
        .args(format!("{MATCH} --games 100000000 --keep-moves none").split(' '))
        .current_dir(&folder)
        .stdout(Stdio::null())
        .spawn()
        .unwrap();
    let deadline = Instant::now() + PATIENCE;
    let has_begun = || fs::metadata(folder.path().join("log")).is_ok_and(|log| log.len() > 0);
    while !has_begun() && Instant::now() < deadline {
        sleep(Duration::from_millis(10));
    }
    let second_run = run_in(folder.path(), &format!("{MATCH} --resume"));
    let report = run_in(folder.path(), "report log --json");
    running.kill().unwrap();
    running.wait().unwrap();
    second_run
        .code(2)
        .stderr(contains("another run is writing it"));
    assert_eq!(json(report)["stopped"], "incomplete");
}

#[test]
fn the_built_in_player_is_charged_the_processor_time_that_it_used() {
    let summary = json(demine("arena --bot builtin --seed 7 --games 100 --jobs 1 --json").assert());
    let player = summary["bots"][0]["seconds"].as_f64().unwrap();
    let whole_run = summary["run"]["cpu_seconds"].as_f64().unwrap();
    assert!(
        player > 0.0 && player < 2.0 * whole_run,
        "{player} s of {whole_run} s"
    );
}
