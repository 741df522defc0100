//! Text in and out: lines of any file, and words for people that neither mislead them nor drive
//! their terminal.

mod lines;
mod table;

use std::fmt::Display;

pub use lines::{LineBuffer, MAX_LINE, TooLong, decoded};
pub use table::{Table, TableStyle};

use crate::{Preset, Size};

/// `bytes` on one line, with every character that a terminal would obey spelled out.
///
/// Whatever a message repeats of a name, an argument, a file or a bot passes through here.
pub fn printable(bytes: impl AsRef<[u8]>) -> String {
    let mut text = String::new();
    for chunk in bytes.as_ref().utf8_chunks() {
        for character in chunk.valid().chars() {
            if is_obeyed(character) {
                text.extend(character.escape_default());
            } else {
                text.push(character);
            }
        }
        text.extend(chunk.invalid().escape_ascii().map(char::from));
    }
    text
}

/// The same for at most the first `most_bytes`, cut between two characters, and `...` if that is not all.
pub fn shortened(bytes: impl AsRef<[u8]>, most_bytes: usize) -> String {
    let bytes = bytes.as_ref();
    if bytes.len() <= most_bytes {
        return printable(bytes);
    }
    let starts_a_character = |&place: &usize| bytes[place] & 0xc0 != 0x80;
    let end = (most_bytes.saturating_sub(3)..=most_bytes).rfind(starts_a_character);
    printable(&bytes[..end.unwrap_or(most_bytes)]) + "..."
}

/// Control characters, and those that break a line, hide, or turn the direction of writing.
fn is_obeyed(character: char) -> bool {
    character.is_control()
        || matches!(
            character,
            '\u{ad}' | '\u{61c}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}'
                | '\u{2060}'..='\u{2069}' | '\u{feff}'
        )
}

/// `number` and `noun`, in the plural unless there is one.
pub fn count(number: impl Display, noun: &str) -> String {
    match number.to_string() {
        one if one == "1" => format!("1 {noun}"),
        many if noun.ends_with('s') => format!("{many} {noun}es"),
        many => format!("{many} {noun}s"),
    }
}

/// A preset's name, or else the size and the mines.
pub fn board_name(size: Size, mines: u32) -> String {
    Preset::of(size, mines).map_or_else(
        || format!("{size}, {}", count(mines, "mine")),
        |preset| preset.to_string(),
    )
}

/// A chance in percent. Only a certainty is written as 0% or 100%.
pub fn percent(chance: f64, decimals: u8) -> String {
    if chance == 0.0 || chance == 1.0 {
        return format!("{}%", 100.0 * chance);
    }
    let least = 0.1f64.powi(decimals.into());
    format!(
        "{:.*}%",
        decimals.into(),
        (100.0 * chance).clamp(least, 100.0 - least)
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn letters_of_any_script_stay_as_they_are() {
        assert_eq!(printable("Mïna 掃雷 \"x\""), "Mïna 掃雷 \"x\"");
    }

    #[test]
    fn what_a_terminal_would_obey_is_spelled_out() {
        assert_eq!(
            printable("\x1b[2J\n\u{9b}\u{202e}"),
            r"\u{1b}[2J\n\u{9b}\u{202e}"
        );
        assert_eq!(printable(b"a\xffb"), r"a\xffb");
    }

    #[test]
    fn printable_text_is_not_escaped_a_second_time() {
        let once = printable("\x1b\t\\");
        assert_eq!(printable(&once), once);
    }

    #[test]
    fn rounding_never_makes_a_percentage_look_certain() {
        let written = [0.0, 0.0001, 0.9999, 1.0].map(|chance| percent(chance, 0));
        assert_eq!(written, ["0%", "1%", "99%", "100%"]);
    }
}
