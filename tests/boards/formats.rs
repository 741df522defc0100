//! What each layout format means, and how it is told from the others.

use demine::formats::{BoardWriter, Format, ReadError, WriteError};
use demine::{Board, Cell};

use crate::support::*;

fn written(format: Format, text: &str) -> String {
    String::from_utf8(write(format, &[layout(text).into()])).unwrap()
}

#[test]
fn rows_stand_on_lines_of_their_own_with_an_empty_line_between_boards() {
    assert_eq!(read("x..\n...\n\n.*\n..\n"), ["x../...", ".x/.."]);
}

#[test]
fn a_solution_is_read_as_its_layout() {
    assert_eq!(read("1x2x1\n11211\n"), [".x.x./....."]);
}

#[test]
fn a_slash_means_one_board_a_line() {
    let boards = read("x../... start=2,3\n.x./\n");
    assert_eq!(boards, ["x../... start=2,3", ".x."]);
}

#[test]
fn a_board_of_one_row_is_written_with_a_closing_slash() {
    assert_eq!(written(Format::Layout, ".x."), ".x./\n");
}

#[test]
fn mbf_gives_the_width_first_and_each_mine_as_x_then_y() {
    assert_eq!(read([3, 2, 0, 1, 2, 0]), ["..x/..."]);
    assert_eq!(
        write(Format::Mbf, &[layout("..x/...").into()]),
        [3, 2, 0, 1, 2, 0]
    );
}

#[test]
fn mbf_files_can_be_joined() {
    assert_eq!(read([3, 1, 0, 1, 2, 0, 1, 2, 0, 0]), ["..x", "./."]);
}

#[test]
fn an_mbf_board_whose_sides_spell_a_byte_order_mark_is_still_mbf() {
    for [width, height] in [[255, 254], [254, 255]] {
        let boards = try_read([width, height, 0, 1, 200, 130]).unwrap();
        assert!(boards[0].layout().is_mine(Cell::new(131, 201)));
    }
}

#[test]
fn hex_is_read_in_either_case_and_with_any_white_space() {
    let board = ["..........x"];
    assert_eq!(read("0b 01 00 01 0A 00"), board);
    assert_eq!(read("0B\t01  00 01\r\n0a 00\r\n"), board);
    assert_eq!(read("0b\n01\n00\n01\n0a\n00\n"), board);
    assert_eq!(read("0b 01\n00 01\n0a 00\n"), board);
}

#[test]
fn hex_needs_no_spaces_between_its_pairs() {
    for file in [
        "030200010200\n",
        "0302 0001 0200",
        "03020001\n0200\n",
        "My board\n030200010200",
    ] {
        assert_eq!(read(file), ["..x/..."]);
    }
    assert_eq!(read("0B0100010a00\n01010000\n"), ["..........x", "."]);
    assert_eq!(read("..x\n...\n\n030200010200\n"), ["..x/..."; 2]);
    assert_refused("0302000102", "line 1, column 11: the board is cut off");
    assert_refused("03020001020", "line 1, column 11: expected a pair");
}

#[test]
fn a_row_of_digits_is_not_taken_for_hex() {
    // As hex, the top row is a board of 16 by 17 without mines.
    assert_eq!(read("11100000\n1x100000\n"), ["......../.x......"]);
    assert_refused(
        "11100000\n\n1x100000\n",
        "line 1, column 1: cell 1 1 says 1",
    );
    assert_refused(
        "1x100000\n\n11100000\n",
        "line 3, column 1: cell 1 1 says 1",
    );
    assert_refused("11100000\n", "line 1, column 1: ambiguous");
    assert_eq!(read_as(Format::MbfHex, "03020000\n"), [".../..."]);
}

#[test]
fn a_pttacg_size_is_split_at_half_its_length_rounded_down() {
    assert_eq!(read("?b=210&m=g000"), ["x./../../../../../../../../.."]);
    let url = written(Format::Pttacg, "x........../.........../...........");
    assert!(url.ends_with("/?b=1103&m=g000000\n"), "{url}");
}

#[test]
fn the_pttacg_sizes_1_2_and_3_are_the_presets() {
    for (name, digits, size) in [(1, 17, "9 by 9"), (2, 52, "16 by 16"), (3, 96, "16 by 30")] {
        let query = format!("?b={name}&m={}\n", "0".repeat(digits));
        let boards = try_read(&query).unwrap();
        assert_eq!(boards[0].layout().size().to_string(), size);
        assert!(write(Format::Pttacg, &boards).ends_with(query.as_bytes()));
    }
}

