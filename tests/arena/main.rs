//! The arena and its companions, through the binary and with real bot processes.
#![cfg(all(feature = "cli", unix))]

mod agents;
mod bad_bots;
mod builtin_bot;
mod check_bot;
mod clock;
mod examples;
mod exams;
mod full_pipes;
mod leaderboards;
mod limits;
mod logs;
mod matches;
mod pictures;
mod redone_faults;
mod replays;
mod reports;
mod reviews;
mod stopping;
mod support;
#[path = "../c_library/toolchain.rs"]
mod toolchain;
#[path = "../common/tools.rs"]
mod tools;
mod version_1;
