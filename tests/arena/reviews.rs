//! `--review`, in a match and in a report.

use serde_json::{Value, json};

use crate::support::{Folder, SMALL, assert_holds, project, scripted};

const TWO_BOTS: &str =
    "arena --bot builtin:fast --bot examples/bots/first-hidden.sh --movetime 20000";
const BUILTINS: &str = "arena --bot builtin:fast --bot builtin:strong";
const ADVICE: &str = "play the match again into a new log, with --review or --keep-moves all";

/// All that reviews add to a summary, and the pairs.
fn reviews(summary: &Value) -> Value {
    let bots = summary["bots"].as_array().unwrap().iter();
    let bots: Vec<_> = bots.map(|bot| &bot["review"]).collect();
    assert!(bots.iter().all(|review| review.is_object()), "{summary}");
    json!([bots, summary["pairs"]])
}

fn total(counts: &Value) -> u64 {
    let counts = counts.as_object().unwrap().values();
    counts.map(|count| count.as_u64().unwrap()).sum()
}

fn width(interval: &Value) -> f64 {
    interval[1].as_f64().unwrap() - interval[0].as_f64().unwrap()
}

#[test]
fn steps_and_losses_are_counted_by_verdict() {
    let folder = Folder::new();
    // The start shows a 1 on each board. Only on the last does that prove nothing.
    folder.write(
        "boards",
        ".x.../ start=1,1\n.x.../ start=1,1\nx../ start=1,2\n",
    );
    let bot = scripted("case $game.$turn in 1.1) echo 1 2;; 2.1) echo 1 5;; *) echo 1 1;; esac");
    let summary = folder.json(&format!(
        "arena {bot} --board boards --movetime 20000 --review"
    ));
    let review = &summary["bots"][0]["review"];
    let counts = |safe: u32| json!({"safe": safe, "best_guess": 1, "worse_guess": 0, "needless_guess": 0, "known_mine": 1});
    assert_eq!(
        (&review["steps"], &review["losses"]),
        (&counts(1), &counts(0))
    );
    assert_eq!(review["cleared"], json!((0.25 + 1.0 + 0.5) / 3.0));
    assert_eq!(
        review["costliest_mistakes"],
        json!([{"game": 1, "cell": [1, 2], "verdict": "known_mine", "cost": 1.0, "cost_exact": true}])
    );
}

#[test]
fn a_match_its_log_and_its_shards_give_one_review_with_any_number_of_jobs() {
    let folder = Folder::new();
    let arena = format!("{TWO_BOTS} --rows 8 --cols 8 --mines 13 --seed 7 --games 90");
    let whole = reviews(&folder.json(&format!("{arena} --review --jobs 1 --log reviewed")));
    assert_eq!(
        reviews(&folder.json(&format!("{arena} --review --jobs 3"))),
        whole
    );
    folder.text(&format!("{arena} --keep-moves none --log bare"));
    for shard in 1..=2 {
        folder.text(&format!("{arena} --shard {shard}/2 --log {shard}"));
    }
    for logs in [
        "reviewed",
        "1 2 --jobs 1",
        "2 1 2 --jobs 5",
        "bare 1 reviewed 2",
        "1 - <2",
    ] {
        assert_eq!(
            reviews(&folder.json(&format!("report --review {logs}"))),
            whole,
            "{logs}"
        );
    }
}

#[test]
fn bots_from_separate_logs_are_adjusted_as_a_pair() {
    let folder = Folder::new();
    let together = folder.json(&format!("{BUILTINS} {SMALL} --games 300 --review"));
    folder.text(&format!(
        "arena --bot builtin:fast {SMALL} --games 300 --log fast"
    ));
    folder.text(&format!(
        "arena --bot builtin:strong {SMALL} --games 350 --log strong"
    ));
    assert_eq!(
        folder.json("report fast strong --review")["pairs"],
        together["pairs"]
    );
    let (pair, bot) = (&together["pairs"][0], &together["bots"][0]);
    assert!(
        width(&pair["adjusted_ci95"]) < 0.8 * width(&pair["ci95"]),
        "{pair}"
    );
    assert!(
        width(&bot["review"]["adjusted_ci95"]) < 0.6 * width(&bot["ci95"]),
        "{bot}"
    );
}

