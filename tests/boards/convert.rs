//! `demine convert`.

use predicates::str::{contains, starts_with};

use crate::support::*;

#[test]
fn by_default_it_prints_solutions_with_an_empty_line_between_them() {
    let run = demine("convert -").write_stdin("x../...\n.x/\n").assert();
    run.success().stdout("x10\n110\n\n1x\n").stderr("");
}

#[test]
fn a_file_is_told_by_its_content_and_not_its_name() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("board.txt");
    std::fs::write(&path, [3, 2, 0, 1, 2, 0]).unwrap();
    let run = demine("convert --to LAYOUT").arg(path).assert();
    run.success().stdout("..x/...\n");
}

#[test]
fn from_overrides_the_content() {
    let run = demine("convert - --from exercism --to layout")
        .write_stdin("* *\n* *\n")
        .assert();
    run.success().stdout("x.x/x.x\n");
    let run = demine("convert - --from tatham")
        .write_stdin("x../...\n")
        .assert();
    run.code(2)
        .stderr(contains("line 1, column 1: expected the width"));
}

#[test]
fn a_start_cell_that_is_left_out_is_mentioned_once() {
    let run = demine("convert - --to mbf-hex")
        .write_stdin("x../ start=1,3\n".repeat(2))
        .assert();
    run.success().stderr(
        "demine: note: mbf-hex leaves out the start cell 1 3; layout, tatham and json keep it\n",
    );
}

#[test]
fn a_damaged_board_ends_the_run_after_those_before_it() {
    let run = demine("convert - --to layout")
        .write_stdin("x./..\nx./.\n")
        .assert();
    let message = "demine: standard input: line 2, column 5: row 2 has 1 cells, but row 1 has 2\n";
    run.code(2).stdout("x./..\n").stderr(message);
}

#[test]
fn several_boards_are_not_written_as_mbf_at_all() {
    let run = demine("convert - --to mbf")
        .write_stdin("x./..\n.x/..\n")
        .assert();
    run.code(2).stdout("").stderr(contains("holds one board"));
}

#[test]
fn a_format_is_offered_only_in_the_direction_that_works() {
    for flags in ["--to rawvf", "--from json"] {
        let run = demine(&format!("convert - {flags}")).assert();
        run.code(2).stderr(contains("possible values: layout"));
    }
}

#[test]
fn a_missing_file_is_named() {
    let run = demine("convert no-such-file").assert();
    run.code(2)
        .stderr(starts_with("demine: cannot open no-such-file: "));
}

#[test]
fn a_link_that_its_program_will_not_show_gets_a_note() {
    let wide = format!("x{}/", ".".repeat(100));
    for (board, format, note) in [
        (&*wide, "pttacg", "a side over 100"),
        ("..../..../....", "tatham", "without mines"),
    ] {
        let run = demine(&format!("convert - --to {format}"))
            .write_stdin(board)
            .assert();
        run.success().stderr(predicates::str::contains(note));
    }
    demine("convert - --to pttacg")
        .write_stdin(&wide[1..])
        .assert()
        .success()
        .stderr("");
}
