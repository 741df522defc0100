//! Short ways to read, write and run.

use std::path::{Path, PathBuf};

use assert_cmd::Command;
use demine::formats::{BoardReader, BoardWriter, Format, ReadError, read_position};
use demine::{Board, Layout, Size};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

pub fn try_read(file: impl AsRef<[u8]>) -> Result<Vec<Board>, ReadError> {
    BoardReader::new(file.as_ref()).collect()
}

/// Each board of a file, on one line.
#[track_caller]
pub fn read(file: impl AsRef<[u8]>) -> Vec<String> {
    let file = file.as_ref();
    match try_read(file) {
        Ok(boards) => boards.iter().map(Board::to_string).collect(),
        Err(error) => panic!("{:?}: {error}", String::from_utf8_lossy(file)),
    }
}

#[track_caller]
pub fn read_as(format: Format, file: impl AsRef<[u8]>) -> Vec<String> {
    let boards = BoardReader::with_format(file.as_ref(), format);
    boards.map(|board| board.unwrap().to_string()).collect()
}

/// Checks that a file is refused with a message that starts with `start`.
#[track_caller]
pub fn assert_refused(file: impl AsRef<[u8]>, start: &str) {
    let text = String::from_utf8_lossy(file.as_ref()).into_owned();
    match try_read(file) {
        Ok(boards) => panic!("{text:?} was read as {boards:?}"),
        Err(error) => assert!(error.to_string().starts_with(start), "{text:?}: {error}"),
    }
}

#[track_caller]
pub fn assert_position(file: &str, position: &str, mines: Option<u32>) {
    let found = read_position(file.as_bytes()).unwrap_or_else(|error| panic!("{file:?}: {error}"));
    let found = (found.0.to_string(), found.1);
    assert_eq!(found, (position.to_owned(), mines), "{file:?}");
}

/// Checks that a position file is refused with a message that starts with `start`.
#[track_caller]
pub fn assert_position_refused(file: &str, start: &str) {
    match read_position(file.as_bytes()) {
        Ok((position, _)) => panic!("{file:?} was read as {position}"),
        Err(error) => assert!(error.to_string().starts_with(start), "{file:?}: {error}"),
    }
}

/// The two columns of each line of a file in `tests/data/boards-1.1`.
pub fn stored_pairs(name: &str) -> Vec<(String, String)> {
    let text = std::fs::read_to_string(data("boards-1.1").join(name)).unwrap();
    let pairs = text.lines().map(|line| line.split_once('\t').unwrap());
    let pairs: Vec<_> = pairs
        .map(|(one, other)| (one.into(), other.into()))
        .collect();
    assert!(!pairs.is_empty());
    pairs
}

pub fn data(folder: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("tests/data")
        .join(folder)
}

pub fn write(format: Format, boards: &[Board]) -> Vec<u8> {
    let mut file = Vec::new();
    let mut writer = BoardWriter::new(&mut file, format);
    for board in boards {
        writer.write(board).unwrap();
    }
    file
}

pub fn layout(text: &str) -> Layout {
    text.parse().unwrap()
}

/// `text` with a byte-order mark, as UTF-16 in the byte order of `to_bytes`.
pub fn utf16(text: &str, to_bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    let units = std::iter::once(0xfeff).chain(text.encode_utf16());
    units.flat_map(to_bytes).collect()
}

/// The binary, with the words of `arguments`.
pub fn demine(arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_demine"));
    command.args(arguments.split_whitespace());
    command
}

/// What the binary prints for `arguments`, which must succeed.
#[track_caller]
pub fn output_of(arguments: &str) -> String {
    let output = demine(arguments).assert().success().get_output().clone();
    String::from_utf8(output.stdout).unwrap()
}

/// The same cases in every run.
pub fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(6),
        failure_persistence: None,
        ..Config::default()
    }
}

/// Layouts from empty to full, with sides from `rows` and `cols`.
pub fn layouts(
    rows: impl Strategy<Value = u32>,
    cols: impl Strategy<Value = u32>,
) -> impl Strategy<Value = Layout> {
    let density = prop::sample::select(&[0.0, 0.03, 0.1, 0.2, 0.3, 0.6, 0.9, 1.0][..]);
    (rows, cols, density).prop_perturb(|(rows, cols, density), mut random| {
        let size = Size::new(rows, cols).unwrap();
        let is_mine = |_: &_| f64::from(random.next_u32()) < density * 2f64.powi(32);
        Layout::new(size, size.cells().filter(is_mine)).unwrap()
    })
}
