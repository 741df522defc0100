//! Any bytes as commands of the line protocol, with replies in text and in JSON.

use demine_core::solver::Level;
use demine_core::{Game, Rules, Seed, Settings, Size};
use demine_protocol::{Defaults, Notation, Presentation, Session, serve};
use serde_json::Value;

/// The solver is called only on boards this small, so that the time goes into commands.
const MOST_CELLS_TO_SOLVE: u64 = 12;
const MOST_LINES: usize = 24;

/// Returns the number of commands that were accepted.
pub fn check(input: &[u8]) -> usize {
    if !mentions(input, &["noguess", "hint", "auto", "analy"]) {
        check_whole_script(input);
    }
    let (mut in_text, mut in_json) = (new_session(), new_session());
    let (mut state, mut accepted) = (state_of(&mut in_json), 0);
    for line in input.split(|byte| b"\r\n".contains(byte)).take(MOST_LINES) {
        if is_slow(line, &state[0]) {
            continue;
        }
        let text = replies(&mut in_text, line, false);
        let json = json_replies(&mut in_json, line);
        let text: Vec<&str> = text.split_terminator("\n\n").collect();
        assert_eq!(text.len(), json.len());
        for (text, json) in text.iter().zip(&json) {
            let head = match json["error"].as_str() {
                Some(code) => format!("error {code} {}", json["message"].as_str().unwrap()),
                None => format!("ok {}", json["status"].as_str().unwrap()),
            };
            assert_eq!(text.lines().next(), Some(&*head));
            assert!(!head.contains(char::is_control), "{head:?}");
        }
        let before = std::mem::replace(&mut state, state_of(&mut in_json));
        if json.iter().any(|reply| reply["ok"] == true) {
            accepted += 1;
        } else {
            assert_eq!(state, before, "a refused command changed the game");
        }
    }
    accepted
}

/// A whole script also meets the decoding of its first bytes, and the splitting into lines.
fn check_whole_script(script: &[u8]) {
    let lines = script.split_inclusive(|&byte| byte == b'\n');
    let length = lines.take(MOST_LINES).map(<[u8]>::len).sum();
    let text = replies(&mut new_session(), &script[..length], false);
    for reply in text.split_terminator("\n\n") {
        assert!(reply.starts_with("ok ") || reply.starts_with("error "));
    }
}

fn new_session() -> Session {
    let settings = Settings::new(Size::new(3, 4).unwrap(), None, Rules::Kata).unwrap();
    let defaults = Defaults {
        settings,
        rules: None,
        seed: Seed::new(1),
        level: Level::Fast,
        notation: Notation::Dot,
    };
    Session::new(Game::new(settings, defaults.seed), defaults)
}

fn replies(session: &mut Session, commands: &[u8], json: bool) -> String {
    let presentation = Presentation {
        json,
        ..Presentation::default()
    };
    let mut output = Vec::new();
    serve(session, commands, &mut output, presentation).unwrap();
    String::from_utf8(output).unwrap()
}

fn json_replies(session: &mut Session, commands: &[u8]) -> Vec<Value> {
    let parse = |line| serde_json::from_str(line).unwrap();
    replies(session, commands, true)
        .lines()
        .map(parse)
        .collect()
}

fn state_of(session: &mut Session) -> Vec<Value> {
    json_replies(session, b"status\nboard\n")
}

/// Whether `line` could set the solver, or the search for a noguess layout, to long work.
fn is_slow(line: &[u8], status: &Value) -> bool {
    let [rows, cols, mines] = ["rows", "cols", "mines"].map(|key| status[key].as_u64().unwrap());
    let is_easy_to_deal = rows.min(cols) >= 4 && rows * cols <= 81 && mines * 6 <= rows * cols;
    if status["rules"] == "noguess" && !is_easy_to_deal {
        return !line.starts_with(b"new ") && !line.starts_with(b"load ");
    }
    let is_small = rows * cols <= MOST_CELLS_TO_SOLVE && line.len() <= 28;
    !is_small && mentions(line, &["hint", "auto", "analy"])
}

/// Looks past letter case, and past the zero bytes of UTF-16.
fn mentions(text: &[u8], words: &[&str]) -> bool {
    let text = String::from_utf8_lossy(text)
        .to_ascii_lowercase()
        .replace('\0', "");
    words.iter().any(|word| text.contains(word))
}
