//! Each limit from just inside and just outside. Every run here has a cap on its memory.

use std::fmt::Write;

use serde_json::json;

use crate::agents::record_of;
use crate::bad_bots::misbehave;
use crate::support::{Folder, TINY, assert_holds, scripted};

fn wins(code: &str) -> bool {
    let arena = format!("arena {} {TINY} --games 1 --movetime 20000", scripted(code));
    Folder::new().json(&arena)["bots"][0]["wins"] == 1
}

#[test]
fn a_bots_line_may_be_1_mib_long() {
    let line_of =
        |bytes: usize| format!("head -c {} /dev/zero | tr '\\0' ' '; echo 1 1", bytes - 3);
    assert!(wins(&line_of(1 << 20)));
    assert_holds(
        &misbehave(&line_of((1 << 20) + 1), "illegal"),
        "more than 1 MiB",
    );
}

#[test]
fn a_bot_may_go_99_turns_in_a_row_without_progress() {
    // The first flag is progress, so it is the turns after it that count.
    let stall = |turns: u32| {
        format!(
            "if [ $turn -gt {} ]; then echo 'unflag 1 1; step 1 1'; \
             elif [ $((turn % 2)) = 1 ]; then echo flag 1 1; else echo unflag 1 1; fi",
            turns + 1
        )
    };
    assert!(wins(&stall(99)));
    assert_holds(&misbehave(&stall(100), "illegal"), "100 turns in a row");
}

#[test]
fn a_record_holds_the_last_1000_bytes_of_standard_error() {
    let after =
        |bytes: usize| misbehave(&format!("printf 'Q%0{}d' 0 >&2; exit", bytes - 1), "crash");
    assert!(after(1000).contains('Q'));
    assert!(!after(1001).contains('Q'));
}

#[test]
fn a_game_with_over_1_mib_of_moves_is_scored_and_logged_without_them() {
    // Each pair of moves packs into four characters, and the flag that makes progress into two.
    let pairs = "yes 'flag 1 1;unflag 1 1' | head -n 50000 | tr '\\n' ';'";
    for (turns, is_kept) in [(5, true), (6, false)] {
        let folder = Folder::new();
        let bot = scripted(&format!(
            "if [ $turn -le {turns} ]; then {pairs}; echo flag 1 $((turn + 1)); else echo 1 1; fi"
        ));
        folder.text(&format!(
            "arena {bot} --rows 1 --cols 9 --mines 8 --games 1 --movetime 20000 --log log"
        ));
        assert_eq!(folder.json("report log")["bots"][0]["wins"], 1);
        assert_eq!(folder.records("log")[0].get("played").is_some(), is_kept);
    }
}

#[test]
fn a_turn_has_up_to_100_retries() {
    let code = "[ $turn -le 100 ] && echo unflag 1 1 || echo 1 1";
    assert_eq!(record_of(code, "--retries 100")["result"], "won");
    assert_eq!(record_of(code, "--retries 99")["result"], "illegal");
    Folder::new().refuses("arena --bot builtin --retries 101", "0..=100");
}

#[test]
fn an_info_line_is_kept_up_to_4_kib() {
    let kept = |bytes: usize| {
        let code = format!("printf 'info %0{bytes}d\\n1 1\\n' 0");
        record_of(&code, "--keep-info")["info"][0][1].clone()
    };
    assert_eq!(kept(4096), "0".repeat(4096));
    assert_eq!(kept(4097), "0".repeat(4096) + "...");
}

#[test]
fn a_game_keeps_its_last_128_kib_of_info_lines() {
    // Each takes 16 bytes of the log, as in `[0,"000000001"],`.
    for (lines, dropped) in [(8192, None), (8193, Some(1)), (100_000, Some(91_808))] {
        let code = format!("seq -f 'info %09.0f' {lines}; echo 1 1");
        let record = record_of(&code, "--keep-info");
        assert_eq!(record["info_dropped"].as_u64(), dropped);
        assert_eq!(record["info"][8191][1], format!("{lines:09}"));
    }
}

#[test]
fn a_match_has_up_to_100_bots() {
    let folder = Folder::new();
    let arena = |bots| {
        format!(
            "arena {} {TINY} --games 1",
            "--bot builtin:fast ".repeat(bots)
        )
    };
    folder.text(&format!("{} --log hundred", arena(100)));
    assert_eq!(
        folder.json("report hundred")["pairs"]
            .as_array()
            .unwrap()
            .len(),
        4950
    );
    folder.refuses(&arena(101), "a match has 1 to 100 bots, not 101");
    folder.text(&format!("{} --name another --log one", arena(1)));
    folder.refuses("report hundred one", "a match has 1 to 100 bots, not 101");
}

