//! The outside programs that tests call.

use std::process::Command;

/// Fails the test unless `tool` works here, with a message that says how to get it.
#[track_caller]
pub fn require(tool: &str) {
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/tools");
    let check = Command::new("sh").args([script, "check", tool]).output();
    let check = check.expect("the tests need a Unix shell, sh");
    let advice = String::from_utf8_lossy(&check.stderr);
    assert!(check.status.success(), "{advice}");
}
