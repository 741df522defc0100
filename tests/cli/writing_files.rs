//! A file is written whole or not at all, and never over something else.
#![cfg(unix)]

use std::fs;
use std::os::unix::fs::{PermissionsExt, symlink};

use assert_cmd::Command;
use predicates::str::{contains, starts_with};
use tempfile::TempDir;

use crate::common::{PATIENCE, path_with_demine};

fn folder() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("position"), ".1./... mines=1\n").unwrap();
    folder
}

fn run(folder: &TempDir, script: &str) -> assert_cmd::assert::Assert {
    let mut shell = Command::new("sh");
    shell
        .args(["-c", script])
        .current_dir(folder)
        .env("PATH", path_with_demine());
    shell.timeout(PATIENCE).assert()
}

#[test]
fn a_picture_replaces_only_a_picture() {
    let folder = folder();
    run(&folder, "demine arena --bot builtin --preset beginner --seed 1 --games 4 --log one; cp one two; ln position alias").success();
    run(
        &folder,
        "echo '<html><svg/></html>' > page; cat one position page > before",
    )
    .success();
    for script in [
        "demine report --svg one two",
        "demine report - --svg one < one",
        "demine analyze position --svg alias",
        "demine analyze - --svg /dev/stdin < position",
        "demine analyze position --svg page",
    ] {
        run(&folder, script)
            .code(2)
            .stdout("")
            .stderr(contains("is not an SVG"));
    }
    run(&folder, "cat one position page | cmp - before").success();
    run(&folder, "echo '<?xml?> <!-- mine --> <svg/>' > old; demine report one --svg old >/dev/null && cat old").stdout(contains("builtin"));
}

#[test]
fn a_write_that_fails_leaves_the_old_file_and_no_other() {
    let folder = folder();
    run(&folder, "echo '<svg/>' > old").success();
    for name in ["old", "new"] {
        let script = format!("trap '' XFSZ; ulimit -f 1; demine analyze position --svg {name}");
        run(&folder, &script)
            .code(2)
            .stderr(contains(format!("cannot write {name}")));
    }
    run(&folder, "cat old; ls -A").stdout("<svg/>\nold\nposition\n");
}

#[test]
fn links_permissions_pipes_and_devices_stay_what_they_are() {
    let folder = folder();
    symlink("target", folder.path().join("link")).unwrap();
    run(&folder, "demine analyze position --svg link && chmod 640 target && demine analyze position --svg link").success();
    assert!(folder.path().join("link").is_symlink());
    assert_eq!(
        folder
            .path()
            .join("target")
            .metadata()
            .unwrap()
            .permissions()
            .mode()
            & 0o777,
        0o640
    );
    run(
        &folder,
        "mkfifo pipe; cat pipe & demine analyze position --svg pipe >/dev/null; wait",
    )
    .stdout(starts_with("<svg"));
    run(
        &folder,
        "demine analyze position --svg /dev/null && test -c /dev/null",
    )
    .success();
}
