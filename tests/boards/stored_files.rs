//! Files that a release wrote or read. Every later release must read them the same, so they
//! are never changed or made again.

use demine::formats::{Format, read_position};

use crate::support::*;

const BOARDS: [&str; 2] = [
    "x........../..xx......x/.......x... start=3,1",
    "..x/x../.../...",
];

fn stored(name: &str) -> Vec<u8> {
    std::fs::read(data("boards").join(name)).unwrap()
}

fn first_formats() -> impl Iterator<Item = &'static Format> {
    Format::ALL
        .iter()
        .filter(|&&format| !matches!(format, Format::Mine | Format::Metasweeper))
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
    for &format in first_formats().filter(|format| format.is_readable()) {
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
    for &format in first_formats().filter(|format| format.is_writable()) {
        let boards = try_read(held_by(format).join("\n")).unwrap();
        let mut written = write(format, &boards);
        if format == Format::Json {
            // JSON may gain keys.
            let text = String::from_utf8(written).unwrap();
            written = text.replace(r#","difficulty":"guess""#, "").into_bytes();
        }
        assert_eq!(written, stored(&format!("v1.{format}")), "{format}");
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

#[test]
fn stored_masked_ids_still_open() {
    for (id, board) in stored_pairs("tatham-ids.tsv") {
        assert_eq!(read(id), [board]);
    }
}

#[test]
fn stored_analysis_links_still_open() {
    for (link, held) in stored_pairs("analysis-links.tsv") {
        let (position, mines) = held.split_once(" mines=").unwrap();
        assert_position(&link, position, mines.parse().ok());
    }
}

#[test]
fn positions_are_still_written_byte_for_byte_the_same() {
    for (link, position) in stored_pairs("written-links.tsv") {
        for (from, to, format) in [
            (&position, &link, "analysis-link"),
            (&link, &position, "position"),
        ] {
            let mut convert = demine(&format!("convert - --to {format}"));
            convert
                .write_stdin(from.as_str())
                .assert()
                .success()
                .stdout(format!("{to}\n"));
        }
    }
}

#[test]
fn stored_files_of_other_programs_still_open() {
    for (name, board) in [
        ("blank-cells.csv", ".../..x/..."),
        ("full-layout.mine", "..x/.../..."),
        ("no-board-key.rawvf", "..x/..."),
        ("no-mines-key.rawvf", "..x/..."),
        ("unspaced.hex", "..x/..."),
    ] {
        let file = std::fs::read(data("boards-1.1").join(name)).unwrap();
        assert_eq!(read(file), [board], "{name}");
    }
}
