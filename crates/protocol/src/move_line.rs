//! Lines of moves, which the line protocol and UMI share.

use demine_core::{Cell, ErrorKind, Move, Size, Verb};

use super::words::{is_separator, is_whole_number, shorten, words};
use super::{Code, Quoted, Refusal};

/// Reads `MOVE; MOVE; ...` into `moves`, dropping empty ones and checking each cell against `size`.
///
/// `text` is a line that [`command_text`](super::command_text) has cleaned.
pub fn parse_moves(text: &str, size: Size, moves: &mut Vec<Move>) -> Result<(), Refusal> {
    moves.clear();
    for part in text.split(';') {
        let mut words = words(part);
        let Some(first) = words.next() else { continue };
        let (verb, row) = match Move::verb_named(first) {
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

/// The move on a line that is exactly `VERB ROW COL` or `ROW COL`, as programs write it.
///
/// Nearly every line of a long script is one, and reading it here costs a fraction of
/// [`parse_moves`], to which anything else is left. The cell is not checked.
#[inline]
pub(crate) fn plain_move(line: &[u8]) -> Option<Move> {
    let after_verb = |&(name, verb): &(&str, Verb)| {
        Some((
            verb,
            line.strip_prefix(name.as_bytes())?.strip_prefix(b" ")?,
        ))
    };
    let (verb, rest) = Move::VERBS
        .iter()
        .find_map(after_verb)
        .unwrap_or((Move::Step, line));
    let (row, rest) = leading_number(rest)?;
    let (col, rest) = leading_number(rest.strip_prefix(b" ")?)?;
    rest.is_empty().then(|| verb(Cell::new(row, col)))
}

/// The number of up to three digits that `bytes` starts with, and what follows it.
#[inline]
fn leading_number(bytes: &[u8]) -> Option<(u32, &[u8])> {
    let digits = bytes
        .iter()
        .take(3)
        .take_while(|byte| byte.is_ascii_digit());
    let (length, number) = digits.fold((0, 0), |(length, number), digit| {
        (length + 1, 10 * number + u32::from(digit - b'0'))
    });
    (length > 0).then(|| (number, &bytes[length..]))
}

/// Whether `text` is meant as a line of moves, well formed or not.
pub(crate) fn starts_a_move(text: &str) -> bool {
    let first = text
        .split(|character| character == ';' || is_separator(character))
        .next();
    first.is_none_or(|word| {
        word.is_empty() || Move::verb_named(word).is_some() || starts_a_number(word)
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
pub(crate) fn parse_cell(row: &str, col: &str, size: Size) -> Result<Cell, Refusal> {
    let row = parse_coordinate("row", row, size.rows())?;
    let col = parse_coordinate("column", col, size.cols())?;
    Ok(size.check(Cell::new(row, col))?)
}

fn parse_coordinate(line: &str, word: &str, last: u32) -> Result<u32, Refusal> {
    word.parse().map_err(|_| {
        if is_whole_number(word) {
            let number = shorten(word);
            let message = format!("{line} {number} is not between 1 and {last}");
            Refusal::new(Code::Engine(ErrorKind::OutOfRange), message)
        } else {
            Refusal::syntax(format!(
                "a {line} is a number from 1 to {last}, not {}",
                Quoted(word)
            ))
        }
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn whatever_is_read_as_a_plain_move_is_that_move_to_the_full_parser() {
        let size = Size::new(255, 255).unwrap();
        let pieces = [
            "", "step ", "unflag ", "chord", " ", "7", "07", "255", "0", "x", ";",
        ];
        let mut lines = vec![String::new()];
        for _ in 0..5 {
            lines = lines
                .iter()
                .flat_map(|start| pieces.map(|piece| format!("{start}{piece}")))
                .collect();
        }
        let (mut moves, mut plain_lines) = (Vec::new(), 0);
        for line in lines {
            let Some(plain) = plain_move(line.as_bytes()) else {
                continue;
            };
            let expected = size
                .check(plain.cell())
                .map(|_| vec![plain])
                .map_err(Refusal::from);
            assert_eq!(
                parse_moves(&line, size, &mut moves).map(|()| moves.clone()),
                expected,
                "{line}"
            );
            plain_lines += 1;
        }
        assert!(plain_lines > 100);
    }
}