#[test]
fn a_pttacg_url_may_come_from_llamasweeper_or_stand_in_a_link() {
    for url in [
        "https://example.com/#/game/zini-explorer?b=32&m=40",
        "https://example.com/?m=40&tab=1&b=32#top",
        "[my board](https://example.com/?b=32&amp;m=40)",
        "Try https://example.com/?b=32&m=40.",
        "`https://example.com/?b=32&m=40`",
    ] {
        assert_eq!(read(url), ["..x/..."]);
    }
}

#[test]
fn uva_fields_give_the_rows_first_and_end_at_0_0() {
    let file = "2 3\n..*\n...\n1 1\n*\n0 0\nanything\n";
    assert_eq!(read(file), ["..x/...", "x"]);
    assert_eq!(read("0 0\n"), [""; 0]);
}

#[test]
fn uva_output_numbers_the_fields_and_has_an_empty_line_between_them() {
    let boards = try_read("..x/...\nx/\n").unwrap();
    assert_eq!(
        write(Format::Uva, &boards),
        b"Field #1:\n01*\n011\n\nField #2:\n*\n"
    );
}

#[test]
fn two_numbers_at_the_top_may_also_be_a_row_of_a_solution() {
    assert_eq!(read("1 1\n* 1\n"), ["../x."]);
    assert_eq!(read("11\nx1\n"), ["../x."]);
    assert_eq!(read("00\n00\n"), ["../.."]);
}

#[test]
fn in_exercism_boards_spaces_are_cells_even_at_the_ends() {
    assert_eq!(read("   \n * \n   \n"), [".../.x./..."]);
    assert_eq!(read(" \n*\n \n"), ["./x/."]);
    assert_eq!(read("  \n  \n"), ["../.."]);
}

#[test]
fn in_exercism_output_zeros_stay_spaces() {
    assert_eq!(written(Format::Exercism, "x...x"), "*1 1*\n");
    assert_eq!(read("*1 1*\n"), ["x...x"]);
}

#[test]
fn an_exercism_row_that_looks_like_hex_is_not_hex() {
    assert_eq!(read("11 11\n*1 1*\n11 11\n"), ["...../x...x/....."]);
    assert_eq!(read("11   \n*1 11\n11 1*\n"), ["...../x..../....x"]);
    assert_eq!(read("11 11\n*1 1*\n\n".repeat(2)), ["...../x...x"; 2]);
}

#[test]
fn naming_the_format_settles_what_is_ambiguous() {
    let file = "* *\n* *\n";
    assert_refused(file, "line 1, column 1: ambiguous");
    assert_eq!(read_as(Format::Exercism, file), ["x.x/x.x"]);
    assert_eq!(read_as(Format::Layout, file), ["xx/xx"]);
}

#[test]
fn the_library_names_the_formats_that_settle_a_file_and_the_command_adds_its_flag() {
    let cases: [(_, &[_], _); 5] = [
        (
            "* *\n* *\n",
            &[Format::Exercism, Format::Layout],
            "(pass --from exercism or --from layout)\n",
        ),
        ("x..\n\n...\n", &[Format::Layout], "(pass --from layout)\n"),
        (
            " *\n\n *\n",
            &[Format::Exercism],
            "(pass --from exercism)\n",
        ),
        (
            "*1\n11\n\n   \n",
            &[Format::Exercism],
            "(pass --from exercism)\n",
        ),
        ("x..\n..\n", &[], "but row 1 has 3\n"),
    ];
    for (file, formats, ending) in cases {
        let Err(ReadError::Text {
            cause, settled_by, ..
        }) = try_read(file)
        else {
            panic!("{file:?} is not refused as text");
        };
        assert_eq!(settled_by, formats, "{file:?}");
        assert!(!cause.contains("--"), "{cause}");
        for &format in settled_by {
            assert!(!read_as(format, file).is_empty(), "{file:?} as {format}");
        }
        let run = demine("convert -").write_stdin(file).assert();
        run.code(2).stderr(predicates::str::ends_with(ending));
    }
}

#[test]
fn a_rawvf_video_gives_its_board_and_its_events_are_ignored() {
    let video = "RawVF_Version: Rev5\nTime: 12.345\nWidth: 3\nHeight: 2\nMines: 1\n\
                 Board:\n00*\n000\nEvents:\n0.000 lc 1 1 (8 8)\n0.01 won\n";
    assert_eq!(read(video), ["..x/..."]);
    assert_eq!(read(video.repeat(2)), ["..x/...", "..x/..."]);
}

