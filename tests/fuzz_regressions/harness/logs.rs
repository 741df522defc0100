//! Any bytes as an arena's log, to be reported on and replayed.

use serde_json::Value;

/// A replay analyses every step, so it is made only on boards this small.
const MOST_CELLS_TO_REPLAY: u64 = 16;

/// Returns 1 if the log was accepted.
pub fn check(input: &[u8]) -> usize {
    if input.split(|&byte| byte == b'\n').any(names_a_slow_board) {
        return 0;
    }
    match demine_arena::fuzz::log(input) {
        Ok(_) => 1,
        Err(error) => {
            let message = error.to_string();
            let is_unprintable = |letter: char| letter.is_control() && letter != '\n';
            assert!(!message.contains(is_unprintable), "{message:?}");
            0
        }
    }
}

fn names_a_slow_board(line: &[u8]) -> bool {
    let line: Value = serde_json::from_slice(line).unwrap_or_default();
    let is_slow = |board: &Value| {
        let side = |key: &str| board[key].as_u64().filter(|&side| side <= 255).unwrap_or(0);
        side("rows") * side("cols") > MOST_CELLS_TO_REPLAY
    };
    is_slow(&line["settings"]) || is_slow(&line["board"]) || line["settings"]["rules"] == "noguess"
}
