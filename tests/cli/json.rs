//! `--json`: one object a line.

use serde_json::{Value, json};

use crate::common::{demine, stdout};

fn objects(script: &str) -> Vec<Value> {
    let output = stdout(demine("--json").write_stdin(script).assert());
    output
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect()
}

fn last(script: &str) -> Value {
    objects(script).pop().unwrap()
}

#[test]
fn a_board_is_a_list_of_rows_and_the_keys_keep_their_order() {
    demine("--json")
        .write_stdin("load x./.. start=1,2\nstep 5 1\n")
        .assert()
        .code(1)
        .stdout(concat!(
            r#"{"ok":true,"status":"playing","board":[".1",".."]}"#,
            "\n",
            r#"{"ok":false,"error":"out-of-range","message":"row 5 is not between 1 and 2"}"#,
            "\n",
        ));
}

#[test]
fn a_message_with_quotes_and_control_characters_stays_valid_json() {
    assert_eq!(last("\"\\\u{7}")["error"], "unknown-command");
}

#[test]
fn the_solution_has_its_own_key() {
    assert_eq!(
        last("load x..\nsolution"),
        json!({"ok": true, "status": "playing", "solution": ["x10"]})
    );
}

#[test]
fn status_gives_its_keys_and_the_seed_as_a_string() {
    assert_eq!(
        last("new 3 4 5 seed=18446744073709551615\nstatus"),
        json!({"ok": true, "status": "playing", "code": 0, "rows": 3, "cols": 4, "mines": 5,
               "flags": 0, "rules": "kata", "seed": "18446744073709551615"})
    );
}

#[test]
fn changes_are_objects() {
    assert_eq!(
        last("load x.x.\nset reply changes\n1 2")["changes"],
        json!([{"row": 1, "col": 2, "char": "2"}])
    );
}

#[test]
fn a_reply_without_a_body_has_the_status_alone() {
    assert_eq!(
        last("set reply none"),
        json!({"ok": true, "status": "playing"})
    );
}

#[test]
fn hint_and_auto_give_lines_that_can_be_sent_back() {
    let setup = "load ..x. rules=classic start=1,1";
    let hint = last(&format!("{setup}\nhint"));
    let line = hint["moves"][0].as_str().unwrap();
    assert_eq!(last(&format!("{setup}\n{line}"))["status"], "won");

    let auto = last(&format!("{setup}\nauto"));
    let moves = auto["moves"].as_array().unwrap().iter();
    let script = Vec::from_iter(moves.map(|line| line.as_str().unwrap())).join("\n");
    assert_eq!(auto["board"], json!(["01F1"]));
    assert_eq!(last(&format!("{setup}\n{script}"))["board"], auto["board"]);
}

#[test]
fn a_hint_has_its_proof_as_data() {
    assert_eq!(
        last("load ..x. rules=classic start=1,1\nhint")["proof"],
        json!([{"clues": [[1, 2]], "total": false, "safe": [], "mines": [[1, 3]]},
               {"clues": [], "total": true, "safe": [[1, 4]], "mines": []}])
    );
}

#[test]
fn a_guess_and_a_protected_first_step_have_an_empty_proof() {
    for setup in ["load x.. start=1,2", "new beginner"] {
        assert_eq!(last(&format!("{setup}\nhint"))["proof"], json!([]));
    }
}

#[test]
fn an_analysis_is_the_object_that_demine_analyze_prints() {
    let printed = stdout(
        demine("analyze - --mines 1 --json")
            .write_stdin(".1.")
            .assert(),
    );
    assert_eq!(
        last("analyze .1. mines=1")["analysis"],
        serde_json::from_str::<Value>(&printed).unwrap()
    );
}

#[test]
fn help_is_one_line_too() {
    assert!(objects("help")[0]["help"].as_array().unwrap().len() > 10);
}
