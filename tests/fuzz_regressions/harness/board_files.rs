//! Any bytes as a file of boards, in every format, and as a position file.

use std::io::{self, Read};

use demine_core::formats::{
    BoardReader, BoardWriter, Format, PositionFormat, WriteError, read_position, write_position,
};
use demine_core::{Board, Position};

/// A few bytes can name a huge board, which would take all of the fuzzer's time to write out.
const MOST_CELLS_TO_WRITE: u32 = 1024;
const MOST_BOARDS: usize = 4;

/// Returns the number of readers that accepted the input.
pub fn check(input: &[u8]) -> usize {
    let detected = boards_of(BoardReader::new(input));
    assert_eq!(detected, boards_of(BoardReader::new(Trickle(input))));
    if let Ok(boards) = &detected {
        for &format in Format::ALL.iter().filter(|format| format.is_writable()) {
            check_round_trip(boards, format);
        }
        boards.iter().for_each(check_spreadsheet);
    }
    let accepts = |format: &&Format| boards_of(BoardReader::with_format(input, **format)).is_ok();
    Format::ALL.iter().filter(accepts).count() + usize::from(check_position(input))
}

fn boards_of(reader: BoardReader<impl Read>) -> Result<Vec<Board>, String> {
    let boards: Result<_, _> = reader.take(MOST_BOARDS).collect();
    boards.map_err(|error| printable(error.to_string()))
}

fn printable(message: String) -> String {
    assert!(!message.contains(char::is_control), "{message:?}");
    message
}

/// What is written reads back the same. Without its format's name it may be refused as ambiguous,
/// but never taken for other boards.
fn check_round_trip(boards: &[Board], format: Format) {
    let (mut file, mut written) = (Vec::new(), Vec::new());
    let mut writer = BoardWriter::new(&mut file, format);
    for board in boards {
        if board.layout().size().area() <= MOST_CELLS_TO_WRITE && writer.write(board).is_ok() {
            let start_is_lost = Board::new(board.layout().clone());
            written.push(if format.keeps_start() {
                board.clone()
            } else {
                start_is_lost
            });
        }
    }
    if written.is_empty() || !format.is_readable() {
        return;
    }
    let named = boards_of(BoardReader::with_format(&*file, format));
    assert_eq!(named.as_ref(), Ok(&written), "through {format}");
    if let Ok(detected) = boards_of(BoardReader::new(&*file)) {
        assert_eq!(detected, written, "through {format}, detected");
    }
}

/// A spreadsheet with a board's safe cells left blank is that board, or is refused.
fn check_spreadsheet(board: &Board) {
    let layout = board.layout();
    if layout.size().area() > MOST_CELLS_TO_WRITE {
        return;
    }
    for (rows, blank) in [(layout.to_string(), '.'), (layout.solution(), '0')] {
        if let Ok(boards) = boards_of(BoardReader::new(spreadsheet(&rows, blank).as_bytes())) {
            assert_eq!(boards, [Board::new(layout.clone())], "{blank} left blank");
        }
    }
}

fn spreadsheet(rows: &str, blank: char) -> String {
    let line = |row: &str| {
        let cells: Vec<_> = row.chars().map(|cell| format!("\"{cell}\"")).collect();
        cells.join(",").replace(blank, "") + "\n"
    };
    rows.split('/').map(line).collect()
}

fn check_position(input: &[u8]) -> bool {
    let read = read_position(input).map_err(|error| printable(error.to_string()));
    let Ok((position, mines)) = read else {
        return false;
    };
    let joined = position.to_string();
    assert_eq!(joined.parse::<Position>().as_ref(), Ok(&position));
    let (again, _) = read_position(joined.replace('/', "\r\n").as_bytes()).unwrap();
    assert_eq!(again, position);
    if position.size().area() <= MOST_CELLS_TO_WRITE {
        let hashes = joined.replace('/', "\n").replace('.', "#");
        assert_eq!(read_position(hashes.as_bytes()).unwrap().0, position);
        for &format in PositionFormat::ALL {
            check_position_round_trip(&position, mines, format);
        }
    }
    true
}

fn check_position_round_trip(position: &Position, mines: Option<u32>, format: PositionFormat) {
    let mut file = Vec::new();
    match write_position(&mut file, position, mines, format) {
        Ok(()) => {
            let again = read_position(&*file).unwrap();
            assert_eq!(again, (position.clone(), mines), "through {format}");
        }
        Err(WriteError::NoMineTotal | WriteError::TooManyMines { .. }) => {
            check_position_round_trip(position, Some(position.size().area()), format);
        }
        Err(error) => panic!("{format}: {error}"),
    }
}

/// Hands out one byte at a time, as a slow pipe might.
struct Trickle<'input>(&'input [u8]);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let room = buffer.len().min(1);
        self.0.read(&mut buffer[..room])
    }
}
