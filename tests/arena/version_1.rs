//! Logs as earlier releases wrote them, which every later release must open whole.
//!
//! Never change the files in the folders of `tests/data/arena`. Nothing
//! that they give depends on the built-in player's choices.

use std::fs;

use serde_json::{Value, json};

use crate::support::{Folder, project};

fn folder_of_logs() -> Folder {
    copy_of("version-1")
}

fn copy_of(guard: &str) -> Folder {
    let folder = Folder::new();
    for entry in fs::read_dir(project("tests/data/arena").join(guard)).unwrap() {
        let entry = entry.unwrap();
        folder.write(
            entry.file_name().to_str().unwrap(),
            fs::read(entry.path()).unwrap(),
        );
    }
    folder
}

/// Checks that `found` has all that `expected` has. Objects may have gained keys.
#[track_caller]
fn assert_keeps(found: &Value, expected: &Value, place: &str) {
    match (found, expected) {
        (Value::Object(found), Value::Object(expected)) => {
            for (key, value) in expected {
                assert!(found.contains_key(key), "{place} lacks {key}");
                assert_keeps(&found[key], value, &format!("{place}.{key}"));
            }
        }
        (Value::Array(found), Value::Array(expected)) if found.len() == expected.len() => {
            found
                .iter()
                .zip(expected)
                .for_each(|(found, expected)| assert_keeps(found, expected, place));
        }
        (Value::Number(one), Value::Number(other)) => {
            let difference = one.as_f64().unwrap() - other.as_f64().unwrap();
            assert!(difference.abs() < 1e-9, "{place} is {one}, not {other}");
        }
        _ => assert_eq!(found, expected, "{place}"),
    }
}

#[test]
fn every_report_and_every_replay_says_what_it_said_then() {
    assert_says_what_it_said(&folder_of_logs(), 29);
}

#[test]
fn logs_with_retries_and_info_lines_say_what_they_said_then() {
    assert_says_what_it_said(&copy_of("agents-1.1"), 5);
}

#[test]
fn a_log_with_reviews_says_what_it_said_then() {
    assert_says_what_it_said(&copy_of("reviewed-1.1"), 2);
}

#[test]
fn a_log_whose_mines_were_laid_again_says_what_it_said_then() {
    assert_says_what_it_said(&copy_of("relaid-1.2"), 2);
}

/// Runs the commands in `expected.txt`, of which there are `count`.
fn assert_says_what_it_said(folder: &Folder, count: usize) {
    let cases = folder.read("expected.txt");
    assert_eq!(cases.lines().count(), count);
    for (command, expected) in cases.lines().map(|case| case.split_once('\t').unwrap()) {
        assert_keeps(
            &folder.json(command),
            &serde_json::from_str(expected).unwrap(),
            command,
        );
    }
}

#[test]
fn a_noguess_game_replays_from_the_log_without_the_generator() {
    let folder = folder_of_logs();
    folder.write(
        "reseeded",
        folder
            .read("noguess.jsonl")
            .replace("18446744073709551615", "1"),
    );
    assert_eq!(
        folder.text("replay reseeded --game 2"),
        folder.text("replay noguess.jsonl --game 2")
    );
}

#[test]
fn a_log_of_dealt_boards_resumes() {
    let folder = folder_of_logs();
    folder.write("erratic.sh", "exec sh bot.sh 'echo resign' erratic");
    folder.shell("printf '#!/bin/sh\\nexec sh bot.sh \"echo resign\" one-clue' >one-clue.py; chmod +x one-clue.py").success();
    let bots = "--bot ./one-clue.py --bot 'sh erratic.sh'";
    let summary = folder.json(&format!(
        "arena {bots} --preset beginner --games 7 --log classic.jsonl --resume"
    ));
    assert_eq!(
        json!([
            summary["games"],
            summary["bots"][0]["wins"],
            summary["run"]["games"]
        ]),
        json!([7, 6, 2])
    );
}

#[test]
fn a_log_of_a_files_boards_resumes() {
    let folder = folder_of_logs();
    folder.write("boards", "x./..\n.../..x start=1,1\n");
    let summary = folder
        .json("arena --bot \"sh bot.sh 'echo resign'\" --board boards --log file.jsonl --resume");
    assert_eq!(
        json!([summary["games"], summary["run"]["games"]]),
        json!([2, 0])
    );
}

#[test]
fn an_exam_with_a_fault_that_was_played_again_gives_the_scores_that_it_gave() {
    let folder = copy_of("exam-1.2");
    let expected = serde_json::from_str(&folder.read("report.json")).unwrap();
    assert_keeps(&folder.json("report exam.jsonl"), &expected, "the report");
    assert!(
        folder
            .text("replay exam.jsonl --game 2 --bot scripted")
            .contains("\nstep 1 6  # risk")
    );
}
