//! Scripts as people type and save them.

use crate::replies;

const CLEAN: &str = "load x.../...x rules=classic start=1,2\nflag 1 1\nstep 2 1; step 2 2\n";

#[track_caller]
fn assert_reads_like_the_clean_script(script: impl Into<Vec<u8>>) {
    let expected = [
        "ok playing\n.1..\n....",
        "ok playing\nF1..\n....",
        "ok playing\nF1..\n11..",
    ];
    assert_eq!(replies("", script), expected);
}

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(bytes).collect()
}

#[test]
fn any_letter_case() {
    assert_reads_like_the_clean_script(CLEAN.to_uppercase());
}

#[test]
fn any_spaces_between_and_around_words() {
    for space in ["\t", "   ", "\u{a0}"] {
        assert_reads_like_the_clean_script(
            CLEAN
                .replace(' ', space)
                .replace('\n', &format!("{space}\n{space}")),
        );
    }
    assert_reads_like_the_clean_script(
        CLEAN
            .replace('=', " = ")
            .replace('/', " / ")
            .replace(',', ", "),
    );
}

#[test]
fn commas_between_numbers() {
    assert_reads_like_the_clean_script(CLEAN.replace("1 1", "1,1").replace("step 2 2", "2, 2"));
}

#[test]
fn crlf_or_cr_or_no_last_line_end() {
    assert_reads_like_the_clean_script(CLEAN.replace('\n', "\r\n"));
    assert_reads_like_the_clean_script(CLEAN.replace('\n', "\r"));
    assert_reads_like_the_clean_script(CLEAN.trim_end());
}

#[test]
fn a_byte_order_mark_even_on_each_of_several_joined_files() {
    assert_reads_like_the_clean_script(format!("\u{feff}{}", CLEAN.replace('\n', "\n\u{feff}")));
}

#[test]
fn utf_16_in_either_byte_order() {
    let script = format!("\u{feff}# ação 💣\r\n{}", CLEAN.replace('\n', "\r\n"));
    assert_reads_like_the_clean_script(utf16(&script, u16::to_le_bytes));
    assert_reads_like_the_clean_script(utf16(&script, u16::to_be_bytes));
}

#[test]
fn empty_lines_and_comments_in_any_encoding_get_no_reply() {
    let commented = CLEAN.replace('\n', " # step 9 9; quit\n\n  \n");
    assert_reads_like_the_clean_script([b"# caf\xe9\n", commented.as_bytes()].concat());
}

#[test]
fn bytes_that_are_not_utf_8_cost_their_own_line_alone() {
    for rubbish in [&b"\xff\xfd"[..], b"step \xe9 1", b"\0\0\0"] {
        let replies = replies("", [rubbish, b"\nload x.\n"].concat());
        assert!(replies[0].starts_with("error "), "{replies:?}");
        assert_eq!(replies[1..], ["ok playing\n.."]);
    }
}
