//! Files as people save them read the same as clean ones.

use std::io::Read;

use demine::formats::{BoardReader, read_position};

use crate::support::*;

const BOARD: &str = "x..../...x./.....";
const GRIDS: [&str; 3] = [
    "x....\n...x.\n.....\n",
    "x1111\n111x1\n00111\n",
    "*1111\n111*1\n00111\n",
];
const OTHERS: [&str; 6] = [
    "x..../...x./.....\n",
    "05 03 00 02 00 00 03 01\n",
    "https://example.com/?b=53&m=g20\n",
    "5x3n2:u8080\n",
    "3 5\n*....\n...*.\n.....\n0 0\n",
    "Width: 5\nHeight: 3\nMines: 2\nBoard:\n*0000\n000*0\n00000\n",
];
const EXERCISM: &str = "*    \n   * \n     \n";

const POSITION: &str = "F1.../11.../00...";
const POSITION_GRIDS: [&str; 2] = ["F1...\n11...\n00...\n", "F1---\n11---\n00---\n"];
const OTHER_POSITIONS: [&str; 2] = ["F1.../11.../00...\n", "5x3x2\nF1HHH\n11HHH\n00HHH\n"];

#[track_caller]
fn assert_positions_survive<T: AsRef<[u8]>>(files: &[&str], change: impl Fn(&str) -> T) {
    for file in files {
        let changed = change(file);
        let shown = String::from_utf8_lossy(changed.as_ref());
        let outcome = read_position(changed.as_ref());
        let (position, _) = outcome.unwrap_or_else(|error| panic!("{shown:?}: {error}"));
        assert_eq!(position.to_string(), POSITION, "{shown:?}");
    }
}

/// Checks every sample in which spaces are not cells.
#[track_caller]
fn assert_padding_survives<T: AsRef<[u8]>>(change: impl Fn(&str) -> T) {
    for file in GRIDS.iter().chain(&OTHERS) {
        assert_eq!(read(change(file)), [BOARD], "{file:?}");
    }
    assert_positions_survive(&POSITION_GRIDS, &change);
    assert_positions_survive(&OTHER_POSITIONS, &change);
}

#[track_caller]
fn assert_all_survive<T: AsRef<[u8]>>(change: impl Fn(&str) -> T) {
    assert_padding_survives(&change);
    assert_eq!(read(change(EXERCISM)), [BOARD]);
}

fn each_line(file: &str, change: impl Fn(&str) -> String) -> String {
    file.lines().map(|line| change(line) + "\n").collect()
}

#[test]
fn any_line_end_will_do() {
    for end in ["\r\n", "\r", "\r\r\n"] {
        assert_all_survive(|file| file.replace('\n', end));
    }
    assert_all_survive(|file| file.trim_end_matches('\n').to_owned());
}

#[test]
fn a_byte_order_mark_is_ignored() {
    assert_all_survive(|file| format!("\u{feff}{file}"));
}

#[test]
fn utf16_is_read_in_both_byte_orders() {
    for to_bytes in [u16::to_le_bytes, u16::to_be_bytes] {
        assert_all_survive(|file| utf16(&file.replace('\n', "\r\n"), to_bytes));
    }
}

#[test]
fn utf16_without_its_mark_is_refused_with_that_cause() {
    for to_bytes in [u16::to_le_bytes, u16::to_be_bytes] {
        let file = utf16("x..\n...\n", to_bytes).split_off(2);
        let refusal = demine::formats::BoardReader::new(&file[..])
            .next()
            .unwrap()
            .unwrap_err();
        assert!(refusal.to_string().contains("byte-order mark"), "{refusal}");
    }
}

#[test]
fn a_capital_x_is_an_x() {
    assert_all_survive(|file| file.replace('x', "X"));
}

#[test]
fn cells_may_be_set_apart_or_quoted() {
    for separator in [" ", "  ", "\t", ",", ";", ", ", "\u{a0}", "\",\""] {
        let quote = if separator.contains('"') { "\"" } else { "" };
        let spread = |row: &str| {
            let cells: Vec<_> = row.chars().map(String::from).collect();
            format!("{quote}{}{quote}", cells.join(separator))
        };
        for file in GRIDS {
            assert_eq!(read(each_line(file, spread)), [BOARD]);
        }
        assert_positions_survive(&POSITION_GRIDS, |file| each_line(file, spread));
    }
}

#[test]
fn a_spreadsheet_may_pad_a_header_with_commas() {
    assert_eq!(read("2,3,\n*,.,.\n.,.,.\n0,0,\n"), ["x../..."]);
    let file = "Board,,,,\n,,,,\n5x3x2,,,,\nF,1,H,H,H\n1,1,H,H,H\n0,0,H,H,H\n";
    assert_positions_survive(&[file], str::to_owned);
}

