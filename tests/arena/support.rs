//! A scratch folder in which `demine` runs as a user would run it.

use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};
use std::{env, fs, thread};

use assert_cmd::assert::{Assert, OutputAssertExt};
use serde_json::Value;

pub use crate::toolchain::project;

/// The smallest board, which any first step wins.
pub const TINY: &str = "--rows 1 --cols 2 --mines 1 --seed 1 --jobs 1";
/// Quick games of which the built-in player wins about half.
pub const SMALL: &str = "--rows 5 --cols 5 --mines 6 --seed 7";
/// The memory that any run of a test may take, in KiB.
const MEMORY_CAP: u32 = 256 << 10;

pub struct Folder(tempfile::TempDir);

/// `text` as one word of a shell command.
pub fn word(text: &str) -> String {
    format!("'{}'", text.replace('\'', r"'\''"))
}

/// The flag for a bot that answers each `go` by running the shell `code`.
pub fn scripted(code: &str) -> String {
    format!("--bot {}", word(&format!("sh bot.sh {}", word(code))))
}

/// The flag for a bot that is the shell `code` and nothing else.
pub fn shell_bot(code: &str) -> String {
    format!("--bot {}", word(&format!("sh -c {}", word(code))))
}

/// The flag for a bot in `folder` that steps on the first cell, and runs the shell `code` for each
/// `isready`.
pub fn with_isready(folder: &Folder, code: &str) -> String {
    let cases = format!("isready) {code} ;;\numi) echo feature isready;");
    folder.write("ready.sh", folder.read("bot.sh").replace("umi)", &cases));
    "--bot \"sh ready.sh 'echo 1 1'\"".to_owned()
}

impl Folder {
    pub fn new() -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        fs::copy(project("tests/data/arena/bot.sh"), folder.path("bot.sh")).unwrap();
        std::os::unix::fs::symlink(project("examples"), folder.path("examples")).unwrap();
        folder
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap_or_default()
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.path(name), contents).unwrap();
    }

    fn command(&self, script: &str, memory_cap: u32) -> Command {
        let binaries = Path::new(env!("CARGO_BIN_EXE_demine")).parent().unwrap();
        let path = format!("{}:{}", binaries.display(), env::var("PATH").unwrap());
        let mut command = Command::new("sh");
        command
            .arg("-c")
            .arg(format!("ulimit -d {memory_cap}\n{script}"));
        command
            .current_dir(&self.0)
            .env("PATH", path)
            .stdin(Stdio::null());
        // Cargo's search path could lead a C bot to a library from an earlier build.
        command.env_remove("LD_LIBRARY_PATH");
        command
    }

    /// Runs a shell script that has `demine` on its path, under a cap on memory.
    pub fn shell(&self, script: &str) -> Assert {
        self.shell_within(MEMORY_CAP, script)
    }

    pub fn shell_within(&self, memory_cap: u32, script: &str) -> Assert {
        self.command(script, memory_cap).assert()
    }

    pub fn demine(&self, arguments: &str) -> Assert {
        self.shell(&format!("exec demine {arguments}"))
    }

    /// Starts `demine` and leaves it running.
    pub fn start(&self, arguments: &str) -> Child {
        let mut command = self.command(&format!("exec demine {arguments}"), MEMORY_CAP);
        command
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap()
    }

    /// What a successful `demine` prints.
    #[track_caller]
    pub fn text(&self, arguments: &str) -> String {
        String::from_utf8(self.demine(arguments).success().get_output().stdout.clone()).unwrap()
    }

    #[track_caller]
    pub fn json(&self, arguments: &str) -> Value {
        serde_json::from_str(&self.text(&format!("{arguments} --json"))).unwrap()
    }

    /// Checks that `demine` exits with status 2 and a message that holds `message`.
    #[track_caller]
    pub fn refuses(&self, arguments: &str, message: &str) -> Assert {
        self.demine(arguments)
            .code(2)
            .stderr(predicates::str::contains(message))
    }

    /// The games in a log.
    pub fn records(&self, log: &str) -> Vec<Value> {
        let text = self.read(log);
        let lines = text
            .lines()
            .map(|line| serde_json::from_str::<Value>(line).unwrap());
        lines.filter(|line| line.get("game").is_some()).collect()
    }

    /// One key of every game in a log.
    pub fn column(&self, log: &str, key: &str) -> Vec<Value> {
        self.records(log)
            .iter()
            .map(|record| record[key].clone())
            .collect()
    }

    /// The games in a log, without their times.
    pub fn games(&self, log: &str) -> Vec<[Value; 5]> {
        let keys = ["game", "bot", "result", "board", "played"];
        self.records(log)
            .iter()
            .map(|record| keys.map(|key| record[key].clone()))
            .collect()
    }

    /// Checks that no process whose number is in the file `name` goes on running.
    #[track_caller]
    pub fn assert_ended(&self, name: &str) {
        let numbers = self.read(name);
        assert!(!numbers.is_empty(), "no process was noted in {name}");
        for number in numbers.lines() {
            // An orphan that nobody reaps stays in the table, as a zombie.
            let stat = format!("/proc/{number}/stat");
            let is_zombie = || fs::read_to_string(&stat).is_ok_and(|stat| stat.contains(") Z"));
            wait_until("a bot's process ends", || is_zombie() || !send("0", number));
        }
    }
}

/// Sends a signal, and tells whether there was such a process.
pub fn send(signal: &str, process: impl std::fmt::Display) -> bool {
    let kill = Command::new("sh")
        .args(["-c", &format!("kill -{signal} {process}")])
        .output();
    kill.unwrap().status.success()
}

#[track_caller]
pub fn wait_until(event: &str, has_happened: impl Fn() -> bool) {
    let deadline = Instant::now() + Duration::from_secs(20);
    while !has_happened() {
        assert!(Instant::now() < deadline, "gave up waiting until {event}");
        thread::sleep(Duration::from_millis(10));
    }
}

/// The figures of a summary that do not depend on the clock.
pub fn standings(summary: &Value) -> Value {
    let bots = summary["bots"].as_array().unwrap().iter();
    let keys = ["name", "games", "wins", "ci95", "results", "turns", "moves"];
    let bots: Vec<_> = bots.map(|bot| keys.map(|key| &bot[key])).collect();
    serde_json::json!([
        summary["seed"],
        summary["games"],
        summary["stopped"],
        bots,
        summary["pairs"]
    ])
}

#[track_caller]
pub fn assert_holds(text: &str, part: &str) {
    assert!(text.contains(part), "{part:?} is not in {text:?}");
}
