//! Who plays what, and what a match reports.

use predicates::str::contains;
use serde_json::{Value, json};

use crate::support::{Folder, SMALL, TINY, assert_holds, scripted, shell_bot, standings};

const SHELL_BOT: &str = "--bot examples/bots/first-hidden.sh";

fn names(summary: &Value) -> Vec<&str> {
    let bots = summary["bots"].as_array().unwrap();
    bots.iter()
        .map(|bot| bot["name"].as_str().unwrap())
        .collect()
}

#[test]
fn a_bot_is_told_what_the_manual_says_and_nothing_else() {
    let folder = Folder::new();
    folder.write("boards", "x../...\n");
    let bot = shell_bot(
        "tee heard | sh bot.sh 'case $turn in 1) echo flag 1 1 ;; *) echo resign ;; esac'",
    );
    folder.text(&format!(
        "arena {bot} --board boards --start 2,3 --movetime 9000"
    ));
    let conversation = "umi 1\nnewgame 2 3 1 classic 1\nposition .10/.10\ngo movetime 9000\n\
                        position F10/.10\ngo movetime 9000\ngameover lost\nquit\n";
    assert_eq!(folder.read("heard"), conversation);
}

#[test]
fn answers_are_read_as_the_line_protocol_reads_moves() {
    for answer in [
        r"  STEP 1,1 \r\n",
        r"\n# hm\ninfo \377\n1 1;;\n",
        r"flag 1 2; step 1 1; step 1 2 # go\n",
    ] {
        let bot = scripted(&format!("printf '{answer}'"));
        let summary = Folder::new().json(&format!("arena {bot} {TINY} --games 3"));
        assert_eq!(summary["bots"][0]["wins"], 3, "{answer}");
    }
}

#[test]
fn the_boards_are_classic_expert_unless_others_are_named() {
    let settings = |flags| {
        let summary = Folder::new().json(&format!("arena --bot builtin:fast --games 1 {flags}"));
        json!(["rows", "cols", "mines", "rules"].map(|key| &summary["settings"][key]))
    };
    assert_eq!(settings(""), json!([16, 30, 99, "classic"]));
    assert_eq!(settings("--preset beginner"), json!([9, 9, 10, "classic"]));
    assert_eq!(
        settings("--mines 50 --rules modern"),
        json!([16, 30, 50, "modern"])
    );
    assert_eq!(
        settings("--rows 9 --cols 9 --rules kata"),
        json!([9, 9, null, "kata"])
    );
}

#[test]
fn results_and_logs_are_the_same_for_any_number_of_jobs() {
    let folder = Folder::new();
    let run = |jobs| {
        let flags = format!("{SMALL} --games 200 --movetime 20000 --jobs {jobs} --log {jobs}");
        standings(&folder.json(&format!("arena --bot builtin:fast {SHELL_BOT} {flags}")))
    };
    assert_eq!(run(1), run(5));
    assert_eq!(folder.games("1"), folder.games("5"));
}

#[test]
fn workers_wait_for_a_slow_game_and_then_go_on() {
    let bot = scripted("[ $game != 1 ] || sleep 1; echo 1 1");
    let flags = "--rows 1 --cols 2 --mines 1 --jobs 2 --games 1500 --movetime 20000";
    assert_eq!(
        Folder::new().json(&format!("arena {bot} {flags}"))["bots"][0]["wins"],
        1500
    );
}

#[test]
fn one_game_can_be_played_again_alone() {
    let folder = Folder::new();
    let arena = format!("arena --bot builtin:fast {SMALL} --games 30");
    folder.text(&format!("{arena} --log all"));
    assert_holds(
        &folder.text(&format!("{arena} --game 23 --log one")),
        "game 23 alone",
    );
    assert_eq!(folder.games("one"), folder.games("all")[22..23]);
}

#[test]
fn a_process_is_reused_from_game_to_game_even_after_it_resigns() {
    let folder = Folder::new();
    let summary = folder.json(&format!(
        "arena {} {TINY} --games 9",
        scripted("echo resign")
    ));
    assert_eq!(
        (
            &summary["bots"][0]["results"]["resigned"],
            &summary["bots"][0]["wins"]
        ),
        (&json!(9), &json!(0))
    );
    assert_eq!(folder.read("starts").lines().count(), 1);
}