#[test]
fn indentation_and_trailing_spaces_are_ignored() {
    assert_padding_survives(|file| each_line(file, |line| format!("    {line}")));
    assert_padding_survives(|file| each_line(file, |line| format!("\t{line}  ")));
    assert_padding_survives(|file| file.replacen('\n', " \n", 1));
}

#[test]
fn empty_lines_around_the_grid_are_ignored() {
    assert_all_survive(|file| format!("\n\n{file}\n\n"));
    assert_padding_survives(|file| format!("  \n \t\n{file}  \n  \n"));
}

#[test]
fn a_title_or_a_comment_above_is_skipped() {
    for above in [
        "My board",
        "Board 12",
        "**Board one**",
        "Expert 30x16, 99 mines",
        "Game 2024-01-05",
        "Tough one\n=========",
        "Source: https://example.com/boards/7",
        "扫雷",
        "# saved on 2024-01-05",
        "# 16 30 99",
        "#note",
        "#\n# Boxed in\n########",
        "# x../...",
    ] {
        assert_all_survive(|file| format!("{above}\n{file}"));
        assert_all_survive(|file| format!("{above}\n\n{file}"));
    }
}

#[test]
fn a_title_that_cannot_be_a_row_is_skipped_at_any_width() {
    for title in [
        "# 9x9",
        "# 10x10",
        "# 30x16/99",
        "# 2024-01-05",
        "Game 12/25/2026",
        "Game 12/25/24",
        "Game 2026-01-05",
        "Expert 30x16x99",
        "Expert 30x16/99",
        "Level 16x16",
        "board.txt",
        "My board.",
        "**Board one**",
    ] {
        for width in 1..20 {
            let row = ".".repeat(width);
            let (file, board) = (format!("{title}\n{row}\n{row}\n"), format!("{row}/{row}"));
            assert_eq!(read(&file), [board.as_str()]);
            let position = read_position(file.as_bytes()).expect(&file).0;
            assert_eq!(position.to_string(), board);
        }
    }
}

#[test]
fn a_title_that_may_be_a_row_is_refused_with_advice_that_works() {
    for title in [
        "# . x .",
        "# .x.",
        "#9x9",
        "a.bc",
        "Row 0011",
        "Board 1x1/111",
    ] {
        let file = format!("{title}\n..x.\n....\n");
        let message = try_read(&file).unwrap_err().to_string();
        assert!(message.contains("with # and a word"), "{message}");
        assert_eq!(read(format!("# title {file}")), ["..x./...."]);
    }
}

#[test]
fn a_title_in_an_old_encoding_is_skipped() {
    assert_all_survive(|file| [b"Tabuleiro f\xe1cil\n", file.as_bytes()].concat());
    assert_all_survive(|file| [b"\xc9\xa8\xc0\xd7\n", file.as_bytes()].concat());
}

#[test]
fn a_markdown_code_fence_is_skipped() {
    assert_all_survive(|file| format!("Try this:\n\n```text\n{file}```\n\nGood luck!\n"));
    for fence in ["```", "````c++", "~~~ {.txt}", "``` text title=\"Board 1\""] {
        assert_all_survive(|file| format!("{fence}\n{file}```\n"));
    }
}

#[test]
fn a_remark_may_follow_a_row() {
    assert_eq!(read("x.. # the top\n...\n"), ["x../..."]);
    assert_eq!(read("x../... start=2,3  # easy\n"), ["x../... start=2,3"]);
}

#[test]
fn each_of_many_boards_may_have_its_own_title() {
    let file = "# one\nx.\n..\n# two\n.x\n..\n\nThe third\n..\nx.\n";
    assert_eq!(read(file), ["x./..", ".x/..", "../x."]);
}

/// A source that gives one byte at a time, as a slow pipe may.
struct Trickle<'a>(&'a [u8]);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        self.0.read(&mut buffer[..1])
    }
}

#[test]
fn it_makes_no_difference_how_the_bytes_arrive() {
    let text = GRIDS[0].replace('\n', "\r\n");
    let mbf = vec![5, 3, 0, 2, 0, 0, 3, 1];
    for file in [utf16(&text, u16::to_le_bytes), text.into_bytes(), mbf] {
        let boards = BoardReader::new(Trickle(&file)).map(|board| board.unwrap().to_string());
        assert_eq!(boards.collect::<Vec<_>>(), [BOARD]);
    }
}
