//! Recorded sessions: a line after `> ` is sent, and the lines up to the next empty one are its reply.

use crate::replies;

fn replay(transcript: &str) {
    let lines: Vec<_> = transcript
        .lines()
        .filter(|line| !line.starts_with('#'))
        .collect();
    let exchanges = lines
        .split(|line| line.is_empty())
        .filter_map(<[_]>::split_first);
    let (commands, expected): (Vec<_>, Vec<_>) = exchanges
        .map(|(command, reply)| (command.strip_prefix("> ").unwrap(), reply.join("\n")))
        .unzip();
    let actual = replies("", commands.join("\n"));
    assert!(!commands.is_empty());
    assert_eq!(actual.len(), commands.len());
    for ((command, expected), actual) in commands.iter().zip(expected).zip(actual) {
        // An error is recorded without its message.
        let is_that_error =
            expected.starts_with("error ") && actual.starts_with(&format!("{expected} "));
        assert!(
            is_that_error || actual == expected,
            "> {command}\n{actual}\ninstead of\n{expected}"
        );
    }
}

#[test]
fn the_katas_examples() {
    replay(include_str!("../data/transcripts/kata-examples.txt"));
}

#[test]
fn flags_and_chords() {
    replay(include_str!("../data/transcripts/flags-and-chords.txt"));
}

#[test]
fn refusals() {
    replay(include_str!("../data/transcripts/refusals.txt"));
}

#[test]
fn campo_minado() {
    replay(include_str!("../data/transcripts/campo-minado.txt"));
}

#[test]
fn saves_of_version_1() {
    replay(include_str!("../data/saves-1.1/restored.txt"));
}
