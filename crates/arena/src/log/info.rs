//! A game's `info` lines, in bounded room.

use std::collections::VecDeque;

use demine_core::text::shortened;
use serde::{Deserialize, Serialize};

/// The most bytes that are kept of one line's text.
const MAX_TEXT: usize = 4 << 10;
/// The most bytes that a game's lines take in the log. With its moves they fit into one line of it.
const MAX_SIZE: usize = 128 << 10;

/// The number of moves that were made before an `info` line came, and its text.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct InfoLine(pub u64, pub String);

/// The latest `info` lines of a game, since it is those that tell why it was lost.
#[derive(Debug, Default)]
pub struct Commentary {
    lines: VecDeque<InfoLine>,
    /// The bytes that they take in the log.
    size: usize,
    dropped: u64,
}

impl InfoLine {
    /// The bytes that it takes in the log, with a comma.
    fn size(&self) -> usize {
        let json = serde_json::to_vec(self).expect("numbers and text are JSON");
        json.len() + 1
    }
}

impl Commentary {
    /// Adds `text`, which came after `moves` moves.
    pub fn push(&mut self, moves: u64, text: &[u8]) {
        let line = InfoLine(moves, shortened(text, MAX_TEXT));
        self.size += line.size();
        self.lines.push_back(line);
        while self.size > MAX_SIZE
            && let Some(oldest) = self.lines.pop_front()
        {
            self.size -= oldest.size();
            self.dropped += 1;
        }
    }

    /// Gives up the lines that were kept, and the number of earlier ones that were not.
    pub fn into_parts(self) -> (Box<[InfoLine]>, u64) {
        (self.lines.into_iter().collect(), self.dropped)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_line_is_cut_between_characters() {
        let fits = "é".repeat(MAX_TEXT / 2);
        assert_eq!(shortened(fits.as_bytes(), MAX_TEXT), fits);
        let cut = shortened(format!("a{fits}").as_bytes(), MAX_TEXT);
        assert_eq!(cut, format!("a{}...", &fits[2..]));
    }

    #[test]
    fn the_latest_lines_are_kept_within_the_size_whatever_they_hold() {
        for text in [&b""[..], b"\"\\", &[0x1b; 2 * MAX_TEXT], &[0xff; 100]] {
            let mut commentary = Commentary::default();
            let pushed = 2 * MAX_SIZE as u64 / (text.len() as u64 + 7);
            (0..pushed).for_each(|moves| commentary.push(moves, text));
            let (lines, dropped) = commentary.into_parts();
            assert_eq!(
                (lines[0].0, dropped + lines.len() as u64),
                (dropped, pushed)
            );
            assert!(serde_json::to_vec(&lines).unwrap().len() <= MAX_SIZE + 1);
        }
    }
}
