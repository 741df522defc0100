//! Position files.

use demine::formats::read_position;

#[track_caller]
fn assert_read(file: &str, position: &str, mines: Option<u32>) {
    let found = read_position(file.as_bytes()).unwrap();
    assert_eq!((found.0.to_string().as_str(), found.1), (position, mines));
}

#[track_caller]
fn assert_refused(file: &str, start: &str) {
    let message = read_position(file.as_bytes()).unwrap_err().to_string();
    assert!(message.starts_with(start), "{message}");
}

#[test]
fn ours_has_rows_on_lines_or_joined_by_slashes() {
    assert_read("F1.\n11.\n", "F1./11.", None);
    assert_read("f1./11.\n", "F1./11.", None);
    assert_read(".1. mines=1\n", ".1.", Some(1));
}

#[test]
fn a_reply_of_the_protocol_is_a_position() {
    assert_read("ok playing\n.1..\n....\n\n", ".1../....", None);
}

#[test]
fn campo_minado_has_dashes_and_no_last_line_end() {
    assert_read("---\r\n-1-\r\n---", ".../.1./...", None);
}

#[test]
fn a_mine_file_gives_the_width_first_and_the_mine_total() {
    assert_read("5x2x4\nHh?mI\nFMO12\n", "...../FFF12", Some(4));
}

#[test]
fn text_after_the_rows_of_a_mine_file_is_ignored() {
    assert_read(
        "3x1x1\nH1H\nGame created by a solver\n12 34\n",
        ".1.",
        Some(1),
    );
}

#[test]
fn a_mine_header_that_disagrees_with_the_rows_is_named() {
    assert_refused(
        "2x3x1\nH1H\nHHH\n",
        "line 2, column 3: row 1 has 3 cells, but the header on line 1 says 2",
    );
    assert_refused(
        "3x3x1\nH1H\nHHH\n",
        "line 4, column 1: the grid is cut off after 2 rows",
    );
    assert_refused("3x1x1\nH1H\nHHH\n", "line 3, column 1: there is a row 2");
    assert_refused(
        "3x1x99999999999\nH1H\n",
        "line 1, column 5: the number of mines is far too large",
    );
}

#[test]
fn rows_of_a_mine_file_without_its_header_are_not_skipped_as_titles() {
    assert_refused("HHH\nHHH\n111\n", "line 1, column 1: unknown character 'H'");
    assert_refused(
        "3x3\nHHH\nHHH\n111\n",
        "line 1, column 2: unknown character 'x'",
    );
}

#[test]
fn a_short_row_and_an_unknown_character_are_named() {
    assert_refused("...\n.1\n", "line 2, column 3: row 2 has 2 cells");
    assert_refused(".9.\n...\n", "line 1, column 2: unknown character '9'");
}

#[test]
fn the_notations_of_other_programs_are_not_guessed_at() {
    assert_refused("xxx\nx1x\n", "line 1, column 1: unknown character 'x'");
    assert_refused("###\n.1.\n", "line 1, column 1: unknown character '#'");
    assert_refused(".1-\n.1-\n", "line 1, column 3: ambiguous");
    assert_refused(
        "10 10 1\n10 10 1\n",
        "line 1, column 2: this cell touches the one before it",
    );
    assert_refused(
        ".1 1.\n.1 1.\n",
        "line 1, column 2: this cell touches the one before it",
    );
}

#[test]
fn a_row_on_the_line_of_a_code_fence_is_not_dropped() {
    assert_refused(
        "```F1.\n11.\n```\n",
        "line 1, column 1: only a language's name",
    );
}

#[test]
fn rows_after_the_position_are_not_dropped() {
    assert_refused(
        "...\n.1.\n\n...\n",
        "line 4, column 1: the position has ended",
    );
    assert_refused(
        ".1./...\n.2./...\n",
        "line 2, column 1: the position has ended",
    );
}

#[test]
fn a_file_without_a_position_is_refused() {
    assert_refused(
        "Just a title\n",
        "line 2, column 1: the file ends without a position",
    );
}
