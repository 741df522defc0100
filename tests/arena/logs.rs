//! Writing a log, and resuming it.

use std::fs;

use crate::support::{Folder, SMALL, TINY, scripted, standings, wait_until};

const TWO_BOTS: &str = "arena --bot builtin:fast --bot builtin:strong";

#[test]
fn an_existing_log_is_never_overwritten() {
    let folder = Folder::new();
    folder.write("log", "precious");
    folder.refuses(
        "arena --bot builtin --log log",
        "a log is never overwritten; add --resume",
    );
    folder.refuses(
        "arena --bot builtin --log log --resume",
        "line 1: \"precious\" is no line of an arena log",
    );
    assert_eq!(folder.read("log"), "precious");
}

#[test]
fn an_empty_or_absent_file_starts_a_log() {
    let folder = Folder::new();
    folder.write("empty", "");
    for (log, flag) in [("empty", ""), ("absent", "--resume")] {
        folder.text(&format!(
            "arena --bot builtin {TINY} --games 2 --log {log} {flag}"
        ));
        assert_eq!(folder.column(log, "game"), [1, 2]);
    }
}

#[test]
fn a_log_that_is_cut_off_anywhere_resumes_to_the_same_games() {
    let folder = Folder::new();
    let arena = format!("{TWO_BOTS} {SMALL} --games 3");
    let whole = standings(&folder.json(&format!("{arena} --log whole")));
    let text = folder.read("whole");
    let line_ends = text.match_indices('\n').map(|(end, _)| end);
    for length in line_ends.flat_map(|end| [end - 9, end, end + 1]).chain([1]) {
        folder.write("log", &text[..length]);
        assert_eq!(
            standings(&folder.json(&format!("{arena} --log log --resume"))),
            whole
        );
        assert_eq!(
            folder.games("log"),
            folder.games("whole"),
            "cut at {length}"
        );
    }
}

#[test]
fn a_run_resumes_after_kill_9_without_playing_a_logged_game_again() {
    let folder = Folder::new();
    let bot = scripted(
        "echo $game >>played; [ -e resumed ] || [ $game != 4 ] || exec sleep 600; echo 1 1",
    );
    let arena = format!("arena {bot} {TINY} --games 6 --movetime 600000 --log log --resume");
    let mut run = folder.start(&arena);
    wait_until("three games are logged", || {
        folder.read("log").lines().count() == 4 && folder.read("played").contains('4')
    });
    run.kill().unwrap();
    run.wait().unwrap();
    folder.write("resumed", "");
    assert_eq!(folder.json(&arena)["bots"][0]["wins"], 6);
    assert_eq!(folder.read("played"), "1\n2\n3\n4\n4\n5\n6\n");
}

#[test]
fn resuming_plays_the_games_whose_lines_were_deleted() {
    let folder = Folder::new();
    let arena = format!("{TWO_BOTS} {SMALL} --games 9");
    let whole = folder.json(&format!("{arena} --log whole"));
    folder.shell("sed -e 4d -e 9d whole >log").success();
    let resumed = folder.json(&format!("{arena} --log log --resume"));
    assert_eq!(
        (standings(&resumed), &resumed["run"]["games"]),
        (standings(&whole), &2.into())
    );
}

#[test]
fn resuming_takes_the_seed_and_the_length_from_the_log_and_leaves_a_whole_log_alone() {
    let folder = Folder::new();
    let arena = "arena --bot builtin:fast --preset beginner --log log";
    let first = folder.json(&format!("{arena} --games 20"));
    let text = folder.read("log");
    assert_eq!(
        standings(&folder.json(&format!("{arena} --resume"))),
        standings(&first)
    );
    assert_eq!(folder.read("log"), text);
}

#[test]
fn a_resumed_match_can_grow() {
    let folder = Folder::new();
    let arena = format!("{TWO_BOTS} {SMALL}");
    let whole = standings(&folder.json(&format!("{arena} --games 30")));
    folder.text(&format!("{arena} --games 10 --log log"));
    assert_eq!(
        standings(&folder.json(&format!("{arena} --games 30 --log log --resume"))),
        whole
    );
    assert_eq!(standings(&folder.json("report log")), whole);
}

#[test]
fn a_decided_sequential_test_stays_decided_when_resumed() {
    let folder = Folder::new();
    let arena =
        format!("arena --bot builtin:fast --bot builtin:fast {SMALL} --sprt --log log --resume");
    assert_eq!(
        standings(&folder.json(&arena)),
        standings(&folder.json(&arena))
    );
    assert_eq!(folder.records("log").len(), 2 * 296);
}

#[test]
fn resuming_refuses_other_settings_and_names_them() {
    let folder = Folder::new();
    let arena = format!("arena --bot builtin:fast {SMALL} --games 5 --log log --resume");
    folder.text(&arena);
    let torn = folder.read("log") + "{\"ga";
    folder.write("log", &torn);
    for (old, new, message) in [
        ("--seed 7", "--seed 8", "seed was \"7\", and is \"8\""),
        ("--mines 6", "--mines 7", "mines was 6, and is 7"),
        (
            "--resume",
            "--resume --rules modern",
            "rules was \"classic\", and is \"modern\"",
        ),
        (
            "--resume",
            "--resume --movetime 5",
            "movetime_ms was 1000, and is 5",
        ),
        (
            "--resume",
            "--resume --shard 1/2",
            "shard was not set, and is \"1/2\"",
        ),
        (":fast", ":max --name builtin:fast", "bots was"),
        ("--games 5", "--games 4", "a match can only grow"),
    ] {
        folder.refuses(&arena.replace(old, new), message);
        assert_eq!(folder.read("log"), torn);
    }
}

#[test]
fn resuming_refuses_other_boards_in_the_file() {
    let folder = Folder::new();
    let arena = "arena --bot builtin --board boards --log log --resume";
    folder.write("boards", "x./..\n");
    folder.text(arena);
    folder.write("boards", "x1\r\n11\r\n");
    folder.text(arena);
    folder.write("boards", ".x/..\n");
    folder.refuses(arena, "board_file was");
}

#[test]
fn a_flag_chooses_whose_moves_are_kept() {
    let folder = Folder::new();
    for (which, kept) in [
        ("all", &["lost", "won"][..]),
        ("lost", &["lost"]),
        ("none", &[]),
    ] {
        folder.text(&format!(
            "arena --bot builtin:fast {SMALL} --games 40 --log {which} --keep-moves {which}"
        ));
        for record in folder.records(which) {
            assert_eq!(
                record.get("played").is_some(),
                kept.contains(&record["result"].as_str().unwrap())
            );
        }
    }
}

#[test]
fn an_expert_game_takes_under_400_bytes_with_its_moves() {
    let folder = Folder::new();
    folder.text("arena --bot builtin:fast --seed 1 --games 200 --log log");
    assert!(fs::metadata(folder.path("log")).unwrap().len() < 200 * 400);
}