#[test]
fn a_resumed_match_reviews_its_earlier_games_too() {
    let folder = Folder::new();
    let arena = format!("{BUILTINS} {SMALL}");
    let whole = reviews(&folder.json(&format!("{arena} --games 80 --review")));
    for (log, flags) in [("plain", ""), ("reviewed", "--review --keep-moves none")] {
        folder.text(&format!("{arena} --games 50 --log {log} {flags}"));
        // The last board is left with one bot's game.
        let text = folder.read(log);
        folder.write(log, &text[..text.len() - 20]);
        let resumed = folder.json(&format!("{arena} --games 80 --log {log} --resume --review"));
        assert_eq!(reviews(&resumed), whole, "{log}");
        assert_eq!(
            reviews(&folder.json(&format!("report {log} --review"))),
            whole
        );
    }
}

#[test]
fn the_arenas_first_step_is_not_the_bots() {
    let folder = Folder::new();
    let arena = format!(
        "arena {} {SMALL} --start 1,1 --games 30 --movetime 20000",
        scripted("echo resign")
    );
    let summary = folder.json(&format!("{arena} --rules kata --review --log log"));
    let (bot, review) = (&summary["bots"][0], &summary["bots"][0]["review"]);
    assert_eq!((total(&review["steps"]), total(&review["losses"])), (0, 0));
    assert!(bot["results"]["lost"].as_u64() > Some(0));
    assert_eq!(review["unrated_losses"], bot["results"]["lost"]);
}

#[test]
fn a_bot_that_never_wins_keeps_its_interval_and_is_told_apart_by_what_it_cleared() {
    let folder = Folder::new();
    let quits_after =
        |turns| scripted(&format!("[ $turn -gt {turns} ] && echo resign || echo 3 3"));
    let (idle, timid) = (quits_after(0), quits_after(1));
    let summary = folder.json(&format!(
        "arena {idle} {timid} {SMALL} --games 30 --movetime 20000 --review"
    ));
    let [idle, timid] = [0, 1].map(|place| &summary["bots"][place]);
    assert_eq!(timid["review"]["adjusted_win_rate"], 0.0);
    assert_eq!(timid["review"]["adjusted_ci95"], timid["ci95"]);
    assert_eq!(idle["review"]["cleared"], 0.0);
    assert!(timid["review"]["cleared"].as_f64() > Some(0.05));
}

#[test]
fn luck_is_left_in_where_layouts_are_not_equally_likely() {
    let folder = Folder::new();
    let arena = format!("{BUILTINS} --preset beginner --rules noguess --games 5 --review");
    let summary = folder.json(&arena);
    let (review, pair) = (&summary["bots"][0]["review"], &summary["pairs"][0]);
    assert_eq!(review.get("adjusted_win_rate"), Some(&Value::Null));
    assert_eq!(pair.get("adjusted_difference"), Some(&Value::Null));
    assert_eq!(review["steps"]["safe"], summary["bots"][0]["moves"]);
    assert_holds(
        &folder.text(&arena),
        "Luck cannot be taken out of noguess boards",
    );
}

#[test]
fn without_the_flag_there_is_no_review() {
    let folder = Folder::new();
    let run = folder.json(&format!("{BUILTINS} {SMALL} --games 5 --log plain"));
    assert!(!folder.read("plain").contains("review"));
    folder.text(&format!(
        "{BUILTINS} {SMALL} --games 5 --log reviewed --review"
    ));
    for summary in [run, folder.json("report reviewed")] {
        assert_eq!(summary["bots"][0].get("review"), None);
        assert_eq!(summary["pairs"][0].get("adjusted_ci95"), None);
    }
}

#[test]
fn a_log_without_moves_is_refused_with_advice() {
    let folder = Folder::new();
    let arena = format!("{BUILTINS} {SMALL} --games 5 --keep-moves none --log log");
    folder.text(&arena);
    let message =
        format!("no game can be reviewed, since no moves were kept; for a whole review, {ADVICE}");
    folder.refuses("report log --review", &message);
    folder.refuses(&format!("{arena} --resume --review"), &message);
}

#[test]
fn a_log_with_the_moves_of_lost_games_gives_only_the_figures_that_those_settle() {
    let folder = Folder::new();
    let arena = format!("{BUILTINS} {SMALL} --games 40");
    let whole = &folder.json(&format!("{arena} --review"))["bots"][0];
    folder.text(&format!("{arena} --keep-moves lost --log log"));
    let report = folder.json("report log --review");
    let review = &report["bots"][0]["review"];
    assert_eq!(review["losses"], whole["review"]["losses"]);
    assert_eq!(review["cleared"], whole["review"]["cleared"]);
    assert_eq!(review["unreviewed_games"], whole["wins"]);
    let biased = [
        &review["steps"],
        &review["adjusted_win_rate"],
        &report["pairs"][0]["adjusted_difference"],
    ];
    assert_eq!(biased, [&Value::Null; 3]);
    folder
        .demine("report log --review")
        .stdout(predicates::str::contains(
            "wins were not kept, so only the games that it did not win",
        ))
        .stderr(predicates::str::contains(ADVICE));
}

