//! `demine analyze`: its grid, its JSON and its heat map.

use predicates::prelude::PredicateBooleanExt;
use predicates::str::contains;
use serde_json::{Value, json};

use crate::common::{demine, stdout};
use crate::folder_with;

fn analyze(arguments: &str, position: &str) -> String {
    stdout(
        demine(&format!("analyze - {arguments}"))
            .write_stdin(position)
            .assert()
            .success(),
    )
}

fn json(arguments: &str, position: &str) -> Value {
    serde_json::from_str(&analyze(&format!("--json {arguments}"), position)).unwrap()
}

#[test]
fn the_grid_shows_each_kind_of_cell_and_marks_the_best_step() {
    let expected = "\
1 by 9, 3 mines, 4 layouts

     1   2   3   4   5   6   7   8   9
1    1   F   1 >!F 50%   1 50% 50% 50%

safe (ok): 1,4
mines (x, or F if flagged): 1,2
wrong flags (!F): 1,4
best: step 1 4, 100% safe, wins 75.0% with perfect play
";
    assert_eq!(analyze("--mines 3", "1F1F.1..."), expected);
}

#[test]
fn a_wide_grid_has_two_characters_a_cell() {
    let grid = analyze("--mines 4 --no-best", "1F1F.1..............");
    let lines: Vec<&str> = grid.lines().collect();
    assert_eq!(
        lines[2..6],
        [
            "                          1 1  1 1  1 1  1 1  1 1  2",
            "   1  2 3  4 5  6 7  8 9  0 1  2 3  4 5  6 7  8 9  0",
            "1  1  F 1 !F 50 1 50 . .  . .  . .  . .  . .  . .  .",
            "chance of a mine: two digits a cell, in percent; . is 15.4%",
        ]
    );
}

#[test]
fn an_expert_position_fits_80_columns() {
    let positions = include_str!("../../benches/peers/data/expert-positions.txt");
    let mut words = positions.split_whitespace();
    let position = words.find(|word| word.len() > 480).unwrap();
    for arguments in ["--mines 99 --candidates 3", "--mines 99 --budget 0", ""] {
        let grid = analyze(arguments, position);
        assert!(grid.lines().all(|line| line.len() <= 80), "{grid}");
    }
}

#[test]
fn the_json_has_every_key() {
    let mut analysis = json("--mines 1", ".1.");
    let layouts_log10 = analysis["layouts_log10"].take().as_f64().unwrap();
    assert!((layouts_log10 - 2f64.log10()).abs() < 1e-12);
    let best_col = analysis["best"]["col"].take();
    assert!(best_col == 1 || best_col == 3);
    assert_eq!(
        analysis,
        json!({"rows": 1, "cols": 3, "mines": 1, "exact": true, "layouts_log10": null,
               "probability": [[0.5, null, 0.5]], "safe": [], "certain_mines": [], "wrong_flags": [],
               "best": {"row": 1, "col": null, "safety": 0.5, "win_chance": 0.5}, "win_estimate": 0.5})
    );
}

#[test]
fn without_a_mine_total_only_the_cell_lists_are_filled() {
    assert_eq!(
        json("", "1.1F.."),
        json!({"rows": 1, "cols": 6, "mines": null, "exact": true, "layouts_log10": null,
               "probability": null, "safe": [[1, 4]], "certain_mines": [[1, 2]],
               "wrong_flags": [[1, 4]], "best": null, "win_estimate": null})
    );
}

#[test]
fn flags_count_as_hidden_unless_they_are_trusted() {
    assert_eq!(json("--mines 1", "F1.")["safe"], json!([]));
    assert_eq!(
        json("--mines 1 --trust-flags", "F1.")["safe"],
        json!([[1, 3]])
    );
}

#[test]
fn a_mine_file_brings_its_total_and_the_flag_overrides_it() {
    assert_eq!(json("", "4x1x1\nH1HH\n")["mines"], 1);
    assert_eq!(json("--mines 2", "4x1x1\nH1HH\n")["mines"], 2);
}

#[test]
fn the_endgame_is_searched_up_to_the_given_number_of_layouts() {
    let win_chance = |layouts| {
        json(&format!("--mines 1 --endgame {layouts}"), ".1./...")["best"]["win_chance"].take()
    };
    assert!(win_chance(5).is_number());
    assert!(win_chance(4).is_null());
}

#[test]
fn an_estimate_is_marked_in_json_and_in_the_grid() {
    let position = "......./.2.2.2./......./.2.2.2./.......";
    assert_eq!(json("--mines 8", position)["exact"], true);
    assert_eq!(json("--mines 8 --budget 0", position)["exact"], false);
    assert!(analyze("--mines 8 --budget 0", position).contains("estimated chances"));
}

