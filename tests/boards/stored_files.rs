//! Files that release 1.0.0 wrote or read. Every later release must read them the same, so they
//! are never changed or made again.

use std::path::Path;

use demine::formats::{Format, read_position};

use crate::support::*;

const BOARDS: [&str; 2] = [
    "x........../..xx......x/.......x... start=3,1",
    "..x/x../.../...",
];

fn stored(name: &str) -> Vec<u8> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/boards");
    std::fs::read(folder.join(name)).unwrap()
}

fn held_by(format: Format) -> Vec<&'static str> {
    let count = if format.holds_many() { 2 } else { 1 };
    let held = |board: &&'static str| match board.split_once(' ') {
        Some((layout, _)) if !format.keeps_start() => layout,
        _ => board,
    };
    BOARDS[..count].iter().map(held).collect()
}

#[test]
fn stored_boards_of_every_format_still_open() {
    for &format in Format::ALL.iter().filter(|format| format.is_readable()) {
        assert_eq!(
            read(stored(&format!("v1.{format}"))),
            held_by(format),
            "{format}"
        );
    }
    assert_eq!(read(stored("v1.uva-input")), held_by(Format::Uva));
}

#[test]
fn every_format_is_still_written_byte_for_byte_the_same() {
    for &format in Format::ALL.iter().filter(|format| format.is_writable()) {
        let boards = try_read(held_by(format).join("\n")).unwrap();
        assert_eq!(
            write(format, &boards),
            stored(&format!("v1.{format}")),
            "{format}"
        );
    }
}

#[test]
fn stored_positions_still_open() {
    for (name, mines) in [
        ("v1.position", None),
        ("v1.campo-minado", None),
        ("v1.mine", Some(3)),
    ] {
        let (position, total) = read_position(&stored(name)[..]).unwrap();
        assert_eq!(
            (position.to_string().as_str(), total),
            ("01../12../....", mines)
        );
    }
}
