//! Ways for a fuzzer to reach the arena's readers, without processes or files.

use std::path::Path;

use super::deal::Deal;
use super::referee::Referee;
use super::{GameSearch, Ledger, Outcome, ShowBoards};
use crate::protocol::Look;
use crate::solver::Budget;
use crate::{Preset, Rules, Seed, Settings};

/// Referees a 9 by 9 game in which `output` is all that a bot says. Its first byte also picks
/// the rules. Gives the outcome, unless the output ends before the game.
pub fn bot_answers(output: &[u8]) -> Option<Outcome> {
    let rules = [Rules::Kata, Rules::Classic, Rules::Modern][usize::from(*output.first()?) % 3];
    let settings = Settings::new(Preset::Beginner.size(), Some(17), rules).ok()?;
    let mut referee = Referee::new(&Deal::Seeded(settings, Seed::new(1), None), true);
    let mut lines = output.split(|byte| b"\r\n".contains(byte));
    let ending = lines.find_map(|line| referee.hear(line).flatten())?;
    assert!(!ending.why.unwrap_or_default().contains(char::is_control));
    Some(ending.outcome)
}

/// Reports on the log in `bytes` and replays its game 1. Gives what would be printed, or the error.
pub fn log(bytes: &[u8]) -> Result<String, super::ArenaError> {
    let (path, mut ledger, mut search) = (
        Path::new("log"),
        Ledger::default(),
        GameSearch::new(1, None),
    );
    ledger.read(path, bytes)?;
    search.read(path, bytes)?;
    let summary = ledger.summary()?;
    let mut text = format!("{summary}{}\n", serde_json::json!(summary)).into_bytes();
    for replay in search.replays()? {
        replay
            .write(Budget::DEFAULT, ShowBoards::Guesses, Look::Ruled, &mut text)
            .expect("a vector takes any bytes");
    }
    let text = String::from_utf8_lossy(&text).into_owned();
    assert!(!text.contains(|character: char| character.is_control() && character != '\n'));
    Ok(text)
}
