//! Board and position files, 3BV, no-guess layouts, and the commands that write boards.

#![cfg(feature = "cli")]

mod analysis_links;
mod checker;
mod clicks;
mod clicks_command;
mod convert;
mod damaged_files;
mod difficulty;
mod effort;
mod formats;
mod generate;
#[cfg(unix)]
mod limits;
mod no_guess;
mod pasted;
mod positions;
mod public_data;
mod replays;
mod round_trip;
mod saved_files;
mod spreadsheets;
mod stored_files;
mod support;
mod tatham;
