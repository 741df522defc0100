//! `demine clicks`.

use predicates::str::{contains, ends_with, is_empty};
use serde_json::{Value, json};

use crate::support::*;

fn printed(arguments: &str, input: &str) -> String {
    let finished = demine(arguments).write_stdin(input).assert();
    let output = finished.success().stderr(is_empty()).get_output().clone();
    String::from_utf8(output.stdout).unwrap()
}

/// The status after each command of a script.
fn statuses(script: &str) -> Vec<String> {
    let replies = printed("", script);
    let heads = replies.lines().filter_map(|line| line.strip_prefix("ok "));
    heads.map(str::to_owned).collect()
}

fn won_by_move(count: usize) -> Vec<&'static str> {
    [vec!["playing"; count], vec!["won"]].concat()
}

#[test]
fn the_script_wins_with_its_last_move_although_it_flags_every_mine_before() {
    let script = printed("clicks -", ".../.x./...\n");
    assert!(script.starts_with("load .../.x./... rules=classic\n"));
    assert!(script.ends_with("\n# 5 clicks, the minimum; ZiNi 5, human 6, 8-way 5; 3BV 8\n"));
    assert_eq!(statuses(&script), won_by_move(5));
}

#[test]
fn each_board_of_a_file_gets_a_script_that_wins_in_its_minimum() {
    let boards = output_of("generate --preset expert --count 5 --seed 3");
    let reports = printed("clicks - --json", &boards);
    let minimum = |line| serde_json::from_str::<Value>(line).unwrap()["min_clicks"].as_u64();
    let expected: Vec<_> = (reports.lines())
        .flat_map(|line| won_by_move(minimum(line).unwrap() as usize))
        .collect();
    assert_eq!(reports.lines().count(), 5);
    assert_eq!(statuses(&printed("clicks -", &boards)), expected);
}

#[test]
fn a_start_cell_is_no_free_click() {
    assert_eq!(
        printed("clicks -", "..x/..x start=1,1\n"),
        "load ..x/..x rules=classic\nstep 1 1\n# 1 click, the minimum; ZiNi 1, human 1, 8-way 1; 3BV 1\n"
    );
}

#[test]
fn json_has_the_figures_and_the_moves() {
    let report: Value = serde_json::from_str(&printed("clicks - --json", "..x.\n")).unwrap();
    let expected = json!({
        "rows": 1, "cols": 4, "mines": 1, "bbbv": 2, "zini": 2, "human_zini": 2, "eight_way_zini": 2,
        "min_clicks": 2, "clicks": 2, "exact": true, "moves": ["step 1 1", "step 1 4"],
    });
    assert_eq!(report, expected);
}

#[test]
fn without_a_budget_nothing_is_called_a_minimum() {
    let script = printed("clicks - --budget 0", ".../.x./...\n");
    assert!(script.contains("# 5 clicks, the best found, not a proved minimum;"));
    let report = printed("clicks - --budget 0 --json", ".../.x./...\n");
    assert!(report.contains(r#""min_clicks":null,"clicks":5,"exact":false"#));
}

#[test]
fn the_boards_before_a_damaged_one_are_still_answered() {
    let finished = demine("clicks -")
        .write_stdin("x../...\nx../.q.\n")
        .assert();
    finished
        .code(2)
        .stdout(ends_with("3BV 2\n"))
        .stderr(contains("line 2"));
}