#[test]
fn the_rules_decide_how_safe_a_first_step_is() {
    let safety = |rules| {
        json(&format!("--mines 4 --rules {rules}"), "..../..../..../....")["best"]["safety"].take()
    };
    assert_eq!(
        (safety("kata"), safety("classic")),
        (json!(0.75), json!(1.0))
    );
}

#[test]
fn a_position_that_no_layout_fits_exits_1_and_says_why() {
    let refusal = |arguments, position| {
        demine(arguments)
            .write_stdin(position)
            .assert()
            .code(1)
            .stdout("")
    };
    refusal("analyze -", ".3.").stderr(contains("1 2"));
    refusal("analyze - --mines 5", ".1..").stderr(contains("between 1 and 2"));
    refusal("analyze - --trust-flags", "F1F").stderr(contains("every flag taken for a mine"));
}

#[test]
fn a_first_step_is_protected_only_on_a_board_that_the_rules_deal() {
    for (flags, position, cause) in [
        (
            "--mines 8 --rules modern",
            ".../.../...",
            "no room for a mine",
        ),
        (
            "--mines 8 --rules noguess",
            "..../..../..../...F",
            "1 to 7 mines",
        ),
        ("--mines 3 --rules classic", "...", "1 to 2 mines"),
    ] {
        let run = demine(&format!("analyze - {flags}"))
            .write_stdin(position)
            .assert();
        run.code(1).stdout("").stderr(contains(cause));
    }
    analyze("--mines 7 --rules modern", "..../..../..../....");
    analyze("--mines 1 --rules modern", ".1.");
    analyze("--mines 8 --rules kata", ".../.../...");
}

#[test]
fn a_damaged_or_missing_file_exits_2() {
    demine("analyze -")
        .write_stdin("..1.\n.1.\n....\n")
        .assert()
        .code(2)
        .stderr(contains("line 2"));
    demine("analyze missing.txt")
        .assert()
        .code(2)
        .stderr(contains("missing.txt"));
}

#[test]
fn the_heat_map_is_well_formed_labels_each_cell_and_rings_the_best_step() {
    let folder = folder_with("position.txt", "1.1..1...");
    let mut command = demine("analyze position.txt --mines 3 --svg map.svg");
    command
        .current_dir(&folder)
        .assert()
        .success()
        .stdout(contains("best: step 1 4"));
    let svg = std::fs::read_to_string(folder.path().join("map.svg")).unwrap();
    assert_eq!(svg, analyze("--mines 3 --svg -", "1.1..1..."));

    let document = roxmltree::Document::parse(&svg).unwrap();
    let squares: Vec<_> = document
        .descendants()
        .filter(|node| node.attribute("rx") == Some("2"))
        .collect();
    let labels = squares[..9]
        .iter()
        .map(|square| square.next_sibling().unwrap().text().unwrap());
    assert_eq!(
        labels.collect::<Vec<_>>().join(" "),
        "1 x 1 ok 50% 1 50% 50% 50%"
    );

    let ring = document
        .descendants()
        .find(|node| node.has_attribute("stroke"))
        .unwrap();
    let left = |node: roxmltree::Node| node.attribute("x").unwrap().parse::<i32>().unwrap();
    assert_eq!(left(ring), left(squares[3]) - 1);
}

#[test]
fn the_heat_map_never_overwrites_the_position() {
    let folder = folder_with("position.txt", ".1.");
    let mut command = demine("analyze position.txt --svg ./position.txt");
    command
        .current_dir(&folder)
        .assert()
        .code(2)
        .stderr(contains("is not an SVG"));
    assert_eq!(
        std::fs::read_to_string(folder.path().join("position.txt")).unwrap(),
        ".1."
    );
}

#[test]
fn a_heat_map_that_cannot_be_written_is_an_error() {
    let mut command = demine("analyze - --svg no/such/folder.svg");
    command
        .write_stdin(".1.")
        .assert()
        .code(2)
        .stderr(contains("cannot write no/such/folder.svg"));
}

#[test]
fn an_estimated_chance_of_winning_is_marked_as_one() {
    let printed = analyze("--mines 2 --endgame 0 --candidates 2", ".1.1...");
    assert_eq!(printed.matches("safe, wins about ").count(), 3, "{printed}");
}

#[test]
fn candidates_are_a_key_whenever_they_are_asked_for() {
    let candidates = &json("--mines 1 --candidates 9", ".1.")["candidates"];
    let each = |col| json!({"row": 1, "col": col, "safety": 0.5, "win_estimate": 0.5});
    assert_eq!(*candidates, json!([each(1), each(3)]));
    assert_eq!(json("--candidates 9", ".1.")["candidates"], json!([]));
}

