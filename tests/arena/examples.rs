//! The example bots pass the checks and play whole matches.

use assert_cmd::assert::OutputAssertExt;

use crate::support::Folder;
use crate::toolchain::{self, project};
use crate::tools::require;

/// Checks `command`, and gives its wins in 60 beginner games, none of which it may forfeit.
fn wins_of(folder: &Folder, command: &str) -> u64 {
    folder.text(&format!("check-bot {command} --movetime 60000"));
    let flags = "--preset beginner --seed 1 --games 60 --movetime 60000";
    let summary = folder.json(&format!("arena --bot {command} {flags}"));
    let count = |result: &str| summary["bots"][0]["results"][result].as_u64().unwrap();
    assert_eq!(count("won") + count("lost"), 60);
    count("won")
}

#[test]
fn the_shell_bot_plays_by_the_rules_and_hardly_wins() {
    assert!(wins_of(&Folder::new(), "examples/bots/first-hidden.sh") < 5);
}

#[test]
fn the_python_bot_wins_many_beginner_games() {
    require("python3");
    assert!(wins_of(&Folder::new(), "examples/bots/one-clue.py") > 25);
}

#[test]
fn the_c_bot_wins_most_beginner_games() {
    let folder = Folder::new();
    let source = project("examples/bots/linked.c");
    let mut compiler = toolchain::compiler(&source, &project("include"), &folder.path("linked"));
    compiler
        .args(toolchain::shared_library())
        .assert()
        .success();
    assert!(wins_of(&folder, "./linked") > 45);
}
