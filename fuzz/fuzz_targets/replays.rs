//! `DEMINE_FUZZ_FORMAT=avf` keeps the search to one reader, by dropping what goes to any other, and
//! leaves out the review and large boards.
#![no_main]

#[path = "../../tests/fuzz_regressions/harness/replays.rs"]
mod harness;

use std::sync::LazyLock;

use demine::formats::ReadError;
use demine::replay::{Replay, ReplayFormat};
use libfuzzer_sys::Corpus;

/// A few bytes can make a huge board, and such inputs would soon take all the time.
const MOST_CELLS: u32 = 16 * 30;

static WANTED: LazyLock<Option<ReplayFormat>> =
    LazyLock::new(|| Some(std::env::var("DEMINE_FUZZ_FORMAT").ok()?.parse().unwrap()));

fn is_read_as(format: ReplayFormat, input: &[u8]) -> bool {
    match Replay::from_bytes(input) {
        Ok(replay) => {
            replay.format() == Some(format) && replay.layout().size().area() <= MOST_CELLS
        }
        Err(ReadError::Binary { byte, cause, .. }) => {
            byte > 1 && cause.contains(&format!(" {format} file"))
        }
        Err(_) => format == ReplayFormat::Rawvf,
    }
}

libfuzzer_sys::fuzz_target!(|input: &[u8]| -> Corpus {
    match *WANTED {
        None => _ = harness::check(input),
        Some(format) if is_read_as(format, input) => _ = harness::check_reading(input),
        Some(_) => return Corpus::Reject,
    }
    Corpus::Keep
});