#[test]
fn a_name_has_up_to_100_characters() {
    let folder = Folder::new();
    let arena = |name: &str| format!("arena --bot builtin --name '{name}' {TINY} --games 1");
    let longest = "é".repeat(100);
    assert_eq!(folder.json(&arena(&longest))["bots"][0]["name"], longest);
    folder.refuses(
        &arena(&format!("{longest}é")),
        "1 to 100 characters, not 101",
    );
    folder.refuses(&arena(""), "1 to 100 characters, not 0");
    let talker = folder.json(&format!(
        "arena --bot \"sh bot.sh 'echo 1 1' {longest}é\" {TINY} --games 1"
    ));
    assert_eq!(talker["bots"][0]["name"], longest);
}

#[test]
fn games_are_numbered_up_to_a_million_million() {
    let folder = Folder::new();
    let arena = format!("arena --bot builtin {TINY}");
    folder.text(&format!("{arena} --game 1000000000000 --log last"));
    folder.text(&format!(
        "{arena} --games 1000000000000 --shard 1/4000000000 --log first"
    ));
    assert_eq!(
        folder.json("report first last")["bots"][0]["missing"]["games"],
        999_999_999_749_u64
    );
    for flags in ["--game 1000000000001", "--games 1000000000001", "--games 0"] {
        folder.refuses(&format!("{arena} {flags}"), "1..=1000000000000");
    }
}

#[test]
fn a_run_has_up_to_1024_jobs() {
    let folder = Folder::new();
    let arena = "arena --bot builtin:fast --preset beginner --games 1024 --jobs";
    // Nearly all of this is the threads' stacks, which are set aside but not used.
    let run = folder
        .shell_within(4 << 20, &format!("demine {arena} 1024"))
        .success();
    run.stdout(predicates::str::contains("played 1024 games on 1024 jobs"));
    folder.refuses(&format!("{arena} 1025"), "1..=1024");
    folder.refuses(&format!("{arena} 0"), "1..=1024");
}

#[test]
fn a_time_limit_is_a_millisecond_to_a_day() {
    let folder = Folder::new();
    for flag in ["--movetime", "--startup"] {
        let arena = |limit: u64| format!("arena --bot builtin {TINY} --games 1 {flag} {limit}");
        folder.text(&arena(1));
        folder.text(&arena(86_400_000));
        folder.refuses(&arena(0), "1..=86400000");
        folder.refuses(&arena(86_400_001), "1..=86400000");
    }
}

#[test]
fn the_margin_of_a_sequential_test_is_a_hundredth_of_a_point_to_50() {
    let folder = Folder::new();
    let arena =
        |margin| format!("arena --bot builtin --bot builtin {TINY} --games 1 --sprt {margin}");
    for margin in ["0.01", "50"] {
        folder.text(&arena(margin));
    }
    for margin in ["0.009", "50.1", "nan"] {
        folder.refuses(&arena(margin), "the margin is 0.01 to 50 percentage points");
    }
}

#[test]
fn a_line_of_a_log_may_be_2_mib_long() {
    let folder = Folder::new();
    folder.text(&format!("arena --bot builtin {TINY} --games 1 --log log"));
    let text = folder.read("log");
    folder.write("inside", format!("{text}{}\n", " ".repeat(2 << 20)));
    folder.write("outside", format!("{text}{}\n", " ".repeat((2 << 20) + 1)));
    folder.text("report inside");
    folder.refuses("report outside", "line 3: the line is longer than 2 MiB");
    folder.refuses("report /dev/zero", "line 1: the line is longer than 2 MiB");
}

#[test]
fn a_log_far_larger_than_memory_is_streamed() {
    let folder = Folder::new();
    folder.text(&format!("arena --bot builtin {TINY} --games 1 --log log"));
    let mut text = folder.read("log");
    for game in 2..=300_000 {
        let rest =
            r#""bot":"builtin:strong","result":"won","turns":1,"moves":1,"micros":1,"played":"A""#;
        writeln!(text, "{{\"game\":{game},{rest}}}").unwrap();
    }
    folder.write("log", text);
    let report = folder
        .shell_within(6 << 10, "demine report log --json")
        .success();
    let report: serde_json::Value = serde_json::from_slice(&report.get_output().stdout).unwrap();
    assert_eq!(report["games"], json!(300_000));
    folder
        .shell_within(6 << 10, "demine replay log --game 300000")
        .success();
}
