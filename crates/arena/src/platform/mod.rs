//! All that the arena does differently from one system to another.
//!
//! Both systems offer the same items, and nothing outside them asks which system it runs on.
#![allow(unsafe_code, reason = "no safe wrapper has these system calls")]

#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

pub use system::thread_time;
pub(super) use system::{
    Errors, Input, Output, ProcessGroup, catch_stop_signals, family_time, open_as_sole_writer,
    split_command,
};

/// The ends of a child's standard streams, for as long as each is open.
pub(super) struct Pipes {
    pub input: Option<Input>,
    pub output: Option<Output>,
    pub errors: Option<Errors>,
}

#[cfg(unix)]
use unix as system;
#[cfg(windows)]
use windows as system;
