//! Problems in place of games.

use serde_json::{Value, json};

use crate::support::{Folder, assert_holds, scripted};

/// A step on 1 6 is a needless guess in the first, a worse guess in the second, and off the third's board.
const PROBLEMS: &str = "1.1... mines=2  # one clue\n.1.1... mines=2\n.1. mines=1\n";

fn folder() -> Folder {
    let folder = Folder::new();
    folder.write("exam", PROBLEMS);
    folder
}

fn marks(summary: &Value) -> Value {
    let bots = summary["bots"].as_array().unwrap().iter();
    json!([
        Vec::from_iter(bots.map(|bot| &bot["problems"])),
        summary["pairs"]
    ])
}

#[test]
fn each_answer_is_scored_by_its_exact_cost_and_a_fault_by_the_most() {
    let (folder, bot) = (folder(), scripted("echo step 1 6"));
    let summary = folder.json(&format!(
        "arena --problems exam {bot} --bot builtin --log log"
    ));
    let (own, perfect) = (
        &summary["bots"][0]["problems"],
        &summary["bots"][1]["problems"],
    );
    assert_eq!(
        json!([perfect["count"], perfect["solved"], perfect["mean_cost"]]),
        json!([3, 3, 0.0])
    );
    let records = folder.records("log");
    let of_own = |key: &str| {
        json!(Vec::from_iter(
            records
                .iter()
                .step_by(2)
                .map(|record| &record["answer"][key])
        ))
    };
    assert_eq!(of_own("kind"), json!(["basic", "guess", "guess"]));
    assert_eq!(of_own("cell"), json!([[1, 6], [1, 6], null]));
    assert_eq!(of_own("cost"), json!([500_000, 333_333, 1_000_000]));
    assert_eq!(json!([own["solved"], own["estimated"]]), json!([0, 0]));
    assert!((own["mean_cost"].as_f64().unwrap() - 0.611111).abs() < 1e-9);
    assert_eq!(
        json!([
            own["kinds"][1]["kind"],
            own["kinds"][1]["count"],
            own["worst"][0]["problem"]
        ]),
        json!(["guess", 2, "1.1... mines=2"])
    );
    assert_eq!(
        json!([
            summary["bots"][1]["rank"],
            summary["pairs"][0]["problems"]["cost_difference"]
        ]),
        json!([1, 0.611111])
    );
    assert_eq!(marks(&folder.json("report log --review")), marks(&summary));
    assert_holds(
        &folder.text("report log"),
        "# problem 1, basic: step 1 6 cost 50.00 points\n1.1... mines=2\n",
    );
    assert_holds(
        &folder.text("replay log --game 1 --bot scripted"),
        "step 1 6  # risk 50.00%, a needless guess: 1 4 was safe",
    );
    assert_holds(&folder.text("report log --svg -"), "Mean cost");
}

#[test]
fn a_bot_hears_one_position_unless_it_only_flags_and_its_first_step_counts() {
    let folder = folder();
    let bot = scripted(
        "echo $game $position >>seen; case $game$turn in 11) echo flag 1 2 ;; 12) echo 'chord 1 3; step 1 2' ;; *) echo 'step 1 1; step 1 3' ;; esac",
    );
    let summary = folder.json(&format!("arena --problems exam {bot} --jobs 1"));
    assert_eq!(
        folder.read("seen"),
        "1 1.1...\n1 1F1...\n2 .1.1...\n3 .1.\n"
    );
    assert_eq!(summary["bots"][0]["problems"]["solved"], 3);
}

#[test]
fn shards_and_a_resumed_log_give_what_one_run_does() {
    let folder = Folder::new();
    folder.write(
        "exam",
        folder.text("problems --kind 1-1,guess --preset beginner --count 10 --seed 1"),
    );
    let arena = "arena --problems exam --bot examples/bots/first-hidden.sh --bot builtin:fast";
    let whole = marks(&folder.json(arena));
    folder.text(&format!("{arena} --shard 1/2 --log one"));
    folder.text(&format!("{arena} --shard 2/2 --log two"));
    assert_eq!(marks(&folder.json("report two one one")), whole);
    folder.text(&format!("{arena} --games 7 --log log"));
    assert_eq!(
        marks(&folder.json(&format!("{arena} --games 20 --log log --resume"))),
        whole
    );
    folder.write("exam", PROBLEMS);
    folder.refuses(&format!("{arena} --log log --resume"), "board_file was");
}

#[test]
fn a_bad_file_or_a_game_flag_is_refused_before_any_bot_starts() {
    let folder = folder();
    folder.refuses(
        "arena --bot builtin --problems exam --preset expert",
        "takes no game flags",
    );
    folder.write("exam", ".1. mines=1\n.3. mines=2\n");
    folder.refuses(
        "arena --bot ./none --problems exam --log log",
        "exam: line 2",
    );
    assert!(!folder.path("log").exists());
}
