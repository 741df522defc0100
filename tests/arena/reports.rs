//! Merging logs.

use serde_json::json;

use crate::support::{Folder, SMALL, TINY, assert_holds, project, scripted, standings};

const TWO_BOTS: &str =
    "arena --bot builtin:fast --bot examples/bots/first-hidden.sh --movetime 20000";

/// Logs `games` games of a bot called `name`, which wins unless `modulus` divides the game's number.
fn log_of(folder: &Folder, name: &str, modulus: u32, flags: &str) {
    let bot = scripted(&format!(
        "[ $((game % {modulus})) = 0 ] && echo resign || echo 1 1"
    ));
    folder.text(&format!(
        "arena {bot} --name {name} {TINY} --movetime 20000 {flags}"
    ));
}

#[test]
fn merged_shards_equal_one_run_and_no_game_counts_twice() {
    let folder = Folder::new();
    let arena = format!("{TWO_BOTS} {SMALL} --games 50");
    let whole = standings(&folder.json(&format!("{arena} --log whole")));
    for shard in 1..=3 {
        folder.text(&format!("{arena} --shard {shard}/3 --log {shard}"));
    }
    folder.shell("cat 2 3 1 >joined").success();
    for logs in ["whole", "3 1 2", "1 2 2 3 whole", "- <joined"] {
        assert_eq!(
            standings(&folder.json(&format!("report {logs}"))),
            whole,
            "{logs}"
        );
    }
}

#[test]
#[ignore = "needs GNU parallel"]
fn with_debian_tools_the_manuals_recipe_for_gnu_parallel_equals_one_run() {
    let page = std::fs::read_to_string(project("docs/arena.md")).unwrap();
    let recipe = page
        .split("```")
        .find(|block| block.starts_with("sh\n") && block.contains("parallel "));
    let folder = Folder::new();
    folder.write("machines", "2/:\n");
    let recipe = recipe.unwrap()["sh\n".len()..].replace("--games 1000000", "--games 100");
    folder
        .shell(&format!("set -e; export PARALLEL_HOME=$PWD\n{recipe}"))
        .success();
    let whole = folder.json("arena --bot builtin:fast --bot builtin:strong --seed 7 --games 100");
    assert_eq!(
        standings(&folder.json("report shard-*.jsonl")),
        standings(&whole)
    );
}

#[test]
fn a_report_says_which_games_are_missing() {
    let folder = Folder::new();
    log_of(&folder, "a", 2, "--games 8 --shard 1/3 --log log");
    assert_holds(
        &folder.text("report log"),
        "a: 5 games missing: 2-3, 5-6, 8\n",
    );
    assert_eq!(folder.text("report log --missing"), "2\n3\n5\n6\n8\n");
    let report = folder.json("report log");
    assert_eq!(report["stopped"], "incomplete");
    assert_eq!(
        report["bots"][0]["missing"],
        json!({"games": 5, "ranges": [[2, 3], [5, 6], [8, 8]]})
    );
}

#[test]
fn a_report_points_to_the_whole_list_only_if_it_leaves_missing_games_out() {
    let folder = Folder::new();
    log_of(&folder, "a", 2, "--games 40 --shard 1/2 --log short");
    log_of(&folder, "a", 2, "--games 42 --shard 1/2 --log long");
    assert!(folder.text("report short").ends_with("38, 40\n"));
    assert_holds(
        &folder.text("report long"),
        "38, 40, ...\n\n--missing lists all the missing games\n",
    );
    assert_eq!(
        folder.json("report long")["bots"][0]["missing"]["games"],
        21
    );
}

#[test]
fn bots_from_separate_logs_of_different_lengths_are_paired_on_their_common_games() {
    let folder = Folder::new();
    log_of(&folder, "a", 2, "--games 12 --log a");
    log_of(&folder, "b", 3, "--games 9 --log b");
    let report = folder.json("report a b");
    let pair = &report["pairs"][0];
    assert_eq!(
        json!([
            report["games"],
            report["bots"][1]["games"],
            report["stopped"]
        ]),
        json!([12, 9, "finished"])
    );
    assert_eq!(
        json!([pair["games"], pair["only_a"], pair["only_b"]]),
        json!([9, 2, 3])
    );
}

#[test]
fn logs_with_other_limits_are_paired_and_the_report_says_what_each_bot_had() {
    let folder = Folder::new();
    let arena = format!("arena --bot builtin {TINY} --games 4");
    folder.text(&format!("{arena} --name a --log a"));
    folder.text(&format!(
        "{arena} --name b --log b1 --shard 1/2 --movetime 50"
    ));
    folder.text(&format!(
        "{arena} --name b --log b2 --shard 2/2 --retries 3"
    ));
    let text = folder.text("report a b1 b2");
    assert_holds(
        &text,
        "movetimes differ: a had 1000 ms; b had 50 and 1000 ms\n",
    );
    assert_holds(&text, "retries differ: a had 0; b had 0 and 3\n");
    let report = folder.json("report a b1 b2");
    assert_eq!(report["pairs"][0]["games"], 4);
    assert_eq!(report["settings"].get("movetime_ms"), Some(&json!(null)));
    assert_eq!(
        report["bots"][1]["limits"],
        json!({"movetime_ms": [50, 1000], "retries": [0, 3]})
    );
    assert!(!folder.text("report a b1").contains("retries"));
    assert!(!folder.text("report a b2").contains("movetimes"));
    folder.text("replay a b1 b2 --game 2");
}

