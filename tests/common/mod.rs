//! Ways to run the `demine` binary.

use std::ffi::OsString;
use std::path::Path;
use std::time::Duration;

use assert_cmd::Command;
use assert_cmd::assert::Assert;

pub const BINARY: &str = env!("CARGO_BIN_EXE_demine");

/// Far more than any test needs, so that only a hang reaches it.
pub const PATIENCE: Duration = Duration::from_secs(120);

/// `demine` with arguments that are separated by spaces.
pub fn demine(arguments: &str) -> Command {
    let mut command = Command::new(BINARY);
    command.args(arguments.split_whitespace()).timeout(PATIENCE);
    command
}

/// The same, with its address space capped, so that using more memory kills it.
#[cfg(unix)]
pub fn demine_within(mebibytes: u32, arguments: &str) -> Command {
    let mut command = Command::new("sh");
    let script = format!(r#"ulimit -v {} && exec "$0" "$@""#, mebibytes * 1024);
    command
        .args(["-c", &script, BINARY])
        .args(arguments.split_whitespace())
        .timeout(PATIENCE);
    command
}

/// A value for `PATH` under which other programs find this `demine`.
pub fn path_with_demine() -> OsString {
    let others = std::env::var_os("PATH").unwrap_or_default();
    let ours = Path::new(BINARY).parent().unwrap().to_owned();
    std::env::join_paths(std::iter::once(ours).chain(std::env::split_paths(&others))).unwrap()
}

/// What a finished command printed.
pub fn stdout(finished: Assert) -> String {
    String::from_utf8(finished.get_output().stdout.clone()).unwrap()
}
