//! Room for slow and sloppy bots: `--retries`, `--keep-info` and `isready`.

use predicates::str::contains;
use serde_json::{Value, json};

use crate::support::{Folder, TINY, assert_holds, scripted, with_isready};

/// What the arena says to its only bot, which has plenty of time.
fn conversation(folder: &Folder, flags: &str) -> Vec<String> {
    let run = folder.demine(&format!("arena {flags} {TINY} --movetime 20000 --trace"));
    let trace = String::from_utf8(run.success().get_output().stderr.clone()).unwrap();
    let sent = |line: &str| Some(line.strip_prefix("bot1 job1 > ")?.to_owned());
    trace.lines().filter_map(sent).collect()
}

/// The record of one game of a bot that answers by running `code`.
pub fn record_of(code: &str, flags: &str) -> Value {
    let (folder, bot) = (Folder::new(), scripted(code));
    folder.text(&format!(
        "arena {bot} {TINY} --games 1 --movetime 20000 --log log {flags}"
    ));
    folder.text("report log");
    folder.records("log").remove(0)
}

fn tally(record: &Value) -> Value {
    json!([record["result"], record["turns"], record["retries"]])
}

#[test]
fn after_an_illegal_answer_a_bot_is_told_why_and_asked_again() {
    let bot = scripted("[ $turn = 1 ] && echo step 2 1 || echo step 1 1");
    assert_eq!(
        conversation(&Folder::new(), &format!("{bot} --games 1 --retries 1"))[2..],
        [
            "position ..",
            "go movetime 20000",
            "error row 2 is not between 1 and 1",
            "position ..",
            "go movetime 20000",
            "gameover won",
            "quit"
        ]
    );
}

#[test]
fn every_kind_of_illegal_answer_is_retried() {
    for illegal in [
        "echo dig here",
        "echo 'step 1 1; step 9 9'",
        "echo unflag 1 1",
        "echo 'flag 1 1; unflag 1 1'",
        r"printf 'step \377\033\n'",
        "head -c 2000000 /dev/zero; echo",
    ] {
        let code = format!("if [ $turn = 1 ]; then {illegal}; else echo 1 1; fi");
        let record = record_of(&code, "--retries 1");
        assert_eq!(tally(&record), json!(["won", 2, 1]), "{illegal}");
    }
}

#[test]
fn the_answer_after_the_last_retry_loses_the_game() {
    let record = record_of("echo try$turn", "--retries 2");
    assert_eq!(tally(&record), json!(["illegal", 3, 2]));
    assert_holds(record["why"].as_str().unwrap(), "it answered \"try3\"");
}

#[test]
fn each_turn_has_its_own_retries() {
    let code = "case $turn in 2) echo flag 1 2 ;; 4) echo 1 1 ;; *) echo hm ;; esac";
    assert_eq!(tally(&record_of(code, "--retries 1")), json!(["won", 4, 2]));
}

#[test]
fn retries_forgive_neither_a_crash_nor_stalling() {
    let toggle = "case $position in F*) echo unflag 1 1 ;; *) echo flag 1 1 ;; esac";
    for (code, expected) in [
        ("exit", json!(["crash", 1, null])),
        (toggle, json!(["illegal", 101, null])),
    ] {
        assert_eq!(tally(&record_of(code, "--retries 5")), expected);
    }
}

#[test]
fn the_rest_of_a_rambling_answer_is_not_taken_for_the_next() {
    let code = r"[ $turn = 1 ] && printf 'Well.\nLet me see.\nresign\n' || echo 1 1";
    assert_eq!(tally(&record_of(code, "--retries 1")), json!(["won", 2, 1]));
}

#[test]
fn results_state_the_retries_that_were_allowed_and_used() {
    let folder = Folder::new();
    let bot = scripted("[ $turn = 1 ] && echo hm || echo 1 1");
    let arena = format!("arena {bot} {TINY} --games 3 --movetime 20000 --retries 2 --log log");
    for text in [folder.text(&arena), folder.text("report log")] {
        assert_holds(&text, "movetime 20000 ms, retries 2, seed 1");
        assert_holds(&text, "illegal  retries\n");
        assert_holds(&text, "0        3\n");
    }
    let report = folder.json("report log");
    assert_eq!(
        json!([report["settings"]["retries"], report["bots"][0]["retries"]]),
        json!([2, 3])
    );
}

#[test]
fn a_log_resumes_only_with_its_own_retries() {
    let folder = Folder::new();
    let arena = format!("arena --bot builtin {TINY} --resume --log");
    folder.text(&format!("{arena} with --games 1 --retries 2"));
    folder.text(&format!("{arena} without --games 1"));
    folder.refuses(&format!("{arena} with"), "retries was 2, and is 0");
    folder.refuses(
        &format!("{arena} without --retries 1"),
        "retries was 0, and is 1",
    );
    folder.text(&format!("{arena} with --games 2 --retries 2 --keep-info"));
    assert_eq!(folder.column("with", "game"), [1, 2]);
}

#[test]
fn info_lines_are_logged_with_their_place_only_if_asked_for() {
    let code = r"printf 'info turn %s \033\n# aside\n' $turn; \
                 [ $turn = 1 ] && echo flag 1 2 || echo 1 1";
    assert_eq!(
        record_of(code, "--keep-info")["info"],
        json!([[0, r"turn 1 \u{1b}"], [1, r"turn 2 \u{1b}"]])
    );
    assert_eq!(record_of(code, "").get("info"), None);
    Folder::new().refuses("arena --bot builtin --keep-info", "--log");
}

