//! Clients that wait for each reply.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdin, Command, Stdio};
use std::sync::mpsc::{Receiver, channel};

use crate::common::{BINARY, PATIENCE};

/// A client that sends nothing more until it has the whole reply.
struct Client {
    engine: Child,
    commands: ChildStdin,
    lines: Receiver<String>,
}

impl Client {
    fn new() -> Self {
        let mut engine = Command::new(BINARY)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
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
    for line in [&b"?\n"[..], b"?\r", b"\xff\xfd\n"] {
        assert!(Client::new().send(line)[0].starts_with("error "));
    }
}
