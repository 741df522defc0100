//! What a person at a terminal sees, tried on a pseudo-terminal.

use std::io::{Read, Write};
use std::process::{Command, Stdio};

use crate::common::{BINARY, demine};
use crate::pty::open_pty;

const ESCAPE: char = '\u{1b}';

/// Types `typed` at `demine`, and returns the screen. The terminal's echo is part of it.
fn screen(arguments: &str, variables: &[(&str, &str)], typed: &str) -> String {
    let (mut terminal, theirs) = open_pty();
    let (input, output) = (theirs(), theirs());
    terminal.write_all(typed.as_bytes()).unwrap();
    let mut engine = Command::new(BINARY)
        .args(arguments.split_whitespace())
        .env_clear()
        .env("TERM", "xterm-256color")
        .envs(variables.iter().copied())
        .stdin(input)
        .stdout(output)
        .stderr(Stdio::null())
        .spawn()
        .unwrap();

    // Reading ends in an error once the other side has closed.
    let mut screen = Vec::new();
    let _ = terminal.read_to_end(&mut screen);
    assert!(engine.wait().unwrap().success());
    String::from_utf8(screen).unwrap().replace('\r', "")
}

#[test]
fn a_terminal_gets_a_prompt_and_rulers() {
    let screen = screen(
        "",
        &[("NO_COLOR", "1")],
        "load x........../..........x start=1,2\nquit\n",
    );
    let expected = "\
> ok playing
                     1 1
   1 2 3 4 5 6 7 8 9 0 1
1  . 1 . . . . . . . . .
2  . . . . . . . . . . .

> ";
    assert!(screen.ends_with(expected), "{screen}");
}

#[test]
fn a_terminal_gets_colour_unless_it_is_turned_off() {
    for (arguments, typed) in [
        ("", "1 1\nquit\n"),
        ("solve", ""),
        ("analyze - --mines 1", ".1.\n\u{4}\u{4}"),
    ] {
        assert!(screen(arguments, &[], typed).contains(ESCAPE));
        assert!(!screen(arguments, &[("NO_COLOR", "1")], typed).contains(ESCAPE));
        assert!(!screen(arguments, &[("TERM", "dumb")], typed).contains(ESCAPE));
    }
}

#[test]
fn a_typing_mistake_does_not_change_the_exit_status() {
    assert!(screen("", &[], "stpe 1 1\n\u{4}").contains("error unknown-command"));
}

#[test]
fn a_pipe_gets_no_prompt_rulers_or_colour_even_if_colour_is_forced() {
    demine("")
        .env("CLICOLOR_FORCE", "1")
        .write_stdin("load x.x. start=1,2")
        .assert()
        .stdout("ok playing\n.2..\n\n");
}

#[test]
fn a_terminal_is_pointed_to_the_full_screen_game() {
    assert!(screen("", &[], "quit\n").contains("demine play"));
}

#[test]
fn on_a_terminal_analyze_draws_the_grid_within_one_reply() {
    let screen = screen("", &[("NO_COLOR", "1")], "analyze 1..1 mines=2\nquit\n");
    let expected = "\
> ok playing
1 by 4, 2 mines, 1 layout
     1   2   3   4
1    1   x   x   1
safe (ok): none
mines (x, or F if flagged): 1,2 1,3

> ";
    assert!(screen.ends_with(expected), "{screen}");
}