#[test]
fn the_json_has_the_keys_of_the_manual() {
    let odd = scripted("[ $((game % 2)) = 1 ] && echo 1 1 || echo resign");
    let summary = Folder::new().json(&format!(
        "arena --bot builtin --name a {odd} --name b {TINY} --games 10"
    ));
    assert_eq!(
        [&summary["seed"], &summary["games"], &summary["stopped"]],
        [&json!("1"), &json!(10), &json!("finished")]
    );
    let second = &summary["bots"][1];
    assert_eq!(
        json!([
            second["games"],
            second["wins"],
            second["win_rate"],
            second["turns"],
            second["moves"]
        ]),
        json!([10, 5, 0.5, 10, 5])
    );
    assert_eq!(
        second["results"],
        json!({"won": 5, "lost": 0, "resigned": 5, "timeout": 0, "crash": 0, "illegal": 0})
    );
    let near = |value: &Value, expected: f64| (value.as_f64().unwrap() - expected).abs() < 1e-4;
    assert!(near(&second["ci95"][0], 0.2366) && near(&second["ci95"][1], 0.7634));
    assert!(near(
        &second["ms_per_move"],
        second["seconds"].as_f64().unwrap() * 200.0
    ));
    let pair = &summary["pairs"][0];
    assert_eq!(
        json!([
            pair["a"],
            pair["b"],
            pair["only_a"],
            pair["only_b"],
            pair["difference"]
        ]),
        json!(["a", "b", 5, 0, 0.5])
    );
    assert!(near(&pair["p_value"], 1.0 / 32.0) && near(&pair["ci95"][0], 0.0545));
}

#[test]
fn the_table_names_the_settings_the_seed_and_why_the_run_stopped() {
    let heading = "5 by 5, 6 mines, classic rules, movetime 1000 ms, seed 7\n20 games: finished\n";
    Folder::new()
        .demine(&format!("arena --bot builtin {SMALL} --games 20"))
        .success()
        .stdout(contains(heading))
        .stderr("");
}

#[test]
fn a_bot_is_called_by_its_given_name_its_own_name_or_its_command() {
    let silent = "--bot 'sh quiet'";
    let bots = format!(
        "{SHELL_BOT} {SHELL_BOT} {silent} --bot builtin --bot builtin:max --name first-hidden"
    );
    let folder = Folder::new();
    folder.write("quiet", "echo umiok; echo resign; read -r line");
    let summary = folder.json(&format!("arena {bots} {TINY} --games 1"));
    assert_eq!(
        names(&summary),
        [
            "first-hidden (2)",
            "first-hidden (3)",
            "sh quiet",
            "builtin:strong",
            "first-hidden"
        ]
    );
}

#[test]
fn one_name_for_each_bot_goes_in_order_and_no_two_are_the_same() {
    let (folder, bots) = (
        Folder::new(),
        format!("arena --bot builtin --bot builtin {TINY} --games 1"),
    );
    assert_eq!(
        names(&folder.json(&format!("{bots} --name a --name b"))),
        ["a", "b"]
    );
    folder.refuses(
        &format!("{bots} --name a --name a"),
        "two bots are given the name 'a'",
    );
    folder.refuses(
        &format!("{bots} --name a --name b --name c"),
        "a bot is given two names",
    );
}

#[test]
fn a_trace_shows_the_lines_exchanged() {
    let bot = scripted("echo hmm >&2; echo 1 1");
    let run = Folder::new()
        .demine(&format!("arena {bot} {TINY} --games 1 --trace"))
        .success();
    let trace = String::from_utf8_lossy(&run.get_output().stderr);
    for line in [
        "> umi 1",
        "< umiok",
        "> position ..",
        "! hmm",
        "< 1 1",
        "> gameover won",
        "> quit",
    ] {
        assert_holds(&trace, &format!("bot1 job1 {line}\n"));
    }
}

#[test]
fn under_noguess_rules_the_arena_steps_first_and_logic_wins_every_game() {
    let folder = Folder::new();
    let spy = scripted("echo $position >>seen; echo resign");
    let summary = folder.json(&format!(
        "arena --bot builtin:fast {spy} --preset beginner --rules noguess --games 30"
    ));
    assert_eq!(
        (&summary["bots"][0]["wins"], &summary["settings"]["start"]),
        (&json!(30), &json!([5, 5]))
    );
    let seen = folder.read("seen");
    assert!(
        !seen.is_empty() && seen.lines().all(|position| position.as_bytes()[44] == b'0'),
        "{seen}"
    );
}

#[test]
fn under_noguess_rules_every_board_of_a_file_needs_a_start_cell() {
    let folder = Folder::new();
    folder.write("boards", "..x/... start=1,1\n..x/...\n");
    let arena = "arena --bot builtin:fast --board boards --rules noguess";
    folder
        .refuses(arena, "board 2: it has no start cell")
        .stdout("");
    assert_eq!(folder.json(&format!("{arena} --start 1,1"))["games"], 2);
}