#[test]
fn a_rawvf_video_needs_neither_its_mine_count_nor_the_line_above_its_board() {
    for version in ["RawVF_Version: Rev6\n", ""] {
        for keys in ["Board:\n", "Mines: 1\nRAW_3BV: 2\n", "\n", ""] {
            let video =
                format!("{version}Width: 3\nHeight: 2\n{keys}00*\n000\nEvents:\n0.0 start\n");
            assert_eq!(read(video.repeat(2)), ["..x/..."; 2]);
        }
    }
    assert_eq!(read("Width: 2\nHeight: 1\n00\n\nEvents:\n"), [".."]);
    assert_refused(
        "Height: 2\n00*\n000\n",
        "line 2, column 1: the rawvf header above has no Width",
    );
    let header = "RawVF_Version: Rev6\nWidth: 3\nHeight: 2\n";
    assert_refused(
        format!("{header}0?*\n000\nEvents:\n"),
        "line 6, column 1: the grid is cut off",
    );
    assert_refused(
        format!("{header}Events:\n"),
        "line 4, column 1: the events start",
    );
}

#[test]
fn a_solution_under_a_width_and_a_height_is_no_video() {
    assert_eq!(
        read("Width: 3\nHeight: 3\n000\n111\n1*1\n"),
        [".../.../.x."]
    );
}

#[test]
fn a_mine_file_that_marks_every_mine_is_a_layout() {
    let game = "3x2x2\nM2m\nhFH\nGame created by a tool\n12 34\n";
    assert_eq!(read(game.repeat(2)), ["x.x/..."; 2]);
    assert_eq!(read_as(Format::Mine, game), ["x.x/..."]);
    assert_eq!(read(format!("{game}\n.x/\n")), ["x.x/...", ".x"]);
    assert_eq!(read("5x1x0\n00000\n"), ["....."]);
    assert_refused(
        "3x1x2\nm1H\n",
        "line 1, column 1: the header says 2 mines, but 1 are marked",
    );
    assert_refused("3x1x1\nm2H\n", "line 2, column 2: cell 1 2 says 2");
}

#[test]
fn a_row_of_a_solution_is_not_taken_for_the_header_of_a_mine_file() {
    assert_eq!(read("1x2x1\n"), [".x.x."]);
    assert_eq!(
        read("12x3210012x1\nx22xx1001x21\n"),
        ["..x.......x./x..xx....x.."]
    );
    assert_eq!(read("1x2x1\n\n0\n0\n"), [".x.x.", "./."]);
}

#[test]
fn an_exercism_board_without_mines_is_read_beside_one_of_its_size() {
    let (mined, empty) = (" * \n   \n", "   \n   \n");
    let file = [empty, mined, empty, empty, mined, empty].join("\n");
    let (mined, empty) = (".x./...", ".../...");
    assert_eq!(read(file), [empty, mined, empty, empty, mined, empty]);
}

#[test]
fn json_has_the_counts_both_grids_and_any_start() {
    let boards = try_read("..x/... start=2,1\nx./\n").unwrap();
    let file = String::from_utf8(write(Format::Json, &boards)).unwrap();
    let objects: Vec<serde_json::Value> = file.lines().map(|line| line.parse().unwrap()).collect();
    let expected = serde_json::json!([
        {"rows": 2, "cols": 3, "mines": 1, "layout": ["..x", "..."], "solution": ["01x", "011"],
         "bbbv": 2, "openings": 1, "start": [2, 1], "difficulty": "guess"},
        {"rows": 1, "cols": 2, "mines": 1, "layout": ["x."], "solution": ["x1"],
         "bbbv": 1, "openings": 0},
    ]);
    assert_eq!(serde_json::Value::Array(objects), expected);
    assert_refused(file, "line 1, column 1: json can be written but not read");
}

#[test]
fn formats_may_be_mixed_in_one_file() {
    let file = "..x/...\n?b=32&m=40\n3x2:u20\n03 02 00 01 02 00\n\n..x\n...\n";
    assert_eq!(read(file), ["..x/..."; 5]);
}

#[test]
fn a_board_that_a_format_cannot_hold_is_not_written() {
    let (board, mut file) = (Board::new(layout("x.")), Vec::new());
    let refusal = BoardWriter::new(&mut file, Format::Rawvf).write(&board);
    assert!(matches!(refusal, Err(WriteError::ReadOnly(_))));

    let mut writer = BoardWriter::new(&mut file, Format::Mbf);
    writer.write(&board).unwrap();
    assert!(matches!(writer.write(&board), Err(WriteError::SecondBoard)));
    assert_eq!(file, [2, 1, 0, 1, 0, 0]);
}
