//! `demine generate`.

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

use demine::{Cell, Layout, Preset, Rules, Seed};
use predicates::str::contains;

use crate::checker::needs_no_guess;
use crate::support::*;

#[test]
fn board_k_is_dealt_from_the_kth_seed_of_the_series_and_starts_in_the_centre() {
    let settings = Preset::Expert.settings(Rules::Modern).unwrap();
    let deal = |number| Layout::deal(settings, Seed::new(7).for_board(number), Cell::new(8, 15));
    let expected: String = (1..=1500)
        .map(|number| format!("{} start=8,15\n", deal(number).unwrap()))
        .collect();
    assert!(output_of("generate --preset expert --seed 7 --count 1500") == expected);
}

#[test]
fn the_boards_do_not_depend_on_the_number_of_threads() {
    let with = |jobs| {
        output_of(&format!(
            "generate --preset beginner --rules noguess --bbbv 15..20 --seed 1 --count 100 --jobs {jobs}"
        ))
    };
    assert_eq!(with(1), with(5));
}

#[test]
fn without_a_seed_the_boards_differ_from_run_to_run() {
    assert_ne!(output_of("generate"), output_of("generate"));
}

#[test]
fn kata_boards_have_no_start_unless_one_is_given() {
    assert!(!output_of("generate --seed 1").contains("start"));
    assert!(output_of("generate --seed 1 --start 2,3").ends_with(" start=2,3\n"));
}

#[test]
fn no_guess_boards_are_cleared_from_the_start_that_is_written_with_them() {
    let boards = output_of(
        "generate --rules noguess --rows 8 --cols 12 --mines 30 --start 8,2 --seed 5 --count 20",
    );
    assert_eq!(boards.lines().count(), 20);
    assert!(
        boards
            .lines()
            .all(|board| board.ends_with(" start=8,2") && needs_no_guess(board))
    );
}

#[test]
fn bbbv_keeps_the_boards_of_the_series_that_are_in_the_range() {
    let all = try_read(output_of("generate --preset beginner --seed 2 --count 300")).unwrap();
    for (flag, range) in [
        ("12..14", 12..=14),
        ("..10", 0..=10),
        ("22..", 22..=99),
        ("15", 15..=15),
    ] {
        let wanted = all
            .iter()
            .filter(|board| range.contains(&board.layout().bbbv()));
        let wanted: Vec<_> = wanted.take(5).cloned().collect();
        let kept = output_of(&format!(
            "generate --preset beginner --seed 2 --count 5 --bbbv {flag}"
        ));
        assert_eq!(try_read(kept).unwrap(), wanted);
    }
}

#[test]
fn a_rare_range_that_keeps_being_met_is_not_given_up() {
    let flags = "generate --preset beginner --rules noguess --seed 1 --count 20 --bbbv 34..";
    let with_tries = demine(&format!("{flags} --tries 5000")).assert();
    with_tries.code(2).stderr(contains("none of 5000 boards"));
    assert_eq!(output_of(flags).lines().count(), 20);
}

#[test]
fn a_range_that_no_board_can_meet_is_refused_at_once() {
    for (range, message) in [
        ("72..", "from 1 to 71"),
        ("0", "from 1 to 71"),
        ("9..3", "is empty"),
        ("3-9", "100..130"),
    ] {
        let run = demine(&format!("generate --preset beginner --bbbv {range}")).assert();
        run.code(2).stdout("").stderr(contains(message));
    }
}

#[test]
fn a_board_that_cannot_be_dealt_ends_the_run_with_gave_up() {
    let run = demine("generate --rules noguess --rows 2 --cols 5 --mines 1 --count 99").assert();
    run.code(2)
        .stdout("")
        .stderr(contains("gave-up at board 1"));
}

#[test]
fn the_boards_of_a_file_can_be_filtered() {
    let run = demine("generate --board - --bbbv 2 --start 1,1")
        .write_stdin("..x/\n.x./\n")
        .assert();
    run.success().stdout(".x./ start=1,1\n");
}

#[test]
fn a_count_of_zero_writes_nothing() {
    assert_eq!(output_of("generate --count 0 --bbbv 20..30"), "");
}

#[test]
fn several_boards_are_not_dealt_for_mbf() {
    let run = demine("generate --count 2 --to mbf").assert();
    run.code(2).stdout("").stderr(contains("holds one board"));
}

#[test]
fn boards_are_streamed_and_a_closed_output_ends_the_run_quietly() {
    let mut child = Command::new(env!("CARGO_BIN_EXE_demine"))
        .args(["generate", "--count", &u64::MAX.to_string()])
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let first = BufReader::new(child.stdout.take().unwrap()).lines().next();
    assert_eq!(first.unwrap().unwrap().len(), 109);
    let ended = child.wait_with_output().unwrap();
    assert!(
        ended.status.success() && ended.stderr.is_empty(),
        "{ended:?}"
    );
}
