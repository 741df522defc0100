//! A signal ends a run, and its bots, although nobody reads what it writes.

use std::cell::RefCell;
use std::fs::File;
use std::io::Write;
use std::process::Output;
use std::thread::sleep;
use std::time::Duration;

use rustix::fs::{Mode, OFlags};
use serde_json::Value;

use crate::support::{Folder, TINY, assert_holds, scripted, send, shell_bot, wait_until};

/// A named pipe, `pipe`, that is open and never read.
struct Pipe(File);

impl Pipe {
    fn new(folder: &Folder) -> Self {
        folder.shell("mkfifo pipe").success();
        let flags = OFlags::RDWR | OFlags::NONBLOCK | OFlags::CLOEXEC;
        let pipe = rustix::fs::open(folder.path("pipe"), flags, Mode::empty());
        Self(pipe.unwrap().into())
    }

    fn fill(&mut self) {
        while self.0.write(b"\n").is_ok() {}
    }
}

/// Runs `demine`, fills its pipe once the bot has said so, and terminates it a moment later.
/// A bot that runs [`WHEN_FULL`] goes on only when the pipe is full.
fn terminate(arguments: &str) -> Output {
    let folder = Folder::new();
    let mut pipe = Pipe::new(&folder);
    let run = RefCell::new(folder.start(arguments));
    wait_until("the bot waits", || folder.read("waits").ends_with('\n'));
    pipe.fill();
    folder.write("full", "");
    sleep(Duration::from_millis(300));
    send("TERM", run.borrow().id());
    wait_until("it ends", || run.borrow_mut().try_wait().unwrap().is_some());
    folder.assert_ended("waits");
    let output = run.into_inner().wait_with_output().unwrap();
    assert_eq!(output.status.code(), Some(143), "{arguments}");
    output
}

const WHEN_FULL: &str = "[ -e full ] || echo $$ >waits; until [ -e full ]; do sleep 0.02; done";

fn arena(answer: &str, flags: &str) -> Output {
    let bot = scripted(&format!("{WHEN_FULL}; {answer}"));
    terminate(&format!(
        "arena {bot} {TINY} --games 100000000 --movetime 600000 --json {flags}"
    ))
}

#[track_caller]
fn assert_has_results(output: &Output) {
    let summary: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!(summary["stopped"], "interrupted");
}

#[test]
fn with_a_full_log_the_results_are_printed_and_the_loss_is_told() {
    let output = arena("echo 1 1", "--log pipe");
    assert_has_results(&output);
    assert_holds(
        &String::from_utf8_lossy(&output.stderr),
        "the log pipe lacks its last games",
    );
}

#[test]
fn with_a_full_trace_or_no_room_for_a_fault_the_results_are_printed() {
    assert_has_results(&arena("echo 1 1", "--trace 2>pipe"));
    assert_has_results(&arena("echo rubbish", "2>pipe"));
}

#[test]
fn a_full_output_does_not_hold_the_run_up() {
    arena("echo 1 1", ">pipe");
    arena("echo rubbish", "--trace --log pipe >pipe 2>&1");
}

#[test]
fn a_full_trace_holds_up_neither_a_handshake_nor_a_check() {
    let code = format!("{WHEN_FULL}; echo info; sleep 600");
    let bot = shell_bot(&code);
    terminate(&format!("arena {bot} --startup 600000 --trace 2>pipe"));
    let command = bot.trim_start_matches("--bot");
    terminate(&format!(
        "check-bot {command} --startup 600000 --trace 2>pipe"
    ));
}

#[test]
fn a_log_that_is_a_pipe_gets_every_game_if_its_reader_only_pauses() {
    let folder = Folder::new();
    let arena = format!("demine arena --bot builtin {TINY} --games 5000 --log /dev/fd/3");
    let script = format!("{arena} 3>&1 >/dev/null | (sleep 0.7; cat) >log");
    folder.shell(&script).success();
    assert_eq!(folder.records("log").len(), 5000);
}
