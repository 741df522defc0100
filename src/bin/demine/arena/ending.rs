//! What the arena's commands end with: a summary, and an exit status.

use std::process::{self, ExitCode};
use std::thread;
use std::time::Duration;

use demine_arena::{Interrupt, Summary};

use super::advice::{FOR_A_WHOLE_REVIEW, naming_time_flags};
use crate::messages::complain;
use crate::stdout;

/// How long after a signal the last words of a command may wait for their reader.
const LAST_WORDS: Duration = Duration::from_millis(700);
/// How often that is looked into. Last words that start late have this long.
const GLANCE: Duration = Duration::from_millis(100);

pub fn print_summary(summary: &Summary, json: bool) -> anyhow::Result<()> {
    let text = if json {
        serde_json::to_string(summary)? + "\n"
    } else {
        naming_time_flags(&summary.to_string())
    };
    stdout::print(text)?;
    advise_on_missing_moves(summary);
    Ok(())
}

pub fn advise_on_missing_moves(summary: &Summary) {
    if summary.lacks_moves() {
        complain(format_args!(
            "the moves of some games were not kept; {FOR_A_WHOLE_REVIEW}"
        ));
    }
}

/// The exit status with which shells report a signal, if one came.
pub fn exit_status(interrupt: &Interrupt) -> Option<ExitCode> {
    interrupt.signal().map(status_of).map(ExitCode::from)
}

fn status_of(signal: u8) -> u8 {
    128 + signal
}

/// From now on a signal ends the process within a second, even while it writes to a full pipe.
///
/// Call it once nothing but its output would be lost.
pub fn exit_soon_after_a_signal(interrupt: &Interrupt) {
    let interrupt = interrupt.clone();
    // Without the thread, a command still ends whenever its output is read.
    let _ = thread::Builder::new().spawn(move || {
        loop {
            thread::sleep(GLANCE);
            if let Some(signal) = interrupt.signal_older_than(LAST_WORDS) {
                process::exit(status_of(signal).into());
            }
        }
    });
}
