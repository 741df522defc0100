//! The flags that choose the first game.

use predicates::str::contains;

use crate::common::demine;
use crate::{folder_with, replies, settings_after};

#[test]
fn rules_other_than_the_katas_start_with_20_mines_on_10_by_10() {
    assert_eq!(settings_after("--rules classic", ""), "10 10 20 classic");
}

#[test]
fn a_size_and_a_mine_count_are_taken_as_given() {
    assert_eq!(
        settings_after("--rows 4 --cols 7 --mines 9", ""),
        "4 7 9 kata"
    );
    assert_eq!(settings_after("--mines 33", ""), "10 10 33 kata");
}

#[test]
fn other_flags_override_a_preset() {
    assert_eq!(settings_after("--preset Expert", ""), "16 30 99 modern");
    assert_eq!(
        settings_after("--preset expert --mines 130 --rules NOGUESS", ""),
        "16 30 130 noguess"
    );
}

#[test]
fn the_flags_deal_the_same_game_as_new_and_a_first_step() {
    let by_flags = replies("--preset expert --seed 42 --start 4,4", "board");
    assert_eq!(by_flags[0], replies("", "new expert seed=42\nstep 4 4")[1]);
}

#[test]
fn a_board_file_is_loaded_with_its_start_cell_unless_another_is_given() {
    let folder = folder_with("board.txt", "..x../ start=1,1\n");
    let board = |arguments| {
        demine(arguments)
            .current_dir(&folder)
            .write_stdin("board")
            .assert()
            .success()
    };
    board("--board board.txt").stdout("ok playing\n01...\n\n");
    board("--board board.txt --start 1,5 --notation dash").stdout("ok playing\n---10\n\n");
}

#[test]
fn from_names_the_format_of_a_board_file_for_every_command() {
    let folder = folder_with("board.txt", " 2*\n 2*\n 11\n");
    for (command, shown) in [
        ("", "...\n...\n...\n"),
        ("solve", "step"),
        ("generate", "..x/..x/..."),
        ("arena --bot builtin:fast", "finished"),
    ] {
        let run = |flags| {
            demine(&format!("{command} --board board.txt {flags}"))
                .current_dir(&folder)
                .write_stdin("board")
                .assert()
        };
        run("").code(2).stderr(contains("pass --from exercism"));
        run("--from exercism").success().stdout(contains(shown));
    }
}

#[test]
fn wrong_flags_and_unreadable_files_exit_2_with_the_cause() {
    let folder = folder_with("ragged.txt", "x...\n...\n....\n");
    for (arguments, cause) in [
        ("--rows 9", "--rows needs --cols"),
        ("--rows 9 --cols 9 --mines 10", "17 to 48 mines"),
        (
            "--rows 256 --cols 9 --mines 9 --rules classic",
            "1 to 255 rows",
        ),
        ("--rules easy", "kata, classic, modern, noguess"),
        ("--seed x", "--seed"),
        ("--start 11,1", "row 11 is not between 1 and 10"),
        ("--start 3", "a row and a column"),
        (
            "--rows 2 --cols 5 --mines 1 --rules noguess --start 1,3",
            "no layout that needs no guess",
        ),
        ("--board missing.txt", "missing.txt"),
        ("--board ragged.txt", "line 2"),
        ("--board ragged.txt --preset expert", "cannot be used with"),
        ("--from layout", "--board"),
        ("--from layout --preset expert", "cannot be used with"),
        ("--board -", "standard input carries the commands"),
    ] {
        let mut command = demine(arguments);
        command
            .current_dir(&folder)
            .write_stdin("board")
            .assert()
            .code(2)
            .stdout("")
            .stderr(contains(cause));
    }
}

#[test]
fn no_command_plays_a_noguess_board_without_its_start_cell() {
    let folder = tempfile::tempdir().unwrap();
    let board = demine("generate --preset beginner --rules noguess --seed 1 --to mbf").output();
    std::fs::write(folder.path().join("board.mbf"), board.unwrap().stdout).unwrap();
    for (command, won) in [
        ("", "ok won"),
        ("solve", "\nwon\n"),
        ("arena --bot builtin:fast --json", r#""wins":1"#),
    ] {
        let run = |flags| {
            demine(&format!("{command} --board board.mbf {flags}"))
                .current_dir(&folder)
                .write_stdin("auto")
                .assert()
        };
        run("--rules noguess").code(2).stdout("").stderr(contains(
            "no start cell, which noguess rules need; pass --start",
        ));
        run("--rules noguess --start 5,5")
            .success()
            .stdout(contains(won));
        run("--rules modern").success();
    }
}
