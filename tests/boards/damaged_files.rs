//! A damaged or ambiguous file is refused with its place, and never read as another board.

use demine::formats::{BoardReader, Format};

use crate::support::*;

#[test]
fn rows_of_different_lengths_are_named() {
    assert_refused(
        "x..\n..\n",
        "line 2, column 3: row 2 has 2 cells, but row 1 has 3",
    );
    assert_refused(
        "x ./. . .",
        "line 1, column 9: row 2 has 3 cells, but row 1 has 2",
    );
    assert_refused("x..//...", "line 1, column 5: row 2 has no cells");
}

#[test]
fn an_unknown_character_is_named() {
    assert_refused(
        "Title\n x..\n .?.\n",
        "line 3, column 3: unknown character '?'",
    );
    assert_refused("?b=32&m=4w", "line 1, column 10: unknown character 'w'");
    assert_refused(
        "03 02 00 01 0g 00",
        "line 1, column 13: expected a pair of hex digits",
    );
    assert_refused("2 2\n*.\n.o\n", "line 3, column 2: unknown character 'o'");
}

#[test]
fn a_wrong_number_is_named() {
    assert_refused(
        "x1\n12\n",
        "line 2, column 2: cell 2 2 says 2, but the mines around it make it 1",
    );
    assert_refused("0,1\n0,0\n", "line 1, column 3: cell 1 2 says 1");
}

#[test]
fn a_damaged_first_row_is_never_skipped_as_a_title() {
    for first in [
        "x.?..",
        "ab...",
        "#x...",
        "# . . x .",
        "#####",
        "ooooo",
        "?????",
        "x…",
        "…",
        "ab.c?",
    ] {
        assert_refused(format!("{first}\n...x.\n.....\n"), "line 1, ");
    }
    assert_refused("x.... is the top row\n...x.\n", "line 1, ");
    assert_refused("x./.. strat=1,2\n\nx./..\n", "line 1, ");
    for cell in ["NaN", "#VALUE!", "infinity"] {
        assert_refused(format!("x,.,{cell}\n.,.,.\n"), "line 1, column 5");
        assert_refused(format!("{cell},.,.\n.,.,.\n"), "line 1, column 1");
        assert_refused(format!("x{cell}.\n...\n"), "line 1, column 2");
    }
    assert_refused("Row 00111\n001x1\n00111\n", "line 1, ");
}

#[test]
fn a_row_on_the_line_of_a_code_fence_is_never_dropped() {
    for file in [
        "```x..\n...\n```\n",
        "~~~ xxx\n...\n~~~\n",
        "```* *\n   \n```\n",
        "```x../...```\n.x./...\n",
        "```c8 01 00 00\n01 01 00 00\n",
        "```3x2:u20\n3x2:u20\n",
        "```https://example.com/?b=32&m=40\n?b=32&m=40\n",
    ] {
        assert_refused(file, "line 1, column 1: only a language's name");
    }
    assert_refused("```\nx..\n```...\n", "line 3, column 1: ");
}

#[test]
fn a_damaged_last_row_is_never_dropped() {
    assert_refused(
        "x....\n...x.\nabcde\n",
        "line 3, column 1: unknown character 'a'",
    );
}

#[test]
fn a_damaged_line_among_one_line_boards_is_never_skipped() {
    assert_refused(
        "?b=32&m=40\nhttps://example.c\n",
        "line 2, column 1: this line is not a board",
    );
    assert_refused(
        "x../...\nx.\n",
        "line 2, column 1: the file has one board a line",
    );
}

#[test]
fn a_cut_off_link_among_links_is_never_skipped_as_a_title() {
    for link in [
        "https://example.com/zini/?b=32&m=40",
        "https://example.com/mines.html#3x2:u20",
    ] {
        for cut_off in (1..link.len()).map(|length| &link[..length]) {
            assert_refused(format!("{cut_off}\n{link}\n"), "line 1, ");
            assert_refused(format!("{link}\n\n{cut_off}\n\n{link}\n"), "line 3, ");
            assert_refused(format!("{link}\n\n{cut_off}"), "line 3, ");
        }
        assert_eq!(read(format!("# https://example.com\n{link}")), ["..x/..."]);
    }
    assert_eq!(read("https://example.com/7\n..x\n...\n"), ["..x/..."]);
}

