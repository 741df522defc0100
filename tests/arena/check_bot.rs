//! `demine check-bot` finds each fault, and only that one.

use crate::support::{Folder, assert_holds, project};

/// Checks the example shell bot with `old` replaced by `new`, which has to end with `status`.
fn report_on(old: &str, new: &str, flags: &str, status: i32) -> String {
    let good = std::fs::read_to_string(project("examples/bots/first-hidden.sh")).unwrap();
    assert_holds(&good, old);
    let folder = Folder::new();
    folder.write("bad.sh", good.replace(old, new));
    let run = folder
        .demine(&format!("check-bot 'sh bad.sh' {flags}"))
        .code(status);
    String::from_utf8_lossy(&run.get_output().stdout).into_owned()
}

/// The checks that such a bot fails.
fn failures(old: &str, new: &str, flags: &str) -> Vec<String> {
    let report = report_on(old, new, flags, 1);
    assert_holds(&report, "\n      fix: ");
    report
        .lines()
        .filter_map(|line| Some(line.strip_prefix("FAIL  ")?.to_owned()))
        .collect()
}

#[track_caller]
fn assert_only_failure(old: &str, new: &str, check: &str, message: &str) {
    let found = failures(old, new, "--movetime 20000");
    assert!(found.len() == 1 && found[0].starts_with(check), "{found:?}");
    assert_holds(&found[0], message);
}

#[test]
fn our_own_bot_passes_every_check() {
    let report = Folder::new().text("check-bot 'demine bot --level fast' --movetime 60000");
    assert_eq!(
        report
            .lines()
            .filter(|line| line.starts_with("ok  "))
            .count(),
        9
    );
}

#[test]
fn a_program_that_cannot_start_fails_the_handshake() {
    let run = Folder::new().demine("check-bot ./absent").code(1);
    assert_holds(
        &String::from_utf8_lossy(&run.get_output().stdout),
        "FAIL  handshake: the bot `./absent` cannot start",
    );
}

#[test]
fn a_wrong_greeting_fails_the_handshake() {
    assert_holds(
        &failures("echo umiok", "echo ok", "--startup 1000")[0],
        "handshake: it said \"ok\" but not umiok",
    );
}

#[test]
fn output_that_is_not_flushed_is_recognised() {
    let found = failures("done", "done | tr a a", "--startup 300");
    assert_holds(&found[0], "it does not flush its output");
}

#[test]
fn moves_that_are_not_flushed_are_recognised() {
    let found = failures(
        "#!/bin/sh",
        "echo umiok; exec 3>&1; tr a a <<END >&3\n$(cat >/dev/null; echo 1 1)\nEND\nexit",
        "--movetime 300",
    );
    assert!(
        found[0].starts_with("flushing: ") && found[0].contains("only after 300 ms"),
        "{found:?}"
    );
}

#[test]
#[ignore = "needs mawk"]
fn with_debian_tools_awk_is_told_about_its_input_buffer() {
    let folder = Folder::new();
    folder.write("bot.awk", "$1 == \"umi\" { print \"umiok\" } $1 == \"go\" { print \"resign\" } $1 == \"quit\" { exit } { fflush() }");
    folder
        .demine("check-bot 'mawk -f bot.awk' --startup 500")
        .code(1)
        .stdout(predicates::str::contains("-W interactive"));
    folder.text("check-bot 'mawk -W interactive -f bot.awk' --movetime 20000");
}

#[test]
fn a_bot_that_matches_the_start_of_a_word_fails_on_unknown_lines() {
    assert_only_failure("go)", "go*)", "unknown lines", "");
}

#[test]
fn a_bot_that_compares_whole_lines_fails_on_extra_words() {
    assert_only_failure(
        "echo umiok",
        "[ -z \"$second\" ] || exit 9; echo umiok",
        "extra words",
        "exit status: 9",
    );
}

#[test]
fn a_bot_that_mixes_up_rows_and_columns_fails_on_odd_sizes() {
    assert_only_failure("cols=$second", "cols=$first", "odd sizes", "on 1 by 40");
}

#[test]
fn a_bot_that_ignores_quit_is_found_out() {
    assert_only_failure("quit) exit ;;", "", "quit", "still running");
}

#[test]
fn a_bot_that_outlives_its_input_is_found_out() {
    assert_only_failure("done", "done; sleep 600", "end of input", "still running");
}

#[test]
fn a_second_answer_is_found_out() {
    let found = failures("+ 1))\" ;;", "+ 1))\"; echo done ;;", "--movetime 20000");
    assert_eq!(found, ["flushing: it sent \"done\" without being asked"]);
}

#[test]
fn a_slow_bot_is_told_about_its_time_and_not_about_flushing() {
    for (old, flags, flag) in [
        ("go)", "--movetime 20", "--movetime"),
        ("umi)", "--startup 20", "--startup"),
    ] {
        let report = report_on(old, &format!("{old} sleep 5;"), flags, 1);
        assert_holds(&report, "FAIL  speed: ");
        assert_holds(
            &report,
            &format!("fix: answer sooner, or allow it a longer {flag}"),
        );
        assert!(!report.contains("flush"), "{report}");
    }
}

#[test]
fn isready_is_checked_in_a_bot_that_wants_it() {
    let wants = |code| format!("isready) {code} ;;\numi) echo feature isready;");
    let good = report_on("umi)", &wants("echo readyok"), "--movetime 20000", 0);
    assert_holds(&good, "ok    isready\n");
    let found = failures("umi)", &wants(":"), "--startup 1000");
    assert!(
        found.len() == 1 && found[0].starts_with("isready: "),
        "{found:?}"
    );
    assert_holds(&found[0], "it never said readyok");
}

#[test]
fn with_retries_a_bot_may_be_sloppy_but_must_not_answer_the_error() {
    let sloppy = "error) told=yes ;;\ngo) [ -n \"$told\" ] || { echo hm; continue; }; told=;";
    assert_holds(&failures("go)", sloppy, "--movetime 20000")[0], "\"hm\"");
    let flags = "--movetime 20000 --retries 1";
    assert_holds(&report_on("go)", sloppy, flags, 0), "ok    retries\n");
    let found = failures("go)", "go | error)", flags);
    assert_eq!(found, ["retries: it sent \"step 1 1\" without being asked"]);
}
