//! Spreadsheets that leave cells blank.

use demine::formats::Format;
use proptest::prelude::*;

use crate::support::*;

/// What each program puts between cells, and around one.
const DIALECTS: [(&str, &str); 6] = [
    (",", ""),
    (";", ""),
    ("\t", ""),
    (", ", ""),
    (",", "\""),
    ("\t", "\""),
];

/// `rows` in every dialect, with the cells that are `blank` left so.
fn exports(rows: &str, blank: char) -> impl Iterator<Item = String> {
    DIALECTS.into_iter().map(move |(delimiter, quote)| {
        let line = |row: &str| {
            let cells: Vec<_> = row
                .chars()
                .map(|cell| format!("{quote}{cell}{quote}"))
                .collect();
            cells.join(delimiter).replace(blank, "") + "\r\n"
        };
        rows.split('/').map(line).collect()
    })
}

#[test]
fn among_mines_alone_a_blank_cell_is_safe() {
    for board in ["..x/..x", "x../x..", ".../.x./...", "x.x/.../.../x.x", "x."] {
        for file in exports(board, '.') {
            assert_eq!(read(&file), [board], "{file:?}");
            assert_eq!(read(file.replace('x', "*")), [board], "{file:?}");
            assert_eq!(read_as(Format::Layout, &file), [board], "{file:?}");
        }
    }
}

#[test]
fn among_numbers_a_blank_cell_is_a_zero_and_is_checked_as_one() {
    for file in exports("0000/1100/x111/111x", '0') {
        assert_eq!(read(file), ["..../..../x.../...x"]);
    }
    assert_refused("x,,\n1,1,\n", "line 1, column 3: cell 1 2 says 0");
}

#[test]
fn where_safe_cells_have_a_character_blank_edges_are_margins() {
    for file in [",,,\n,x,.,\n,.,.,\n,,,\n", "x,.,\n.,.,\n", ",x,1\n,1,1\n"] {
        assert_eq!(read(file), ["x./.."]);
    }
    assert_eq!(read("x,1\n1,1\n,\n1,x\n1,1\n"), ["x./..", ".x/.."]);
}

#[test]
fn blank_edges_that_may_be_zeros_are_ambiguous() {
    let file = "x,1,\n1,1,\n";
    assert_refused(
        file,
        "line 1, column 5: ambiguous: the blank cells may be zeros",
    );
    assert_eq!(read_as(Format::Layout, file), ["x./.."]);
}

#[test]
fn a_title_is_skipped_unless_it_hides_where_the_board_starts() {
    for title in ["My board,,\n", "A,B,C\n", "# board 1\n", ",,\nMy board,,\n"] {
        assert_eq!(read(format!("{title},,x\n,,\n")), ["..x/..."]);
    }
    assert_eq!(read("My board\n,,\n,,x\n"), [".../..x"]);
    assert_refused("My board,,\n,,\n,,x\n", "line 2, column 1: ambiguous");
    for damaged in ["#N/A,,x", "#REF!,,", "mine,,x", "o,,"] {
        assert_refused(format!("{damaged}\n,,x\n"), "line 1, column 1");
    }
}

#[test]
fn no_row_or_cell_of_a_spreadsheet_is_dropped() {
    assert_refused(
        ",,x\n,x\n",
        "line 2, column 3: row 2 has 2 cells, but row 1 has 3",
    );
    assert_refused(",,x\n,,o\n", "line 2, column 3: unknown character 'o'");
    assert_refused(
        ",,x\n,xx,x\n",
        "line 2, column 1: this row or the first has an empty cell",
    );
    assert_refused(
        ",,x\n,,\nNotes,,\n",
        "line 2, column 1: ambiguous: this blank row",
    );
    assert_refused(",,x\n,,\n\n,,\nx,,\n", "line 3, column 1: ambiguous");
    assert_refused(",,x\n\n,,\n", "line 3, column 1: ambiguous");
    assert_refused(",,\n\n,,x\n", "line 1, column 1: ambiguous");
    assert_refused(
        ",,\n".repeat(300) + ",,x\n",
        "line 256, column 1: a board has at most",
    );
    assert_refused(",,\n".repeat(900) + ",,x\n", "line ");
    assert_refused(
        ",,\n,,\n",
        "line 3, column 1: the file ends without a board; a spreadsheet",
    );
}