#[test]
fn a_cut_off_link_inside_a_sentence_is_never_skipped_as_a_title() {
    for link in [
        "https://example.com/zini/?b=32&m=40",
        "https://example.com/mines.html#3x2:u20",
    ] {
        let sentence = |link| format!("Have a look at {link} when there is time.");
        let whole = sentence(link);
        assert_eq!(read(format!("{whole}\n\n{whole}")), ["..x/..."; 2]);
        for cut_off in ("https:".len()..link.len()).map(|length| sentence(&link[..length])) {
            assert_refused(format!("{cut_off}\n{whole}\n"), "line 1, ");
            assert_refused(format!("{link}\n\n{cut_off}\n\n{link}\n"), "line 3, ");
            assert_refused(format!("{whole}\n\n{cut_off}"), "line 3, ");
        }
        assert_refused(
            format!("Try https://exam…\n{link}"),
            "line 1, column 5: this URL",
        );
        for source in [
            "https://example.com",
            "https://example.com/",
            "https://example.org/zi",
        ] {
            assert_eq!(read(format!("Boards from {source}\n{link}")), ["..x/..."]);
        }
    }
    assert_refused(
        "Have a look at https://example.com/zini/?b",
        "line 2, column 1: the file ends without a board; the URL on line 1 holds none",
    );
}

#[test]
fn a_stray_empty_line_does_not_make_two_boards_of_one() {
    for (file, line) in [
        ("x..\n...\n\n..x\n", 3),
        ("x..\n...\n\n\n..x\n...\n...\n", 3),
        ("x..\n...\n..x\n\n..x\n...\n", 4),
        ("x..\n...\n\n...\n...\n", 3),
        ("...\n...\n\n...\n...\n", 3),
    ] {
        assert_refused(file, &format!("line {line}, column 1: ambiguous"));
        assert_eq!(read_as(Format::Layout, file).len(), 2);
    }
    for below in ["..x\n...\n", "Next one\n..x\n", "01x\n", "..x/\n", ".x\n"] {
        assert_eq!(read(format!("x..\n...\n\n{below}")).len(), 2);
    }
}

#[test]
fn gaps_among_nothing_but_mines_are_not_dropped() {
    for file in ["  x\n  x\n", "x x\nx x\n", "xx,,\nxx,,\n", " x/ x"] {
        assert_refused(file, "line 1, column 1: ambiguous");
    }
    assert_refused("   \n x \n   \n", "line 2, column 1: ambiguous");
    assert_eq!(read_as(Format::Layout, "  x\n  x\n"), ["x/x"]);
    for file in ["xx\nxx\n", "x, x\nx, x\n", "xx / xx start=1,1"] {
        assert!(read(file)[0].starts_with("xx/xx"));
    }
}

#[test]
fn a_header_that_disagrees_with_the_grid_is_named() {
    assert_refused(
        "2 3\n*.\n..\n",
        "line 2, column 3: row 1 has 2 cells, but the header on line 1 says 3",
    );
    assert_refused(
        "1 2\n*.\n..\n",
        "line 3, column 1: there is a row 2, but the header on line 1 says 1",
    );
    assert_refused(
        "3 2\n*.\n..\n0 0\n",
        "line 4, column 1: the grid is cut off after 2 rows",
    );
    assert_refused(
        "3x2n2:u20",
        "line 1, column 5: the ID says 2 mines, but its bitmap has 1",
    );
    let video = "Width: 2\nHeight: 1\nMines: 2\nBoard:\n*0\n";
    assert_refused(
        video,
        "line 3, column 8: the header says 2 mines, but the board has 1",
    );
}

#[test]
fn bytes_left_over_mean_a_wrong_mine_count_and_no_board_is_given() {
    let mut boards = BoardReader::new(&[3, 2, 0, 1, 2, 0, 1, 1][..]);
    let message = boards.next().unwrap().unwrap_err().to_string();
    assert!(
        message.starts_with("byte 7: the 1 mines of the mbf header end"),
        "{message}"
    );
    assert_refused(
        "03 02 00 01 02 00 01 01",
        "line 1, column 19: the mbf header says 1 mines",
    );
}

#[test]
fn a_mine_off_the_board_is_named() {
    assert_refused([3, 2, 0, 1, 0, 2], "byte 5: a mine is off the board: row 3");
    assert_refused(
        "03 02 00 01 03 00",
        "line 1, column 13: a mine is off the board: column 4",
    );
    assert_refused(
        "3x2:u21",
        "line 1, column 7: the bitmap's last digit has a mine off the board",
    );
}

