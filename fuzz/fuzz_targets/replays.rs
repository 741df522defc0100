//! `DEMINE_FUZZ_FORMAT=avf` keeps the search to one reader, by dropping what goes to any other.
#![no_main]

#[path = "../../tests/fuzz_regressions/harness/replays.rs"]
mod harness;

use std::sync::LazyLock;

use demine::formats::ReadError;
use demine::replay::{Replay, ReplayFormat};
use libfuzzer_sys::Corpus;

static WANTED: LazyLock<Option<ReplayFormat>> =
    LazyLock::new(|| Some(std::env::var("DEMINE_FUZZ_FORMAT").ok()?.parse().unwrap()));

fn is_read_as(format: ReplayFormat, input: &[u8]) -> bool {
    match Replay::from_bytes(input) {
        Ok(replay) => replay.format() == Some(format),
        Err(ReadError::Binary { byte, cause, .. }) => {
            byte > 1 && cause.contains(&format!(" {format} file"))
        }
        Err(_) => format == ReplayFormat::Rawvf,
    }
}

libfuzzer_sys::fuzz_target!(|input: &[u8]| -> Corpus {
    if WANTED.is_some_and(|format| !is_read_as(format, input)) {
        return Corpus::Reject;
    }
    harness::check(input);
    Corpus::Keep
});