#[test]
fn a_file_may_hold_several_spreadsheets() {
    assert_eq!(read(",x\n,\n\n,,\nx,,\n"), [".x/..", ".../x.."]);
    assert_eq!(read(",x\n,\n\nThe next\n,\nx,\n"), [".x/..", "../x."]);
    assert_eq!(
        read_as(Format::Layout, ",x\n,\n\n,\nx,\n"),
        [".x/..", "../x."]
    );
}

#[test]
fn a_spreadsheet_has_at_most_255_rows_and_columns() {
    let sheet = |rows: usize, cols: usize| (",".repeat(cols - 1) + "x\n").repeat(rows);
    assert_eq!(try_read(sheet(255, 255)).unwrap()[0].layout().mines(), 255);
    assert_refused(
        sheet(256, 2),
        "line 256, column 1: a board has at most 255 rows",
    );
    assert_refused(
        sheet(2, 256),
        "line 1, column 256: a board has at most 255 columns",
    );
    assert_refused(sheet(2, 10_000), "line 1, column 256: a board has at most");
}

#[test]
fn in_a_position_a_blank_cell_is_the_kind_that_has_no_character() {
    for position in ["..../11../01F.", "001./112./...."] {
        for file in exports(position, '.').chain(exports(position, '0')) {
            assert_position(&file, position, None);
        }
    }
    assert_position("0,1,\n0,1,\n", "01./01.", None);
}

#[test]
fn blank_edges_of_a_position_are_margins_if_they_can_be_nothing_else() {
    for file in [",0,1,.,\n,0,1,.,\n,,,,\n", "0,1,.,\n0,1,.,\n"] {
        assert_position(file, "01./01.", None);
    }
    assert_position("1,.,\n.,.,\n", "1./..", None);
    assert_position(",0,1,F\n,0,1,1\n", "01F/011", None);
}

#[test]
fn blank_cells_of_a_position_that_may_be_two_things_are_refused() {
    for (file, column, readings) in [
        (",,1\n,,1\n", 1, "zeros, hidden or both"),
        (",1,.\n,1,.\n", 1, "zeros or a margin"),
        ("0,1,F,\n0,1,1,\n", 7, "hidden or a margin"),
    ] {
        let start =
            format!("line 1, column {column}: ambiguous: the blank cells may be {readings}");
        assert_position_refused(file, &start);
    }
    assert_position_refused("0,1,\n1,2,\n\n,,\n", "line 4, column 1: ambiguous");
}

#[test]
fn the_numbers_of_rows_and_columns_are_not_taken_for_open_cells() {
    for file in [
        ",1,2,3\n1,0,1,\n2,0,1,\n",
        ",0,1,2\n0,0,1,\n1,0,1,\n",
        ",A,B,C\n1,0,1,\n2,0,1,\n",
    ] {
        assert_position(file, "01./01.", None);
    }
    assert_position("0,1,2,3,4\n0,1,,,\n", "01...", None);
    assert_position("0,1,2\n0,1,\n", "012/01.", None);
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn a_layout_is_read_whole_whatever_is_left_blank(layout in layouts(1..7u32, 2..7u32)) {
        for (rows, blank) in [(layout.to_string(), '.'), (layout.solution(), '0')] {
            for file in exports(&rows, blank) {
                match try_read(&file) {
                    Ok(boards) => prop_assert_eq!(boards, [layout.clone().into()], "{:?}", file),
                    Err(_) if layout.mines() == 0 => {}
                    Err(error) => prop_assert!(
                        blank == '0' && error.to_string().contains("zeros or a margin"),
                        "{:?}: {}", file, error
                    ),
                }
            }
        }
    }
}
