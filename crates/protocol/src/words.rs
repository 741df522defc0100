//! Words and numbers as people type them.

use std::fmt;

use demine_core::text::shortened;

use super::Refusal;

/// A line without its comment and the spaces around it.
///
/// The comment goes first, so that it may be in any encoding.
pub fn command_text(line: &[u8]) -> Result<&str, Refusal> {
    let command = memchr::memchr(b'#', line).map_or(line, |comment| &line[..comment]);
    match std::str::from_utf8(command) {
        Ok(text) => Ok(text.trim()),
        Err(error) => Err(Refusal::syntax(format!(
            "byte {} of the line is not UTF-8; save the commands as UTF-8",
            error.valid_up_to() + 1
        ))),
    }
}

/// The words of `text`, between spaces of any kind and commas.
pub(crate) fn words(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.split(is_separator).filter(|word| !word.is_empty())
}

pub(crate) fn is_separator(character: char) -> bool {
    character == ',' || character.is_whitespace()
}

/// What `word` stands for in `table`, in any letter case.
pub(crate) fn look_up<T: Copy>(word: &str, table: &[(&str, T)]) -> Option<T> {
    let entry = table
        .iter()
        .find(|(name, _)| name.eq_ignore_ascii_case(word));
    entry.map(|&(_, meaning)| meaning)
}

/// Whether `word` is digits, perhaps after a sign. It may still be negative, or too big to store.
pub(crate) fn is_whole_number(word: &str) -> bool {
    let digits = word.strip_prefix(['+', '-']).unwrap_or(word);
    !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit())
}

/// Someone else's text in a message: cut short, in quotes, and with control characters spelled out.
pub struct Quoted<'a>(pub &'a str);

impl fmt::Display for Quoted<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "'{}'", shorten(self.0))
    }
}

/// As much of a word as a message has room for.
pub(crate) fn shorten(word: &str) -> String {
    shortened(word, 40)
}
