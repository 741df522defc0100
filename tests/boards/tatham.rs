//! The game IDs of Simon Tatham's Mines.

use demine::formats::Format;

use crate::support::*;

const BOARD: &str = "x.../.x../..../....";

#[test]
fn an_id_has_its_first_step_as_x_then_y_from_0() {
    assert_eq!(read("3x2n1a:0,1,u20"), ["..x/... start=2,1"]);
    assert_eq!(read("3x2:u20"), ["..x/..."]);
    let boards = try_read("..x/... start=2,1").unwrap();
    assert_eq!(write(Format::Tatham, &boards), b"3x2n1:0,1,u20\n");
}

#[test]
fn an_id_may_leave_out_its_u_and_the_height_of_a_square() {
    for id in [
        "4x4n2:3,3,8400",
        "4n2:3,3,u8400",
        "4:3,3,8400",
        "4a:3,3,u8400",
    ] {
        assert_eq!(read(id), [format!("{BOARD} start=4,4")]);
    }
    for id in ["4x4n2:8400", "4:u8400"] {
        assert_eq!(read(id), [BOARD]);
    }
}

#[test]
fn a_start_that_is_cut_off_is_not_taken_for_a_bitmap() {
    assert_refused("2x2:1", "line 1, column 6: expected \",\"");
}

#[test]
fn a_numbered_title_is_no_id() {
    for title in ["1:easy", "2:medium", "3: my best game"] {
        assert_eq!(read(format!("{title}\n4x4:u8400")), [BOARD]);
    }
}

#[test]
fn a_masked_id_is_read_alone_or_in_a_link() {
    let (id, board) = stored_pairs("tatham-ids.tsv").remove(0);
    let link = format!("https://example.com/puzzles/js/mines.html#{id}");
    for file in [
        id.to_uppercase(),
        id.replace("9x9", "9"),
        format!("Try {link}, it is hard."),
        format!("[a hard one]({link})"),
        format!(
            "https://example.com/mines.html#{}",
            id.replace(':', "%3A").replace(',', "%2C")
        ),
    ] {
        assert_eq!(read(file), [board.as_str()]);
    }
}

#[test]
fn a_wrong_digit_under_the_mask_is_noticed() {
    let (id, _) = stored_pairs("tatham-ids.tsv").remove(2);
    let damaged = id.replace("mf728", "mf729");
    assert_refused(damaged, "line 1, column 14: this masked bitmap is damaged");
    assert_refused(
        &id[..id.len() - 1],
        "line 1, column 77: the bitmap is cut off",
    );
    assert_refused(
        id.replace(':', "n40:"),
        "line 1, column 7: the ID says 40 mines",
    );
}

#[test]
fn an_id_without_a_bitmap_says_so() {
    for id in [
        "9x9n10:r10,u,12ab",
        "9x9n10#12345",
        "mines.html#9x9n10%2312345",
    ] {
        let message = try_read(id).unwrap_err().to_string();
        assert!(message.contains("no bitmap"), "{message}");
    }
}

#[test]
fn a_board_that_the_game_will_not_load_is_written_with_one_note() {
    let convert = |file: &str| {
        demine("convert - --to tatham")
            .write_stdin(file)
            .assert()
            .success()
    };
    convert("xxxx/xxx./..../....")
        .stdout("4x4n7:ufe00\n")
        .stderr("");
    convert(&"xxxx/xxxx/..../....\n".repeat(2))
        .stdout("4x4n8:uff00\n".repeat(2))
        .stderr("demine: note: Tatham's game will not load a board with fewer than 9 safe cells\n");
}
