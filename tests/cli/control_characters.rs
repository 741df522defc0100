//! No message repeats a control character raw, wherever it came from.

use std::fs;
use std::os::unix::process::CommandExt;
use std::process::{Command, Output, Stdio};

use crate::common::{BINARY, demine};
use crate::folder_with;

/// An escape sequence, its one-byte form, a delete, and a turn in the direction of writing.
const UNRULY: &str = "\u{1b}[7m\u{9b}\u{7f}\u{202e}";
const SPELLED_OUT: &str = r"\u{1b}[7m\u{9b}\u{7f}\u{202e}";

/// All that was printed, checked to be harmless.
#[track_caller]
fn printed(output: Output) -> String {
    let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    let is_raw = |found: char| found != '\n' && (found.is_control() || found == '\u{202e}');
    assert!(!text.contains(is_raw), "{text:?}");
    text
}

/// What `demine` prints in `folder`, with `word` in place of each `@` in its arguments.
#[track_caller]
fn printed_with(word: &str, folder: &tempfile::TempDir, arguments: &str) -> String {
    let arguments = arguments.split(' ').map(|one| one.replace('@', word));
    let mut command = Command::new(BINARY);
    // Off a terminal, refusals of arguments would otherwise be stripped of escape sequences.
    command.env("CLICOLOR_FORCE", "1").env_remove("NO_COLOR");
    command.args(arguments).current_dir(folder);
    printed(command.stdin(Stdio::null()).output().unwrap())
}

#[test]
fn file_names_and_arguments_are_spelled_out() {
    let word = format!("{UNRULY}\r\n!");
    let folder = folder_with(&format!("{word}.txt"), "x./..\n.x/..\n");
    for arguments in [
        "@",
        "--@",
        "--seed @",
        "--rules @",
        "--start @",
        "--json=@",
        "--board @",
        "--board @.txt",
        "help @",
        "completions @",
        "solve --board @",
        "solve --level @",
        "analyze @",
        "analyze @.txt",
        "analyze @.txt --svg @.txt",
        "clicks @",
        "convert @",
        "convert --@",
        "generate --bbbv @",
        "generate --board @",
        "arena --bot @",
        "arena --bot builtin:@",
        "arena --bot builtin --shard @",
        "arena --bot builtin --log @.txt",
        "arena --bot builtin --log @/log",
        "arena --bot builtin:fast --name @ --games 1",
        "check-bot @",
        "report @",
        "report @.txt",
        "replay @.txt --game 1",
    ] {
        let text = printed_with(&word, &folder, arguments);
        let expected = format!(r"{SPELLED_OUT}\r\n!");
        assert!(text.contains(&expected), "{arguments}: {text}");
    }
}

#[test]
fn the_programs_own_name_is_not_repeated() {
    let output = Command::new(BINARY).arg0(UNRULY).arg("--wrong").output();
    assert!(printed(output.unwrap()).contains("Usage: demine"));
}

#[test]
fn what_files_and_commands_hold_is_spelled_out() {
    for start in [
        "",
        "x.",
        "load ",
        "step 1 ",
        "new rules=",
        "3x3:",
        "Width: ",
        "{\"",
        "2 2\n",
    ] {
        for arguments in ["", "--json", "convert -", "analyze -", "report -"] {
            let input = format!("{start}{UNRULY}\n");
            let output = demine(arguments).write_stdin(input).output().unwrap();
            assert!(!output.status.success(), "{arguments}: {start}");
            printed(output);
        }
    }
}

#[test]
fn every_text_in_a_log_is_spelled_out() {
    let log = r#"{"format":"demine-arena","version":1,"demine":"@","seed":null,"shard":"@","games":1,"settings":{"rules":"classic","board_file":{"boards":1,"fingerprint":"@"},"movetime_ms":1},"bots":[{"name":"@","command":"@"}]}
{"game":1,"bot":"@","result":"crash","why":"@","turns":1,"moves":0,"micros":1,"board":{"rows":1,"cols":2,"layout":"A","start":null},"played":""}
"#;
    let in_json = serde_json::to_string(UNRULY).unwrap();
    let folder = folder_with("log", &log.replace('@', in_json.trim_matches('"')));
    fs::write(folder.path().join("other"), log).unwrap();
    for arguments in [
        "report log",
        "report log --json",
        "report log other",
        "report log --lost nobody",
        "replay log --game 1",
        "replay log --game 1 --json",
        "replay log --game 1 --bot nobody",
    ] {
        let text = printed_with("", &folder, arguments);
        assert!(text.contains("u{202e}"), "{arguments}: {text}");
    }
}

#[test]
fn what_a_bot_says_is_spelled_out() {
    let bot = format!(
        "echo 'id name {UNRULY}'; echo umiok; echo '{UNRULY}' >&2; read umi; read newgame; echo '{UNRULY}'"
    );
    let folder = folder_with("bot", &bot);
    for arguments in [
        "arena --bot @ --games 1 --movetime 60000 --trace",
        "check-bot @ --trace",
    ] {
        let text = printed_with("sh bot", &folder, arguments);
        assert!(text.contains(SPELLED_OUT), "{arguments}: {text}");
    }
}
