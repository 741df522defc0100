//! Position files.

use demine::Position;
use demine::formats::PositionReader;
use predicates::str::{contains, starts_with};

use crate::support::{
    assert_position as assert_read, assert_position_refused as assert_refused, demine,
};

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
    assert_read("HHH\nHHH\n111\n", ".../.../111", None);
    assert_refused("HHm\nHHH\n111\n", "line 1, column 3: unknown character 'm'");
    assert_refused("3x3\nHHH\nHHH\n111\n", "line 2, column 1: no usual meaning");
}

#[test]
fn a_short_row_and_an_unknown_character_are_named() {
    assert_refused("...\n.1\n", "line 2, column 3: row 2 has 2 cells");
    assert_refused(".9.\n...\n", "line 1, column 2: unknown character '9'");
}

#[test]
fn the_notations_of_other_programs_are_not_guessed_at() {
    assert_refused("ooo\no1o\n", "line 1, column 1: unknown character 'o'");
    assert_refused(
        "###\n.1.\n",
        "line 2, column 1: no usual meaning of # and .",
    );
    assert_refused(".1-\n.1-\n", "line 1, column 1: ambiguous");
    assert_refused(
        "10 10 1\n10 10 1\n",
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

#[test]
fn any_one_of_five_characters_stands_for_hidden_in_a_file_and_in_a_string() {
    for position in [
        ".../.../.1.",
        ".../.../111",
        "F1./11./...",
        "..../.23F",
        "1..",
    ] {
        for hidden in ["-", "?", "#", "x", "X"] {
            let joined = position.replace('.', hidden);
            assert_eq!(joined.parse::<Position>().unwrap().to_string(), position);
            let spread = |gap: &str| {
                let cells: Vec<_> = joined.chars().map(String::from).collect();
                cells.join(gap).replace(&format!("{gap}/{gap}"), "/")
            };
            for rows in [spread(""), spread(" "), spread(","), spread("\t")] {
                assert_read(&rows, position, None);
                assert_read(&format!("{rows} mines=2\n"), position, Some(2));
                for above in ["", "My best game\n", "# saved today\n\n"] {
                    let file = format!("{above}{}\n", rows.replace('/', "\n"));
                    assert_read(&file, position, None);
                }
            }
        }
    }
}

#[test]
fn rows_of_hashes_are_comments_only_beside_another_notation() {
    assert_read("#####\n#####\n", "...../.....", None);
    assert_read("#####\n#####\n\n.1.\n\n#####\n", ".1.", None);
    assert_read("# mines=3\n#1#\n", ".1.", None);
    assert_read(".1. # mines=3\n", ".1.", None);
    assert_read("####\n3x1x1\nH1H\n", ".1.", Some(1));
}

#[test]
fn a_damaged_row_of_hashes_is_never_skipped_as_a_comment() {
    assert_refused("#o#\n###\n1##\n", "line 1, column 2: unknown character 'o'");
    assert_refused("####\n###\n1##\n", "line 2, column 4: row 2 has 3 cells");
    assert_refused(
        "###\n###\n\n1##\n",
        "line 4, column 1: the position has ended",
    );
    assert_refused("1##\n\n###\n", "line 3, column 1: the position has ended");
    assert_refused("# o #\n1 # #\n", "line 1, column 1: ambiguous");
    assert_refused("1 # #\n# o #\n", "line 2, column 1: ambiguous");
    assert_refused(
        &("###\n".repeat(5000) + "1##\n"),
        "line 256, column 1: a board has at most",
    );
}

#[test]
fn the_mines_of_a_lost_board_are_hidden_cells() {
    assert_read(
        "ok lost\nx...\n111.\n001x\n001.\n",
        "..../111./001./001.",
        None,
    );
    assert_read("x2F\n...\n", ".2F/...", None);
    assert_read("1x2x1\n.....\n", "1.2.1/.....", None);
}

#[test]
fn a_game_that_was_lost_is_analysed_as_it_stood() {
    let mut game = demine("");
    let lost = game.write_stdin("load x.../..../...x/.... rules=classic\n4 1\n1 1\n");
    let replies = String::from_utf8(lost.output().unwrap().stdout).unwrap();
    let [_, before, after] = replies.trim_end().split("\n\n").collect::<Vec<_>>()[..] else {
        panic!("{replies}");
    };
    assert!(after.contains('x'));
    let analyse = |reply: &str| {
        demine("analyze - --mines 2")
            .write_stdin(reply)
            .assert()
            .success()
    };
    analyse(after).stdout(analyse(before).get_output().stdout.clone());
}

#[test]
fn a_layout_or_its_size_is_not_taken_for_a_position() {
    assert_refused(
        "..x\n...\n",
        "line 1, column 1: this is a layout, not a position",
    );
    assert_refused("3x3\n...\n.1.\n...\n", "line 2, column 1: no usual meaning");
}

#[test]
fn a_preset_gives_the_total_of_a_position_of_its_size() {
    let position = |rows, cols| format!("1{}", &(".".repeat(cols) + "\n").repeat(rows)[1..]);
    for (flags, rows, cols, mines) in [
        ("--preset beginner", 9, 9, 10),
        ("--preset EXPERT", 16, 30, 99),
        ("--preset expert", 30, 16, 99),
        ("--preset beginner --mines 12", 9, 9, 12),
    ] {
        let mut analyze = demine(&format!("analyze - --level fast {flags}"));
        let run = analyze.write_stdin(position(rows, cols)).assert();
        run.success()
            .stdout(starts_with(format!("{rows} by {cols}, {mines} mines")));
    }
    let run = demine("analyze - --preset expert")
        .write_stdin(position(9, 9))
        .assert();
    run.code(2).stderr(contains(
        "the position is 9 by 9, but --preset expert is 16 by 30",
    ));
}

#[test]
fn a_preset_brings_its_rules_as_in_other_commands() {
    let analysis = |flags: &str| {
        let mut analyze = demine(&format!("analyze - --level fast --json {flags}"));
        let output = analyze.write_stdin(".........\n".repeat(9)).output();
        String::from_utf8(output.unwrap().stdout).unwrap()
    };
    assert_eq!(
        analysis("--preset beginner"),
        analysis("--mines 10 --rules modern")
    );
    assert_eq!(
        analysis("--preset beginner --rules kata"),
        analysis("--mines 10")
    );
}

/// Each position of `file` after its line, and last any error.
fn read_many(file: &str) -> Vec<String> {
    let mut reader = PositionReader::new(file.as_bytes());
    let next = || match reader.next()? {
        Ok((position, mines)) => Some(format!("{} {position} {mines:?}", reader.line())),
        Err(error) => Some(error.to_string()),
    };
    std::iter::from_fn(next).collect()
}

#[test]
fn a_file_of_many_has_one_a_line_in_any_notation() {
    let file = "My positions\n.1./...\n# 1/2\n\n-1- mines=1 # easy\n###/##1\n\nThe end\n";
    assert_eq!(
        read_many(file),
        ["2 .1./... None", "5 .1. Some(1)", "6 .../..1 None"]
    );
}

#[test]
fn a_line_among_many_that_is_no_position_is_not_dropped() {
    for (stray, cause) in [
        ("oops", "this line is not a position"),
        (
            "https://example.org/?analysis=adacaaab2bScS",
            "this line is not",
        ),
        (".1.", "the position has ended, but another row follows"),
    ] {
        for (before, after) in [(1, 1), (2, 0)] {
            let [above, below] = [before, after].map(|count| "1./..\n".repeat(count));
            let read = read_many(&format!("{above}{stray}\n{below}"));
            let expected = format!("line {}, column 1: {cause}", before + 1);
            assert_eq!(read.len(), before + 1);
            assert!(read[before].starts_with(&expected), "{read:?}");
        }
    }
}