#[test]
fn a_mine_listed_twice_is_named() {
    assert_refused(
        [3, 2, 0, 2, 1, 0, 1, 0],
        "byte 7: the mine at 1 2 is listed twice",
    );
}

#[test]
fn a_start_off_the_board_is_named() {
    assert_refused(
        "x./.. start=3,1",
        "line 1, column 13: the start is off the board",
    );
    assert_refused(
        "3x2:3,0,u20",
        "line 1, column 5: the first step is off the board",
    );
}

#[test]
fn a_file_cut_off_anywhere_inside_a_board_is_refused() {
    let files: [&[u8]; 6] = [
        b"\x05\x03\x00\x02\x00\x00\x03\x01",
        b"05 03 00 02 00 00 03 01",
        b"https://example.com/?b=53&m=g20",
        b"5x3n2:4,2,u8080",
        b"3 5\n*....\n...*.\n.....",
        b"Width: 5\nHeight: 3\nMines: 2\nBoard:\n*0000\n000*0\n00000",
    ];
    for file in files {
        // The first digit of hex is a board of one cell.
        for length in 2..file.len() {
            let outcome = try_read(&file[..length]);
            assert!(
                outcome.is_err(),
                "{:?}",
                String::from_utf8_lossy(&file[..length])
            );
        }
    }
    assert_refused("x../.../", "line 1, column 9: expected another row");
    assert_refused(
        "x../... start=2,",
        "line 1, column 17: expected the start's column",
    );
}

#[test]
fn a_bitmap_that_is_too_long_is_refused() {
    assert_refused("?b=32&m=400", "line 1, column 11: the bitmap is too long");
}

#[test]
fn a_file_without_a_board_is_refused() {
    assert_refused("", "line 1, column 1: the file ends without a board");
    assert_refused(
        "# only a comment\n\n",
        "line 3, column 1: the file ends without a board",
    );
}

#[test]
fn an_empty_cell_of_a_spreadsheet_is_not_dropped() {
    assert_refused("x,,.\n.,,.\n", "line 1, column 3: this cell is empty");
    assert_refused(
        "x,.,\n,.,x\n",
        "line 2, column 1: this row or the first has an empty cell",
    );
}

#[test]
fn spaces_that_were_meant_as_cells_are_not_dropped() {
    assert_refused(
        " *\n*\n  *\n",
        "line 2, column 2: row 2 has 1 cells, but row 1 has 2",
    );
    assert_refused(
        "x  \n x \n",
        "line 1, column 1: ambiguous: the board has nothing but mines",
    );
    assert_refused("\"*  \",\n\"  *\",\n", "line 1, column 1: ambiguous");
}

#[test]
fn a_gap_that_may_lie_inside_one_board_is_ambiguous() {
    assert_refused("x..\n\n...\n\n..x\n", "line 2, column 1: ambiguous");
    assert_refused(
        "x..\n...\n# hard part\n..x\n...\n",
        "line 3, column 1: ambiguous",
    );
    assert_refused(" *\n\n *\n", "line 2, column 1: ambiguous");
    assert_refused(" * \n\n   \n", "line 3, column 1: ambiguous");
    assert_eq!(read_as(Format::Layout, "x..\n\n...\n"), ["x..", "..."]);
}

#[test]
fn an_exercism_board_without_mines_is_never_dropped() {
    assert_refused(
        "*1\n11\n\n   \n   \n\n*1\n11\n",
        "line 4, column 1: ambiguous",
    );
    assert_refused("*1\n11\n\n   \n", "line 4, column 1: ambiguous");
    assert_refused("   \n\n*1\n11\n", "line 1, column 1: ambiguous");
    assert_eq!(read("*1\n11\n \n\n*1\n11\n"), ["x./.."; 2]);
    assert_eq!(read("x1\n11\n\n   \n\nx1\n11\n"), ["x./.."; 2]);
}

#[test]
fn a_position_is_not_taken_for_a_layout() {
    let message = try_read("3x2x1\nF1H\n11H\n").unwrap_err().to_string();
    assert!(message.contains("a .mine file is a position"), "{message}");
    assert_refused(".1.\n...\n", "line 1, column 2: cell 1 2 says 1");
}

#[test]
fn the_boards_before_a_damaged_one_are_read_and_none_after_it() {
    let boards = BoardReader::new("x./..\nx./.\n.x/..\n".as_bytes());
    assert_eq!(
        boards.map(|board| board.is_ok()).collect::<Vec<_>>(),
        [true, false]
    );
}
