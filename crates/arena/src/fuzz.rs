//! Ways for a fuzzer to reach the arena's readers, without processes or files.

use std::path::Path;

use demine_core::solver::Budget;
use demine_core::{Preset, Rules, Seed, Settings};
use demine_protocol::Look;

use super::deal::Deal;
use super::referee::{Referee, Ruling};
use super::{GameSearch, MatchResults, Outcome, ShowBoards, draw};

/// Referees a 9 by 9 game in which `output` is all that a bot says. Its first byte also picks
/// the rules, and how many illegal answers are forgiven. Gives the outcome, unless the output ends before the game.
pub fn bot_answers(output: &[u8]) -> Option<Outcome> {
    let rules = [Rules::Kata, Rules::Classic, Rules::Modern][usize::from(*output.first()?) % 3];
    let settings = Settings::new(Preset::Beginner.size(), Some(17), rules).ok()?;
    let mut referee = Referee::new(&Deal::Seeded(settings, Seed::new(1), None), true);
    referee.keep_info();
    let is_printable = |text: &str| !text.contains(char::is_control);
    let mut retries = output[0] / 3 % 3;
    let mut lines = output.split(|byte| b"\r\n".contains(byte));
    let ending = lines.find_map(|line| {
        let before = referee.game().position().clone();
        match referee.hear(line)? {
            Ruling::PlayOn => None,
            Ruling::Refused(answer) if retries > 0 => {
                assert!(is_printable(&answer.message) && *referee.game().position() == before);
                retries -= 1;
                None
            }
            Ruling::Refused(answer) => Some(answer.into()),
            Ruling::Over(ending) => Some(ending),
        }
    })?;
    let (info, _) = referee.take_info().into_parts();
    assert!(info.iter().all(|line| is_printable(&line.1)));
    assert!(is_printable(&ending.why.unwrap_or_default()));
    Some(ending.outcome)
}

/// Reports on the log in `bytes` and replays its game 1. Gives what would be printed, or the error.
pub fn log(bytes: &[u8]) -> Result<String, super::ArenaError> {
    let (path, mut results, mut search) = (
        Path::new("log"),
        MatchResults::default(),
        GameSearch::new(1, None),
    );
    results.read(path, bytes)?;
    search.read(path, bytes)?;
    let summary = results.summary()?;
    let picture = draw(&results, &summary)?;
    let mut text = format!("{summary}{}\n{picture}", serde_json::json!(summary)).into_bytes();
    for replay in search.games()? {
        replay
            .write(Budget::DEFAULT, ShowBoards::Guesses, Look::Ruled, &mut text)
            .expect("a vector takes any bytes");
    }
    let text = String::from_utf8_lossy(&text).into_owned();
    assert!(!text.contains(|character: char| character.is_control() && character != '\n'));
    Ok(text)
}
