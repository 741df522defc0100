//! Games that are played again after a fault.

use serde_json::json;

use crate::support::{Folder, TINY, assert_holds, scripted, standings};

/// A match whose bot crashes in the games that the file `limited` names.
fn arena(flags: &str) -> String {
    let bot = scripted("grep -q $game limited && exit; echo step 1 1");
    format!("arena {bot} {TINY} --games 4 --log log --resume {flags}")
}

#[test]
fn the_latest_try_counts_in_any_order_of_logs_and_every_try_is_kept() {
    let folder = Folder::new();
    folder.write("limited", "2 3");
    folder.text(&arena(""));
    let first = folder.read("log");
    folder.write("first", &first);
    assert_eq!(folder.json(&arena(""))["run"]["games"], 0);

    folder.write("limited", "3");
    let second = folder.json(&arena("--redo-faults"));
    let bot = &second["bots"][0];
    assert_eq!(
        json!([
            bot["games"],
            bot["wins"],
            bot["redone"],
            bot["first_faults"][0]["game"]
        ]),
        json!([4, 3, 2, 3])
    );
    assert_eq!(standings(&folder.json("report log")), standings(&second));

    folder.write("limited", "");
    let third = folder.json(&arena("--redo-faults --review"));
    assert_eq!(
        json!([third["run"]["games"], third["bots"][0]["redone"]]),
        json!([1, 2])
    );
    assert!(folder.read("log").starts_with(&first));
    assert_eq!(
        folder.column("log", "result"),
        ["won", "crash", "crash", "won", "won", "crash", "won"]
    );
    for logs in ["log", "first log", "log first log"] {
        let report = folder.json(&format!("report {logs} --review"));
        assert_eq!(standings(&report), standings(&third));
        assert_eq!(report["bots"][0]["review"], third["bots"][0]["review"]);
        assert_eq!(report["bots"][0]["first_faults"], json!([]));
        assert!(
            folder
                .text(&format!("replay {logs} --game 3"))
                .ends_with("# won\n")
        );
    }
    assert_holds(&folder.text("report log"), "illegal  redone\n");
}

#[test]
fn a_game_that_was_played_to_its_end_is_never_replaced() {
    let folder = Folder::new();
    folder.write("limited", "");
    folder.text(&arena(""));
    let log = folder.read("log");
    let forged = log
        .lines()
        .last()
        .unwrap()
        .replace(r#""won""#, r#""lost","redo":1"#);
    folder.write("log", log + &forged + "\n");
    folder.refuses("report log", "has two results");
}
