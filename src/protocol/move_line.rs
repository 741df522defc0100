//! Lines of moves, which the line protocol and UMI share.

use super::words::{is_separator, is_whole_number, look_up, shorten, words};
use super::{Code, Quoted, Refusal};
use crate::{Cell, ErrorKind, Move, Size};

type Verb = fn(Cell) -> Move;

const VERBS: [(&str, Verb); 4] = [
    ("step", Move::Step),
    ("flag", Move::Flag),
    ("unflag", Move::Unflag),
    ("chord", Move::Chord),
];

/// Reads `MOVE; MOVE; ...` into `moves`, dropping empty ones and checking each cell against `size`.
///
/// `text` is a line that [`command_text`](super::command_text) has cleaned.
pub fn parse_moves(text: &str, size: Size, moves: &mut Vec<Move>) -> Result<(), Refusal> {
    moves.clear();
    for part in text.split(';') {
        let mut words = words(part);
        let Some(first) = words.next() else { continue };
        let (verb, row) = match look_up(first, &VERBS) {
            Some(verb) => (verb, words.next()),
            None if starts_a_number(first) => (Move::Step as Verb, Some(first)),
            None => return Err(not_a_move(first)),
        };
        let (Some(row), Some(col), None) = (row, words.next(), words.next()) else {
            return Err(Refusal::syntax(format!(
                "{} is not a whole move; a move has one row and one column, as in '{}'",
                Quoted(part.trim()),
                verb(Cell::new(1, 2))
            )));
        };
        moves.push(verb(parse_cell(row, col, size)?));
    }
    Ok(())
}

/// Whether `text` is meant as a line of moves, well formed or not.
pub(super) fn starts_a_move(text: &str) -> bool {
    let first = text
        .split(|character| character == ';' || is_separator(character))
        .next();
    first.is_none_or(|word| {
        word.is_empty() || look_up(word, &VERBS).is_some() || starts_a_number(word)
    })
}

/// Whether `word` is meant as a number, so that `1x 2` is a faulty step and not an unknown command.
fn starts_a_number(word: &str) -> bool {
    let unsigned = word.trim_start_matches(['+', '-']);
    unsigned.starts_with(|character: char| character.is_ascii_digit())
}

fn not_a_move(word: &str) -> Refusal {
    let message = format!(
        "{} is not a move; the moves are step, flag, unflag and chord",
        Quoted(word)
    );
    Refusal::new(Code::UnknownCommand, message)
}

/// The cell of a board of `size` that two words name.
pub(super) fn parse_cell(row: &str, col: &str, size: Size) -> Result<Cell, Refusal> {
    let row = parse_coordinate("row", row, size.rows())?;
    let col = parse_coordinate("column", col, size.cols())?;
    Ok(size.check(Cell::new(row, col))?)
}

fn parse_coordinate(line: &str, word: &str, last: u32) -> Result<u32, Refusal> {
    word.parse().map_err(|_| {
        if is_whole_number(word) {
            let (number, ellipsis) = shorten(word);
            let message = format!("{line} {number}{ellipsis} is not between 1 and {last}");
            Refusal::new(Code::Engine(ErrorKind::OutOfRange), message)
        } else {
            Refusal::syntax(format!(
                "a {line} is a number from 1 to {last}, not {}",
                Quoted(word)
            ))
        }
    })
}
