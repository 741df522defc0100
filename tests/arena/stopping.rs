//! What stops a run early, and what it leaves.

use std::process::Child;

use predicates::str::contains;
use serde_json::Value;

use crate::support::{Folder, SMALL, TINY, scripted, send, shell_bot, wait_until};

#[test]
fn a_bot_that_cannot_start_stops_the_run_before_there_is_a_log() {
    let folder = Folder::new();
    let message = "the bot `./absent -v` cannot start: No such file";
    folder
        .refuses("arena --bot builtin --bot './absent -v' --log log", message)
        .stdout("");
    assert!(!folder.path("log").exists());
}

#[test]
fn the_usual_mistakes_in_a_command_get_advice() {
    let folder = Folder::new();
    folder.write("plain", "");
    folder.refuses("arena --bot ./plain", "make it executable");
    folder.refuses("arena --bot 'DEPTH=3 ./plain'", "no shell runs it");
    folder.refuses("arena --bot \"sh 'x\"", "unclosed quote");
    folder.refuses("arena --bot ''", "the command is empty");
    folder.refuses("arena --bot builtin:best", "the levels are");
}

#[test]
fn a_bot_that_exits_at_once_stops_the_run_with_its_last_words() {
    let bot = shell_bot("echo no such module >&2; exit 1");
    let message = "never said umiok: it ended with exit status: 1; its standard error ended with \"no such module\"";
    Folder::new().refuses(&format!("arena {bot}"), message);
}

#[test]
fn a_bot_that_never_says_umiok_stops_the_run() {
    let folder = Folder::new();
    let bot = shell_bot("echo $$ >starts; echo uciok; sleep 600");
    folder
        .refuses(
            &format!("arena {bot} --startup 1000"),
            "never said umiok (its last line was \"uciok\")",
        )
        .stderr(contains("start-up limit of 1000 ms"));
    folder.assert_ended("starts");
}

#[test]
fn starting_up_does_not_count_against_the_movetime() {
    let bot = shell_bot("sleep 1.2; exec sh bot.sh 'echo 1 1'");
    let summary = Folder::new().json(&format!("arena {bot} {TINY} --games 1 --movetime 1000"));
    assert_eq!(summary["bots"][0]["wins"], 1);
}

#[test]
fn a_bot_that_cannot_start_again_stops_the_run_with_the_results_so_far() {
    let bot = scripted("rm bot.sh; exit 1");
    Folder::new()
        .refuses(&format!("arena {bot} {TINY} --games 5"), "never said umiok")
        .stdout(contains("1 of 5 games: stopped by an error"));
}

#[test]
fn a_noguess_board_that_cannot_be_made_stops_the_run() {
    let flags = "--rules noguess --rows 2 --cols 5 --mines 1 --start 1,3 --jobs 1";
    Folder::new().refuses(
        &format!("arena --bot builtin {flags}"),
        "board 1: no layout that needs no guess",
    );
}

/// A run whose bot has won two games, has started a child, and hangs in the third.
fn hanging_run(folder: &Folder) -> Child {
    let bot = scripted("if [ $game = 3 ]; then sleep 600 & echo $! >children; wait; fi; echo 1 1");
    let run = folder.start(&format!(
        "arena {bot} {TINY} --movetime 600000 --log log --json"
    ));
    wait_until("the bot hangs", || !folder.read("children").is_empty());
    run
}

#[test]
fn a_signal_scores_no_unfinished_game_leaves_no_process_and_prints_the_results() {
    for (signal, status) in [("INT", 130), ("TERM", 143)] {
        let folder = Folder::new();
        let run = hanging_run(&folder);
        send(signal, run.id());
        let output = run.wait_with_output().unwrap();
        let summary: Value = serde_json::from_slice(&output.stdout).unwrap();
        assert_eq!(output.status.code(), Some(status));
        assert_eq!(
            (&summary["stopped"], &summary["games"]),
            (&"interrupted".into(), &2.into())
        );
        assert_eq!(folder.column("log", "result"), ["won", "won"]);
        folder.assert_ended("starts");
        folder.assert_ended("children");
    }
}

#[test]
fn ctrl_c_ends_a_handshake_too() {
    let folder = Folder::new();
    let run = folder.start(&format!(
        "arena {} --startup 600000",
        shell_bot("echo $$ >starts; sleep 600")
    ));
    wait_until("the bot runs", || !folder.read("starts").is_empty());
    send("INT", run.id());
    assert_eq!(run.wait_with_output().unwrap().status.code(), Some(130));
    folder.assert_ended("starts");
}

#[test]
#[cfg(target_os = "linux")]
fn a_hanging_bot_does_not_outlive_a_killed_arena() {
    let folder = Folder::new();
    let mut run = folder.start(&format!(
        "arena {} {TINY} --movetime 600000",
        scripted("echo >hangs; exec sleep 600")
    ));
    wait_until("the bot hangs", || folder.path("hangs").exists());
    run.kill().unwrap();
    run.wait().unwrap();
    folder.assert_ended("starts");
}

#[test]
fn a_run_under_nohup_goes_on_after_a_hang_up() {
    let bot = scripted("kill -HUP $PPID; echo 1 1");
    let folder = Folder::new();
    folder
        .shell(&format!("nohup demine arena {bot} {TINY} --games 3"))
        .success()
        .stdout(contains("3 games: finished"));
}

#[test]
fn a_log_that_is_being_written_is_refused_to_a_second_run() {
    let folder = Folder::new();
    let run = hanging_run(&folder);
    folder.refuses(
        "arena --bot builtin --log log --resume",
        "another run is writing it",
    );
    send("INT", run.id());
    run.wait_with_output().unwrap();
}

#[test]
fn a_failed_write_stops_the_run_and_the_log_can_be_resumed() {
    let folder = Folder::new();
    let arena = format!("arena --bot builtin:fast {SMALL} --games 3000");
    folder
        .shell(&format!("ulimit -f 16; exec demine {arena} --log log"))
        .code(2)
        .stderr(contains("cannot write the log log: File too large"))
        .stdout(contains("stopped by an error"));
    folder.text(&format!("{arena} --log log --resume"));
    folder.text(&format!("{arena} --log whole"));
    assert_eq!(folder.games("log"), folder.games("whole"));
}

#[test]
fn a_log_that_cannot_be_made_stops_the_run() {
    Folder::new().refuses(
        "arena --bot builtin --log absent/log",
        "cannot write the log absent/log",
    );
}
