//! Clients that wait for each reply, or that stop listening.

use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, ChildStdin, Command, Stdio};
use std::sync::mpsc::{Receiver, channel};

use crate::common::{BINARY, PATIENCE};

fn spawn(arguments: &[&str]) -> Child {
    let mut command = Command::new(BINARY);
    command
        .args(arguments)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    command.spawn().unwrap()
}

/// A client that sends nothing more until it has the whole reply.
struct Client {
    engine: Child,
    commands: ChildStdin,
    lines: Receiver<String>,
}

impl Client {
    fn new() -> Self {
        let mut engine = spawn(&[]);
        let (commands, output) = (engine.stdin.take().unwrap(), engine.stdout.take().unwrap());
        let (sender, lines) = channel();
        std::thread::spawn(move || {
            BufReader::new(output)
                .lines()
                .try_for_each(|line| sender.send(line.unwrap()))
        });
        Self {
            engine,
            commands,
            lines,
        }
    }

    fn send(&mut self, bytes: impl AsRef<[u8]>) -> Vec<String> {
        self.commands.write_all(bytes.as_ref()).unwrap();
        let lines = std::iter::repeat_with(|| self.lines.recv_timeout(PATIENCE).expect("a reply"));
        lines.take_while(|line| !line.is_empty()).collect()
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        self.engine.kill().unwrap();
        self.engine.wait().unwrap();
    }
}

#[test]
fn a_client_in_lock_step_plays_a_whole_game() {
    let mut client = Client::new();
    let mut head = client
        .send("new intermediate rules=noguess seed=1\n")
        .remove(0);
    while head == "ok playing" {
        let hint = client.send("hint\n").remove(1);
        head = client.send(hint + "\n").remove(0);
    }
    assert_eq!(head, "ok won");
}

#[test]
fn a_reply_is_not_held_back_by_half_of_the_next_line() {
    let mut client = Client::new();
    assert_eq!(client.send("load x.x.\nste"), ["ok playing", "...."]);
    assert_eq!(client.send("p 1 2\n# a comment\n"), ["ok playing", ".2.."]);
}

#[test]
fn a_first_line_too_short_to_show_its_encoding_is_answered() {
    for line in [&b"?\n"[..], b"\xff\xfe\n"] {
        assert!(Client::new().send(line)[0].starts_with("error "));
    }
}

#[test]
fn a_closed_standard_output_ends_each_command_quietly() {
    for (arguments, input) in [
        (&[][..], "board\n"),
        (&["--json"], "board\n"),
        (&["solve", "--board", "-"], "x../...\n"),
        (&["analyze", "-", "--json"], ".1.\n"),
    ] {
        let mut engine = spawn(arguments);
        drop(engine.stdout.take());
        engine
            .stdin
            .take()
            .unwrap()
            .write_all(input.as_bytes())
            .unwrap();
        let mut complaints = String::new();
        engine
            .stderr
            .take()
            .unwrap()
            .read_to_string(&mut complaints)
            .unwrap();
        assert_eq!(
            (engine.wait().unwrap().code(), complaints.as_str()),
            (Some(0), "")
        );
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_failed_write_is_an_error() {
    let full = std::fs::File::create("/dev/full").unwrap();
    let output = Command::new(BINARY)
        .arg("solve")
        .stdout(full)
        .output()
        .unwrap();
    assert_eq!(output.status.code(), Some(2));
    assert!(String::from_utf8_lossy(&output.stderr).contains("No space left"));
}
