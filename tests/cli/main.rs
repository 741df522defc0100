//! The line protocol, `solve` and `analyze`, end to end through the binary.
#![cfg(feature = "cli")]

mod analyze;
mod arena;
mod bench;
mod commands;
#[path = "../common/mod.rs"]
mod common;
#[cfg(unix)]
mod control_characters;
mod examples;
#[cfg(target_os = "linux")]
mod exit_statuses;
mod game_flags;
mod help;
mod history;
mod json;
#[cfg(unix)]
mod limits;
mod pipes;
#[cfg(unix)]
mod play;
#[cfg(unix)]
#[path = "../common/pty.rs"]
mod pty;
mod refusals;
mod screenshots;
mod scripts;
mod solve;
mod solver_commands;
#[cfg(unix)]
mod terminal;
#[path = "../common/tools.rs"]
mod tools;
mod transcripts;

use common::{demine, stdout};

/// The 9 by 9 board of the Campo Minado challenge, which logic clears from 1 1.
const CAMPO_MINADO: &str =
    "........x/........./........./.xx....../...xx.x../....xx.x./........x/........./.........";

/// The replies to `script`, each without its closing empty line.
fn replies(arguments: &str, script: impl Into<Vec<u8>>) -> Vec<String> {
    split_replies(&stdout(
        demine(arguments).write_stdin(script).assert().stderr(""),
    ))
}

fn split_replies(output: &str) -> Vec<String> {
    assert!(
        output.is_empty() || output.ends_with("\n\n"),
        "unfinished reply: {output:?}"
    );
    output.split_terminator("\n\n").map(str::to_owned).collect()
}

fn last_reply(script: &str) -> String {
    replies("", script).pop().expect("a reply")
}

/// The value of `key` in a reply to `status`.
fn value<'a>(status: &'a str, key: &str) -> Option<&'a str> {
    status
        .lines()
        .find_map(|line| line.strip_prefix(key)?.strip_prefix(' '))
}

/// The rows, columns, mines and rules that `status` gives after `script`.
fn settings_after(arguments: &str, script: &str) -> String {
    let status = replies(arguments, format!("{script}\nstatus"))
        .pop()
        .unwrap();
    ["rows", "cols", "mines", "rules"]
        .map(|key| value(&status, key).unwrap())
        .join(" ")
}

/// A scratch folder that holds one file.
fn folder_with(name: &str, content: &str) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join(name), content).unwrap();
    folder
}
mod writing_files;
