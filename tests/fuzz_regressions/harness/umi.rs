//! Any bytes as a bot's answers to the referee, and as an arena's lines to our bot.

use demine_arena::Outcome;
use demine_arena::fuzz::bot_answers;
use demine_core::solver::Level;
use demine_core::{Move, Size};
use demine_protocol::{parse_moves, umi};

/// Our bot is shown only positions this short, so that the time goes into the lines.
const LONGEST_POSITION: usize = 14;

/// Returns how many of the two sides made sense of the input.
pub fn check(input: &[u8]) -> usize {
    let text = String::from_utf8_lossy(input);
    text.lines().take(4).for_each(check_round_trip);
    let was_played = bot_answers(input).is_some_and(|outcome| outcome != Outcome::Illegal);
    let is_quick =
        |word: &str| word.len() <= LONGEST_POSITION || !word.contains(['.', '-', 'F', 'f']);
    let was_answered = text.split_whitespace().all(is_quick) && our_bot_moves(input);
    usize::from(was_played) + usize::from(was_answered)
}

fn moves_in(line: &str) -> Option<Vec<Move>> {
    let mut moves = Vec::new();
    parse_moves(line, Size::new(255, 255).unwrap(), &mut moves).ok()?;
    Some(moves)
}

fn check_round_trip(line: &str) {
    if let Some(moves) = moves_in(line) {
        let written: Vec<_> = moves.iter().map(Move::to_string).collect();
        assert_eq!(moves_in(&written.join("; ")), Some(moves));
    }
}

/// Whatever it is told, our bot says nothing that UMI does not allow.
fn our_bot_moves(arena_lines: &[u8]) -> bool {
    let mut output = Vec::new();
    umi::serve(Level::Fast, arena_lines, &mut output).unwrap();
    let output = String::from_utf8(output).unwrap();
    let is_no_move = |line: &str| {
        let mut beginnings = ["id name ", "umiok", "readyok", "info ", "resign"].into_iter();
        beginnings.any(|beginning| line.starts_with(beginning))
    };
    let mut has_moved = false;
    for answer in output.lines().filter(|line| !is_no_move(line)) {
        assert!(moves_in(answer).is_some_and(|moves| !moves.is_empty()));
        has_moved = true;
    }
    has_moved
}
