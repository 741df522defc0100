//! Long jobs for `check.mjs` to cut short, where nothing unwinds and Rust has no clock.
#![cfg(target_family = "wasm")]

use std::time::Duration;

use demine_core::interrupt::{cancellable, set_clock};
use demine_core::solver::{Budget, Options, analyze};
use demine_core::{Position, Size};

#[link(wasm_import_module = "host")]
unsafe extern "C" {
    safe fn milliseconds() -> u32;
    safe fn is_unwanted() -> bool;
}

#[unsafe(no_mangle)]
extern "C" fn use_the_hosts_clock() -> bool {
    set_clock(|| Duration::from_millis(milliseconds().into()))
}

/// The chance of winning on an untouched square board, with the budget of a year and a `limit` in
/// milliseconds unless that is 0; -1 if cancelled.
#[unsafe(no_mangle)]
extern "C" fn solve(side: u32, mines: u32, limit: u32) -> f64 {
    let position = Position::hidden(Size::new(side, side).unwrap());
    let options = Options::default()
        .budget(Budget::times(10_000_000))
        .time_limit((limit > 0).then(|| Duration::from_millis(limit.into())))
        .endgame_layouts(1_000_000);
    let job = || analyze(&position, Some(mines), &options).unwrap();
    cancellable(|| is_unwanted(), job).map_or(-1.0, |found| found.win_estimate().unwrap())
}
