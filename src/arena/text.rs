//! Turns what a bot says into text that is safe in a table, a log and a terminal.

/// The most bytes of an offending line that a message quotes.
const QUOTED_BYTES: usize = 200;

/// `bytes` on one line, with every character that a terminal would obey spelled out.
pub(super) fn printable(bytes: impl AsRef<[u8]>) -> String {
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

/// Control characters, and those that break a line, hide, or turn the direction of writing.
fn is_obeyed(character: char) -> bool {
    character.is_control()
        || matches!(
            character,
            '\u{61c}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}'
                | '\u{2060}'..='\u{2069}' | '\u{feff}'
        )
}

/// The start of `line`, printable and in quotes.
pub(super) fn quote(line: &[u8]) -> String {
    match line.split_at_checked(QUOTED_BYTES) {
        Some((start, rest)) if !rest.is_empty() => format!("\"{}\"...", printable(start)),
        _ => format!("\"{}\"", printable(line)),
    }
}

/// `number` and `noun`, in the plural unless there is one.
pub(super) fn count(number: u64, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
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
    fn a_long_line_is_quoted_by_its_start() {
        assert_eq!(quote(&[b'a'; 200]), format!("\"{}\"", "a".repeat(200)));
        assert_eq!(quote(&[b'a'; 201]), format!("\"{}\"...", "a".repeat(200)));
    }
}