#[test]
fn no_best_keeps_the_chances_and_leaves_out_the_step_and_the_estimate() {
    let (mut full, quick) = (json("--mines 1", ".1."), json("--mines 1 --no-best", ".1."));
    assert!(!full["best"].take().is_null() && !full["win_estimate"].take().is_null());
    assert_eq!(quick, full);
    assert!(!analyze("--mines 1 --no-best", ".1.").contains("best"));
}

#[test]
fn many_positions_get_the_answers_that_each_gets_alone() {
    let positions = [".1./...\n", "1../... mines=2\n", "F1./11.\n"];
    let alone = |flags| positions.map(|position| analyze(flags, position));
    let file = positions.concat();
    assert_eq!(analyze("--json", &file), alone("--json").concat());
    assert_eq!(analyze("--mines 1", &file), alone("--mines 1").join("\n"));
}

#[test]
fn among_many_a_position_that_no_layout_fits_keeps_its_line() {
    let file = "# three\n4../...\n.1./...\n4../...\n";
    let run = demine("analyze - --json").write_stdin(file).assert();
    let run = run.code(1).stderr(contains("line 4: no layout fits"));
    let is_error = |line| serde_json::from_str::<Value>(line).unwrap()["error"].is_string();
    let output = stdout(run);
    assert_eq!(
        Vec::from_iter(output.lines().map(is_error)),
        [true, false, true]
    );
}

#[test]
fn the_positions_before_a_damaged_line_are_answered() {
    let file = ".1./...\n.1./...\n.1./..\n.1./...\n";
    let run = demine("analyze - --json").write_stdin(file).assert();
    assert_eq!(
        stdout(run.code(2).stderr(contains("line 3")))
            .lines()
            .count(),
        2
    );
}

#[test]
fn a_heat_map_is_of_one_position() {
    let run = demine("analyze - --svg -")
        .write_stdin(".1./...\n1../...\n")
        .assert();
    run.code(2).stdout("").stderr(contains("one position"));
}

#[test]
fn a_part_of_a_board_is_cut_by_a_flag_or_on_its_line() {
    assert_eq!(json("", "1.1\n...\n...")["mines"], Value::Null);
    assert_eq!(json("", "1..")["certain_mines"], json!([[1, 2]]));
    for (flags, text) in [
        ("--cut left", "1.."),
        ("", "1.. cut=left"),
        ("--cut top", "1 . . cut=left"),
        ("--cut all", "3#\n##"),
    ] {
        assert_eq!(json(flags, text)["certain_mines"], json!([]), "{text}");
    }
    let found = json("--density 25%", "1.. cut=left");
    assert_eq!(
        (&found["density"], &found["probability"]),
        (&json!(0.25), &json!([[null, 0.5, 0.25]]))
    );
    assert_eq!(
        found["best"],
        json!({"row": 1, "col": 3, "safety": 0.75, "win_chance": null})
    );
    let grid = analyze("--density 0.25", "1.. cut=left");
    assert!(
        grid.starts_with("1 by 3, cut at the left, taking 25.0% of cells for mines\n"),
        "{grid}"
    );
    demine("convert - --to position --cut left")
        .write_stdin("1./.. cut=top")
        .assert()
        .stdout("1./.. cut=top,left\n");
}

#[test]
fn a_part_is_refused_a_total_and_a_position_that_may_be_one_is_told_so() {
    let refusal = |flags: &str, text: &str| {
        demine(&format!("analyze - {flags}"))
            .write_stdin(text)
            .assert()
    };
    for (flags, text) in [
        ("--cut top --mines 1", "1."),
        ("--cut top", "1. mines=1"),
        ("--preset expert", "1. cut=all"),
        ("", "1. cut=top mines=1"),
    ] {
        refusal(flags, text)
            .code(2)
            .stderr(contains("has no mine total"));
    }
    refusal("", "1.\n..\ncut=top")
        .code(2)
        .stderr(contains("line 3"));
    refusal("", "1./.. cut=up")
        .code(2)
        .stderr(contains("top, bottom"));
    refusal("", "3.").code(1).stderr(contains("--cut all"));
    refusal("", "000/010/000")
        .code(1)
        .stderr(contains("--cut").not());
}

#[test]
fn the_mines_left_are_the_total_less_the_flags() {
    assert_eq!(json("--mines-left 1", "1F..")["mines"], 2);
    assert_eq!(json("--mines-left -1", "1FF.")["mines"], 1);
    demine("analyze - --mines-left -2")
        .write_stdin("1F")
        .assert()
        .code(2)
        .stderr(contains("cannot show -2"));
}