#[test]
fn a_files_boards_are_played_in_order_whatever_their_sizes() {
    let folder = Folder::new();
    folder.write(
        "boards",
        "x./..\n..x/\n.../..x start=1,1\n.x.../..... start=1,2\n",
    );
    let summary = folder.json(&format!("arena {SHELL_BOT} --board boards --log log"));
    assert_eq!(
        folder.column("log", "result"),
        ["lost", "won", "won", "lost"]
    );
    assert_eq!(folder.column("log", "turns"), [1, 1, 1, 0]);
    assert_eq!(
        (&summary["seed"], &summary["stopped"]),
        (&Value::Null, &json!("finished"))
    );
    folder.text(&format!(
        "arena {SHELL_BOT} --board - --shard 2/2 --log even <boards"
    ));
    assert_eq!(
        folder.games("even"),
        [1, 3].map(|place| folder.games("log")[place].clone())
    );
}

#[test]
fn a_part_of_a_match_needs_the_seed_of_the_whole() {
    for (part, flag) in [("--shard 2/3 --games 6", "--shard"), ("--game 2", "--game")] {
        let folder = Folder::new();
        let arena = format!("arena --bot builtin:fast --preset beginner {part}");
        for log in ["", "--log log", "--log log --resume"] {
            folder.refuses(&format!("{arena} {log}"), &format!("{flag} needs --seed"));
        }
        assert!(!folder.path("log").exists());
        folder.text(&format!("{arena} --seed 7 --log log"));
        assert_eq!(
            folder.json(&format!("{arena} --log log --resume"))["seed"],
            "7"
        );
    }
}

#[test]
fn a_match_ends_with_its_file_of_boards() {
    let folder = Folder::new();
    folder.write("boards", "x./..\n..x/\n");
    let summary = folder.json("arena --bot builtin --board boards --games 5");
    assert_eq!(
        (&summary["games"], &summary["stopped"]),
        (&json!(2), &json!("out-of-boards"))
    );
    folder.refuses(
        "arena --bot builtin --board boards --game 3",
        "the file ends with board 2",
    );
}

#[test]
fn a_damaged_board_is_refused_before_any_is_played() {
    let folder = Folder::new();
    folder.write("boards", "x./..\nx./.\n");
    folder
        .refuses("arena --bot builtin --board boards --log log", "line 2")
        .stdout("");
    assert!(!folder.path("log").exists());
}

#[test]
fn generate_makes_the_boards_of_the_match_with_the_same_seed() {
    let folder = Folder::new();
    let flags = format!("{SMALL} --rules classic --start 1,1");
    folder.text(&format!("generate {flags} --count 40 >boards"));
    folder.text("arena --bot builtin:fast --board boards --log listed");
    folder.text(&format!(
        "arena --bot builtin:fast {flags} --games 40 --log dealt"
    ));
    assert_eq!(
        folder.column("listed", "played"),
        folder.column("dealt", "played")
    );
}

#[test]
fn a_sequential_test_stops_at_the_same_game_for_any_number_of_jobs() {
    let folder = Folder::new();
    let run = |jobs| {
        let flags = format!("{SMALL} --movetime 20000 --sprt 5 --jobs {jobs} --log {jobs}");
        folder.json(&format!("arena {SHELL_BOT} --bot builtin:fast {flags}"))
    };
    let (alone, together) = (run(1), run(4));
    assert_eq!(
        (&alone["stopped"], &alone["sprt"]["better"]),
        (&json!("sprt"), &json!("b"))
    );
    assert_eq!(standings(&alone), standings(&together));
    let report = folder.json("report 4");
    assert_eq!(
        (standings(&report), &report["sprt"]),
        (standings(&alone), &alone["sprt"])
    );
    assert_eq!(report["bots"][0]["missing"]["games"], 0);
}

#[test]
fn a_sequential_test_of_a_bot_and_its_copy_ends() {
    let table = Folder::new().text(&format!(
        "arena --bot builtin:fast --bot builtin:fast {SMALL} --sprt"
    ));
    assert_holds(
        &table,
        "296 of 1000000 games: stopped, since the SPRT is decided",
    );
    assert_holds(&table, "neither bot leads by the margin");
}

#[test]
fn a_sequential_test_takes_two_bots_and_the_whole_match() {
    let folder = Folder::new();
    folder.refuses(
        "arena --bot builtin --sprt",
        "--sprt compares two bots, not 1",
    );
    folder.refuses(
        "arena --bot builtin --bot builtin --sprt --shard 1/2",
        "cannot be used with",
    );
}
