//! The lines that pass between the arena and a program, shown on standard error.

use std::io::{self, Write};

use demine_core::text::printable;

use super::clock::BotClock;
use super::{Interrupt, Outlet};

/// The trace of one program.
pub struct Trace {
    label: String,
    unshown: String,
    outlet: Outlet,
}

impl Trace {
    /// A trace whose lines start with `label`.
    pub fn new(label: &str, interrupt: &Interrupt) -> io::Result<Self> {
        Ok(Self {
            label: label.to_owned(),
            unshown: String::new(),
            outlet: Outlet::new(io::stderr(), interrupt)?,
        })
    }

    /// Adds `lines` to those that are to be shown.
    pub fn note(&mut self, direction: char, lines: &[u8]) {
        for line in lines.split_inclusive(|&byte| byte == b'\n') {
            let line = printable(line.trim_ascii_end());
            self.unshown += &format!("{} {direction} {line}\n", self.label);
        }
    }

    /// Shows what was noted. The reader's time is not the bot's, so `clock` stands still.
    pub fn show(&mut self, clock: &mut BotClock) {
        if !self.unshown.is_empty() {
            // A trace that nobody reads any more is no reason to stop a match.
            clock.pause_for(|| drop(self.outlet.write_all(self.unshown.as_bytes())));
            self.unshown.clear();
        }
    }
}