#[test]
fn a_report_lists_the_games_that_a_bot_lost_or_on_which_two_differed() {
    let folder = Folder::new();
    log_of(&folder, "a", 2, "--games 9 --log a");
    log_of(&folder, "b", 3, "--games 9 --log b");
    assert_eq!(folder.text("report a b --lost b"), "3\n6\n9\n");
    assert_eq!(folder.json("report a --lost"), json!([2, 4, 6, 8]));
    assert_eq!(folder.json("report a b --differ"), json!([2, 3, 4, 8, 9]));
    assert_eq!(
        folder.json("report a b --differ b a"),
        json!([2, 3, 4, 8, 9])
    );
    folder.refuses("report a b --lost", "name a bot; the logs have 'a', 'b'");
    folder.refuses("report a b --differ a c", "no bot is called 'c'");
}

#[test]
fn two_results_for_one_name_and_game_are_refused() {
    let folder = Folder::new();
    log_of(&folder, "bot", 2, "--games 3 --log old");
    log_of(&folder, "bot", 3, "--games 3 --log new");
    let message = "new, line 3: game 2 of 'bot' has two results, resigned before and won here; \
                   if these are two bots, give each its own --name";
    folder.refuses("report old new", message);
    folder.refuses("replay old new --game 2", message);
}

#[test]
fn logs_of_other_boards_are_refused() {
    let folder = Folder::new();
    folder.text("arena --bot builtin:fast --preset beginner --games 1 --seed 1 --log one");
    folder.text("arena --bot builtin:fast --preset beginner --games 1 --seed 2 --log two");
    folder.refuses(
        "report one two",
        "two, line 1: this is another match than the one before: seed was",
    );
}

#[test]
fn noguess_logs_of_different_releases_are_refused_and_others_are_not() {
    for (rules, status) in [("noguess", 2), ("modern", 0)] {
        let folder = Folder::new();
        folder.text(&format!(
            "arena --bot builtin:fast --rows 9 --cols 9 --mines 11 --rules {rules} --games 1 --log ours"
        ));
        folder.write(
            "theirs",
            folder
                .read("ours")
                .replace(env!("CARGO_PKG_VERSION"), "0.9.0"),
        );
        folder.demine("report ours theirs").code(status);
    }
}

#[test]
fn a_log_reads_the_same_after_an_editor_or_a_kill() {
    let folder = Folder::new();
    log_of(&folder, "a", 2, "--games 4 --log log");
    let (text, clean) = (folder.read("log"), folder.text("report log"));
    for changed in [
        format!("\u{feff}{}", text.replace('\n', " \r\n\r\n")),
        text.trim_end().to_owned(),
        format!("{text}{{\"game\":5,\"bo"),
        format!("{text}\0\0\0\0"),
        text.replace('\n', "\r"),
        text.replace("\"turns\"", "\"added_later\":[1],\"turns\""),
    ] {
        folder.write("changed", &changed);
        assert_eq!(folder.text("report changed"), clean, "{changed:?}");
    }
}

#[test]
fn a_damaged_log_is_refused_with_its_line() {
    let folder = Folder::new();
    log_of(&folder, "a", 2, "--games 3 --log log");
    let text = folder.read("log");
    for (old, new, message) in [
        ("\"resigned\"", "\"drawn\"", "line 3: "),
        ("{\"game\":2,", "{\"game\":0,", "games are numbered 1 to"),
        (
            "2,\"bot\":\"a\"",
            "2,\"bot\":\"z\"",
            "line 3: no header names the bot 'z'",
        ),
        (
            "\"version\":1",
            "\"version\":2",
            "the log has version 2, and this demine reads version 1",
        ),
        (
            text.lines().next().unwrap(),
            "",
            "line 2: a log starts with its header",
        ),
        (",\"movetime_ms\":20000", "", "line 1: bad header"),
        (&text, "", "the log is empty"),
    ] {
        folder.write("damaged", text.replace(old, new));
        folder.refuses("report damaged", message);
    }
    folder.refuses("report absent", "cannot open absent");
}

#[test]
fn a_name_that_was_edited_into_a_log_stays_text() {
    let folder = Folder::new();
    log_of(&folder, "NAME", 2, "--games 1 --log log");
    folder.write("log", folder.read("log").replace("NAME", r"\u001b[2J"));
    for command in ["report log", "replay log --game 1"] {
        assert_holds(&folder.text(command), r"\u{1b}[2J");
    }
}
