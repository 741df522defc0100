//! Every command's exit status when its output is closed, full or not writable.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;
use std::process::{Command, Stdio};

use crate::common::{BINARY, demine, path_with_demine, stdout};
use crate::folder_with;

/// Each command in each form of its output, in a folder that [`folder`] has filled.
const COMMANDS: &[&str] = &[
    "",
    "--json",
    "--help",
    "--version",
    "help arena",
    "solve -h",
    // The game itself writes only to a terminal.
    "play --help",
    "solve --board board",
    "analyze position",
    "analyze position --json",
    "analyze position --svg -",
    "review game.rawvf",
    "review game.rawvf --json",
    "review game.rawvf game.rawvf",
    "review game.rawvf --to evf",
    "problems --kind 1-1",
    "generate",
    "generate --count 100000",
    "generate --board board",
    "convert board",
    "convert board --to mbf",
    "clicks board",
    "clicks board --json",
    "arena --bot builtin:fast --board board",
    "arena --bot builtin:fast --board board --json",
    "report log",
    "report log --json",
    "report log --lost --json",
    "replay log --game 1",
    "replay log --game 1 --json",
    "replay log --game 1 --to evf",
    "bot",
    "check-bot ./bot --movetime 60000",
    "bench --quick",
    "completions bash",
    "man",
];

fn folder() -> tempfile::TempDir {
    let folder = folder_with("board", "x../...\n");
    fs::write(folder.path().join("position"), ".1.\n").unwrap();
    let bot = Path::new(env!("CARGO_MANIFEST_DIR")).join("examples/bots/first-hidden.sh");
    fs::copy(bot, folder.path().join("bot")).unwrap();
    demine("arena --bot builtin:fast --board board --log log")
        .current_dir(&folder)
        .assert()
        .success();
    let replay = demine("replay log --game 1 --to rawvf")
        .current_dir(&folder)
        .assert();
    fs::write(folder.path().join("game.rawvf"), stdout(replay)).unwrap();
    folder
}

fn command(folder: &Path, arguments: &str) -> Command {
    let mut command = Command::new(BINARY);
    command
        .args(arguments.split_whitespace())
        .current_dir(folder)
        .env("PATH", path_with_demine());
    command
}

/// The exit status and the messages of a command that reads `input` and writes to `output`.
fn run(folder: &Path, arguments: &str, input: &str, output: impl Into<Stdio>) -> (i32, String) {
    let path = folder.join("input");
    fs::write(&path, input).unwrap();
    let ended = command(folder, arguments)
        .stdin(File::open(path).unwrap())
        .stdout(output)
        .output()
        .unwrap();
    let messages = String::from_utf8(ended.stderr).unwrap();
    (ended.status.code().unwrap(), messages)
}

fn input_for(arguments: &str) -> &'static str {
    if arguments == "bot" {
        "umi\n"
    } else {
        "board\n"
    }
}

/// A socket stands in for a pipe, whose reading end another test's child might hold for a moment.
fn closed_output() -> Stdio {
    let (ours, theirs) = std::os::unix::net::UnixStream::pair().unwrap();
    ours.shutdown(std::net::Shutdown::Both).unwrap();
    std::os::fd::OwnedFd::from(theirs).into()
}

#[test]
fn every_subcommand_is_tried_here() {
    let help = stdout(demine("-h").assert());
    let listing = help
        .split("\n\n")
        .find(|part| part.starts_with("Commands:"));
    let lines = listing.unwrap().lines().skip(1);
    let names = lines.filter_map(|line| line.strip_prefix("  ")?.split(' ').next());
    for name in names.filter(|name| !name.is_empty()) {
        let is_tried = |command: &&str| command.split(' ').next() == Some(name);
        assert!(COMMANDS.iter().any(is_tried), "{name}");
    }
}

#[test]
fn a_closed_output_ends_every_successful_command_quietly() {
    let folder = folder();
    for arguments in COMMANDS {
        let ending = run(
            folder.path(),
            arguments,
            input_for(arguments),
            closed_output(),
        );
        assert_eq!(ending, (0, String::new()), "{arguments}");
    }
}

#[test]
fn any_other_failed_write_is_an_error_of_every_command() {
    let folder = folder();
    for arguments in COMMANDS {
        let full = File::create("/dev/full").unwrap();
        let read_only = File::open("/dev/null").unwrap();
        for (output, cause) in [(full, "No space left"), (read_only, "Bad file descriptor")] {
            let (status, messages) = run(folder.path(), arguments, input_for(arguments), output);
            let expected = format!("demine: cannot write to standard output: {cause}");
            assert!(
                status == 2 && messages.starts_with(&expected),
                "{arguments}: {status}, {messages}"
            );
        }
    }
}

#[test]
fn a_closed_output_hides_no_failure() {
    let folder = folder();
    let good = fs::read_to_string(folder.path().join("bot")).unwrap();
    let late_failure = good.replace("cols=$second", "cols=$first");
    fs::write(folder.path().join("bot"), late_failure).unwrap();
    for (arguments, input, status) in [
        ("", "dig\n", 1),
        ("--json", "board\ndig\nquit\n", 1),
        ("--rules easy", "", 2),
        ("check-bot ./absent", "", 1),
        ("check-bot ./bot --movetime 60000", "", 1),
        ("analyze - --mines 3", ".1.\n", 1),
        ("convert -", "x../...\nx../.q.\n", 2),
        ("generate --preset beginner --bbbv 70 --tries 1", "", 2),
        (
            "arena --bot builtin --rows 2 --cols 5 --mines 1 --rules noguess --games 1",
            "",
            2,
        ),
    ] {
        let (found, _) = run(folder.path(), arguments, input, closed_output());
        assert_eq!(found, status, "{arguments}");
    }
}

#[test]
fn a_closed_output_hides_no_signal() {
    let folder = folder();
    let mut arena = command(
        folder.path(),
        "arena --bot ./bot --games 1000000000 --jobs 1 --trace",
    )
    .stdout(closed_output())
    .stderr(Stdio::piped())
    .spawn()
    .unwrap();
    let mut trace = BufReader::new(arena.stderr.take().unwrap());
    let mut lines = trace.by_ref().lines();
    assert!(lines.any(|line| line.unwrap().contains("newgame")));
    let kill = format!("kill -TERM {}", arena.id());
    Command::new("sh").args(["-c", &kill]).status().unwrap();
    io::copy(&mut trace, &mut io::sink()).unwrap();
    assert_eq!(arena.wait().unwrap().code(), Some(128 + 15));
}

#[test]
fn a_side_file_that_is_closed_or_full_is_an_error() {
    let folder = folder_with("large", &format!("{}\n", ".".repeat(100)).repeat(100));
    let pipe = folder.path().join("pipe");
    rustix::fs::mkfifoat(rustix::fs::CWD, &pipe, rustix::fs::Mode::RWXU).unwrap();
    for arguments in [
        "analyze large --mines 9 --level fast --json --svg",
        "arena --bot builtin:fast --preset beginner --games 1000000 --jobs 1 --log",
    ] {
        let pipe = pipe.clone();
        let reader = std::thread::spawn(move || File::open(pipe)?.read_exact(&mut [0; 10]));
        for (file, cause) in [("pipe", "Broken pipe"), ("/dev/full", "No space left")] {
            let arguments = format!("{arguments} {file}");
            let (status, messages) = run(folder.path(), &arguments, "", Stdio::null());
            assert!(
                status == 2 && messages.contains(&format!("{file}: {cause}")),
                "{arguments}: {status}, {messages}"
            );
        }
        reader.join().unwrap().unwrap();
    }
}
