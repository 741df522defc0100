//! Each limit, from just inside and just outside, under a cap on memory.

use assert_cmd::Command;
use assert_cmd::assert::Assert;
use predicates::str::{contains, ends_with};

const MAX_LINE: usize = 1 << 20;

/// Runs a shell script in which no process may hold more than `mebibytes` of data.
fn run_capped(mebibytes: u32, script: &str, input: impl Into<Vec<u8>>) -> Assert {
    let script = format!("ulimit -d {}; {script}", mebibytes * 1024);
    let mut shell = Command::new("sh");
    shell.args([
        "-c",
        &script.replace("demine", "\"$0\""),
        env!("CARGO_BIN_EXE_demine"),
    ]);
    shell.write_stdin(input).assert()
}

fn convert(input: impl Into<Vec<u8>>) -> Assert {
    run_capped(16, "demine convert - --to json", input)
}

fn grid(rows: usize, cols: usize, cell: &str) -> String {
    (cell.repeat(cols) + "\n").repeat(rows)
}

#[test]
fn a_grid_has_at_most_255_rows_and_columns() {
    for cell in [".", " ", "*"] {
        let largest = format!("*{}", &grid(255, 255, cell)[1..]);
        convert(largest)
            .success()
            .stdout(contains(r#""rows":255,"cols":255"#));
    }
    let too_many = "line 256, column 1: a board has at most 255 rows";
    convert(grid(256, 255, "."))
        .code(2)
        .stderr(contains(too_many));
    let too_many = "line 1, column 256: a board has at most 255 columns";
    convert(grid(255, 256, "."))
        .code(2)
        .stderr(contains(too_many));
}

#[test]
fn a_position_has_at_most_255_rows_and_columns() {
    let read = |file: String| demine::formats::read_position(file.as_bytes());
    assert!(read(format!("255x255x1\n{}", grid(255, 255, "H"))).is_ok());
    assert!(read(grid(255, 255, "-")).is_ok());
    for file in [grid(256, 1, "-"), grid(1, 256, "-"), "256x1x1\n".into()] {
        assert!(read(file).unwrap_err().to_string().contains("255"));
    }
}

#[test]
fn a_size_in_a_header_is_refused_before_memory_is_set_aside() {
    for side in ["256", "40000"] {
        for file in [
            format!("{side} {side}\n*\n"),
            format!("{side}x{side}:u0\n"),
            format!("?b={side}{side}&m=0\n"),
            format!("Width: {side}\nHeight: {side}\nMines: 0\nBoard:\n0\n"),
        ] {
            convert(file)
                .code(2)
                .stderr(contains("a board has 1 to 255 rows"));
        }
    }
}

#[test]
fn an_mbf_board_has_at_most_a_mine_a_cell() {
    let full = "demine convert - --to mbf | demine convert - --to json";
    run_capped(16, full, grid(255, 255, "x"))
        .success()
        .stdout(contains(r#""mines":65025"#));
    convert([2, 2, 0, 5])
        .code(2)
        .stderr(contains("byte 3: the mbf header says 5 mines"));
}

#[test]
fn a_line_has_at_most_a_mebibyte() {
    let padded = |length: usize| format!("x./..{}\n", " ".repeat(length - 5));
    convert(padded(MAX_LINE)).success();
    convert(padded(MAX_LINE + 1))
        .code(2)
        .stderr(contains("the line is longer than 1048576"));
    let endless = "yes x | tr -d '\\n' | demine convert -";
    run_capped(16, endless, "")
        .code(2)
        .stderr(contains("line 1, column 1048577"));
}

#[test]
fn a_file_may_be_far_larger_than_the_memory() {
    let script = "demine generate --preset expert --count 40000 --jobs 2 | demine convert - --to tatham | wc -l";
    run_capped(16, script, "")
        .stdout(ends_with("40000\n"))
        .stderr("");
}

#[test]
fn the_search_for_a_3bv_ends_after_its_tries() {
    let script = |tries| {
        format!("demine generate --preset beginner --seed 1 --bbbv 30.. --jobs 2 --tries {tries}")
    };
    let all = crate::support::output_of("generate --preset beginner --seed 1 --count 2000");
    let boards = crate::support::try_read(all).unwrap();
    let needed = 1 + boards
        .iter()
        .position(|board| board.layout().bbbv() >= 30)
        .unwrap();
    run_capped(32, &script(needed), "").success();
    let message = format!("gave-up: none of {} boards in a row", needed - 1);
    run_capped(32, &script(needed - 1), "")
        .code(2)
        .stderr(contains(message));
}

#[test]
fn without_tries_the_search_for_a_3bv_ends_after_a_few_costly_boards() {
    let script = "demine generate --rules noguess --rows 255 --cols 255 --mines 30000 --seed 1 --bbbv 1 --jobs 2";
    let few = predicates::str::is_match(r"gave-up: none of 1?\d boards in a row");
    run_capped(64, script, "").code(2).stderr(few.unwrap());
}

#[test]
fn the_largest_no_guess_board_is_dealt_in_little_memory() {
    let script =
        "demine generate --rules noguess --rows 255 --cols 255 --mines 20000 --seed 1 --to json";
    run_capped(32, script, "")
        .success()
        .stdout(contains(r#""mines":20000"#));
}

#[test]
fn there_are_at_most_1024_threads() {
    let script =
        |jobs| format!("demine generate --rows 3 --cols 3 --count 300000 --jobs {jobs} >/dev/null");
    run_capped(4096, &script(1024), "").success();
    run_capped(4096, &script(1025), "")
        .code(2)
        .stderr(contains("1..=1024"));
}

#[test]
fn a_board_too_hard_for_the_fewest_clicks_gets_the_best_found_in_little_memory() {
    let board = "demine generate --rows 255 --cols 255 --mines 26000 --rules classic --seed 1";
    run_capped(100, &format!("{board} | demine clicks -"), "")
        .success()
        .stdout(contains("the best found, not a proved minimum"))
        .stderr(contains("a larger --budget"));
}
