//! What the arena's commands end with: a summary, and an exit status.

use std::process::ExitCode;

use demine::arena::{Interrupt, Summary};

use crate::stdout;

pub fn print_summary(summary: &Summary, json: bool) -> anyhow::Result<()> {
    let text = if json {
        serde_json::to_string(summary)? + "\n"
    } else {
        summary.to_string()
    };
    Ok(stdout::print(text)?)
}

/// The exit status with which shells report a signal, if one came.
pub fn exit_status(interrupt: &Interrupt) -> Option<ExitCode> {
    interrupt
        .signal()
        .map(|signal| ExitCode::from(128 + signal))
}
