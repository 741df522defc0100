//! Quotations in the arena's messages.

use crate::text::printable;

/// The most bytes of an offending line that a message quotes.
const QUOTED_BYTES: usize = 200;

/// The start of `line`, printable and in quotes.
pub(super) fn quote(line: &[u8]) -> String {
    match line.split_at_checked(QUOTED_BYTES) {
        Some((start, rest)) if !rest.is_empty() => format!("\"{}\"...", printable(start)),
        _ => format!("\"{}\"", printable(line)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_line_is_quoted_by_its_start() {
        assert_eq!(quote(&[b'a'; 200]), format!("\"{}\"", "a".repeat(200)));
        assert_eq!(quote(&[b'a'; 201]), format!("\"{}\"...", "a".repeat(200)));
    }
}