#[test]
fn a_bot_that_lacks_the_moves_of_a_loss_has_no_figures() {
    let folder = Folder::new();
    let arena = format!("arena --bot builtin:fast {SMALL}");
    folder.text(&format!("{arena} --games 40 --keep-moves none --log long"));
    folder.text(&format!("{arena} --games 10 --log short"));
    let report = folder.json("report long short --review");
    let figures = report["bots"][0]["review"].as_object().unwrap();
    let known: Vec<_> = figures
        .iter()
        .filter(|(_, value)| !value.is_null())
        .collect();
    assert_eq!(json!(known), json!([["unreviewed_games", 30]]));
    assert_holds(
        &folder.text("report long short --review"),
        "the moves of 30 games were not kept, so it has no review",
    );
}

#[test]
fn a_reviewed_sprt_stops_sooner_and_every_report_of_its_log_agrees() {
    let folder = Folder::new();
    let arena = format!("{BUILTINS} {SMALL} --sprt 3");
    let plain = folder.json(&format!("{arena} --log plain"));
    let reviewed = folder.json(&format!(
        "{arena} --review --keep-moves none --log reviewed"
    ));
    assert!(
        reviewed["games"].as_u64() < plain["games"].as_u64(),
        "{reviewed} {plain}"
    );
    assert_eq!(
        [&reviewed["sprt"]["adjusted"], &plain["sprt"]["adjusted"]],
        [true, false]
    );
    let end = |summary: &Value| json!([summary["games"], summary["stopped"], summary["sprt"]]);
    for (log, run) in [("plain", &plain), ("reviewed", &reviewed)] {
        assert_eq!(run["stopped"], "sprt");
        for flag in ["", "--review"] {
            assert_eq!(end(&folder.json(&format!("report {log} {flag}"))), end(run));
        }
    }
    folder.shell("head -n 42 reviewed >cut").success();
    let resume = format!("{arena} --log cut --resume");
    folder.refuses(&resume, "review for the sprt was true, and is false");
    assert_eq!(
        end(&folder.json(&format!("{resume} --review"))),
        end(&reviewed)
    );
}

#[test]
fn a_damaged_game_or_review_is_refused_with_its_line() {
    let folder = Folder::new();
    let arena = format!("arena --bot builtin:fast {SMALL} --games 3");
    folder.text(&format!("{arena} --log plain"));
    folder.text(&format!("{arena} --log reviewed --review"));
    for (log, old, new, message) in [
        (
            "plain",
            "\"played\":\"",
            "\"played\":\"-",
            "line 2: the record of game 1 is damaged",
        ),
        (
            "reviewed",
            "\"cleared\":",
            "\"cleared\":-",
            "millionths are no share",
        ),
        (
            "reviewed",
            "\"steps\":[",
            "\"fatal\":\"odd\",\"steps\":[",
            "'odd' is no verdict",
        ),
    ] {
        folder.write("damaged", folder.read(log).replace(old, new));
        folder.refuses("report damaged --review", message);
    }
}

#[test]
fn version_1_logs_are_reviewed() {
    let folder = Folder::new();
    for log in ["chord", "classic", "file", "kata", "noguess", "one-game"] {
        let path = project(&format!("tests/data/arena/version-1/{log}.jsonl"));
        folder.write("log", std::fs::read(path).unwrap());
        for bot in folder.json("report log --review")["bots"]
            .as_array()
            .unwrap()
        {
            let review = &bot["review"];
            let losses = total(&review["losses"]) + review["unrated_losses"].as_u64().unwrap();
            assert_eq!(bot["results"]["lost"], losses, "{log}");
        }
    }
}

#[test]
fn where_forced_guesses_are_forgiven_a_log_has_each_layout_and_gives_the_same_reviews() {
    for flags in ["--rules strict", "--rules forgiving --start 3,3"] {
        let folder = Folder::new();
        let played = folder.json(&format!(
            "{TWO_BOTS} --rows 6 --cols 6 --mines 11 {flags} --games 40 --seed 1 --review"
        ));
        assert_eq!(played["bots"][0]["wins"], 40, "{played}");
        folder.text(&format!(
            "{TWO_BOTS} --rows 6 --cols 6 --mines 11 {flags} --games 40 --seed 1 --log log"
        ));
        assert!(folder.column("log", "board").iter().all(Value::is_object));
        assert_eq!(
            reviews(&folder.json("report log --review")),
            reviews(&played)
        );
    }
}
