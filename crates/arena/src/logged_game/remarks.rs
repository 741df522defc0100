//! A record's `info` lines, by the move that they came before.

use std::io::{self, Write};

use demine_core::text::{count, printable};

use crate::log::InfoLine;

/// What a bot said during one game.
pub struct Remarks {
    /// In order, printable, and none later than the game's end.
    lines: Vec<InfoLine>,
    /// How many earlier lines the log had no room for.
    pub dropped: u64,
}

impl Remarks {
    /// Takes the `lines` of a game of `moves` moves from a log, which anyone may have edited.
    pub fn new(lines: &[InfoLine], dropped: u64, moves: u64) -> Self {
        let tidy = |InfoLine(after, text): &InfoLine| InfoLine(moves.min(*after), printable(text));
        let mut lines: Vec<_> = lines.iter().map(tidy).collect();
        lines.sort_by_key(|&InfoLine(after, _)| after);
        Self { lines, dropped }
    }

    /// The texts that came when exactly `moves` moves had been made.
    pub fn after(&self, moves: u64) -> Vec<&str> {
        let first = self.lines.partition_point(|line| line.0 < moves);
        let lines = self.lines[first..].iter();
        let lines = lines.take_while(|line| line.0 == moves);
        lines.map(|InfoLine(_, text)| text.as_str()).collect()
    }

    /// Writes those as comments. Before the first of all, it says how many are missing.
    pub fn write_after(&self, moves: u64, out: &mut impl Write) -> io::Result<()> {
        if self.dropped > 0 && self.lines.first().is_some_and(|line| line.0 == moves) {
            let lines = count(self.dropped, "earlier info line");
            writeln!(out, "# the log had no room for {lines}")?;
        }
        let mut texts = self.after(moves).into_iter();
        texts.try_for_each(|text| writeln!(out, "# info {text}"))
    }
}