#[test]
fn each_game_of_each_bot_keeps_its_own_info_lines() {
    let folder = Folder::new();
    let bot = scripted("echo info game $game; echo 1 1");
    folder.text(&format!(
        "arena {bot} --bot builtin {TINY} --games 2 --movetime 20000 --keep-info --log log"
    ));
    assert_eq!(
        json!(folder.column("log", "info")),
        json!([[[0, "game 1"]], null, [[0, "game 2"]], null])
    );
}

/// Logs a game in which a bot talks before two flags, is silent before a third, and talks before it
/// resigns: as `log` with its `info` lines, and as `other` without.
fn talkative_game() -> Folder {
    let folder = Folder::new();
    let bot = scripted(
        r"case $turn in 1) printf 'info one\ninfo two # too\nflag 1 1; flag 1 2\n' ;; \
          2) echo flag 1 3 ;; *) printf 'info I give up\nresign\n' ;; esac",
    );
    let arena =
        format!("arena {bot} --rows 1 --cols 5 --mines 3 --seed 1 --games 1 --movetime 20000");
    folder.text(&format!("{arena} --keep-info --log log"));
    folder.text(&format!("{arena} --log other"));
    folder
}

#[test]
fn a_replay_shows_info_lines_before_the_move_that_followed_them() {
    let folder = talkative_game();
    let script =
        "# info one\n# info two # too\nflag 1 1\nflag 1 2\nflag 1 3\n# info I give up\n# 3 moves";
    for logs in ["log", "other log", "log other"] {
        let replay = folder.text(&format!("replay {logs} --game 1 --boards none"));
        assert_holds(&replay, script);
    }
    folder
        .shell("demine replay log --game 1 | demine")
        .success();
    let replay = folder.json("replay log --game 1");
    assert_eq!(
        json!([
            replay["moves"][0]["info"],
            replay["moves"][1].get("info"),
            replay["info"]
        ]),
        json!([["one", "two # too"], null, ["I give up"]])
    );
}

#[test]
fn a_replay_says_how_many_info_lines_are_missing_and_loses_none_that_were_edited() {
    let folder = talkative_game();
    let edited = r#""info_dropped":7,"info":[[99,"late\n"],[0,"one"]"#;
    folder.write(
        "log",
        folder.read("log").replace(r#""info":[[0,"one"]"#, edited),
    );
    let replay = folder.text("replay log --game 1 --boards none");
    assert_holds(
        &replay,
        "# the log had no room for 7 earlier info lines\n# info one\n",
    );
    assert_holds(&replay, "flag 1 3\n# info late\\n\n");
    assert_eq!(folder.json("replay log --game 1")["info_dropped"], 7);
}

#[test]
fn a_bot_that_wants_isready_gets_it_after_each_newgame() {
    let folder = Folder::new();
    let bot = with_isready(&folder, "echo readyok");
    let sent = conversation(&folder, &format!("{bot} --games 2"));
    let words: Vec<_> = sent
        .iter()
        .flat_map(|line| line.split(' ').next())
        .collect();
    let game = "newgame isready position go gameover";
    assert_eq!(words.join(" "), format!("umi {game} {game} quit"));
}

#[test]
fn a_bot_may_learn_between_games_off_the_clock() {
    let folder = Folder::new();
    let bot = with_isready(&folder, "[ $game = 1 ] || sleep 1.5; echo readyok");
    let bot = &folder.json(&format!("arena {bot} {TINY} --games 2"))["bots"][0];
    assert_eq!(bot["wins"], 2);
    assert!(bot["slowest_turn_ms"].as_f64().unwrap() < 1500.0);
}

#[test]
fn a_bot_that_wants_isready_may_finish_learning_from_its_last_game() {
    let folder = Folder::new();
    let bot = with_isready(&folder, "trap 'sleep 1.5; echo >saved' EXIT; echo readyok");
    folder.text(&format!("arena {bot} {TINY} --games 1 --movetime 20000"));
    assert!(folder.path("saved").exists());
}

#[test]
fn a_bot_that_is_late_after_gameover_is_told_about_isready() {
    let bot = scripted("[ $game = 1 ] || sleep 600; echo 1 1");
    let run = Folder::new().demine(&format!("arena {bot} {TINY} --games 2"));
    run.stderr(contains("`feature isready` if it works between games"));
}

#[test]
fn a_bot_that_is_never_ready_loses_that_game_alone() {
    for (code, result, message) in [
        ("sleep 600", "timeout", "needs a longer --startup"),
        ("exit 3", "crash", "exit status: 3"),
    ] {
        let folder = Folder::new();
        let bot = with_isready(&folder, &format!("[ $game != 2 ] || {code}; echo readyok"));
        let flags = "--games 3 --startup 1000 --movetime 20000 --log log";
        let run = folder.demine(&format!("arena {bot} {TINY} {flags}"));
        run.stderr(contains("it never said readyok"))
            .stderr(contains(message));
        assert_eq!(folder.column("log", "result"), ["won", result, "won"]);
        folder.text("replay log --game 2");
    }
}

#[test]
fn a_game_that_the_arenas_first_step_wins_is_won_by_an_unready_bot_too() {
    let folder = Folder::new();
    folder.write("boards", "./x start=1,1\n./x\n");
    let bot = with_isready(&folder, "[ $game = 2 ] || exit; echo readyok");
    folder.text(&format!(
        "arena {bot} --board boards --jobs 1 --movetime 20000 --log log"
    ));
    assert_eq!(folder.column("log", "result"), ["won", "won"]);
}
